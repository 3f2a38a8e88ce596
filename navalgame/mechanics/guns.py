"""The three ways in which guns become dice (rules 4.2, 5.3 and 6.3)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from attrs import frozen

from navalgame.core.position import ShipState
from navalgame.core.rules import Band
from navalgame.core.scenario import GRADES, Grade, Gun
from navalgame.core.strikes import Pool, Reason, Volley, scoring_from
from navalgame.grid.arcs import MOUNT_ARCS, Arcs

Terms = tuple[tuple[Reason, int], ...]


def bearing(ship: ShipState, arcs: Arcs) -> dict[int, Gun]:
    """The working guns that bear into any of these arcs, by their places in the ship's guns."""
    guns = enumerate(ship.ship.guns)
    return {place: gun for place, gun in guns if MOUNT_ARCS[gun.mount] & arcs and place not in ship.lost_guns}


def nonzero(*terms: tuple[Reason, int]) -> Terms:
    return tuple([term for term in terms if term[1]])


def _filled(bands: Iterable[Band]) -> tuple[Band, ...]:
    return tuple(band for band in bands if band.first <= band.last)


@frozen
class SalvoDice:
    """All the guns roll together, and protection saves (rule 4.2)."""

    last_ranges: tuple[int, ...]  # of point blank, effective and long
    rule: str = "4.2"

    def longest_range(self, ship: ShipState) -> int:
        return self.last_ranges[2] if ship.ship.guns else 0

    def bands(self, ship: ShipState) -> tuple[Band, ...]:
        near, effective, long = self.last_ranges
        return (
            Band(1, near, "point blank", "+1 die"),
            Band(near + 1, effective, "effective", ""),
            Band(effective + 1, long, "long", "−1 die, unless a rifle fires"),
        )

    def volleys(self, ship: ShipState, target: ShipState, distance: int, arcs: Arcs) -> tuple[Volley, ...]:
        near, effective, long = self.last_ranges
        guns = bearing(ship, arcs)
        if not guns or distance > long:
            return ()
        at_long_range = distance > effective
        hit = Pool(
            nonzero(
                ("guns", sum([gun.dice for gun in guns.values()])),
                ("point-blank", int(distance <= near)),
                ("long-range", -int(at_long_range)),
                ("rifle", int(at_long_range and any(gun.rifle for gun in guns.values()))),
            )
        )
        return (Volley(hit, Pool(nonzero(("protection", target.ship.armour))), tuple(guns)),) if hit.dice > 0 else ()


@frozen
class OpposedDice:
    """Gun factors and penetration against size and armour, with sixes adding dice (rule 5.3)."""

    longest: int
    criticals: Literal["defence", "size", "off"]
    rule: str = "5.3"

    def longest_range(self, ship: ShipState) -> int:
        return self.longest if ship.ship.guns else 0

    def bands(self, ship: ShipState) -> tuple[Band, ...]:
        bands = (1, "short", ""), (4, "medium", "−1 die"), (7, "long", "−2 dice")
        return _filled(Band(first, min(first + 2, self.longest), name, effect) for first, name, effect in bands)

    def volleys(self, ship: ShipState, target: ShipState, distance: int, arcs: Arcs) -> tuple[Volley, ...]:
        guns = bearing(ship, arcs)
        if not guns or distance > self.longest:
            return ()
        terms = nonzero(
            ("guns", sum([gun.dice for gun in guns.values()])),
            ("penetration", max([gun.penetration for gun in guns.values()])),
            ("range", -((distance - 1) // 3)),
        )
        hit = Pool(terms, explodes=True)
        save = Pool(nonzero(("size", target.ship.size), ("armour", target.ship.armour)), explodes=True)
        critical_over = {"defence": save.dice, "size": target.ship.size, "off": None}[self.criticals]
        return (Volley(hit, save, tuple(guns), critical_over=critical_over),) if hit.dice > 0 else ()


@frozen
class GradedBatteries:
    """Each battery rolls on its own, and saves depend on its grade against the armour's (rule 6.3)."""

    rule: str = "6.3"

    def longest_range(self, ship: ShipState) -> int:
        return max([gun.range for gun in ship.ship.guns], default=0)

    def bands(self, ship: ShipState) -> tuple[Band, ...]:
        longest = self.longest_range(ship)
        return _filled(
            (
                Band(1, min(1, longest), "adjacent", "hits on 4+"),
                Band(2, longest - 1, "in range", "hits on 5+"),
                Band(max(2, longest), longest, "full range", "hits on 6"),
            )
        )

    def volleys(self, ship: ShipState, target: ShipState, distance: int, arcs: Arcs) -> tuple[Volley, ...]:
        return tuple(
            graded_volley(
                ship, target, gun.dice, gun.grade, 4 if distance == 1 else 6 if distance == gun.range else 5, (place,)
            )
            for place, gun in bearing(ship, arcs).items()
            if distance <= gun.range
        )


def graded_volley(
    ship: ShipState, target: ShipState, dice: int, grade: Grade, hits_on: int, guns: tuple[int, ...] = ()
) -> Volley:
    saves_on = 5 - GRADES.index(target.ship.armour_grade) + GRADES.index(grade)
    return _graded_volley(dice, dice_left(ship, dice), hits_on, target.ship.armour, saves_on, guns)


def dice_left(ship: ShipState, dice: int) -> int:
    """Of a gun or close-range weapon, after black markers (rule 6.4)."""
    return (dice, (dice + 1) // 2, 1)[ship.black]


@lru_cache(maxsize=4096)
def _graded_volley(dice: int, left: int, hits_on: int, armour: int, saves_on: int, guns: tuple[int, ...]) -> Volley:
    hit = Pool(nonzero(("guns" if guns else "weapon", dice), ("damaged", left - dice)), scoring_from(hits_on))
    save = Pool(nonzero(("armour", armour if saves_on <= 6 else 0)), scoring_from(saves_on))
    return Volley(hit, save, guns, save_per_hit=True)
