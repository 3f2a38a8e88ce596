"""A chart: a grid with terrain, and the graph of its waters. Movement, range, arcs and sight all ask it."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from navalgame.grid.arcs import Arcs
from navalgame.grid.cells import Cell, Edge, Facing
from navalgame.grid.layouts import GRIDS, Grid
from navalgame.grid.terrain import NAVIGABLE, Terrain

if TYPE_CHECKING:
    import networkx as nx

Pose = tuple[Cell, Facing]
_TERRAIN = {terrain.value: terrain for terrain in Terrain}


class Chart:
    """Never changes. Make one with `chart_of`, so that equal charts share their graph and tables."""

    def __init__(self, grid: Grid, rows: tuple[str, ...]) -> None:
        self.grid = grid
        self.rows = rows
        self.width = len(rows[0])
        self.height = len(rows)
        self._rows_surveyed = 0
        self._water: dict[Cell, Cell] = {}  # so that all of a cell's edges share one copy of it
        self._openings: dict[Cell, dict[Facing, Cell]] = {}
        self._ways: dict[tuple[Edge, frozenset[Terrain]], dict[Facing, dict[Cell, int]]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and (self.grid, self.rows) == (other.grid, other.rows)

    def __hash__(self) -> int:
        return hash((self.grid.name, self.rows))

    def __repr__(self) -> str:
        return f"chart_of({self.grid.name!r}, {self.rows!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return chart_of, (self.grid.name, self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> Iterator[Cell]:
        return (Cell(col, row) for row in range(self.height) for col in range(self.width))

    def cells_within(self, centre: Cell, distance: int) -> Iterator[Cell]:
        for row in range(max(0, centre.row - distance), min(self.height, centre.row + distance + 1)):
            for col in range(max(0, centre.col - distance), min(self.width, centre.col + distance + 1)):
                if self.grid.distance(centre, cell := Cell(col, row)) <= distance:
                    yield cell

    def terrain(self, cell: Cell) -> Terrain:
        """Of a cell on the chart."""
        return _TERRAIN[self.rows[cell[1]][cell[0]]]

    def edges_crossed(self, cell: Cell) -> tuple[Edge, ...]:
        """The edges that a step ending in `cell` has crossed: none on the chart, two past a corner (rule 3.2)."""
        beyond: dict[Edge, bool] = {
            "north": cell.row < 0,
            "east": cell.col >= self.width,
            "south": cell.row >= self.height,
            "west": cell.col < 0,
        }
        return tuple(edge for edge, crossed in beyond.items() if crossed)

    def edge_poses(self, edge: Edge) -> Iterator[Pose]:
        """Each water cell and facing from which a step ahead crosses `edge`."""
        cols = {"west": [0], "east": [self.width - 1]}.get(edge, range(self.width))
        rows = {"north": [0], "south": [self.height - 1]}.get(edge, range(self.height))
        for cell in (Cell(col, row) for row in rows for col in cols):
            if self.terrain(cell) in NAVIGABLE:
                for facing in self.grid.facings:
                    if edge in self.edges_crossed(self.grid.neighbour(cell, facing)):
                        yield cell, facing

    @cached_property
    def graph(self) -> nx.Graph[Cell]:
        """The cells that ships can enter, each with its `terrain`, joined where one step leads between them."""
        while not self.survey():
            pass
        return self._graph_so_far

    def survey(self) -> bool:
        """Adds a row to the graph, for a window that cannot wait for all of it at once. True once it is whole.

        It sweeps the chart once for the cells, then once for the edges along each line of facings.
        """
        facings = self.grid.facings[: len(self.grid.facings) // 2]
        sweep, row = divmod(self._rows_surveyed, self.height)
        if sweep > len(facings):
            return True
        water, cells = self._water, [Cell(col, row) for col in range(self.width) if self.rows[row][col] in NAVIGABLE]
        if sweep == 0:
            water.update((cell, cell) for cell in cells)
            self._graph_so_far.add_nodes_from((cell, {"terrain": self.terrain(cell)}) for cell in cells)
        else:
            pairs = ((water[cell], water.get(self.grid.neighbour(cell, facings[sweep - 1]))) for cell in cells)
            self._graph_so_far.add_edges_from((cell, beside) for cell, beside in pairs if beside is not None)
        self._rows_surveyed += 1
        return False

    @cached_property
    def _graph_so_far(self) -> nx.Graph[Cell]:
        import networkx as nx

        return nx.Graph()

    def openings(self, cell: Cell) -> Mapping[Facing, Cell]:
        """The graph's edges from a water cell, by facing."""
        found = self._openings.get(cell)
        if found is None:
            facing_of = self._facing_of
            found = {facing_of[self.grid.offset(cell, beside)]: beside for beside in self.graph.neighbors(cell)}
            self._openings[cell] = found
        return found

    @cached_property
    def _facing_of(self) -> dict[tuple[int, int], Facing]:
        return {self.grid.vectors[facing]: facing for facing in self.grid.facings}

    def basins(self, avoiding: frozenset[Terrain] = frozenset()) -> dict[Cell, int]:
        """A number for each water cell not avoided; two cells share one if a ship can get from one to the other."""
        import networkx as nx

        graph = self.graph
        if any(sign in row for sign in avoiding for row in self.rows):
            graph = graph.copy()
            graph.remove_nodes_from([cell for cell in self.graph if self.terrain(cell) in avoiding])
        return {cell: number for number, basin in enumerate(nx.connected_components(graph)) for cell in basin}

    def way_out(self, cell: Cell, facing: Facing, edge: Edge, avoiding: frozenset[Terrain]) -> int | None:
        """The fewest steps ahead and whole turns that cross `edge` and enter nothing avoided (rule 4.3), if any do."""
        ways = self._ways.get((edge, avoiding))
        if ways is None:
            ways = self._ways[edge, avoiding] = self._ways_out(edge, avoiding)
        return ways[facing].get(cell)

    def _ways_out(self, edge: Edge, avoiding: frozenset[Terrain]) -> dict[Facing, dict[Cell, int]]:
        """Searches back from the edge, expanding the graph's cells into facings as it meets them."""
        grid = self.grid
        ways: dict[Facing, dict[Cell, int]] = {facing: {} for facing in grid.facings}
        turns = {facing: (grid.turned(facing, -1), grid.turned(facing, 1)) for facing in grid.facings}
        astern = {facing: grid.opposite(facing) for facing in grid.facings}
        queue = deque(self.edge_poses(edge))
        for cell, facing in queue:
            ways[facing][cell] = 1
        while queue:
            cell, facing = queue.popleft()
            steps = ways[facing][cell] + 1
            for turned in turns[facing]:
                if cell not in ways[turned]:
                    ways[turned][cell] = steps
                    queue.append((cell, turned))
            behind = self.openings(cell).get(astern[facing])
            if behind is not None and behind not in ways[facing] and self.terrain(cell) not in avoiding:
                ways[facing][behind] = steps
                queue.append((behind, facing))
        return ways

    def distance(self, origin: Cell, target: Cell) -> int:
        return self.grid.distance(origin, target)

    def arcs(self, origin: Cell, facing: Facing, target: Cell) -> Arcs:
        return self.grid.arcs(origin, facing, target)

    @cached_property
    def high_ground(self) -> frozenset[Cell]:
        return frozenset(cell for cell in self.cells() if self.terrain(cell) is Terrain.LAND)

    def sight_blocker(self, origin: Cell, target: Cell, occupied: Container[Cell] = ()) -> Cell | None:
        """None if the two cells see each other (rule 1.5); else the first cell in the way."""
        high_ground, blocker = self.high_ground, None
        for line in self.grid.sight_lines(origin, target):
            for cell in line:
                if cell in occupied or cell in high_ground:
                    blocker = blocker or cell
                    break
            else:
                return None
        return blocker


@lru_cache(maxsize=8)
def chart_of(grid: str, rows: tuple[str, ...]) -> Chart:
    """The chart on the named grid with these rows of terrain signs, all of one length."""
    return Chart(GRIDS[grid], rows)
