"""The shape of a rule set: a recipe of phases, parts and numbers. Shared code never tests a rule set's name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, Protocol

from attrs import frozen

from navalgame.core.position import Phase, ShipState, Status
from navalgame.core.strikes import Glance, Volley
from navalgame.grid.arcs import Arcs

if TYPE_CHECKING:
    from navalgame.core.machine import PhaseRecipe

Ratings = Literal["riverine", "ironclad", "marker"]


@frozen
class Band:
    """Ranges at which a ship's fire is alike."""

    first: int
    last: int
    name: str  # such as "point blank"
    effect: str  # such as "+1 die"


class Guns(Protocol):
    """How a rule set turns guns into dice."""

    @property
    def rule(self) -> str:
        """The rulebook's section."""

    def longest_range(self, ship: ShipState) -> int:
        """No shot of this ship reaches further."""

    def bands(self, ship: ShipState) -> tuple[Band, ...]: ...

    def volleys(self, ship: ShipState, target: ShipState, distance: int, arcs: Arcs) -> tuple[Volley, ...]:
        """The rolls at a target at this range and in these arcs; none if no gun bears or no die is left."""


class Blows(Protocol):
    """How a rule set turns a ram or another close-range weapon into dice."""

    @property
    def rule(self) -> str:
        """The rulebook's section."""

    @property
    def guns_respond(self) -> bool:
        """Whether a target responds with its guns, in place of these weapons."""

    def weapons(self, ship: ShipState) -> tuple[str, ...]:
        """The weapons that the ship carries, whether or not it can use them now."""

    def volley(self, ship: ShipState, target: ShipState, weapon: str, arcs_of_target: Arcs) -> Volley:
        """`arcs_of_target` are those of the target in which the attacker lies."""


class Hulls(Protocol):
    """What damage does to a ship that is still afloat."""

    @property
    def rule(self) -> str:
        """The rulebook's section."""

    def condition(self, ship: ShipState) -> tuple[Status, int]:
        """Its status and black markers once its damage has taken effect."""


@frozen
class Rules:
    """A rule set with its house rules applied."""

    phases: Mapping[Phase, PhaseRecipe]  # in the order of a turn
    ratings: Ratings  # which keys rate its ships, and so which card they have
    guns: Guns
    blows: Blows
    hulls: Hulls
    initiative: str  # winner-first, winner-last or winner-chooses
    move_by_ship: bool = False
    rams_in_movement: bool = False
    turn_cost: int = 0
    corner_facing: bool = False  # on squares
    top_speed: int | None = None
    glancing: Glance = "round-down"
