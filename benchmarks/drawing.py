"""Times the chart's tiles and the counters on the largest scenario: python benchmarks/drawing.py"""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QImage, QPainter

from navalgame.core.position import Position
from navalgame.core.scenario import SILHOUETTES, Gun, Scenario, Ship, Side
from navalgame.drawing.chart import ChartArt
from navalgame.drawing.counters import CounterCache
from navalgame.drawing.geometry import angle
from navalgame.drawing.labels import place_labels, stamp_label
from navalgame.drawing.picture import position_image
from navalgame.drawing.theme import LIGHT, side_style
from navalgame.grid.cells import Cell
from navalgame.grid.chart import chart_of
from navalgame.reports.headless import ensure_qt

SIZE, SHIPS, TILE = 200, 200, 256


def archipelago() -> Scenario:
    """About half land, with a coast in most tiles."""

    def sign(col: int, row: int) -> str:
        height = math.sin(col / 3.1 + 2 * math.sin(row / 7)) + math.sin(row / 2.7 + 2 * math.sin(col / 9))
        return "#" if height > 0.8 else "," if height > 0.2 else "~" if height > -0.3 else "."

    chart = chart_of("hex", tuple("".join(sign(col, row) for col in range(SIZE)) for row in range(SIZE)))
    random, guns = Random(1), (Gun("FP", 3), Gun("P", 2), Gun("S", 2), Gun("AP", 2))
    ships = tuple(
        Ship(
            id=f"s{n}",
            name=f"Ship {n}",
            side="ab"[n % 2],
            at=Cell(n % 20, n // 20),
            facing=random.choice(chart.grid.facings),
            hull=9,
            speed=(2, 2),
            value=9,
            silhouette=random.choice(SILHOUETTES),
            guns=guns,
            size=3,
            damage=random.randrange(5),
        )
        for n in range(SHIPS)
    )
    return Scenario("Largest", "riverine", chart, (Side("a", "A", "west"), Side("b", "B", "east")), ships)


def report(what: str, jobs: Iterable[Callable[[], object]]) -> None:
    times = []
    for job in jobs:
        start = time.process_time()
        job()
        times.append(1000 * (time.process_time() - start))
    print(f"{what:<44}median {statistics.median(times):7.1f} ms   worst {max(times):7.1f} ms")


def main() -> None:
    ensure_qt()
    scenario = archipelago()
    art = ChartArt(scenario, LIGHT)
    for scale in (0.06, 0.12, 0.2, 0.35, 0.64, 1.2):
        tiles = (partial(art.tile, i * TILE, j * TILE, TILE, scale) for i in range(4) for j in range(4))
        report(f"a {TILE} px tile at {scale * 100:.0f} px a cell", tiles)
    report("the whole map at 1920 x 1080", [lambda: position_image(scenario, QSize(1920, 1080))])

    scale, cache, grid = 0.64, CounterCache(), scenario.chart.grid
    ships = [(s, QPointF(50 + 95 * s.at.col, 50 + 105 * s.at.row)) for s in Position.start(scenario).ships.values()]
    styles = {side.id: side_style(scenario, side.id, LIGHT) for side in scenario.sides}
    report(f"placing {SHIPS} labels", [lambda: place_labels(ships, scale)] * 5)
    places, screen = place_labels(ships, scale), QImage(1920, 1080, QImage.Format.Format_RGB32)

    def frame() -> None:
        with QPainter(screen) as painter:
            for ship, at in ships:
                cache.paint(painter, at, angle(grid, ship.facing), ship, styles[ship.side], scale)
                if ship.id in places:
                    stamp_label(painter, places[ship.id], ship, styles[ship.side])

    report(f"{SHIPS} counters and labels, first frame", [frame])
    report(f"{SHIPS} counters and labels, later frames", [frame] * 60)


if __name__ == "__main__":
    main()
