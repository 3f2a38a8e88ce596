"""The dice that an order would roll, and its exact odds."""

from navalgame.core.machine import State
from navalgame.core.orders import Attack, Fire, Move, Order
from navalgame.core.strikes import Strike
from navalgame.mechanics.close_range import checked_attack
from navalgame.mechanics.gunnery import checked_shot
from navalgame.mechanics.movement import checked_route, ram_strike
from navalgame.mechanics.odds import Odds, ShipOdds, Spread, fates, order_odds, strike_odds

__all__ = ["Odds", "ShipOdds", "Spread", "fates", "order_odds", "strike_odds", "strike_of"]


def strike_of(state: State, order: Order) -> Strike:
    """Gives the dice of a legal shot, attack, or move that ends in a ram."""
    assert state.decision is not None
    if isinstance(order, Fire):
        return checked_shot(state, state.decision.side, order)
    if isinstance(order, Attack):
        return checked_attack(state, state.decision.side, order)
    assert isinstance(order, Move)
    helm, route = checked_route(state, state.decision.side, order)
    return ram_strike(state, helm.ship, route)
