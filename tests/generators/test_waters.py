from collections import Counter

import pytest

from navalgame.generators.waters import WATERS, generate_rows
from navalgame.grid.chart import chart_of
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import hazards

SIZES = [(1, 1), (1, 7), (9, 1), (2, 2), (3, 3), (7, 5), (6, 25), (18, 12), (18, 12), (18, 12), (60, 7), (36, 24)]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("waters", WATERS)
def test_the_water_is_one_body_and_a_deep_ship_can_reach_both_ends(waters, grid):
    for seed, (width, height) in enumerate(SIZES):
        chart = chart_of(grid, generate_rows(waters, grid, width, height, seed))
        assert (chart.width, chart.height) == (width, height)
        deep = chart.basins(hazards(deep_draught=True))
        assert set(deep.values()) == set(chart.basins().values()) == {0}
        for edge in ("west", "east"):
            assert chart.way_out(min(deep), chart.grid.facings[0], edge, hazards(deep_draught=True))


@pytest.mark.parametrize("waters", WATERS)
def test_a_seed_gives_one_map_and_other_seeds_give_others(waters):
    maps = [generate_rows(waters, "hex", 24, 16, seed) for seed in (1, 2, 3, -3, 1)]
    assert maps[0] == maps[-1]
    assert len(set(maps)) == 4


@pytest.mark.parametrize(
    ("waters", "least", "most"),
    [("open-sea", 0.01, 0.12), ("river", 0.4, 0.75), ("estuary", 0.2, 0.6), ("archipelago", 0.05, 0.3)],
)
def test_each_kind_has_its_own_share_of_land(waters, least, most):
    for seed in range(5):
        signs = Counter("".join(generate_rows(waters, "hex", 28, 16, seed)))
        assert least < (signs[","] + signs["#"]) / signs.total() < most
        assert signs["~"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("lake", "hex", 9, 9), "allowed: open-sea, river, estuary, archipelago"),
        (("river", "cube", 9, 9), "allowed: hex, hex-pointy, square"),
        (("river", "hex", 201, 9), "from 1 to 200"),
        (("river", "hex", 9, 0), "from 1 to 200"),
    ],
)
def test_impossible_requests_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        generate_rows(*arguments, seed=1)
