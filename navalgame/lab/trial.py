"""A trial: numbered games of one scenario. Each depends only on the trial's seed and its own number."""

import zlib
from random import Random

from attrs import field, frozen

from navalgame.computer import LEVELS, Player
from navalgame.core.dice import SeededDice
from navalgame.core.orders import did_you_mean
from navalgame.core.scenario import Scenario
from navalgame.game import Game
from navalgame.lab.outcome import Outcome, outcome_of
from navalgame.mechanics.play import begin, play
from navalgame.rulesets import unstarted

MOST_GAMES = 100_000


@frozen
class Trial:
    scenario: Scenario
    levels: tuple[str, str] = field(default=("captain", "captain"))  # in the scenario's order of sides
    games: int = field(default=100)
    seed: int = 1

    @levels.validator
    def _check_levels(self, _: object, levels: tuple[str, str]) -> None:
        for level in levels:
            if level not in LEVELS:
                hint = did_you_mean(level, LEVELS)
                raise ValueError(f"there is no level {level[:40]!r}{hint}; the levels are {', '.join(LEVELS)}")

    @games.validator
    def _check_games(self, _: object, games: int) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise ValueError(f"a run has from 1 to {MOST_GAMES:,} games, not {games:,}")

    def play(self, number: int) -> Outcome:
        """Games are numbered from 1. Only the outcome is kept, which is quicker than keeping a record."""
        seeds = Random(f"lab {self.seed} {number}")
        dice_seed = seeds.getrandbits(36)  # short enough for a spreadsheet to show in full
        sides = zip(self.scenario.sides, self.levels, strict=True)
        players = {side.id: Player(level, seeds.getrandbits(36)) for side, level in sides}
        dice = SeededDice(dice_seed)
        state, opening = begin(unstarted(self.scenario), dice)
        history, orders = list(opening), []
        while state.decision:
            order = players[state.decision.side].decide(state)
            state, events = play(state, order, dice)
            history += events
            orders.append(str(order))
        packed = zlib.compress("\n".join(orders).encode(), 1)
        return outcome_of(self.scenario, number, dice_seed, packed, state.position, history)

    def remake(self, outcome: Outcome) -> Game:
        """Gives the whole game behind one of this trial's outcomes. No player has to think again."""
        game = Game.of(self.scenario, outcome.dice_seed)
        game.settings["players"] = dict(zip((side.id for side in self.scenario.sides), self.levels, strict=True))
        for order in outcome.orders():
            game.play(order)
        return game
