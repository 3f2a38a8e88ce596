"""What one kind of ship can do to another: from where it lies, and after a move. The odds come from `mechanics`."""

from __future__ import annotations

from typing import NamedTuple

from navalgame.computer.courses import OpenWater
from navalgame.computer.health import HARMLESS, Harm, harm_of, harm_of_volleys
from navalgame.computer.memo import Memo
from navalgame.computer.waters import ORIGIN, Waters
from navalgame.core.machine import State
from navalgame.core.orders import Attack
from navalgame.core.position import Position, ShipState
from navalgame.grid.arcs import BOW, PORT, STARBOARD, STERN, Arcs
from navalgame.grid.cells import COMPASS
from navalgame.mechanics.blows import why_weapon_fails
from navalgame.mechanics.close_range import IGNORE, reactions, why_cannot_attack
from navalgame.mechanics.odds import reaction_odds

_GUNFIRE_KEPT = 0.5  # of its best shot, that a target expects to get by ignoring an attack


class Blow(NamedTuple):
    """A ram or close-range attack, met as its target is likely to meet it."""

    weapon: str
    hit: Harm
    back: Harm  # to the attacker
    silences: bool  # the target gives up its gunfire


class Chance(NamedTuple):
    """The best that a ship can do after one move, if its target stays put."""

    shot: Harm
    closest: int  # the offset that it moves by to come nearest
    blows: Memo[int, Blow | None] | None  # by the target's heading; None if it cannot strike


class Firepower:
    """One ship's guns against one target."""

    def __init__(self, waters: Waters, state: State, ship: ShipState, target: ShipState) -> None:
        guns = state.rules.guns
        self.reach = guns.longest_range(ship.ship)
        self.by_aspect: Memo[tuple[int, Arcs], Harm] = Memo(
            lambda aspect: (
                harm_of_volleys(state.rules.volleys(state.rules.situation(ship, target, *aspect, False, 1)))
                if aspect[0] <= self.reach
                else HARMLESS
            )
        )
        self.shots: Memo[int, Harm] = Memo(lambda key: self.by_aspect[waters.aspects[key]])  # by offset plus heading
        self.best_of: Memo[tuple[tuple[int, Arcs], ...], Harm] = Memo(self._best_of)
        self.best = self._best_of(tuple([(1, arc) for arc in (BOW, PORT, STARBOARD, STERN)]))

    def _best_of(self, aspects: tuple[tuple[int, Arcs], ...]) -> Harm:
        return max([self.by_aspect[aspect] for aspect in aspects], key=lambda harm: harm.mean, default=HARMLESS)


class Matchup:
    """One ship against one target, each in a given condition."""

    def __init__(
        self,
        waters: Waters,
        state: State,
        pair: tuple[ShipState, ShipState],
        batteries: tuple[Firepower, Firepower],
        moves: OpenWater,
    ) -> None:
        self._waters = waters
        self._state = state
        self._ship, self._target = (ship._replace(damage=0, engaged=None) for ship in pair)
        self._battery, self._return_fire = batteries
        self._moves = moves
        self._by_arcs: dict[tuple[int, Arcs, bool], Blow | None] = {}
        self._lunges = Memo(self._blows_by_heading)
        self.shots = self._battery.shots
        self.reach = self._battery.reach
        self.chances: Memo[int, Chance] = Memo(self._chance)  # by the target's offset plus the ship's heading
        toward, beam = list(waters.steps)[:2]
        run = 2 if self._ship.ship.speed != (0, 0) else 0
        self.best_blow = self.blow(toward, run, beam, False)
        self.best_shot = self._battery.best

    def blow(self, toward: int, run: int, heading: int, under_way: bool) -> Blow | None:
        """The best blow at a neighbour in the direction `toward`, which has this heading and may have moved ahead.

        `run` is the attacker's, and 0 unless it faces the target.
        """
        step = self._waters.steps[toward]
        meets = under_way and self._waters.steps.get(heading) == -step
        key = run, self._waters.aspects[heading - step][1], meets
        if key not in self._by_arcs:
            ship = self._ship._replace(at=ORIGIN, facing=COMPASS[toward], entered=run)
            target = self._target._replace(at=self._waters.cells[step], facing=COMPASS[heading], entered=int(meets))
            self._by_arcs[key] = self._best_blow(ship, target)
        return self._by_arcs[key]

    def _best_blow(self, ship: ShipState, target: ShipState) -> Blow | None:
        if why_cannot_attack(ship):
            return None
        state = self._state.at(Position({ship.id: ship, target.id: target}, ship.side, self._state.position.turn))
        blows = [
            self._as_met(state, Attack(ship.id, target.id, weapon))
            for weapon in state.rules.blows.weapons(ship.ship)
            if why_weapon_fails(state, ship, target, weapon) is None
        ]
        return max(blows, key=self._merit, default=None)

    def _as_met(self, state: State, attack: Attack) -> Blow:
        choices = {IGNORE: None} if state.rules.rams_in_movement else reactions(state, attack)
        blows = []
        for reaction in [choice for choice, refusal in choices.items() if refusal is None]:
            odds = reaction_odds(state, attack, reaction)
            back = harm_of(odds[attack.ship].damage) if attack.ship in odds else HARMLESS
            blows.append(Blow(attack.weapon, harm_of(odds[attack.target].damage), back, reaction != IGNORE))
        return min(blows, key=self._merit)

    def _merit(self, blow: Blow) -> float:
        return blow.hit.mean - blow.back.mean + blow.silences * _GUNFIRE_KEPT * self._return_fire.best.mean

    def _chance(self, key: int) -> Chance:
        aspects, closest, lunges = self._moves.approaches[key]
        blows = self._lunges[lunges] if lunges and self.best_blow else None
        return Chance(self._battery.best_of[aspects], closest, blows)

    def _blows_by_heading(self, lunges: tuple[tuple[int, int], ...]) -> Memo[int, Blow | None] | None:
        def best(heading: int) -> Blow | None:
            blows = [self.blow(toward, run, heading, True) for toward, run in lunges]
            return max(filter(None, blows), key=self._merit, default=None)

        blows = Memo(best)
        return blows if blows[lunges[0][0]] else None
