"""A chart in whole numbers, for speed.

A *spot* stands for a cell. Two spots differ by the same *offset* wherever on the chart the pair lies, so one table of
ranges and arcs serves everywhere. A *heading* is a facing's place in `COMPASS`. Spots and offsets are multiples of 8,
and adding a heading to one gives a key that holds both.
"""

from functools import cached_property, partial
from typing import NamedTuple

from navalgame.computer.memo import Memo
from navalgame.grid.arcs import Arcs
from navalgame.grid.cells import COMPASS, Cell
from navalgame.grid.chart import Chart
from navalgame.grid.terrain import NAVIGABLE

HEADINGS = {facing: heading for heading, facing in enumerate(COMPASS)}
HILL = -1  # stands for high ground in a line of sight; every set of obstacles to sight must hold it
ORIGIN = Cell(0, 0)  # its spot is 0
_STRIDE = 1543  # more than twice the height of any chart's lattice


class SightLine(NamedTuple):
    """What lies between two cells. They see each other if either of the two lines is clear (rule 1.5)."""

    port: tuple[int, ...]
    starboard: tuple[int, ...]
    wet: bool  # there is water all the way


class Waters:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.grid = grid = chart.grid
        self.spots: Memo[Cell, int] = Memo(self._spot)
        self.cells: Memo[int, Cell] = Memo(self._cell)
        self.steps = {HEADINGS[facing]: self.spots[grid.neighbour(ORIGIN, facing)] for facing in grid.facings}
        self.ranges: Memo[int, int] = Memo(lambda offset: grid.distance(ORIGIN, self.cells[offset]))
        self.aspects: Memo[int, tuple[int, Arcs]] = Memo(self._aspect)  # range and arcs, by offset plus heading
        self.lines: Memo[int, Memo[int, SightLine]] = Memo(lambda spot: Memo(partial(self._line, spot)), 1000)
        self._between: Memo[int, list[list[int]]] = Memo(self._offsets_between)
        self._hills = {self.spots[cell] for cell in chart.high_ground}

    @cached_property
    def afloat(self) -> dict[int, str]:
        """The terrain's sign at each spot that ships can enter."""
        rows = enumerate(self.chart.rows)
        return {self._spot(Cell(c, r)): sign for r, row in rows for c, sign in enumerate(row) if sign in NAVIGABLE}

    def sees(self, spot: int, other: int, obstacles: set[int]) -> bool:
        port, starboard, _ = self.lines[other][spot]
        return obstacles.isdisjoint(port) or obstacles.isdisjoint(starboard)

    def _spot(self, cell: Cell) -> int:
        x, y = self.grid.centre(cell)
        return (x * _STRIDE + y) * 8

    def _cell(self, spot: int) -> Cell:
        x, y = divmod(spot // 8 + _STRIDE // 2, _STRIDE)
        return self.grid.cell_centred_on(x, y - _STRIDE // 2)

    def _aspect(self, key: int) -> tuple[int, Arcs]:
        offset = key & ~7
        return self.ranges[offset], self.grid.arcs(ORIGIN, COMPASS[key & 7], self.cells[offset]) if offset else 0

    def _offsets_between(self, offset: int) -> list[list[int]]:
        return [[self.spots[cell] for cell in line] for line in self.grid.sight_lines(ORIGIN, self.cells[offset])]

    def _line(self, spot: int, other: int) -> SightLine:
        lines = [tuple([spot + offset for offset in line]) for line in self._between[other - spot]]
        wet = any(all(map(self.afloat.__contains__, line)) for line in lines)
        port, starboard = [line if self._hills.isdisjoint(line) else (HILL,) for line in lines]
        return SightLine(port, starboard, wet)
