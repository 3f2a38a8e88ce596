"""Where the play screen looks by itself."""

from collections.abc import Sequence

from navalgame.core.position import ShipState
from navalgame.ui.board.view import BoardView

_LEAST_SCALE, _FAIR_SCALE, _EASY_SCALE = 0.22, 0.5, 0.64  # at which a battle opens, in pixels to a chart unit


def open_on_ships(board: BoardView, side: str) -> None:
    """Where the whole chart would be small, it opens on the ships; and if they are far apart, on this side's."""
    position = board.position
    board.camera.fit(glide=False)
    if not position.ships_by_cell:
        return
    ships, sea_room = board.around(position.ships_by_cell, 1.2), board.around(position.ships_by_cell, 4)
    tight, roomy = board.camera.scale_for(ships), board.camera.scale_for(sea_room)
    scale = max(min(tight, _FAIR_SCALE), min(roomy, _EASY_SCALE))
    if max(scale, board.scale) < _LEAST_SCALE:
        ours = position.fleet(side) or list(position.on_map)
        board.camera.show(board.around([ours[0].at], 1), _FAIR_SCALE, glide=False)
    elif scale > 1.1 * board.scale:
        board.camera.show(ships, scale, glide=False)


def find_ships(board: BoardView, to_act: Sequence[ShipState], picked: ShipState | None) -> None:
    """The picked ship must be in view, or else at least one that can act."""
    if picked or not any(board.rect().contains(board.point_of(ship.at).toPoint()) for ship in to_act):
        board.reveal([(picked or to_act[0]).at])
