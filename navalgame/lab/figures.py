"""The statistics behind the lab's figures. Counts are kept exactly, so the order of games changes nothing."""

import math
from collections import Counter
from collections.abc import Sequence

from attrs import frozen

_Z = 1.959963984540054  # for 95% confidence

Tally = Counter[float]  # how many games gave each value


@frozen
class Share:
    count: int
    games: int

    @property
    def share(self) -> float:
        return self.count / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """This is Wilson's 95% interval, which holds up for few games and for shares near 0 or 1."""
        count, games = self.count, self.games
        if not games:
            return 0.0, 1.0
        middle = (count + _Z**2 / 2) / (games + _Z**2)
        half = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
        return (middle - half if count else 0.0), (middle + half if count < games else 1.0)


@frozen
class Estimate:
    value: float
    interval: tuple[float, float]  # of 95% confidence


def mean_estimate(spread: Tally) -> Estimate:
    """Gives the mean with Student's interval, whose factor is taken from its series about the normal one."""
    middle, freedom = mean(spread), max(1, spread.total() - 1)
    variance = math.fsum((value - middle) ** 2 * count for value, count in spread.items()) / freedom
    factor = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    half = factor * math.sqrt(variance / (freedom + 1))
    return Estimate(middle, (middle - half, middle + half))


def mean(spread: Tally) -> float:
    return math.fsum(value * count for value, count in spread.items()) / (spread.total() or 1)


def median(spread: Tally) -> float | None:
    games, seen, lower = spread.total(), 0, None
    for value in sorted(spread):
        seen += spread[value]
        if lower is None and 2 * seen >= games:
            lower = value
        if lower is not None and 2 * seen > games:
            middle = (lower + value) / 2
            return int(middle) if middle == int(middle) else middle
    return None


def paired_p_value(differences: Tally) -> float:
    """Gives how often chance alone would leave the sum of these differences between paired games as far from 0.

    If nothing has changed, each difference is as likely to have had the other sign. Where all are of one size, as for
    wins, this is McNemar's exact test; otherwise it is that sign-flip test in normal form, corrected for continuity.
    """
    changes = Counter({value: count for value, count in differences.items() if value})
    sizes = {abs(value) for value in changes}
    if len(sizes) <= 1:
        ups = sum(count for value, count in changes.items() if value > 0)
        return _two_tails(min(ups, changes.total() - ups), changes.total())
    excess = abs(math.fsum(value * count for value, count in changes.items())) - min(sizes)
    squares = math.fsum(value * value * count for value, count in changes.items())
    return math.erfc(max(0.0, excess) / math.sqrt(2 * squares))


def _two_tails(fewer: int, tosses: int) -> float:
    """Gives the chance that either face of a fair coin shows `fewer` times or less."""
    ways = math.lgamma(tosses + 1) - math.lgamma(fewer + 1) - math.lgamma(tosses - fewer + 1)
    term, tail = math.exp(ways - tosses * math.log(2)), 0.0
    while term > tail * 1e-16:
        tail += term
        term *= fewer / (tosses - fewer + 1)
        fewer -= 1
    return min(1.0, 2 * tail)


def allowing_for_many(p_values: Sequence[float]) -> list[float]:
    """Makes Holm's adjustment, since looking at several figures gives chance several tries."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[place]))
    return adjusted
