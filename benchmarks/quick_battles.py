"""How fair quick battles are, with captain on both sides.

python benchmarks/quick_battles.py [BATTLES a period] [GAMES a battle]
"""

import itertools
import statistics
import sys
from random import Random

from navalgame.files.scenario_reader import scenario_from
from navalgame.generators.quick_battle import PERIODS, SIZES, quick_battle
from navalgame.generators.waters import WATERS
from navalgame.lab.summary import Summary, summarise
from navalgame.lab.trial import Trial
from navalgame.lab.workers import play_trial
from navalgame.rulesets import RULE_SETS


def measured(rules: str, battles: int, games: int) -> list[Summary]:
    kinds = itertools.cycle(Random(rules).sample(list(itertools.product(WATERS, SIZES)), len(WATERS) * len(SIZES)))
    seeds = range(1000, 1000 + battles)  # the weights in generators/strength.py were fitted on lower ones
    scenarios = (scenario_from(quick_battle(rules, *next(kinds), seed), "quick battle") for seed in seeds)
    trials = (Trial(scenario, games=games) for scenario in scenarios)
    return [summarise(trial, play_trial(trial)) for trial in trials]


def main() -> None:
    battles, games = [*map(int, sys.argv[1:]), *(16, 40)[len(sys.argv) - 1 :]]
    print(
        "| rule set | games won by the holders | weaker side's wins in the median battle "
        "| weaker side's wins in the least fair battle | battles in which each side won 30% or more "
        "| turns in the median battle |"
    )
    print("|---|---|---|---|---|---|")
    for rules in PERIODS:
        summaries = measured(rules, battles, games)
        holders = statistics.mean(s.wins[bool(s.trial.scenario.sides[1].bonus)].share for s in summaries)
        weaker = [min(wins.share for wins in summary.wins) for summary in summaries]
        turns = statistics.median(summary.median_turns or 0 for summary in summaries)
        fair = f"{sum(share >= 0.3 for share in weaker)} of {battles}"
        name, middle = RULE_SETS[rules].name, statistics.median(weaker)
        print(f"| {name} | {holders:.0%} | {middle:.0%} | {min(weaker):.0%} | {fair} | {turns:g} |")


if __name__ == "__main__":
    main()
