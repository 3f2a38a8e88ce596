"""Internal. The computer opponent and its levels."""

from navalgame.computer.player import LEVELS, Player

__all__ = ["LEVELS", "Player"]
