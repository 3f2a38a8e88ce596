"""How long exact odds take with a cold cache.

python benchmarks/odds.py
"""

import statistics
import time

from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.mechanics import odds

SHOTS = {
    "River War, 7 dice against 3": ("riverine", {"tons": 4000, "protection": "heavy", "guns": ["T H", "T H"]}),
    "Ironclads, 5 exploding dice against 6": (
        "ironclad",
        {"size": 3, "armour": 3, "guns": [{"mount": "T", "factor": 2, "penetration": 3}]},
    ),
    "Ironclads, 30 exploding dice against 10": (
        "ironclad",
        {"size": 5, "armour": 5, "guns": [{"mount": "T", "factor": 25, "penetration": 5}]},
    ),
    "Dreadnoughts, four batteries of 3": (
        "dreadnought",
        {"hull": 10, "armour": {"dice": 4}, "guns": [{"mount": "T", "dice": 3, "range": 6}] * 4},
    ),
}


def duel(rules: str, ratings: dict) -> Game:
    places = {"red": "A1", "blue": "B1"}
    document = {
        "rules": rules,
        "map": {"grid": "square", "rows": ".."},
        "sides": [{"id": side, "home": "north"} for side in places],
        "ships": [{"id": s, "side": s, "at": at, "facing": "N", "speed": 0} | ratings for s, at in places.items()],
    }
    return Game.of(scenario_from(document, "duel"), seed=1)


def main() -> None:
    for name, (rules, ratings) in SHOTS.items():
        game = duel(rules, ratings)
        order, times = game.parse(game.legal()[-1]), []
        for _ in range(25):
            odds.pool_spread.cache_clear()
            odds.volley_spreads.cache_clear()
            start = time.perf_counter()
            odds.order_odds(game.state, order)
            times.append(time.perf_counter() - start)
        print(f"{name}: median {statistics.median(times) * 1000:.1f} ms, worst {max(times) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
