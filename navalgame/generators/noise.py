"""Smooth seeded noise, which gives generated coasts their bays and headlands."""

import math
from random import Random

_SPAN = 64  # the pattern repeats after this many wavelengths


class Noise:
    """It gives values between -1 and 1, with hills about `wavelength` apart and finer detail on them."""

    def __init__(self, random: Random, wavelength: float) -> None:
        self._values = [2 * random.random() - 1 for _ in range(_SPAN * _SPAN)]
        self._wavelength = wavelength

    def __call__(self, x: float, y: float = 0.0) -> float:
        x, y = x / self._wavelength, y / self._wavelength
        # The detail is turned against the hills, so that neither lines up with the grid.
        detail = self._smooth(1.8 * x - 1.1 * y + 17.3, 1.1 * x + 1.8 * y + 5.7)
        return 0.72 * self._smooth(x + 0.37, y + 0.61) + 0.28 * detail

    def _smooth(self, x: float, y: float) -> float:
        col, row = math.floor(x), math.floor(y)
        across, down = ease(x - col), ease(y - row)
        left, right, top, bottom = col % _SPAN, (col + 1) % _SPAN, row % _SPAN * _SPAN, (row + 1) % _SPAN * _SPAN
        values = self._values
        upper = values[top + left] + across * (values[top + right] - values[top + left])
        lower = values[bottom + left] + across * (values[bottom + right] - values[bottom + left])
        return upper + down * (lower - upper)


def ease(share: float) -> float:
    """Rises from 0 to 1 as `share` does, and is level at both ends."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)
