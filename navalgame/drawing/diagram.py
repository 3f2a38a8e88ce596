"""The figures on a ship's card: her arcs of fire, and her damage boxes."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from navalgame.core.position import ShipState
from navalgame.drawing.counters import paint_portrait
from navalgame.drawing.lettering import draw_centred, sans
from navalgame.drawing.strokes import disc, edges, line, pen, placed, polar, use
from navalgame.drawing.theme import SideStyle, Theme, mix
from navalgame.grid.arcs import BOW, PORT, STARBOARD, STERN, Arcs
from navalgame.grid.layouts import Grid

_BEARINGS = {BOW: -90, STARBOARD: 0, STERN: 90, PORT: 180}  # the bow is up


def _paint_sector(painter: QPainter, grid: Grid, arc: Arcs, radius: float) -> None:
    half = math.degrees(math.acos(math.sqrt(grid.bow_cosine_squared)))  # rule 1.4
    half = half if arc in (BOW, STERN) else 90 - half
    painter.drawPie(
        QRectF(-radius, -radius, 2 * radius, 2 * radius), round((-_BEARINGS[arc] - half) * 16), round(half * 32)
    )


def paint_arcs(
    painter: QPainter, at: QPointF, radius: float, grid: Grid, arcs: Arcs, colour: str, theme: Theme
) -> None:
    """Draws a small dial of where one gun bears."""
    with placed(painter, at.x(), at.y()):
        use(painter, theme.raised, mix(theme.line, theme.muted, 0.4), 0.8)
        disc(painter, 0, 0, radius)
        use(painter, colour)
        for arc in _BEARINGS:
            if arcs & arc:
                _paint_sector(painter, grid, arc, radius)


def paint_diagram(
    painter: QPainter, rect: QRectF, grid: Grid, ship: ShipState, dice: dict[Arcs, int], style: SideStyle, theme: Theme
) -> None:
    """Draws the ship, bow up, among her four arcs. Each arc shows the dice that bear into it."""
    radius, most = rect.width() / 2 - 1, max(1, *dice.values())
    with placed(painter, rect.center().x(), rect.center().y()):
        for arc in _BEARINGS:
            weight = (0.2 + 0.35 * dice[arc] / most) * (0.5 if theme.dark else 1)
            filled = dice[arc] and not style.outline_only
            use(
                painter,
                mix(theme.paper, theme.accent, weight) if filled else None,
                mix(theme.line, theme.muted, 0.2),
                0.9,
            )
            _paint_sector(painter, grid, arc, radius)
        paint_portrait(painter, QPointF(), radius * 1.36, ship.ship, style, -90, ship.lost_guns)
        for arc, bearing in _BEARINGS.items():
            if dice[arc]:
                x, y = polar(radius - 8.5 if arc in (BOW, STERN) else radius * 0.66, bearing)
                draw_centred(painter, x, y, str(dice[arc]), sans(13, bold=True), theme.ink)


def box_layout(hull: int, width: float) -> tuple[float, int]:
    """Gives the pitch of a ship's damage boxes, and how many go to a row."""
    across = next((across for most, across in ((15, 15), (20, 10), (45, 15), (100, 20), (150, 25)) if hull <= most), 50)
    across = min(across, max(1, hull))
    return min(22, (width - _gaps(across)) / across), across


def _gaps(column: int) -> float:
    """Boxes stand in fives."""
    return max(0, column - 1) // 5 * 3


def paint_boxes(
    painter: QPainter, rect: QRectF, ship: ShipState, grave_from: int, last_from: int, style: SideStyle, theme: Theme
) -> None:
    """Draws a box a hull point, crossed off by damage. Those from `grave_from` and `last_from` on are tinted."""
    pitch, across = box_layout(ship.ship.hull, rect.width())
    side = pitch - (2.5 if pitch > 9 else 1)
    with placed(painter, rect.left() + 0.5, rect.top() + 0.5):
        for index in range(ship.ship.hull):
            row, column = divmod(index, across)
            box, point = QRectF(column * pitch + _gaps(column + 1), row * pitch, side, side), index + 1
            warning = theme.danger if point >= last_from else theme.accent if point >= grave_from else None
            fill = mix(theme.raised, warning, 0.3) if warning and not style.outline_only else theme.raised
            hit = point <= ship.damage
            if pitch <= 9:
                use(painter, theme.danger if hit else fill, theme.muted, 0.4)
                painter.drawRect(box)
                continue
            use(painter, fill, theme.muted, 2 if warning and style.outline_only else 0.9)
            painter.drawRoundedRect(box, 2.5, 2.5)
            if hit:
                left, top, right, bottom = edges(box.adjusted(side / 4.5, side / 4.5, -side / 4.5, -side / 4.5))
                painter.setPen(pen(theme.danger, side / 8))
                line(painter, left, top, right, bottom)
                line(painter, left, bottom, right, top)
            elif pitch >= 16 and (point % 5 == 0 or point in (grave_from, last_from, ship.ship.hull)):
                draw_centred(painter, box.center().x(), box.center().y(), str(point), sans(10), theme.ink)
