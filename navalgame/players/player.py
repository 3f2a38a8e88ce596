"""`Player`: the computer, at one of its levels."""

from __future__ import annotations

import secrets
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING

from navalgame.core.machine import State, question
from navalgame.core.orders import ChooseOrder, Order
from navalgame.players.advice import Advice
from navalgame.players.aims import Aims
from navalgame.players.chance import any_order
from navalgame.players.gunner import attack_if_worth_it, fire_at_nearest, fire_for_most, fire_together, react
from navalgame.players.helmsman import next_to_move, options
from navalgame.players.plot import Plot
from navalgame.players.reasons import reason_for
from navalgame.players.search import better_first, searched_move
from navalgame.players.temper import CAPTAIN, ENSIGN

if TYPE_CHECKING:
    from navalgame.game import Game

LEVELS = ("random", "ensign", "captain", "admiral")
_GUNNERS = {"ensign": fire_at_nearest, "captain": fire_for_most, "admiral": fire_together}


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
        self.temper = ENSIGN if level == "ensign" else CAPTAIN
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
        plot, temper = Plot.of(state), self.temper
        match state.decision.kind:
            case "move":
                return self._move(plot)
            case "fire":
                return _GUNNERS[self.level](plot)
            case "attack":
                return attack_if_worth_it(plot, temper.wary)
            case "react":
                return react(plot, temper.wary)
            case "initiative":
                return ChooseOrder(first=not temper.wary or better_first(plot, temper))

    def _move(self, plot: Plot) -> Order:
        if self.level == "admiral":
            mover, option = searched_move(plot, self.temper)
            return option.order(mover)
        aims = Aims(plot, plot.side, self.temper)
        piece = next_to_move(plot, aims, plot.side)
        assert piece is not None
        choices = options(plot, piece, aims)
        if whim := self.temper.whim * plot.tables.unit:
            random = self._random(plot.state)
            return max(choices, key=lambda option: option.worth + whim * random.random()).order(piece)
        return max(choices, key=itemgetter(0)).order(piece)

    def advise(self, state: State) -> Advice:
        order = self.decide(state)
        return Advice(order, "Any order will do." if self.level == "random" else reason_for(state, order))

    def _random(self, state: State) -> Random:
        position, decision = state.position, state.decision
        assert decision is not None
        acted = sum([ship.moved + ship.fired + bool(ship.engaged) for ship in position.ships.values()])
        return Random(f"{self.seed} {position.turn} {position.dice_used} {acted} {decision.kind} {decision.side}")
