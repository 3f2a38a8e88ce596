"""A yardstick that shares no code with the computer's levels.

It takes the best expected damage one ply ahead, supposing that the enemy stays put: damage dealt by a move's ram and
the shot or attack that follows, less damage taken from recoil and mines. With nothing in reach it closes by water.
"""

from functools import lru_cache

import networkx as nx

from navalgame.core.machine import State
from navalgame.core.orders import Attack, ChooseOrder, Done, Move, Order, React
from navalgame.core.position import ShipState
from navalgame.core.strikes import Strike, Volley
from navalgame.grid.cells import Cell
from navalgame.grid.chart import Chart
from navalgame.mechanics.blows import blow
from navalgame.mechanics.close_range import attacks
from navalgame.mechanics.gunnery import shots
from navalgame.mechanics.helm import Helm, Route, at_end_of
from navalgame.mechanics.movement import ram_strike
from navalgame.mechanics.odds import Spread, added, capped, expected, order_odds, volley_spreads
from navalgame.mechanics.play import legal_orders, ships_to_act

MINE, SHOAL = 3.5 / 3, 0.3  # what each hazard counts as, in damage
FAR = 999


class Greedy:
    def decide(self, state: State) -> Order:
        decision = state.decision
        if decision.kind == "initiative":
            return ChooseOrder(first=False)
        if decision.kind == "move":
            ship = ships_to_act(state)[0]
            return Move(ship.id, max(Helm(state, ship).reach(), key=lambda r: _move_worth(state, ship, r)).steps)
        orders = [order for order in legal_orders(state) if not isinstance(order, Done)]
        best = max(orders, key=lambda order: _order_worth(state, order))
        return Done() if isinstance(best, Attack) and _order_worth(state, best) <= 0 else best


def _order_worth(state: State, order: Order) -> float:
    """Damage dealt less damage taken, and less the shot that it gives up."""
    ships, side = state.position.ships, state.decision.side
    worth = sum(o.expected * (-1 if ships[key].side == side else 1) for key, o in order_odds(state, order).items())
    if isinstance(order, Attack):
        return worth - _best_shot(state, ships[order.ship])
    if isinstance(order, React) and order.reaction != "ignore":
        return worth - _best_shot(state, ships[state.decision.progress.attack.target])
    return worth


def _best_shot(state: State, ship: ShipState) -> float:
    return 0 if ship.engaged else max((_strike_worth(state, strike) for strike in shots(state, ship)), default=0)


def _strike_worth(state: State, strike: Strike) -> float:
    ships = state.position.ships
    return _net_damage(strike.volleys, ships[strike.target].points_left, ships[strike.attacker].points_left)


@lru_cache(maxsize=1 << 14)
def _net_damage(volleys: tuple[Volley, ...], target_left: int, own_left: int) -> float:
    dealt: Spread = {0: 1.0}
    taken: Spread = {0: 1.0}
    for damage, recoil, _ in map(volley_spreads, volleys):
        dealt, taken = added(dealt, damage), added(taken, recoil)
    return expected(capped(dealt, target_left)) - expected(capped(taken, own_left))


def _move_worth(state: State, ship: ShipState, route: Route) -> float:
    if route.leaves:
        return FAR if route.leaves == "exited" else -FAR
    moved, chart = at_end_of(route, ship), state.scenario.chart
    worth = _best_shot(state, moved)
    if route.rams:
        worth += _strike_worth(state, ram_strike(state, ship, route))
    elif not state.rules.rams_in_movement:
        for attack in attacks(state, moved):
            worth = max(
                worth, _strike_worth(state, blow(state, moved, state.position.ships[attack.target], attack.weapon))
            )
    distances = [_distances(chart, enemy.at) for enemy in state.position.enemies(ship.side)]
    ahead = chart.grid.neighbour(route.at, route.facing) if route.facing in chart.grid.facings else route.at
    here, onward = (min((each.get(cell, FAR) for each in distances), default=0) for cell in (route.at, ahead))
    return worth - MINE * route.mines - SHOAL * route.shoals - 0.001 * (here + 1.5 * min(1, onward - here))


@lru_cache(maxsize=1024)
def _distances(chart: Chart, target: Cell) -> dict[Cell, int]:
    """By water; to a fort, or round a spit, from the nearest water."""
    if target not in chart.waters():
        target = min(chart.waters(), key=lambda cell: chart.distance(cell, target))
    return nx.single_source_shortest_path_length(chart.waters(), target)
