"""A first estimate of a ship's ratings under another rule set, for the player to adjust."""

from collections import defaultdict

from navalgame.core.rules import Ratings
from navalgame.core.scenario import Gun, Ship
from navalgame.files import limits
from navalgame.files.text import Document
from navalgame.grid.arcs import Mount
from navalgame.rulesets.ratings import PROTECTIONS

_TONS_BY_SIZE = {1: 60, 2: 250, 3: 900, 4: 2500, 5: 5000}
_KNOTS_PER_CELL = 4
_GRADE_OF_WEIGHT = {1: "inferior", 2: "normal", 3: "superior"}
_WEIGHT_OF_GRADE = {grade: weight for weight, grade in _GRADE_OF_WEIGHT.items()}


def estimated(ship: Ship, rated_as: Ratings, wanted: Ratings) -> Document:
    """The rating keys of `wanted`. Mounts, speed and ram carry over; size, armour and weight of fire are scaled."""
    size = ship.size or min(5, max(1, (ship.hull + 1) // 2))
    protection = min(3, ship.armour)
    ram = ship.ram or any(weapon.kind == "ram" for weapon in ship.close)
    batteries = _batteries(ship.guns, rated_as)
    keys: Document
    if wanted == "riverine":
        guns = [
            f"{mount} {'LMH'[weight - 1]}"
            for mount, dice, weight in batteries
            for _ in range(max(1, round(dice / weight)))
        ]
        keys = {"tons": _TONS_BY_SIZE[size], "knots": ship.speed[0] * _KNOTS_PER_CELL}
        keys |= {"protection": PROTECTIONS[protection], "ram": ram, "guns": guns[: limits.GUNS]}
    elif wanted == "ironclad":
        keys = {"size": size, "speed": ship.speed[0], "armour": protection, "ram": ram}
        keys["guns"] = [
            {"mount": mount, "factor": min(limits.DICE, max(1, round(dice / 3))), "penetration": weight}
            for mount, dice, weight in batteries
        ]
    else:
        keys = {"hull": 2 * size, "speed": ship.speed[0], "armour": {"dice": protection} if protection else False}
        keys["guns"] = [
            {"mount": mount, "dice": min(limits.DICE, (dice + 1) // 2), "range": 3 + weight}
            | ({} if weight == 2 else {"grade": _GRADE_OF_WEIGHT[weight]})
            for mount, dice, weight in batteries
        ]
        keys["close"] = [{"weapon": "ram", "dice": size + 1}] * ram
    unwanted = ("speed", "knots") if ship.fort else ()
    return {key: value for key, value in keys.items() if value is not False and value != [] and key not in unwanted}


def _batteries(guns: tuple[Gun, ...], rated_as: Ratings) -> list[tuple[Mount, int, int]]:
    """For each mount: its fire in River War dice, and the weight of its heaviest gun, from 1 to 3."""
    dice: dict[Mount, int] = defaultdict(int)
    weights: dict[Mount, int] = defaultdict(int)
    for gun in guns:
        fire, weight = {
            "riverine": (gun.dice, gun.dice),
            "ironclad": (3 * gun.dice, min(3, max(1, gun.penetration))),
            "marker": (2 * gun.dice, _WEIGHT_OF_GRADE[gun.grade]),
        }[rated_as]
        dice[gun.mount] += fire
        weights[gun.mount] = max(weights[gun.mount], weight)
    return [(mount, dice[mount], weights[mount]) for mount in dice]
