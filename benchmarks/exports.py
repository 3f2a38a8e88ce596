"""Whether an SVG's time and size grow faster than its map: python benchmarks/exports.py

A fifth of the cells are land, shoals and mines at random, which makes for the longest coasts.
"""

import time
from random import Random

from navalgame.core.position import Position
from navalgame.core.scenario import Scenario, Side
from navalgame.grid.chart import chart_of
from navalgame.reports.headless import ensure_qt
from navalgame.reports.pictures import svg_of


def speckled(size: int) -> Scenario:
    random = Random(1)
    rows = tuple("".join(random.choices(".#,~*", (16, 1, 1, 1, 1), k=size)) for _ in range(size))
    return Scenario("Speckled", "riverine", chart_of("hex", rows), (Side("a", "A", "west"), Side("b", "B", "east")), ())


if __name__ == "__main__":
    ensure_qt()
    for size in (20, 63, 200):
        scenario, start = speckled(size), time.process_time()
        svg = svg_of(scenario, Position.start(scenario))
        print(f"{size} x {size}: {time.process_time() - start:.1f} s, {len(svg) / 1e6:.1f} MB")
