"""A ship's ratings in words."""

from collections import Counter
from collections.abc import Iterable

from navalgame.core.rules import Ratings
from navalgame.core.scenario import PROTECTIONS, Grade, Gun, Ship, Weapon
from navalgame.grid.arcs import MOUNT_NAMES
from navalgame.words.counting import capitalised, counted, joined

WEAPON_NAMES = {
    "guns": "guns",
    "ram": "ram",
    "ram-slow": "slow ram",
    "spar": "spar torpedo",
    "torpedo": "torpedo",
    "light": "light guns",
}
_WEIGHTS = {"H": "heavy", "M": "medium", "L": "light"}


def guns_words(guns: Iterable[Gun], ratings: Ratings) -> str:
    """Such as "2 heavy guns and 1 medium rifle", "2/3" or "3 superior dice, range 6"."""
    if ratings == "riverine":
        kinds = Counter(f"{_WEIGHTS[gun.weight or 'L']} {'rifle' if gun.rifle else 'gun'}" for gun in guns)
        return joined([counted(number, kind) for kind, number in kinds.items()])
    if ratings == "ironclad":
        return joined([f"{gun.dice}/{gun.penetration}" for gun in guns])
    return "; ".join(f"{_graded(gun.dice, gun.grade)}, range {gun.range}" for gun in guns)


def gun_rows(ship: Ship, ratings: Ratings) -> list[tuple[str, str, tuple[int, ...]]]:
    """For a card: the mount, what is on it, and those guns' places in `ship.guns`.

    A battery, which can be lost or rolled on its own, has a row to itself.
    """
    groups: dict[object, list[int]] = {}
    for place, gun in enumerate(ship.guns):
        groups.setdefault(gun.mount if ratings == "riverine" else place, []).append(place)
    return [
        (capitalised(MOUNT_NAMES[ship.guns[at[0]].mount]), guns_words([ship.guns[p] for p in at], ratings), tuple(at))
        for at in groups.values()
    ]


def weapon_words(weapon: Weapon) -> str:
    """Such as "6 superior dice, 1 shot"."""
    shots = "" if weapon.shots is None else f", {counted(weapon.shots, 'shot')}"
    return _graded(weapon.dice, weapon.grade) + shots


def speed_words(ship: Ship) -> str:
    long, short = ship.speed
    return f"speed {long}" if long == short else f"speed {long}/{short}"


def protection_words(ship: Ship, ratings: Ratings) -> str:
    if ratings == "riverine":
        return f"{PROTECTIONS[ship.armour] if ship.armour else 'no'} protection"
    if not ship.armour:
        return "no armour"
    grade = "" if ship.armour_grade == "normal" else f" {ship.armour_grade}"
    return f"armour {ship.armour}{grade}"


def summary_words(ship: Ship, ratings: Ratings) -> list[str]:
    """Such as ["Cottonclad ram", "speed 3", "size 3", "light protection"]."""
    words = [
        capitalised(ship.type) or ("Fort" if ship.fort else ""),
        "" if ship.fort else speed_words(ship),
        f"size {ship.size}" if ship.size else "",
        protection_words(ship, ratings),
        "deep draught" if ship.deep_draught and not ship.fort else "",
    ]
    return [word for word in words if word]


def _graded(dice: int, grade: Grade) -> str:
    return counted(dice, "die" if grade == "normal" else f"{grade} die")
