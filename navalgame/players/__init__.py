"""Internal. The computer's levels, and the balance lab."""

from navalgame.players.advice import Advice
from navalgame.players.player import LEVELS, Player

__all__ = ["LEVELS", "Advice", "Player"]
