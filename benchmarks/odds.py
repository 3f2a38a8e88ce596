"""How long exact odds take with a cold cache, with no modifier and with ten that all apply to the shot.

python benchmarks/odds.py
"""

import statistics
import time

from navalgame.core.events import StrikeBegan
from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.mechanics import odds
from navalgame.rulesets import recipes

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
TEN_MODIFIERS = [
    {"name": f"Modifier {number}", "roll": roll, key: amount, "when": when}
    for number, (roll, key, amount, when) in enumerate(
        [
            ("guns", "dice", 2, {"aspect": "beam", "range": [1, 4], "target": ["not fort"]}),
            ("guns", "dice", 1, {"attacker_moved": [0, 0]}),
            ("guns", "dice", 1, {"target_moved": [0, 1]}),
            ("guns", "dice", -1, {"turns": [1, 3]}),
            ("guns", "add", 1, {"attacker": ["not unfit", "not on-fire"]}),
            ("guns", "dice", 1, {}),
            ("guns-save", "add", 1, {"aspect": "beam"}),
            ("guns-save", "dice", 2, {"target": ["not aground"]}),
            ("guns-save", "dice", -1, {"range": [1, 1]}),
            ("guns-save", "dice", 1, {"turns": [1, 10], "attacker": ["not fort"]}),
        ]
    )
]


def duel(rules: str, ratings: dict, modifiers: list[dict]) -> Game:
    places = {"red": "A1", "blue": "B1"}
    document = {
        "rules": rules,
        "modifiers": modifiers,
        "map": {"grid": "square", "rows": ".."},
        "sides": [{"id": side, "home": "north"} for side in places],
        "ships": [{"id": s, "side": s, "at": at, "facing": "N", "speed": 0} | ratings for s, at in places.items()],
    }
    return Game.of(scenario_from(document, "duel"), seed=1)


def timings(rules: str, ratings: dict, modifiers: list[dict]) -> str:
    times = []
    for _ in range(25):
        recipes._rules.cache_clear()
        game = duel(rules, ratings, modifiers)
        while game.state.decision.kind != "fire":
            game.play("done")
        order = game.parse(game.legal()[-1])
        odds.pool_spread.cache_clear()
        odds.volley_spreads.cache_clear()
        start = time.perf_counter()
        odds.order_odds(game.state, order)
        times.append(time.perf_counter() - start)
    game.enact(order)
    volley = next(e for e in game.record.entries[-1].events if isinstance(e, StrikeBegan)).strike.volleys[0]
    assert len(volley.hit.modifiers + volley.save.modifiers) == len(modifiers)
    return f"median {statistics.median(times) * 1000:.1f} ms, worst {max(times) * 1000:.1f} ms"


def main() -> None:
    for name, shot in SHOTS.items():
        print(f"{name}: {timings(*shot, [])}; with ten modifiers (target 30 ms), {timings(*shot, TEN_MODIFIERS)}")


if __name__ == "__main__":
    main()
