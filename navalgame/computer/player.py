"""`Player`: the computer, at one of its levels."""

from __future__ import annotations

import secrets
from random import Random
from typing import TYPE_CHECKING

from navalgame.computer.advice import Advice
from navalgame.computer.chance import any_order
from navalgame.computer.reasons import reason_for
from navalgame.core.machine import State, question
from navalgame.core.orders import Order

if TYPE_CHECKING:
    from navalgame.game import Game

LEVELS = ("random", "ensign", "captain", "admiral")


class Player:
    """The computer, at the level `random`, `ensign`, `captain` or `admiral`. It plays whichever side must decide.

    Its order depends only on its level, its seed and the position. Without a seed it takes one at random.

    Public: `choose`. Everything else is internal and may change.
    """

    def __init__(self, level: str, seed: int | None = None) -> None:
        if level not in LEVELS:
            raise ValueError(f"there is no level {level!r}; the levels are {', '.join(LEVELS)}")
        if seed is not None and not isinstance(seed, int):
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        self.level = level
        self.seed = secrets.randbits(48) if seed is None else seed

    def __repr__(self) -> str:
        return f"Player({self.level!r}, seed={self.seed})"

    def choose(self, game: Game) -> str:
        """A legal order, as text. It changes nothing. Raises IllegalOrder if the battle is over."""
        return str(self.decide(game.state))

    def decide(self, state: State) -> Order:
        question(state)
        assert state.decision is not None
        if self.level == "random":
            return any_order(state, self._random(state))
        from navalgame.computer.command import order_for  # late, to keep `import navalgame` light

        return order_for(state, self.level, lambda: self._random(state))

    def advise(self, state: State) -> Advice:

        order = self.decide(state)
        return Advice(order, "Any order will do." if self.level == "random" else reason_for(state, order))

    def _random(self, state: State) -> Random:
        position, decision = state.position, state.decision
        assert decision is not None
        acted = sum([ship.moved + ship.fired + bool(ship.engaged) for ship in position.ships.values()])
        return Random(f"{self.seed} {position.turn} {position.dice_used} {acted} {decision.kind} {decision.side}")
