"""The axes of graphs."""

import math


def round_step(least: float) -> float:
    """Gives the first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is not less than `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)
