"""Two trials side by side, and whether they differ by more than chance.

Games of the same number roll the same dice in both trials, so they are compared as pairs.
"""

from collections import Counter

from attrs import frozen

from navalgame.lab.figures import Tally, allowing_for_many, mean, paired_p_value
from navalgame.lab.outcome import Outcome, sunk_words
from navalgame.lab.summary import Summary
from navalgame.lab.trial import Trial

SIGNIFICANCE = 0.05


@frozen
class Difference:
    key: str
    title: str
    is_share: bool
    means: tuple[float, float]
    p_value: float  # allowing for the number of figures compared

    @property
    def change(self) -> float:
        return self.means[1] - self.means[0]

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANCE


class Experiment:
    """An experiment sums up one trial or two. With two, it pairs their games as they finish."""

    def __init__(self, *trials: Trial) -> None:
        self.trials = trials
        self.summaries = [Summary(trial) for trial in trials]
        self.pairs = 0
        sides = trials[0].scenario.sides
        self._measures = [
            *((f"wins.{side.id}", f"{side.called} wins", True) for side in sides),
            ("draws", "Draws", True),
            ("turns", "Turns played", False),
            *((f"points.{side.id}", f"{side.called} points", False) for side in sides),
            ("sunk", sunk_words(trials[0].scenario, "Ships sunk"), False),
        ]
        self._spreads: list[tuple[Tally, Tally, Tally]] = [(Counter(), Counter(), Counter()) for _ in self._measures]

    @property
    def planned(self) -> int:
        return sum(trial.games for trial in self.trials)

    @property
    def played(self) -> int:
        return sum(summary.games for summary in self.summaries)

    @property
    def compares(self) -> bool:
        return len(self.trials) == 2

    def add(self, trial: int, outcome: Outcome) -> None:
        self.summaries[trial].add(outcome)
        if self.compares and outcome.number in self.summaries[1 - trial].outcomes:
            self.pairs += 1
            ones, others = (_measured(summary.outcomes[outcome.number]) for summary in self.summaries)
            for (firsts, seconds, changes), one, other in zip(self._spreads, ones, others, strict=True):
                firsts[one] += 1
                seconds[other] += 1
                changes[round(other - one, 9)] += 1

    def differences(self) -> list[Difference]:
        p_values = allowing_for_many([paired_p_value(changes) for _, _, changes in self._spreads])
        rows = zip(self._measures, self._spreads, p_values, strict=True)
        return [Difference(*measure, (mean(firsts), mean(seconds)), p) for measure, (firsts, seconds, _), p in rows]


def _measured(outcome: Outcome) -> tuple[float, ...]:
    winner = outcome.winner
    return winner == 0, winner == 1, winner is None, outcome.turns, *outcome.points, outcome.ships_sunk
