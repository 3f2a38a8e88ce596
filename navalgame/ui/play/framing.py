"""Where the play screen looks by itself."""

from collections.abc import Sequence

from navalgame.core.position import ShipState
from navalgame.ui.board.view import BoardView

_LEAST_SCALE, _EASY_SCALE = 0.22, 0.5  # at which a battle opens, in pixels to a chart unit


def open_on_ships(board: BoardView, side: str) -> None:
    """Where the whole chart would be small, it opens on the ships; and if they are far apart, on this side's."""
    position = board.position
    if board.scale >= _EASY_SCALE or not position.occupied:
        return
    ships = board.around(position.occupied, 1.5)
    scale = min(board.width() / ships.width(), board.height() / ships.height())
    if scale < _LEAST_SCALE > board.scale:
        ours = position.fleet(side) or list(position.occupied.values())
        board.camera.show(board.around([ours[0].at], 1), _EASY_SCALE, glide=False)
    elif scale > 1.2 * board.scale:
        board.camera.show(ships, 1.2 * _EASY_SCALE, glide=False)


def find_ships(board: BoardView, to_act: Sequence[ShipState], picked: ShipState | None) -> None:
    """The picked ship must be in view, or else at least one that can act."""
    if picked or not any(board.rect().contains(board.point_of(ship.at).toPoint()) for ship in to_act):
        board.reveal([(picked or to_act[0]).at])
