"""A ship's speed (rule 3.5)."""

from navalgame.core.machine import State
from navalgame.core.position import ShipState


def speed(state: State, ship: ShipState, turn: int | None = None) -> int:
    """Its rating after damage, for this turn unless another is given; 0 while it is aground."""
    rating = ship.ship.speed[((turn or state.position.turn or 1) + 1) % 2]  # 6.2
    if ship.aground or rating == 0:
        return 0
    if ship.status == "crippled":  # 6.4
        return 1
    return max(1, min(rating, state.rules.top_speed or rating) - ship.funnel_hits - ship.black)  # 5.6, 5.4, 6.4
