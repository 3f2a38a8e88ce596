"""The chart's graph is what movement, turns and fire really ask: each test alters it, and sees the ruling change."""

import networkx as nx
import pytest

from navalgame import IllegalOrder
from navalgame.core.orders import Fire
from navalgame.grid import chart as charts
from navalgame.grid.cells import parse_cell
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import Terrain
from navalgame.mechanics.gunnery import checked_shot
from navalgame.mechanics.helm import Helm
from navalgame.rulesets import unstarted
from tests.battles import scenario, ship

B3, C3 = parse_cell("B3"), parse_cell("C3")


@pytest.fixture
def duel():
    charts.chart_of.cache_clear()
    yield unstarted(scenario(ship("red", "B3", "E", guns=["T H"]), ship("blue", "E3", "W")))
    charts.chart_of.cache_clear()
    charts.turnings.cache_clear()


def steam(state, *steps):
    return Helm(state, state.position.ships["red"]).route(steps)


def test_a_step_follows_an_edge(duel):
    duel.scenario.chart.graph.remove_edge(B3, C3)
    with pytest.raises(IllegalOrder):
        steam(duel, "F")
    assert steam(duel, "B").at == parse_cell("A3")


def test_a_step_is_checked_against_the_terrain_of_its_node(duel):
    duel.scenario.chart.graph.nodes[C3]["terrain"] = Terrain.MINES
    assert steam(duel, "F").mines == 1


def test_a_turn_goes_round_the_ring_of_facings(duel, monkeypatch):
    assert steam(duel, "L").facing == "N"
    mirrored = charts.ring_of_facings(GRIDS["square"]).reverse()
    monkeypatch.setattr(charts, "ring_of_facings", lambda grid: mirrored)
    charts.turnings.cache_clear()
    assert steam(duel, "L").facing == "S"


def test_a_shot_needs_its_target_among_the_nodes_in_range(duel):
    graph = duel.scenario.chart.graph
    graph.remove_edges_from(list(graph.edges(parse_cell("E3"))))
    with pytest.raises(IllegalOrder):
        checked_shot(duel, "red", Fire("red", "blue"))


@pytest.mark.parametrize("grid", GRIDS)
def test_the_formulas_agree_with_the_graph_which_holds_land_too(grid):
    chart = charts.chart_of(grid, ("..#..~.", ".,#..*.", "..##x..", ".......", "#.....,"))
    assert dict(chart.graph.nodes(data="terrain")) == {cell: chart.terrain(cell) for cell in chart.cells()}
    for cell, ranges in nx.all_pairs_shortest_path_length(chart.graph):
        assert ranges == {other: chart.distance(cell, other) for other in chart.cells()}
        assert set(chart.ranges_from(cell, 3)) == set(chart.cells_within(cell, 3))
        beside = {facing: chart.grid.neighbour(cell, facing) for facing in chart.grid.facings}
        assert {f: to for f, (to, _) in chart.edges_from(cell).items()} == {
            f: to for f, to in beside.items() if to in chart
        }
