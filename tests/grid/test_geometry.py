import math
import pickle
from itertools import product
from random import Random

import networkx as nx
import pytest

from navalgame.grid.arcs import BOW, PORT, STARBOARD, STERN
from navalgame.grid.cells import Cell, parse_cell
from navalgame.grid.chart import chart_of
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import hazards

every_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
CELLS = [Cell(col, row) for col, row in product(range(9), repeat=2)]


def point(grid, cell):
    """The centre of a cell in plain geometry, from the rulebook's description."""
    col, row = cell
    if grid.name == "hex":
        return complex(col * math.sqrt(3) / 2, row + col % 2 / 2)
    return complex(col + row % 2 / 2, row * math.sqrt(3) / 2) if grid.name == "hex-pointy" else complex(col, row)


def random_chart(grid, seed, signs="....#"):
    random = Random(seed)
    return chart_of(grid.name, tuple("".join(random.choices(signs, k=7)) for _ in range(6)))


@pytest.mark.parametrize(("name", "cell"), [("A1", (0, 0)), ("C12", (2, 11)), ("Z9", (25, 8)), ("AB3", (27, 2))])
def test_cell_names(name, cell):
    assert parse_cell(name.lower()) == cell
    assert str(Cell(*cell)) == name


@every_grid
def test_range_is_the_fewest_steps_on_the_graph(grid):
    chart = chart_of(grid.name, ("." * 7,) * 6)
    for origin, lengths in nx.all_pairs_shortest_path_length(chart.graph):
        assert lengths == {cell: chart.distance(origin, cell) for cell in chart.cells()}


@every_grid
def test_arcs_match_measured_angles(grid):
    half_bow = 45 if grid.name == "square" else 30
    for origin, facing, target in product([Cell(4, 4), Cell(3, 3)], grid.vectors, CELLS):
        if target != origin:
            heading = point(grid, grid.neighbour(origin, facing)) - point(grid, origin)
            line = (point(grid, target) - point(grid, origin)) / heading
            angle = round(math.degrees(math.atan2(line.imag, line.real)), 6)
            side = (STARBOARD if angle > 0 else PORT) * (half_bow <= abs(angle) <= 180 - half_bow)
            ends = BOW * (abs(angle) <= half_bow) | STERN * (abs(angle) >= 180 - half_bow)
            assert grid.arcs(origin, facing, target) == side | ends


@every_grid
def test_sight_lines_match_a_shifted_line_walked_in_small_steps(grid):
    origin = Cell(3, 4)
    for target in CELLS[::2]:
        if target != origin:
            start, line = point(grid, origin), point(grid, target) - point(grid, origin)
            near = [
                c for c in product(range(-1, 10), repeat=2) if abs(((point(grid, c) - start) / line).imag * line) < 1
            ]
            walked = []
            for shift in (-0.01j, 0.01j):
                spots = (start + line * step / 700 + shift * line / abs(line) for step in range(701))
                cells = dict.fromkeys(min(near, key=lambda cell: abs(point(grid, cell) - spot)) for spot in spots)
                walked.append(tuple(cells)[1:-1])
            assert sorted(walked) == sorted(grid.sight_lines(origin, target))


@every_grid
def test_sight_is_mutual(grid):
    for seed in range(5):
        chart = random_chart(grid, seed)
        for one, other in product(chart.cells(), repeat=2):
            assert (chart.sight_blocker(one, other) is None) == (chart.sight_blocker(other, one) is None)


def test_a_line_along_the_edge_of_the_map_is_not_blocked_from_beyond_it():
    assert chart_of("hex", (".#.", "...")).sight_blocker(Cell(0, 0), Cell(2, 0)) is None
    assert chart_of("hex", (".#.", ".#.")).sight_blocker(Cell(0, 1), Cell(2, 1)) is not None


@every_grid
def test_ways_out_are_shortest_paths_on_the_graph_of_facings(grid):
    avoided = hazards(deep_draught=True)
    for seed, edge in enumerate(["north", "east", "south", "west"]):
        chart, poses = random_chart(grid, seed, "......~*,"), nx.DiGraph()
        poses.add_node("out")
        for cell, facing in product(chart.waters(), grid.facings):
            poses.add_edges_from(((cell, facing), (cell, grid.turned(facing, turn))) for turn in (-1, 1))
            ahead = grid.neighbour(cell, facing)
            if edge in chart.edges_crossed(ahead):
                poses.add_edge((cell, facing), "out")
            elif ahead in chart.waters() and chart.terrain(ahead) not in avoided:
                poses.add_edge((cell, facing), (ahead, facing))
        lengths = dict(nx.shortest_path_length(poses, target="out"))
        for pose in product(chart.waters(), grid.facings):
            assert chart.way_out(*pose, edge, avoided) == lengths.get(pose)


def test_a_graph_begun_a_row_at_a_time_is_finished_when_it_is_needed():
    chart = chart_of("square", ("..#", "~..", "x.*"))
    assert [chart.survey() for _ in range(4)] == [False] * 4
    assert (len(chart.graph), chart.graph.number_of_edges(), chart.survey()) == (9, 12, True)


def test_a_chart_sent_to_another_process_leaves_its_graph_behind():
    chart = chart_of("hex", ("." * 40,) * 40)
    assert len(chart.graph) == 1600
    assert len(pickle.dumps(chart)) < 500
    assert pickle.loads(pickle.dumps(chart)) is chart
