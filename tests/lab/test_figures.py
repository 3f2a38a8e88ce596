import math
import statistics
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navalgame.lab.figures import Share, allowing_for_many, mean, median, paired_p_value


@pytest.mark.parametrize(
    ("count", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilson_intervals(count, games, interval):
    assert Share(count, games).interval == pytest.approx(interval, abs=1e-4)


@given(st.lists(st.integers(-9, 40), min_size=1, max_size=30))
def test_mean_and_median_agree_with_the_standard_library(values):
    assert median(Counter(values)) == statistics.median(values)
    assert mean(Counter(values)) == pytest.approx(statistics.mean(values))


@given(st.integers(0, 60), st.integers(0, 60))
def test_wins_are_tested_exactly(ups, downs):
    tail = sum(math.comb(ups + downs, k) for k in range(min(ups, downs) + 1)) / 2 ** (ups + downs)
    assert paired_p_value(Counter({1: ups, -1: downs, 0: 7})) == pytest.approx(min(1, 2 * tail))


def test_huge_runs_do_not_overflow():
    assert paired_p_value(Counter({1: 50_310, -1: 49_690})) == pytest.approx(0.05, abs=0.001)
    assert paired_p_value(Counter({1: 100_000})) == 0


@pytest.mark.parametrize("pairs", [6, 25, 100])
def test_chance_passes_for_a_difference_about_one_time_in_twenty_at_most(pairs):
    random = Random(pairs)
    turns = lambda: min(30, 3 + int(random.expovariate(0.15)))  # noqa: E731
    alarms = sum(paired_p_value(Counter(turns() - turns() for _ in range(pairs))) < 0.05 for _ in range(1500))
    assert alarms / 1500 < 0.06


def test_a_real_shift_is_found():
    random = Random(1)
    assert paired_p_value(Counter(round(random.gauss(1, 4)) for _ in range(400))) < 0.001


def test_holm_adjustment():
    assert allowing_for_many([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
