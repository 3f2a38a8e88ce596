"""The three grids (rule 1.1), and range, arcs and sight lines on each.

Centres and corners of cells lie on a lattice of whole numbers, so that nothing here is rounded. A lattice step along x
is `sqrt(weights[0])` long and one along y is `sqrt(weights[1])`; y grows southward.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from attrs import frozen

from navalgame.grid.arcs import BOW, PORT, STARBOARD, STERN, Arcs
from navalgame.grid.cells import COMPASS, Cell, Facing

Point = tuple[int, int]
SightLines = tuple[tuple[Cell, ...], tuple[Cell, ...]]


@frozen(eq=False, repr=False)
class Grid:
    """An endless field of cells. There is one of each kind, in `GRIDS`."""

    name: str
    cell_word: str
    pitch: Point  # from one column, and one row, to the next
    stagger: Point  # how far odd rows move east, and odd columns south
    weights: Point
    corners: tuple[Point, ...]  # of a cell, clockwise, from its centre
    facings: tuple[Facing, ...]  # toward a neighbour, clockwise
    vectors: Mapping[Facing, Point]  # for `facings`, and on squares for the corners too
    bow_cosine_squared: Fraction  # of half the bow arc

    def __repr__(self) -> str:
        return f"Grid({self.name!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _grid_named, (self.name,)

    @property
    def has_corner_facings(self) -> bool:
        return len(self.vectors) > len(self.facings)

    def centre(self, cell: Cell) -> Point:
        col, row = cell
        return self.pitch[0] * col + self.stagger[0] * (row & 1), self.pitch[1] * row + self.stagger[1] * (col & 1)

    def cell_centred_on(self, x: int, y: int) -> Cell:
        return Cell(x // self.pitch[0], y // self.pitch[1])

    def offset(self, origin: Cell, target: Cell) -> Point:
        (col, row), (to_col, to_row), (wide, high), (across, down) = origin, target, self.pitch, self.stagger
        return (
            wide * (to_col - col) + across * ((to_row & 1) - (row & 1)),
            high * (to_row - row) + down * ((to_col & 1) - (col & 1)),
        )

    def neighbour(self, cell: Cell, facing: Facing) -> Cell:
        (x, y), (dx, dy) = self.centre(cell), self.vectors[facing]
        return self.cell_centred_on(x + dx, y + dy)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.neighbour(cell, facing) for facing in self.facings]

    def turned(self, facing: Facing, turns: int) -> Facing:
        """The facing after whole turns, clockwise if positive. A corner turns to a corner."""
        if self.has_corner_facings:
            return self.half_turned(facing, 2 * turns)
        return self.facings[(self.facings.index(facing) + turns) % len(self.facings)]

    def half_turned(self, facing: Facing, half_turns: int) -> Facing:
        """On squares, the facing after turns of 45 degrees."""
        return COMPASS[(COMPASS.index(facing) + half_turns) % len(COMPASS)]

    def opposite(self, facing: Facing) -> Facing:
        return COMPASS[(COMPASS.index(facing) + 4) % len(COMPASS)]

    def distance(self, origin: Cell, target: Cell) -> int:
        """The fewest steps between two cells (rule 1.3)."""
        cols, rows = abs(target[0] - origin[0]), abs(target[1] - origin[1])
        if self.stagger[1]:
            half_rows = abs(2 * (target[1] - origin[1]) + (target[0] & 1) - (origin[0] & 1))
            return max(cols, (cols + half_rows) // 2)
        if self.stagger[0]:
            half_cols = abs(2 * (target[0] - origin[0]) + (target[1] & 1) - (origin[1] & 1))
            return max(rows, (rows + half_cols) // 2)
        return cols + rows

    def arcs(self, origin: Cell, facing: Facing, target: Cell) -> Arcs:
        """The arcs, of a ship at `origin`, in which `target` lies (rule 1.4)."""
        return _arcs(self, facing, self.offset(origin, target))

    def sight_lines(self, origin: Cell, target: Cell) -> SightLines:
        """The cells between the two, nearest first, on the line shifted a hair each way (rule 1.5)."""
        return _sight_lines(self, origin, target)

    def dot(self, a: Point, b: Point) -> int:
        return self.weights[0] * a[0] * b[0] + self.weights[1] * a[1] * b[1]


def _cross(a: Point, b: Point) -> int:
    """Positive if `b` points to starboard of `a`."""
    return a[0] * b[1] - a[1] * b[0]


@lru_cache(maxsize=1 << 16)
def _arcs(grid: Grid, facing: Facing, line: Point) -> Arcs:
    heading = grid.vectors[facing]
    along, limit = grid.dot(heading, line), grid.bow_cosine_squared
    excess = along * along * limit.denominator - limit.numerator * grid.dot(heading, heading) * grid.dot(line, line)
    arcs = 0
    if excess >= 0:
        arcs |= BOW if along > 0 else STERN
    if excess <= 0:
        arcs |= STARBOARD if _cross(heading, line) > 0 else PORT
    return arcs


@lru_cache(maxsize=1 << 13)
def _crossed(grid: Grid, line: Point, shift: int) -> tuple[Point, ...]:
    """The centres of the cells that `line` crosses between its ends, when shifted a hair to starboard (1) or port (-1).

    A straight line meets cells in the order of their centres along it, so each is the nearest onward neighbour.
    """
    reach = max(_cross(line, corner) for corner in grid.corners)
    onward = [grid.vectors[facing] for facing in grid.facings if grid.dot(grid.vectors[facing], line) > 0]
    onward.sort(key=lambda step: grid.dot(step, line))
    crossed = [(0, 0)]
    while crossed[-1] != line:
        x, y = crossed[-1]
        ahead = ((x + dx, y + dy) for dx, dy in onward)
        crossed.append(next(centre for centre in ahead if -reach < shift * _cross(line, centre) <= reach))
    return tuple(crossed[1:-1])


@lru_cache(maxsize=1 << 14)
def _sight_lines(grid: Grid, origin: Cell, target: Cell) -> SightLines:
    (x, y), line = grid.centre(origin), grid.offset(origin, target)
    port, starboard = (
        tuple(grid.cell_centred_on(x + dx, y + dy) for dx, dy in _crossed(grid, line, shift)) for shift in (-1, 1)
    )
    return port, starboard


HEX = Grid(
    name="hex",
    cell_word="hex",
    pitch=(3, 2),
    stagger=(0, 1),
    weights=(1, 3),
    corners=((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    facings=("N", "NE", "SE", "S", "SW", "NW"),
    vectors={"N": (0, -2), "NE": (3, -1), "SE": (3, 1), "S": (0, 2), "SW": (-3, 1), "NW": (-3, -1)},
    bow_cosine_squared=Fraction(3, 4),
)
HEX_POINTY = Grid(
    name="hex-pointy",
    cell_word="hex",
    pitch=(2, 3),
    stagger=(1, 0),
    weights=(3, 1),
    corners=((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
    facings=("NE", "E", "SE", "SW", "W", "NW"),
    vectors={"NE": (1, -3), "E": (2, 0), "SE": (1, 3), "SW": (-1, 3), "W": (-2, 0), "NW": (-1, -3)},
    bow_cosine_squared=Fraction(3, 4),
)
SQUARE = Grid(
    name="square",
    cell_word="square",
    pitch=(2, 2),
    stagger=(0, 0),
    weights=(1, 1),
    corners=((-1, -1), (1, -1), (1, 1), (-1, 1)),
    facings=("N", "E", "S", "W"),
    vectors=dict(zip(COMPASS, ((0, -2), (2, -2), (2, 0), (2, 2), (0, 2), (-2, 2), (-2, 0), (-2, -2)), strict=True)),
    bow_cosine_squared=Fraction(1, 2),
)
GRIDS = {grid.name: grid for grid in (HEX, HEX_POINTY, SQUARE)}


def _grid_named(name: str) -> Grid:
    return GRIDS[name]
