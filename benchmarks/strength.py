"""How often one level beats another, with sides swapped and a draw counting half.

python benchmarks/strength.py [--games N] [--maps samples|other|shared] [--seed N] [LEVEL:OPPONENT ...]

`samples` are the three 4v4 battles. `other` are generated battles in each rule set, a new one every few games.
`shared` is the squadron action on nine squares.
An opponent may be `greedy` (see greedy.py).
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from greedy import Greedy

from navalgame import Game, Player
from navalgame.core.scenario import Scenario
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_scenario
from navalgame.generators.quick_battle import PERIODS, quick_battle
from navalgame.generators.waters import WATERS
from navalgame.lab.figures import Share

SAMPLES = Path(__file__).parent.parent / "tests" / "data" / "samples"
MATCHES = {
    "samples": ["ensign:random", "captain:random", "captain:ensign", "admiral:captain"],
    "other": ["captain:greedy", "admiral:greedy"],
    "shared": ["captain:random", "captain:ensign", "admiral:captain"],
}
GAMES_ON_A_MAP = 10


def battles(maps: str, games: int, seed: int) -> Iterator[Scenario]:
    """One for each pair of games."""
    if maps == "samples":
        for name in "river", "steam-ram", "dreadnought":
            yield from [load_scenario(SAMPLES / f"{name}-4v4.toml")] * -(-games // 6)
        return
    if maps == "shared":
        yield from [load_scenario("squadron-memphis")] * -(-games // 2)
        return
    for rules in *PERIODS, "ironclad-3x3":
        for number in range(-(-games // (5 * GAMES_ON_A_MAP))):
            if rules in PERIODS:
                waters, size = list(WATERS)[number % len(WATERS)], ("squadron", "skirmish")[(number + number // 4) % 2]
                scenario = scenario_from(quick_battle(rules, waters, size, seed + number), "generated")
            else:
                scenario = load_scenario(SAMPLES / "duel-3x3.toml")
            yield from [scenario] * (GAMES_ON_A_MAP // 2)


def half_points(scenario: Scenario, level: str, opponent: str, side: int, seed: int) -> int:
    game, own = Game.of(scenario, seed), scenario.sides[side].id
    player, enemy = Player(level, seed), Greedy() if opponent == "greedy" else Player(opponent, seed + 1)
    while decision := game.state.decision:
        game.enact((player if decision.side == own else enemy).decide(game.state))
    winner = game.state.position.result.winner
    return 1 if winner is None else 2 * (winner == own)


def summary(scores: list[int]) -> str:
    share = Share(sum(scores) / 2, len(scores))
    low, high = share.interval
    return f"{share.share:6.1%} ({low:.0%} to {high:.0%}) of {len(scores)} games, {scores.count(1)} drawn"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("matches", nargs="*")
    parser.add_argument("--games", type=int, default=200, help="at least this many for each match")
    parser.add_argument("--maps", choices=MATCHES, default="samples")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    for match in args.matches or MATCHES[args.maps]:
        level, opponent = match.split(":")
        scores, start = defaultdict(list), time.process_time()
        for pair, scenario in enumerate(battles(args.maps, args.games, args.seed)):
            for side in 0, 1:
                seed = args.seed + 4 * pair + 2 * side
                scores[scenario.rules].append(half_points(scenario, level, opponent, side, seed))
        everything = [score for each in scores.values() for score in each]
        print(f"{level} against {opponent}: {summary(everything)}, in {time.process_time() - start:.0f} s")
        for rules, each in scores.items():
            print(f"  {rules:13}{summary(each)}", flush=True)


if __name__ == "__main__":
    main()
