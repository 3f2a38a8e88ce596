"""Gridded naval battles from 1860 to 1918.

The names in `__all__` are the public API. Every submodule is internal and may change.
"""

from navalgame.computer import Player
from navalgame.core.orders import IllegalOrder
from navalgame.game import Game

__all__ = ["Game", "IllegalOrder", "Player"]
