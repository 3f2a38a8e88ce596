"""Whether time and memory grow faster than the job: a usual battle, then ten times its cells, ships or turns.

python benchmarks/growth.py

Each runs in a process of its own: it opens the scenario, plays random orders with an autosave after each, then saves
and loads the game. Guns are light and hulls large, so that every ship lasts every turn. The job is then
done again under tracemalloc, which is slow, for the most memory that Python holds.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

from navalgame.core.orders import Done, Fire, Move, Order
from navalgame.files.autosave import Autosave
from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.grid.cells import Cell
from navalgame.mechanics.gunnery import shots
from navalgame.mechanics.helm import Helm
from navalgame.mechanics.play import ships_to_act

JOBS = {  # width, height, ships, turns
    "usual": (24, 16, 8, 15),
    "10 x cells": (76, 51, 8, 15),
    "10 x ships": (24, 16, 80, 15),
    "10 x turns": (24, 16, 8, 150),
    "10 x all three": (76, 51, 80, 150),
}


def document(width: int, height: int, ships: int, turns: int) -> dict:
    cells = Random(1).sample([Cell(col, row) for col in range(24) for row in range(16)], ships)
    ratings = {"hull": 500, "size": 3, "speed": 3, "protection": "heavy", "guns": ["T M"], "facing": "N"}
    return {
        "rules": "riverine",
        "turns": turns,
        "map": {"grid": "hex", "rows": ["." * width] * height},
        "sides": [{"id": "0", "home": "west"}, {"id": "1", "home": "east"}],
        "ships": [{"id": f"s{n}", "side": str(n % 2), "at": str(cell)} | ratings for n, cell in enumerate(cells)],
    }


def random_order(game: Game, random: Random) -> Order:
    state = game.state
    ship = ships_to_act(state)[0]
    if state.decision.kind == "fire":
        return Fire(ship.id, next(shots(state, ship)).target)
    routes = [route for route in Helm(state, ship).moves() if not route.leaves and not route.rams]
    return Move(ship.id, random.choice(routes).steps) if routes else Done()


def measure(job: str, tracing: bool) -> dict[str, float]:
    warm_up = Game.of(scenario_from(document(*JOBS["usual"]), job), seed=1)  # so that the libraries are loaded
    Autosave().write(warm_up.saved)
    warm_up.scenario.chart.basins()
    if tracing:
        tracemalloc.start()
    game, autosave, random = Game.of(scenario_from(document(*JOBS[job]), job), seed=1), Autosave(), Random(1)
    playing = 0.0
    while game.state.decision:
        order = random_order(game, random)
        start = time.perf_counter()
        game.enact(order)
        autosave.write(game.saved)
        playing += time.perf_counter() - start
    path, start = Path(os.environ["NAVALGAME_HOME"], "game.navalgame"), time.perf_counter()
    game.save(path)
    Game.load(path)
    return {
        "orders": len(game.record.entries),
        "playing": playing,
        "saving": time.perf_counter() - start,
        "memory": tracemalloc.get_traced_memory()[1] / 2**20,
    }


def main() -> None:
    print("| job | orders | an order with its autosave | save and load | added memory |\n|---|---|---|---|---|")
    for job in JOBS:
        with tempfile.TemporaryDirectory() as home:
            output = subprocess.check_output([sys.executable, __file__, job], env=os.environ | {"NAVALGAME_HOME": home})
        got = json.loads(output)
        each = got["playing"] / got["orders"] * 1000
        print(f"| {job} | {got['orders']:,} | {each:.2f} ms | {got['saving']:.2f} s | {got['memory']:.1f} MiB |")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(sys.argv[1], False) | {"memory": measure(sys.argv[1], True)["memory"]}))
    else:
        main()
