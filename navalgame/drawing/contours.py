"""Smooth curves round sets of cells.

Every point of a curve depends only on the cells within `REACH` of it. So curves made from overlapping parts of a map
agree, and a part can be drawn without looking at the rest.
"""

import math
from collections.abc import Collection, Container, Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from navalgame.drawing.geometry import lattice, loops
from navalgame.drawing.strokes import edges, scatter
from navalgame.grid.layouts import Grid, Point

REACH = 4  # cells
_NEAR = 110  # a knot further than this from a rectangle cannot show in it

Knot = tuple[float, float, float, float, Point]  # x, y, the outward normal, and the cell that it bounds
Station = tuple[float, float, float, float, float]  # x, y, the outward normal, and a scattered number


class Contour:
    """The curve round some cells, as far as it shows in `rect`. `roughness` is how far it wanders, in chart units."""

    def __init__(self, grid: Grid, centres: Collection[Point], rect: QRectF, roughness: float) -> None:
        self._box = edges(rect.adjusted(-_NEAR, -_NEAR, _NEAR, _NEAR))
        self._loops = [_knots(grid, loop, roughness, self._box) for loop in loops(grid, centres)]
        self._runs = [run for knots in self._loops for run in self._near_runs(knots)]

    def __bool__(self) -> bool:
        return bool(self._loops)

    def _near_runs(self, knots: list[Knot]) -> Iterator[list[Knot]]:
        near = [bool(knot[2] or knot[3]) for knot in knots]
        if all(near):
            yield knots + knots[:2]
            return
        start = near.index(False)
        run: list[Knot] = []
        for knot in knots[start:] + knots[: start + 1]:
            if knot[2] or knot[3]:
                run.append(knot)
            elif run:
                if len(run) > 2:
                    yield run
                run = []

    def area(self, offset: float = 0) -> QPainterPath:
        """To fill: the cells, grown outward by `offset`."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for knots in self._loops:
            _trace(path, knots + knots[:2], offset)
            path.closeSubpath()
        return path

    def edge(self, offset: float = 0) -> QPainterPath:
        """To stroke."""
        path = QPainterPath()
        for run in self._runs:
            _trace(path, run, offset)
        return path

    def stations(self, spacing: float, only: Container[Point] | None = None) -> Iterator[Station]:
        """Places along the curve, about `spacing` apart, where it bounds the cells given."""
        for run in self._runs:
            for (ax, ay, *_), (bx, by, _, _, cell), (cx, cy, *_) in zip(run, run[1:], run[2:], strict=False):
                if only is not None and cell not in only:
                    continue
                x0, y0, x1, y1 = (ax + bx) / 2, (ay + by) / 2, (bx + cx) / 2, (by + cy) / 2
                count = max(1, round(math.hypot(x1 - x0, y1 - y0) / spacing))
                for step in range(count):
                    t = (step + 0.5) / count
                    px, py, qx, qy = x0 + (bx - x0) * t, y0 + (by - y0) * t, bx + (x1 - bx) * t, by + (y1 - by) * t
                    dx, dy = qx - px, qy - py
                    length = math.hypot(dx, dy) or 1
                    yield px + dx * t, py + dy * t, dy / length, -dx / length, scatter(int(bx), int(by), step)


def _knots(grid: Grid, loop: list[tuple[Point, Point]], roughness: float, box: tuple[float, ...]) -> list[Knot]:
    """Two for each side of a cell; far from the box, one with no normal."""
    across, down = lattice(grid)
    left, top, right, bottom = box
    corners = [(x * across, y * down) for (x, y), _ in loop]
    ring = corners[-2:] + corners + corners[:3]
    # These weights flatten the grid's zigzag into a straight line, yet hardly shrink an island of one cell.
    eased = [
        (
            0.58 * c[0] + 0.25 * (b[0] + d[0]) - 0.04 * (a[0] + e[0]),
            0.58 * c[1] + 0.25 * (b[1] + d[1]) - 0.04 * (a[1] + e[1]),
        )
        for a, b, c, d, e in zip(ring, ring[1:], ring[2:], ring[3:], ring[4:], strict=False)
    ]
    cut: list[tuple[float, float, Point | None]] = []
    for (x0, y0), (x1, y1), (_, cell) in zip(eased, eased[1:], loop, strict=False):
        if left - 100 < x0 < right + 100 and top - 100 < y0 < bottom + 100:
            cut.append((0.75 * x0 + 0.25 * x1, 0.75 * y0 + 0.25 * y1, cell))
            cut.append((0.25 * x0 + 0.75 * x1, 0.25 * y0 + 0.75 * y1, cell))
        else:
            cut.append((x0, y0, None))
    knots: list[Knot] = []
    for before, (x, y, owner), after in zip(cut[-1:] + cut, cut, cut[1:] + cut[:1], strict=False):
        if owner is None or not (left < x < right and top < y < bottom):
            knots.append((x, y, 0, 0, (0, 0)))
            continue
        dx, dy = after[0] - before[0], after[1] - before[1]
        length = math.hypot(dx, dy) or 1
        nx, ny = dy / length, -dx / length
        bays = math.sin(x / 31 + 2 * math.sin(y / 53)) + math.sin(y / 27 + 2 * math.sin(x / 61))
        wander = roughness * (2 * scatter(int(x), int(y)) - 1 + bays / 2)
        knots.append((x + nx * wander, y + ny * wander, nx, ny, owner))
    return knots


def _trace(path: QPainterPath, knots: list[Knot], offset: float) -> None:
    moved = [(x + nx * offset, y + ny * offset) for x, y, nx, ny, _ in knots]
    (x0, y0), (x, y) = moved[:2]
    path.moveTo((x0 + x) / 2, (y0 + y) / 2)
    for next_x, next_y in moved[2:]:
        path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
        x, y = next_x, next_y
