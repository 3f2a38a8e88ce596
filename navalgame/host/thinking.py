"""What the computer is asked, in a form that can be sent to another process."""

from typing import NamedTuple

from navalgame.core.machine import State
from navalgame.core.orders import Order


class OrderRequest(NamedTuple):
    view: State  # the deciding side's, which holds no dice
    level: str
    seed: int
    explain: bool = False


def think(request: OrderRequest) -> tuple[Order, str]:
    """Gives the computer's order and, if it was asked for, the reason."""
    from navalgame.computer import Player  # late, to keep it out of the launch

    player = Player(request.level, request.seed)
    return player.advise(request.view) if request.explain else (player.decide(request.view), "")
