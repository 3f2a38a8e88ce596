import math
from random import Random

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from navalgame.drawing import geometry
from navalgame.grid.cells import Cell
from navalgame.grid.chart import chart_of
from navalgame.grid.layouts import GRIDS

pytestmark = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)


def test_a_facing_points_at_a_neighbour_one_cell_away(grid):
    for cell in (Cell(2, 2), Cell(3, 3), Cell(-1, 0)):
        for facing in grid.facings:
            step = QLineF(geometry.centre(grid, cell), geometry.centre(grid, grid.neighbour(cell, facing)))
            assert step.length() == pytest.approx(geometry.CELL)
            turn = math.radians(geometry.angle(grid, facing))
            assert (step.dx(), step.dy()) == pytest.approx((100 * math.cos(turn), 100 * math.sin(turn)), abs=1e-6)
            assert geometry.nearest_facing(grid, QPointF(step.dx() + 9, step.dy() - 9)) == facing


def test_a_point_lies_in_the_cell_found_for_it(grid):
    random = Random(1)
    for _ in range(500):
        point = QPointF(random.uniform(-400, 20_000), random.uniform(-400, 20_000))
        assert geometry.polygon(grid, geometry.cell_at(grid, point)).containsPoint(point, Qt.FillRule.OddEvenFill)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (4, 1), (5, 6)])
def test_bounds_just_hold_the_cells(grid, width, height):
    chart, whole = chart_of(grid.name, ("." * width,) * height), QRectF()
    for cell in chart.cells():
        whole = whole.united(geometry.polygon(grid, cell).boundingRect())
    assert geometry.bounds(chart).getCoords() == pytest.approx(whole.getCoords())


def test_no_cell_that_touches_a_rectangle_is_missed(grid):
    chart, random = chart_of(grid.name, ("." * 9,) * 9), Random(2)
    for _ in range(40):
        rect = QRectF(*(random.uniform(-100, 700) for _ in range(2)), *(random.uniform(1, 300) for _ in range(2)))
        touching = {cell for cell in chart.cells() if geometry.polygon(grid, cell).boundingRect().intersects(rect)}
        assert touching <= set(geometry.cells_in(chart, rect))


def test_an_outline_holds_its_cells_and_no_others(grid):
    every, random = [Cell(col, row) for col in range(7) for row in range(7)], Random(3)
    for share in (0, 0.3, 0.5, 0.8, 1):
        cells = {cell for cell in every if random.random() < share}
        path = geometry.outline(grid, cells)
        assert {cell for cell in every if path.contains(geometry.centre(grid, cell))} == cells
