"""Stations two fleets in a generated map's deep water, the same distance either side of its middle."""

from collections.abc import Iterable

from navalgame.grid.cells import Cell, Edge, Facing
from navalgame.grid.chart import Chart, Pose
from navalgame.grid.terrain import hazards


class Deployment:
    """Finds starting cells in the deep water of a chart, which must be one body that joins the west and east edges."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._waters = chart.waters(hazards(deep_draught=True)).copy()
        self._deep = [cell for cell in chart.cells() if cell in self._waters]
        self._from_west = self._steps_from(cell for cell in self._deep if cell.col == 0)
        self._from_east = self._steps_from(cell for cell in self._deep if cell.col == chart.width - 1)
        self._sea_room = self._steps_from(c for c in self._deep if len(self._waters[c]) < len(chart.grid.facings))

    def places(self, home: Edge, count: int, gap: int) -> list[Pose]:
        """Places a fleet, flagship first, with its van about `gap` steps from the enemy's and heading for it."""
        sign = 1 if home == "west" else -1
        van, enemy = self._van(sign, gap), self._van(-sign, gap)
        to_van, to_enemy = self._steps_from([van]), self._steps_from([enemy])
        taken: list[Pose] = []

        def awkwardness(cell: Cell) -> float:
            crowding = sum(self._chart.distance(cell, other) == 1 for other, _ in taken)
            ahead = to_enemy[van] - to_enemy[cell]
            return (
                to_van[cell]
                + 2 * crowding
                + (4 * ahead if ahead > 0 else -0.4 * ahead)
                + 2 * (not self._sea_room[cell])
            )

        free = list(self._deep)
        for _ in range(count):
            free.remove(cell := min(free, key=awkwardness))
            taken.append((cell, self._heading(cell, enemy, to_enemy)))
        return taken

    def _van(self, sign: int, gap: int) -> Cell:
        def awkwardness(cell: Cell) -> float:
            off_station = abs(sign * (self._from_east[cell] - self._from_west[cell]) - gap)
            return off_station - 1.2 * min(2, self._sea_room[cell]) + 0.3 * abs(cell.row - (self._chart.height - 1) / 2)

        return min(self._deep, key=awkwardness)

    def _heading(self, cell: Cell, enemy: Cell, to_enemy: dict[Cell, int]) -> Facing:
        grid = self._chart.grid

        def merit(facing: Facing) -> tuple[int, int]:
            ahead = grid.neighbour(cell, facing)
            return -to_enemy.get(ahead, len(to_enemy)), grid.dot(grid.vectors[facing], grid.offset(cell, enemy))

        return max(grid.facings, key=merit)

    def _steps_from(self, sources: Iterable[Cell]) -> dict[Cell, int]:
        import networkx as nx

        return {cell: steps for steps, ring in enumerate(nx.bfs_layers(self._waters, list(sources))) for cell in ring}
