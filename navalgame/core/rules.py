"""The rules in force: the phases of a turn, and the parts that own the numbers. No code tests a rule set's name."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Literal

from attrs import frozen

from navalgame.core.parts.blows import Blows
from navalgame.core.parts.criticals import Criticals
from navalgame.core.parts.evasion import Evasion
from navalgame.core.parts.guns import Guns
from navalgame.core.parts.hazards import Hazards
from navalgame.core.parts.hulls import Hulls
from navalgame.core.parts.sight import Sight
from navalgame.core.parts.situation import Circumstance, Situation
from navalgame.core.parts.victory import Victory
from navalgame.core.position import Phase, ShipState
from navalgame.core.strikes import Volley
from navalgame.grid.arcs import Arcs

Ratings = Literal["riverine", "ironclad", "marker"]


@frozen(cache_hash=True)
class Rules:
    """A rule set, with its house rules applied."""

    phases: tuple[Phase, ...]  # of a turn, in order
    ratings: Ratings  # which keys rate its ships
    guns: Guns
    blows: Blows
    hulls: Hulls
    criticals: Criticals
    hazards: Hazards
    evasion: Evasion
    sight: Sight
    victory: Victory
    initiative: Literal["winner-first", "winner-last", "winner-chooses"]
    movement: Literal["by-side", "by-ship"]
    gunfire: Literal["simultaneous", "in-turn"]
    turn_cost: int = 0
    corner_facing: bool = False  # on squares
    top_speed: int | None = None
    opening: tuple[Phase, ...] = ()  # the phases that come once, before turn 1
    heeds: frozenset[Circumstance] = frozenset()  # what the guns' dice depend on, beyond the ships, range and arcs

    @property
    def rams_in_movement(self) -> bool:
        return "close-range" not in self.phases

    def speed(self, ship: ShipState, turn: int) -> int:
        """Gives her rating for this turn after damage, or 0 while she is aground (rule 3.5)."""
        rating = ship.ship.speed[(turn + 1) % 2]  # 6.2
        if ship.aground or rating == 0:
            return 0
        rating = min(rating, self.top_speed or rating) - ship.funnel_hits * self.criticals.funnel_slows
        return max(1, self.hulls.speed_left(rating, ship.black) if ship.black else rating)

    def situation(
        self,
        ship: ShipState,
        target: ShipState,
        distance: int,
        arcs: Arcs,
        on_beam: bool,
        turn: int,
        blow: bool = False,
    ) -> Situation:
        """Keeps only the circumstances that these rules heed. A `blow` always heeds the aspect and the ships' runs."""
        heeds = self.heeds
        if not heeds and not blow:
            return Situation(ship.ship, target.ship, distance, arcs, ship.black, ship.lost_guns)
        moved = (ship.entered, target.entered) if blow or "moved" in heeds else (None, None)
        aspect, when = on_beam if blow or "aspect" in heeds else None, turn if "turn" in heeds else None
        return Situation(
            ship.ship, target.ship, distance, arcs, ship.black, ship.lost_guns, aspect, moved[0], moved[1], when
        )

    @cached_property
    def volleys(self) -> Callable[[Situation], tuple[Volley, ...]]:
        """The rolls of a shot in a situation. There are none if no gun bears and reaches, or no die is left."""
        return lru_cache(maxsize=1 << 13)(self._volleys)

    def _volleys(self, situation: Situation) -> tuple[Volley, ...]:
        defence = self.guns.defence(situation.target)
        volleys = (volley for volley in self.guns.volleys(situation) if volley.hit.dice > 0)
        return tuple([self.criticals.risked_by(volley, situation.target, defence) for volley in volleys])

    @cached_property
    def blow(self) -> Callable[[Situation, str], Volley]:
        """The roll of a ram or another close-range weapon in a situation."""
        return lru_cache(maxsize=1 << 13)(self.blows.volley)
