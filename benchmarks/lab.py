"""The lab's speed in river-4v4: random play on one core, captains on all, or what ten modifiers cost the captains.

python benchmarks/lab.py [GAMES] [--modifiers]
"""

import argparse
import time
from pathlib import Path

from navalgame.background import cores
from navalgame.files.rule_files import load_rule_file
from navalgame.files.scenarios import load_scenario
from navalgame.lab.summary import Summary
from navalgame.lab.trial import Trial
from navalgame.lab.workers import play_trial

RIVER = Path(__file__).parent.parent / "tests" / "data" / "samples" / "river-4v4.toml"
TEN_MODIFIERS = Path(__file__).with_name("ten-modifiers.toml")


def plain_runs(games: int) -> None:
    scenario = load_scenario(RIVER)
    start, cpu = time.perf_counter(), time.process_time()
    outcomes = play_trial(Trial(scenario, ("random", "random"), max(1, games // 3)), jobs=1)
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu
    orders = sum(len(outcome.orders()) for outcome in outcomes)
    print(f"random play, one core: {orders / wall:,.0f} orders a second ({orders / cpu:,.0f} by processor time)")
    start = time.perf_counter()
    play_trial(Trial(scenario, ("captain", "captain"), games))
    print(
        f"{games:,} captain games, {cores()} cores: {time.perf_counter() - start:.1f} s, starting the workers included"
    )


def cost_of_modifiers(games: int) -> None:
    """The two runs take turns, game by game, so that a busy machine slows both alike. Their caches start cold."""
    trials = [Trial(load_scenario(RIVER, rules=rules), games=games) for rules in (None, load_rule_file(TEN_MODIFIERS))]
    summaries, seconds = [Summary(trial) for trial in trials], [0.0, 0.0]
    for number in range(1, games + 1):
        for place, summary in enumerate(summaries):
            start = time.process_time()
            summary.add(summary.trial.play(number))
            seconds[place] += time.process_time() - start
    orders = [sum(len(outcome.orders()) for outcome in summary.in_order()) for summary in summaries]
    for name, taken, given in zip(("no modifier", "ten modifiers"), seconds, orders, strict=True):
        print(f"{games:,} captain games, {name}: {taken:.1f} s of processor time, {given / games:.0f} orders a game")
    ratio = seconds[1] / seconds[0]
    print(f"ten modifiers: {ratio:.2f} times as long (target 1.3); {ratio * orders[0] / orders[1]:.2f} for each order")
    print("times a game:", ", ".join(f"{name} {use.per_game:.2f}" for name, use in summaries[1].modifiers.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("games", type=int, nargs="?", default=1000)
    parser.add_argument("--modifiers", action="store_true", help="measure what ten modifiers cost, instead")
    args = parser.parse_args()
    (cost_of_modifiers if args.modifiers else plain_runs)(args.games)
