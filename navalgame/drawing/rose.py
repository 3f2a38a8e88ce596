"""The compass rose and its rhumb lines. Both are faint, since ships sail over them."""

import math
from functools import cache

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from navalgame.drawing.geometry import bounds, cells_in, centre
from navalgame.drawing.lettering import draw_centred, serif
from navalgame.drawing.strokes import disc, figure, line, pen, placed, polar, use
from navalgame.drawing.theme import Theme, tint
from navalgame.grid.cells import Cell
from navalgame.grid.chart import Chart
from navalgame.grid.terrain import Terrain

_SEARCH = 14  # cells from a corner
_RHUMB_STEP, _RHUMB_STEPS = 160, 8  # a rhumb line fades by steps


def find_berth(chart: Chart, taken: list[QRectF]) -> QRectF | None:
    """Gives a square of open water near a corner, clear of what is taken."""
    if min(chart.width, chart.height) < 6:
        return None
    inner = bounds(chart)
    cols, rows = (
        sorted({*range(min(size, _SEARCH)), *range(max(0, size - _SEARCH), size)})
        for size in (chart.width, chart.height)
    )
    near_corners = sorted(
        (Cell(col, row) for row in rows for col in reversed(cols) if chart.rows[row][col] == Terrain.DEEP),
        key=lambda c: math.hypot(min(c.col, chart.width - 1 - c.col), min(c.row, chart.height - 1 - c.row)),
    )
    for radius in (135, 95):
        for cell in near_corners:
            at = centre(chart.grid, cell)
            box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
            if (
                inner.contains(box)
                and all(chart.terrain(c) is Terrain.DEEP for c in cells_in(chart, box.adjusted(40, 40, -40, -40)))
                and not any(box.intersects(other) for other in taken)
            ):
                return box
    return None


def rose_extent(berth: QRectF) -> QRectF:
    reach = _RHUMB_STEP * _RHUMB_STEPS
    return berth.adjusted(-reach, -reach, reach, reach)


def paint_rose(painter: QPainter, berth: QRectF, rect: QRectF, theme: Theme) -> None:
    if theme.washes and rose_extent(berth).intersects(rect):
        _paint_rhumbs(painter, berth, rect, theme)
    if not berth.intersects(rect):
        return
    ink, light = tint(theme.chart.water_text, 0.36), tint(theme.chart.foam, 0.12 if theme.dark else 0.38)
    with placed(painter, berth.center().x(), berth.center().y(), scale=berth.width() / 210):
        use(painter, None, ink, 0.7)
        for ring in (44, 68, 74, 77):
            disc(painter, 0, 0, ring)
        for tick in range(0, 360, 5):
            line(painter, *polar(74, tick), *polar(68 if tick % 15 else 63, tick))
        for half, shaded in _points():
            use(painter, ink if shaded else light, ink, 0.5)
            painter.drawPath(half)
        draw_centred(painter, 0, -94, "N", serif(17, bold=True), tint(theme.chart.water_text, 0.7))


def _paint_rhumbs(painter: QPainter, berth: QRectF, rect: QRectF, theme: Theme) -> None:
    shown, strength = rect.translated(-berth.center()), 0.14 if theme.dark else 0.34
    with placed(painter, berth.center().x(), berth.center().y()):
        for step, ring in enumerate(_rhumbs(berth.width() * 0.4)):
            if lines := [piece for piece, box in ring if box.intersects(shown)]:
                painter.setPen(pen(tint(theme.chart.foam, strength * (1 - step / _RHUMB_STEPS)), 1.3, flat=True))
                painter.drawLines(lines)


@cache
def _rhumbs(start: float) -> list[list[tuple[QLineF, QRectF]]]:
    """Gives, for each step out from the rose, a piece of each line and the box that it can touch."""
    rings = []
    for near in (start + step * _RHUMB_STEP for step in range(_RHUMB_STEPS)):
        pieces = [QLineF(*polar(near, n * 22.5), *polar(near + _RHUMB_STEP, n * 22.5)) for n in range(16)]
        rings.append([(p, QRectF(p.p1(), p.p2()).normalized().adjusted(-4, -4, 4, 4)) for p in pieces])
    return rings


@cache
def _points() -> list[tuple[QPainterPath, bool]]:
    """Gives what shows of each half of each point, and whether it is the shaded half."""
    halves, covered = [], QPainterPath()
    for first, step, length, waist in ((0, 90, 84, 15), (45, 90, 62, 15), (22.5, 45, 44, 17)):
        tier = QPainterPath()
        for bearing in (first + step * n for n in range(360 // step)):
            for hand in (-1, 1):
                half = figure(((0, 0), polar(length, bearing), polar(waist, bearing + hand * step / 2)))
                halves.append((half.subtracted(covered), hand < 0))
                tier = tier.united(half)
        covered = covered.united(tier)
    return halves
