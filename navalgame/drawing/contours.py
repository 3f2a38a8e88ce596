"""Smooth curves round sets of cells.

Every point of a curve depends only on the cells within `REACH` of it. So curves made from overlapping parts of a map
agree, and a part can be drawn without looking at the rest.
"""

import math
from collections.abc import Collection, Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from navalgame.drawing.geometry import lattice, loops
from navalgame.drawing.strokes import XY, edges, scatter
from navalgame.grid.layouts import Grid, Point

REACH = 4  # cells
_SHOWS = 48  # nothing drawn about a knot reaches further than this, in chart units
_SLACK = 40  # nor does smoothing move a corner further

Bounds = tuple[float, float, float, float]
Knot = tuple[float, float, float, float]  # x, y, and the outward normal
ContourPoint = tuple[float, float, float, float, float]  # x, y, the outward normal, and a scattered number


class Contour:
    """The curve round some cells, as far as it shows in `rect`. `roughness` is how far it wanders, in chart units.

    A curve that is not `fine` is a quicker one for small scales, which does not wander.
    """

    def __init__(self, grid: Grid, centres: Collection[Point], rect: QRectF, roughness: float, fine: bool) -> None:
        self._shown = edges(rect.adjusted(-_SHOWS, -_SHOWS, _SHOWS, _SHOWS))
        near = _SHOWS + math.dist(*((x * lattice(grid)[0], y * lattice(grid)[1]) for x, y in grid.corners[:2]))
        box = edges(rect.adjusted(-near, -near, near, near))
        found = (_eased(grid, loop, box) for loop in loops(grid, centres))
        self._loops = [_knots(loop, roughness, box) if fine else _plain_knots(loop) for loop in found if len(loop) > 2]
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
        """Gives a path to fill: the cells, grown outward by `offset`."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for knots in self._loops:
            _trace(path, knots + knots[:2], offset)
            path.closeSubpath()
        return path

    def edge(self, offset: float = 0) -> QPainterPath:
        """Gives a path to stroke."""
        path = QPainterPath()
        for run in self._runs:
            _trace(path, run, offset)
        return path

    def stations(self, spacing: float) -> Iterator[ContourPoint]:
        """Gives places along the curve, about `spacing` apart."""
        left, top, right, bottom = self._shown
        for run in self._runs:
            for (ax, ay, _, _), (bx, by, _, _), (cx, cy, _, _) in zip(run, run[1:], run[2:], strict=False):
                if not (left < bx < right and top < by < bottom):
                    continue
                x0, y0, x1, y1 = (ax + bx) / 2, (ay + by) / 2, (bx + cx) / 2, (by + cy) / 2
                count, chance = max(1, round(math.hypot(x1 - x0, y1 - y0) / spacing)), scatter(int(bx), int(by))
                for step in range(count):
                    t = (step + 0.5) / count
                    px, py, qx, qy = x0 + (bx - x0) * t, y0 + (by - y0) * t, bx + (x1 - bx) * t, by + (y1 - by) * t
                    dx, dy = qx - px, qy - py
                    length = math.hypot(dx, dy) or 1
                    yield px + dx * t, py + dy * t, dy / length, -dx / length, (chance + 0.618 * step) % 1


def _eased(grid: Grid, loop: list[Point], box: Bounds) -> list[XY]:
    """Gives a loop's corners, smoothed. Where it runs on far to one side of the box, it takes a short cut."""
    across, down = lattice(grid)
    left, top, right, bottom = box[0] - _SLACK, box[1] - _SLACK, box[2] + _SLACK, box[3] + _SLACK
    xs, ys = [x * across for x, _ in loop], [y * down for _, y in loop]
    outside = [(x < left) | (x > right) << 1 | (y < top) << 2 | (y > bottom) << 3 for x, y in zip(xs, ys, strict=True)]
    eased, kept, count = [], 0, len(loop)
    for n in range(count):
        after, next_after = n + 1 - count, (n + 2) % count
        if not kept & outside[n] & outside[after]:
            kept = outside[n]
            # These weights flatten the grid's zigzag into a straight line, yet hardly shrink an island of one cell.
            x = 0.58 * xs[n] + 0.25 * (xs[n - 1] + xs[after]) - 0.04 * (xs[n - 2] + xs[next_after])
            y = 0.58 * ys[n] + 0.25 * (ys[n - 1] + ys[after]) - 0.04 * (ys[n - 2] + ys[next_after])
            eased.append((x, y))
    return eased


def _plain_knots(corners: list[XY]) -> list[Knot]:
    return [(x, y, 1, 0) for x, y in corners]


def _knots(corners: list[XY], roughness: float, box: Bounds) -> list[Knot]:
    """Gives two knots for each side of a cell. Those outside the box have no normal."""
    left, top, right, bottom = box
    cut: list[XY] = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        cut += (0.75 * x0 + 0.25 * x1, 0.75 * y0 + 0.25 * y1), (0.25 * x0 + 0.75 * x1, 0.25 * y0 + 0.75 * y1)
    knots: list[Knot] = []
    for before, (x, y), after in zip(cut[-1:] + cut, cut, cut[1:] + cut[:1], strict=False):
        if not (left < x < right and top < y < bottom):
            knots.append((x, y, 0, 0))
            continue
        dx, dy = after[0] - before[0], after[1] - before[1]
        length = math.hypot(dx, dy) or 1
        nx, ny = dy / length, -dx / length
        bays = math.sin(x / 31 + 2 * math.sin(y / 53)) + math.sin(y / 27 + 2 * math.sin(x / 61))
        wander = roughness * (2 * scatter(int(x), int(y)) - 1 + bays / 2)
        knots.append((x + nx * wander, y + ny * wander, nx, ny))
    return knots


def _trace(path: QPainterPath, knots: list[Knot], offset: float) -> None:
    moved = [(x + nx * offset, y + ny * offset) for x, y, nx, ny in knots]
    (x0, y0), (x, y) = moved[:2]
    path.moveTo((x0 + x) / 2, (y0 + y) / 2)
    for next_x, next_y in moved[2:]:
        path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
        x, y = next_x, next_y
