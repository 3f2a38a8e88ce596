"""Markers at the board's edge for ships that are out of view."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from navalgame.core.position import ShipState
from navalgame.drawing.insignia import emblem
from navalgame.drawing.lettering import draw_centred, sans
from navalgame.drawing.strokes import figure, placed, use
from navalgame.drawing.theme import WHITE, SideStyle
from navalgame.ui.board.camera import Camera
from navalgame.ui.board.fleet import FleetLayer, Sprite
from navalgame.ui.board.marking import blank_image

_HALF, _SPACING, _RADIUS = 23, 64, 10  # pixels


class EdgeMarkers:
    def __init__(self, camera: Camera) -> None:
        self.shown: list[tuple[QPointF, ShipState]] = []  # each with the nearest of the ships that it stands for
        self._camera = camera
        self._sprites: list[Sprite] = []
        self._placed_for: object = None

    def paint(self, painter: QPainter, fleet: FleetLayer, viewer: str | None) -> None:
        camera = self._camera
        view = camera.view, camera.scale, camera.ratio, viewer, fleet.afloat
        if view != self._placed_for:
            self._placed_for = view
            self._place(fleet, viewer)
        for sprite in self._sprites:
            painter.drawImage(*sprite)

    def _place(self, fleet: FleetLayer, viewer: str | None) -> None:
        """Places a marker on each stretch of the edge beyond which there are enemies of `viewer`, with their number."""
        camera, middle = self._camera, self._camera.view.center()
        half_x, half_y, scale = camera.middle.x(), camera.middle.y(), camera.scale
        middle_x, middle_y = middle.x(), middle.y()
        groups: dict[tuple[str, int, int], list[tuple[float, float, float, int]]] = {}
        for number, piece in enumerate(fleet.afloat if min(half_x, half_y) > _HALF else ()):
            dx, dy, side = (piece.x - middle_x) * scale, (piece.y - middle_y) * scale, piece.ship.ship.side
            if side != viewer and (abs(dx) > half_x or abs(dy) > half_y):
                far = max(abs(dx) / (half_x - _HALF), abs(dy) / (half_y - _HALF))
                key = side, round(dx / far / _SPACING), round(dy / far / _SPACING)
                groups.setdefault(key, []).append((far, dx / far, dy / far, number))
        self.shown, self._sprites = [], []
        for (side, _, _), group in groups.items():
            _, dx, dy, number = min(group)
            at = QPointF(round((half_x + dx) * camera.ratio), round((half_y + dy) * camera.ratio)) / camera.ratio
            self.shown.append((at, fleet.afloat[number].ship))
            bearing = 15 * round(math.degrees(math.atan2(dy, dx)) / 15)
            image = _image(fleet.styles[side], bearing, len(group), camera.ratio)
            self._sprites.append((at - QPointF(_HALF, _HALF), image))

    def ship_at(self, pixel: QPointF) -> ShipState | None:
        return next((ship for at, ship in self.shown if (at - pixel).manhattanLength() < 2 * _RADIUS), None)


@lru_cache(maxsize=256)
def _image(style: SideStyle, bearing: int, ships: int, ratio: float) -> QImage:
    image = blank_image(2 * _HALF, 2 * _HALF, ratio)
    with QPainter(image) as painter, placed(painter, _HALF, _HALF):
        use(painter, style.fill, WHITE, 1)
        with placed(painter, angle=bearing):
            painter.drawPath(figure(((21, 0), (12, 7), (12, -7))))
        painter.drawPath(emblem(_RADIUS, style))
        if ships > 1:
            draw_centred(painter, 0, 0, str(ships), sans(11, bold=True), style.on_fill)
    return image
