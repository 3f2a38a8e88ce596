"""Whether `captain` plays to the rules in force: python benchmarks/heeding.py [--games N] [RULE ...]

Under each rule it meets a `captain` that steers as if the rule were not there, with sides swapped and a draw counting
half. Both fire by the real rules. What each then does is counted, so the two columns come from the same games.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve
from strength import SAMPLES, summary

from navalgame import Game, Player
from navalgame.core.events import Fired, StrikeBegan, Surrendered
from navalgame.core.scenario import Scenario
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_document, load_scenario
from navalgame.grid.arcs import BEAM
from navalgame.rulesets import rules_of


class Rule(NamedTuple):
    battle: str
    keys: dict[str, Any]  # added to the scenario
    counted: str
    out_of: str = "games"


def modifier(dice: int, **when: object) -> dict[str, Any]:
    return {"modifiers": [{"name": "On trial", "roll": "guns", "dice": dice, "when": when}]}


FIRST_SEED = 1000
RULES = {
    "raking": Rule("river", modifier(3, aspect="end-on"), "end-on", "shots"),
    "raking-dreadnoughts": Rule("dreadnought", modifier(3, aspect="end-on"), "end-on", "shots"),
    "steady": Rule("river", modifier(3, attacker_moved=[0, 0]), "fired at rest", "shots"),
    "fast-target": Rule("river", modifier(-3, target_moved=[2, 9]), "fired on at speed", "times fired on"),
    "split-fire": Rule("dreadnought", {"options": {"split_fire": True}}, "further shots"),
    "surrender": Rule("steam-ram", {"options": {"surrender": True}}, "prizes"),
}


def deeds(game: Game) -> Iterator[tuple[str, str]]:
    """Gives a side and a word for each thing that it did."""
    chart, ships = game.state.scenario.chart, game.state.position.ships
    for _, event, position in game.record.walk():
        match event:
            case Fired(ship) if position.ships[ship].fired:
                yield ships[ship].side, "further shots"
            case Surrendered(ship):
                yield next(other.side for other in ships.values() if other.side != ships[ship].side), "prizes"
            case StrikeBegan(strike) if strike.weapon == "guns":
                attacker, target = position.ships[strike.attacker], position.ships[strike.target]
                end_on = not chart.arcs(target.at, target.facing, attacker.at) & BEAM
                words = ["shots", *["end-on"] * end_on, *["fired at rest"] * (not attacker.entered)]
                yield from ((attacker.side, word) for word in words)
                words = ["times fired on", *["fired on at speed"] * (target.entered >= 2)]
                yield from ((target.side, word) for word in words)


def played(scenario: Scenario, plain: Scenario, heeding: str, seed: int) -> Game:
    game, captain, blinkers = Game.of(scenario, seed), Player("captain", seed), rules_of(plain)
    while decision := (state := game.state).decision:
        blind = decision.kind == "move" and decision.side != heeding
        game.enact(captain.decide(evolve(state, rules=blinkers) if blind else state))
    return game


def measure(name: str, games: int) -> str:
    rule, scores = RULES[name], []
    path = SAMPLES / f"{rule.battle}-4v4.toml"
    scenario, plain = scenario_from(load_document(path) | rule.keys, name), load_scenario(path)
    tallies = {True: Counter(games=games), False: Counter(games=games)}
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        heeding = scenario.sides[seed % 2].id
        game = played(scenario, plain, heeding, seed)
        winner = game.state.position.result.winner
        scores.append(1 if winner is None else 2 * (winner == heeding))
        for side, word in deeds(game):
            tallies[side == heeding][word] += 1
    heeded, ignored = (tally[rule.counted] / tally[rule.out_of] for tally in tallies.values())
    return f"{name}: wins {summary(scores)}; {rule.counted} / {rule.out_of}: {heeded:.2f} against {ignored:.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", nargs="*", default=list(RULES), metavar="RULE", help=", ".join(RULES))
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()
    for each in args.rules:
        print(measure(each, args.games), flush=True)
