"""Internal. The computer opponent and its levels."""

from navalgame.computer.advice import Advice
from navalgame.computer.player import LEVELS, Player

__all__ = ["LEVELS", "Advice", "Player"]
