"""Ratings that the rules work out from other figures (rule 4.1)."""

from bisect import bisect_right
from fractions import Fraction
from math import floor

STEP_TONS = 1500
SIZE_TONS = 100, 400, 1500, 4000  # at which each size after the first begins


def _nearest(amount: Fraction) -> int:
    return floor(amount + Fraction(1, 2))


def speed_from_knots(knots: float, knots_per_cell: int) -> int:
    return max(1, _nearest(Fraction(str(knots)) / knots_per_cell)) if knots else 0


def hull_from_tons(tons: float, tons_per_point: tuple[int, ...]) -> int:
    exact = Fraction(str(tons))
    below = min(exact, Fraction(STEP_TONS))
    return max(1, _nearest(below / tons_per_point[0] + (exact - below) / tons_per_point[1]))


def size_from_tons(tons: float) -> int:
    return 1 + bisect_right(SIZE_TONS, tons)
