"""Stations two fleets in a generated map's deep water, the same distance either side of its middle."""

from collections import deque
from collections.abc import Iterable

from navalgame.grid.cells import Cell, Edge, Facing
from navalgame.grid.chart import Chart, Pose
from navalgame.grid.terrain import Terrain


class Roadstead:
    """The deep water of a chart, which must be one body that joins the west and east edges."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._deep = [cell for cell in chart.cells() if chart.terrain(cell) is Terrain.DEEP]
        deep = set(self._deep)
        self._beside = {cell: [n for n in chart.grid.neighbours(cell) if n in deep] for cell in self._deep}
        self._from_west = self._steps_from(cell for cell in self._deep if cell.col == 0)
        self._from_east = self._steps_from(cell for cell in self._deep if cell.col == chart.width - 1)
        self._sea_room = self._steps_from(c for c in self._deep if len(self._beside[c]) < len(chart.grid.facings))

    def stations(self, home: Edge, count: int, gap: int) -> list[Pose]:
        """For a fleet whose van is about `gap` steps from the enemy's, heading for it. The flagship's is first."""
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
        steps = dict.fromkeys(sources, 0)
        queue = deque(steps)
        while queue:
            cell = queue.popleft()
            for other in self._beside[cell]:
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return steps
