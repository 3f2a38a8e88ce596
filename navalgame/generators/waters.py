"""Maps generated from a seed, on any grid and at any size.

The deep water of each is one body that joins the west and east edges, so ships of any draught can meet and get home.
"""

import math
from collections.abc import Iterable
from random import Random

from navalgame.editing.painting import open_sea, patch
from navalgame.files import limits
from navalgame.generators import seabeds
from navalgame.generators.noise import Noise
from navalgame.grid.cells import Cell
from navalgame.grid.chart import Chart
from navalgame.grid.layouts import GRIDS, Grid
from navalgame.grid.terrain import DRY, Terrain

WATERS = {"open-sea": "Open sea", "river": "Winding river", "estuary": "Estuary", "archipelago": "Archipelago"}
# For each: its seabed, and how far inland the high ground begins.
_SHAPES = {
    "open-sea": (seabeds.open_sea, 1.0),
    "river": (seabeds.river, 1.9),
    "estuary": (seabeds.estuary, 2.2),
    "archipelago": (seabeds.archipelago, 0.6),
}
_DREDGING = {Terrain.DEEP: 1, Terrain.SHALLOWS: 12, Terrain.SHORE: 40, Terrain.LAND: 80}
_SHELF = 0.75  # the usual breadth of the shallows along a shore

Cells = dict[Cell, Terrain]


def generate_rows(waters: str, grid: str, width: int, height: int, seed: int) -> tuple[str, ...]:
    """Makes rows of terrain signs. Raises ValueError for unknown waters, an unknown grid or an impossible size."""
    for kind, given, known in (("waters", waters, WATERS), ("grid", grid, GRIDS)):
        if given not in known:
            raise ValueError(f"unknown {kind} {given!r}; allowed: {', '.join(known)}")
    if min(width, height) < 1 or max(width, height) > limits.MAP_SIDE:
        raise ValueError(f"a map is from 1 to {limits.MAP_SIDE} cells each way, not {width} x {height}")
    cells = _survey(waters, GRIDS[grid], width, height, Random(f"{waters} {seed}"))
    sea = open_sea(grid, width, height)
    _remove_specks(cells, sea)
    fairway = _fairway(cells, sea)
    for cell in fairway:  # with room for two ships to pass
        for widened in (cell, Cell(cell.col, cell.row + 1 if cell.row + 1 < height else cell.row - 1)):
            if widened in cells:
                cells[widened] = Terrain.DEEP
    _silt_up(cells, sea, fairway[0])
    return tuple("".join(cells[Cell(col, row)] for col in range(width)) for row in range(height))


def _survey(waters: str, grid: Grid, width: int, height: int, random: Random) -> Cells:
    step = grid.vectors[grid.facings[0]]
    east, south = (math.sqrt(weight / grid.dot(step, step)) for weight in grid.weights)
    shape, foreshore = _SHAPES[waters]
    seabed = shape(random, (width - 1) * grid.pitch[0] * east + 0.25, (height - 1) * grid.pitch[1] * south + 0.25)
    shelf, hills = Noise(random, 5.0), Noise(random, 5.0 + min(width, height) / 12)
    cells = {}
    for cell in (Cell(col, row) for row in range(height) for col in range(width)):
        x, y = grid.centre(cell)
        x_cells, y_cells = x * east, y * south
        depth = seabed(x_cells, y_cells)
        if depth > 0:
            shoal = depth < 3 * _SHELF and depth < _SHELF * (1 + 1.1 * shelf(x_cells, y_cells))
            cells[cell] = Terrain.SHALLOWS if shoal else Terrain.DEEP
        else:
            high = min(-depth, 1.8 * foreshore) > foreshore * (1 + 1.7 * hills(x_cells, y_cells))
            cells[cell] = Terrain.LAND if high else Terrain.SHORE
    return cells


def _remove_specks(cells: Cells, sea: Chart) -> None:
    """Lone patches of low ground among hills, and of deep water among shoals, are noise and not geography."""
    for lone, among in ((Terrain.SHORE, Terrain.LAND), (Terrain.DEEP, Terrain.SHALLOWS)):
        for cell, terrain in cells.items():
            if terrain is lone and {cells[other] for other in sea.graph.neighbors(cell)} == {among}:
                cells[cell] = among


def _fairway(cells: Cells, sea: Chart) -> list[Cell]:
    """Finds the way from the east edge to the west that needs the least dredging, keeping to mid-channel."""
    import networkx as nx

    beside = sea.graph.neighbors
    cost = {at: 4 * _DREDGING[cells[at]] + sum([_DREDGING[cells[c]] - 1 for c in beside(at)]) for at in cells}
    west = {cell for cell in cells if cell.col == 0}
    spent = nx.multi_source_dijkstra_path_length(sea.graph, west, weight=lambda left, _, __: cost[left])

    def cheapest(among: Iterable[Cell]) -> Cell:
        """A tie goes to the lesser cell, so that a seed gives one map whichever path networkx would choose."""
        return min(among, key=lambda cell: (spent[cell] + cost[cell], cell))

    way = [cheapest(cell for cell in cells if cell.col == sea.width - 1)]
    while way[-1] not in west:
        way.append(cheapest(beside(way[-1])))
    return way


def _silt_up(cells: Cells, sea: Chart, start: Cell) -> None:
    """Fills any water cut off from `start`, and makes shallows of deep pools that only shallows lead to."""
    for barriers, filling in ((DRY, Terrain.SHORE), (DRY | {Terrain.SHALLOWS}, Terrain.SHALLOWS)):
        water = {cell for cell, terrain in cells.items() if terrain not in barriers}
        cells.update(dict.fromkeys(water - patch(sea, start, water.__contains__), filling))
