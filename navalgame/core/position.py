"""Where a battle stands. A position changes only by applying an event."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from attrs import frozen

from navalgame.core.scenario import Scenario, Ship
from navalgame.grid.cells import Cell, Facing

Status = Literal["fit", "breaking-off", "crippled", "sunk", "exited", "withdrawn"]
Departure = Literal["exited", "withdrawn"]
Phase = Literal["gunnery", "initiative", "movement", "close-range", "end"]
Critical = Literal["funnel", "steering", "gun", "fire", "holed", "boiler"]
Engagement = Literal["attacked", "responded", "evaded"]
Ending = Literal["side-gone", "none-fit", "last-turn", "conceded"]

_GONE = frozenset({"sunk", "exited", "withdrawn"})


class ShipState(NamedTuple):
    """One ship in play. A named tuple, because the computer's search copies a great many."""

    ship: Ship
    at: Cell  # once off the map, the last cell that it was in
    facing: Facing
    damage: int = 0  # as written down; `status` and `black` follow when it takes effect
    status: Status = "fit"
    aground: bool = False
    black: int = 0  # black markers (rule 6.4)
    moved: bool = False  # this turn
    entered: int = 0  # cells entered ahead this turn
    fired: bool = False  # in this Gunnery phase
    engaged: Engagement | None = None  # at close range, since the last Gunnery phase (rule 7.2)
    spent: tuple[str, ...] = ()  # a weapon's kind for each shot used
    waiting: tuple[Critical, ...] = ()  # critical hits not yet in effect (rule 2.3)
    funnel_hits: int = 0
    steering_hit: bool = False
    lost_guns: tuple[int, ...] = ()  # places in `ship.guns`
    on_fire: bool = False

    @property
    def id(self) -> str:
        return self.ship.id

    @property
    def side(self) -> str:
        return self.ship.side

    @property
    def on_map(self) -> bool:
        return self.status not in _GONE

    @property
    def points_left(self) -> int:
        return self.ship.hull - self.damage

    @property
    def white(self) -> int:
        """White markers: one a hit, less those that black markers replace (rule 6.4)."""
        replaced = (0, (self.ship.hull + 1) // 2, self.ship.hull - 1)[self.black]
        return self.damage - replaced

    def shots_left(self, kind: str) -> int | None:
        """Of a close-range weapon; None if it never runs out."""
        shots = next((weapon.shots for weapon in self.ship.close if weapon.kind == kind), None)
        return None if shots is None else shots - self.spent.count(kind)


@frozen
class Result:
    winner: str | None
    points: tuple[float, float]  # in the scenario's order of sides
    ending: Ending


@frozen
class Position:
    ships: Mapping[str, ShipState]  # by id, in scenario order
    first: str  # the side that begins each phase (rule 2.2)
    turn: int = 0
    phase: Phase | None = None
    dice_used: int = 0
    result: Result | None = None

    @classmethod
    def start(cls, scenario: Scenario) -> Position:
        """The forces as listed, before turn 1."""
        ships = {s.id: ShipState(s, s.at, s.facing, s.damage, aground=s.aground) for s in scenario.ships}
        return cls(ships, scenario.sides[0].id)

    @cached_property
    def occupied(self) -> Mapping[Cell, ShipState]:
        """The ships on the map, by cell, in scenario order."""
        return {ship.at: ship for ship in self.ships.values() if ship.status not in _GONE}

    def fleet(self, side: str) -> list[ShipState]:
        """A side's ships on the map."""
        return [ship for ship in self.ships.values() if ship.ship.side == side and ship.status not in _GONE]

    def enemies(self, side: str) -> list[ShipState]:
        return [ship for ship in self.ships.values() if ship.ship.side != side and ship.status not in _GONE]

    def with_ship(self, ship: ShipState) -> Position:
        return self.with_ships({**self.ships, ship.ship.id: ship})

    def with_ships(self, ships: Mapping[str, ShipState]) -> Position:
        return Position(ships, self.first, self.turn, self.phase, self.dice_used, self.result)
