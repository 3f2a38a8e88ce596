"""The lab's speed: captain games of river-4v4 on all cores, and orders in random play of it on one.

python benchmarks/lab.py [GAMES]
"""

import sys
import time
from pathlib import Path

from navalgame.background import cores
from navalgame.files.scenarios import load_scenario
from navalgame.lab.trial import Trial
from navalgame.lab.workers import play_trial

RIVER = Path(__file__).parent.parent / "tests" / "data" / "samples" / "river-4v4.toml"


def main() -> None:
    games, scenario = int(sys.argv[1]) if sys.argv[1:] else 1000, load_scenario(RIVER)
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


if __name__ == "__main__":
    main()
