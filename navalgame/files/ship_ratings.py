"""Reads and writes the keys that rate a ship, in a scenario or in the catalogue."""

from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from navalgame.core.orders import did_you_mean
from navalgame.core.parts.hulls import Flotation
from navalgame.core.rules import Ratings
from navalgame.core.scenario import GRADES, PROTECTIONS, SILHOUETTES, WEAPON_KINDS, WEIGHTS, Gun, Ship, Weapon
from navalgame.files import limits
from navalgame.files.fields import Table, as_whole, as_word, shown
from navalgame.files.text import Document
from navalgame.grid.arcs import MOUNT_ARCS
from navalgame.rulesets import RULE_SETS, ratings
from navalgame.rulesets.recipes import Chosen, RuleSet

COMMON_KEYS = ("name", "short_name", "type", "silhouette", "draught", "fort", "value")
_LIMITED_SHOTS = ("spar", "torpedo")


def read_ratings(table: Table, ship: Ship, rule_set: RuleSet, house_rules: Chosen, other_keys: tuple[str, ...]) -> Ship:
    """`ship` with the table's ratings. What is wrong is noted in the table's problems, and left at a harmless value."""
    scheme = _SCHEMES[rule_set.ratings]
    _check_keys(table, rule_set, (*other_keys, *COMMON_KEYS))
    ship = evolve(
        ship,
        name=table.text("name") or ship.id,
        short_name=table.text("short_name"),
        type=table.text("type"),
        silhouette=table.word("silhouette", SILHOUETTES),
        deep_draught=table.word("draught", ("shallow", "deep")) == "deep",
        fort=table.flag("fort"),
    )
    ship = scheme.read(table, ship, rule_set.chosen(house_rules))
    if ship.fort and any(ship.speed):
        table.warn("a fort has speed 0, whatever speed or knots it is given")
        ship = evolve(ship, speed=(0, 0))
    if ship.fort and ship.close:
        table.warn("a fort makes no close-range attack, so it can never use its close weapons")
    value = table.number("value", 0, limits.POINTS)
    return evolve(ship, value=ship.hull if value is None else value)


def ratings_document(ship: Ship, kind: Ratings) -> Document:
    """The keys that give this ship back. Every rating is spelt out, so none depends on a rule or the catalogue."""
    common = {
        "name": ship.name,
        "short_name": ship.short_name,
        "type": ship.type,
        "silhouette": ship.silhouette,
        "draught": "deep" if ship.deep_draught else None,
        "fort": ship.fort,
    }
    given = {key: value for key, value in common.items() if value}
    return given | {"hull": ship.hull, "value": ship.value} | _SCHEMES[kind].write(ship)


def rating_keys(kind: Ratings) -> tuple[str, ...]:
    return _SCHEMES[kind].keys


def _check_keys(table: Table, rule_set: RuleSet, common: tuple[str, ...]) -> None:
    own = rating_keys(rule_set.ratings)
    for key in table.values:
        if key in own or key in common:
            continue
        allowed = f"a {rule_set.id} ship is rated by {', '.join(own)}"
        if owners := [other.id for other in RULE_SETS.values() if key in rating_keys(other.ratings)]:
            table.error(f"{key} is a rating in {', '.join(owners)}; {allowed}")
        else:
            hint = did_you_mean(key, (*own, *common))
            table.error(f"unknown key {shown(key)}{hint or f'; {allowed}, and may have ' + ', '.join(common)}")


def _with_flotation(table: Table, ship: Ship, chosen: Chosen, hull: int, size: int, speed: int) -> Ship:
    critical = table.whole("critical", 0, limits.HULL)
    critical = Flotation(chosen["break_off"]).critical_point(hull) if critical is None else critical
    return evolve(ship, hull=hull, size=size, speed=(speed, speed), ram=table.flag("ram"), critical=critical)


def _flotation_keys(ship: Ship) -> Document:
    return {"size": ship.size, "speed": ship.speed[0], "ram": ship.ram, "critical": ship.critical}


def _read_riverine(table: Table, ship: Ship, chosen: Chosen) -> Ship:
    tons, knots = table.number("tons", 0, limits.POINTS), table.number("knots", 0, 1000)
    hull, size = table.whole("hull", 1, limits.HULL), table.whole("size", 1, 5)
    speed = table.whole("speed", 0, limits.SPEED)
    if "tons" not in table and not ("hull" in table and "size" in table):
        table.error("tons is missing; give it, or give both hull and size")
    if "knots" not in table and "speed" not in table and not ship.fort:
        table.error("knots is missing; give it, or give speed")
    if hull is None:
        hull = ratings.hull_from_tons(tons, chosen["tons_per_point"]) if tons is not None else limits.HULL
        if hull > limits.HULL:
            table.error(f"{tons:,} tons make a hull of {hull:,}, past the limit of {limits.HULL}")
    if speed is None:
        speed = ratings.speed_from_knots(knots or 0, chosen["knots_per_cell"])
        if speed > limits.SPEED:
            table.error(f"{knots} knots make a speed of {speed}, past the limit of {limits.SPEED}")
    guns = []
    for number, written in enumerate(table.items("guns", limits.GUNS), 1):
        try:
            guns.append(_riverine_gun(written))
        except ValueError as error:
            table.error(f"gun {number} {error}")
    protection = PROTECTIONS.index(table.word("protection", PROTECTIONS) or "none")
    ship = evolve(ship, tons=tons, knots=knots, armour=protection, guns=tuple(guns))
    return _with_flotation(table, ship, chosen, hull, size or ratings.size_from_tons(tons or 0), speed)


def _riverine_gun(written: object) -> Gun:
    words = written.upper().split() if isinstance(written, str) else []
    if len(words) < 2 or words[2:] not in ([], ["R"]):
        raise ValueError(f'is {shown(written)}; write a mount, a weight and R for a rifle, such as "B H R" or "P M"')
    try:
        mount = as_word(words[0], MOUNT_ARCS)
    except ValueError as error:
        raise ValueError(f"({shown(written)}): its mount {error}") from None
    weight = next((weight for weight in WEIGHTS if weight == words[1]), None)
    if weight is None:
        raise ValueError(f"({shown(written)}): its weight is {shown(words[1])}; allowed: H, M, L")
    return Gun(mount, weight=weight, rifle=len(words) == 3)


def _write_riverine(ship: Ship) -> Document:
    real = {key: figure for key, figure in (("tons", ship.tons), ("knots", ship.knots)) if figure is not None}
    guns = [f"{gun.mount} {gun.weight}{' R' if gun.rifle else ''}" for gun in ship.guns]
    return real | _flotation_keys(ship) | {"protection": PROTECTIONS[ship.armour], "guns": guns}


def _read_ironclad(table: Table, ship: Ship, chosen: Chosen) -> Ship:
    table.require("size", *(() if ship.fort else ("speed",)))
    size = table.whole("size", 1, 5)
    guns = []
    for gun in _entries(table, "guns", "gun", '{mount = "P", factor = 2, penetration = 3}'):
        gun.allow_only("mount", "factor", "penetration")
        gun.require("mount", "factor", "penetration")
        mount, factor = gun.word("mount", MOUNT_ARCS), gun.whole("factor", 1, limits.DICE)
        guns.append(Gun(mount or "T", factor or 1, penetration=gun.whole("penetration", 0, limits.DICE) or 0))
    ship = evolve(ship, armour=table.whole("armour", 0, 5) or 0, guns=tuple(guns))
    hull = table.whole("hull", 1, limits.HULL) or (chosen["hull_per_size"] * size if size else limits.HULL)
    return _with_flotation(table, ship, chosen, hull, size or 1, table.whole("speed", 0, limits.SPEED) or 0)


def _write_ironclad(ship: Ship) -> Document:
    guns = [{"mount": gun.mount, "factor": gun.dice, "penetration": gun.penetration} for gun in ship.guns]
    return _flotation_keys(ship) | {"armour": ship.armour, "guns": guns}


def _read_marker(table: Table, ship: Ship, chosen: Chosen) -> Ship:
    table.require("hull", *(() if ship.fort else ("speed",)))
    if "armour" in table and not isinstance(table.values["armour"], dict):
        if shown(table.values["armour"]).lower() != "'none'":
            table.error(_wrong_form("armour", table.values["armour"], '{dice = 3, grade = "superior"}'))
    elif armour := table.table("armour"):
        armour.allow_only("dice", "grade")
        armour.require("dice")
        grade = armour.word("grade", GRADES) or "normal"
        ship = evolve(ship, armour=armour.whole("dice", 0, limits.DICE) or 0, armour_grade=grade)
    guns = []
    for gun in _entries(table, "guns", "gun", '{mount = "FP", dice = 3, range = 6}'):
        gun.allow_only("mount", "dice", "range", "grade")
        gun.require("mount", "dice", "range")
        mount, dice = gun.word("mount", MOUNT_ARCS), gun.whole("dice", 1, limits.DICE)
        reach, grade = gun.whole("range", 1, limits.RANGE), gun.word("grade", GRADES) or "normal"
        guns.append(Gun(mount or "T", dice or 1, range=reach or 1, grade=grade))
    hull, speed = table.whole("hull", 1, limits.HULL), table.read("speed", _long_and_short)
    return evolve(ship, hull=hull or limits.HULL, speed=speed or (0, 0), guns=tuple(guns), close=_weapons(table))


def _long_and_short(value: object) -> tuple[int, int]:
    moves = value.split("/") if isinstance(value, str) else [value]
    if len(moves) > 2:
        raise ValueError(f'is {shown(value)}; write a whole number, or a long and a short move such as "3/2"')
    return as_whole(moves[0], 0, limits.SPEED), as_whole(moves[-1], 0, limits.SPEED)


def _weapons(table: Table) -> tuple[Weapon, ...]:
    weapons: dict[str, Weapon] = {}
    for entry in _entries(table, "close", "close-range weapon", '{weapon = "spar", dice = 5, shots = 1}'):
        entry.allow_only("weapon", "dice", "grade", "shots")
        entry.require("weapon", "dice")
        kind, dice = entry.word("weapon", WEAPON_KINDS), entry.whole("dice", 1, limits.DICE)
        grade, shots = entry.word("grade", GRADES) or "normal", entry.whole("shots", 0, limits.SHOTS)
        if kind is None:
            continue
        if kind in weapons:
            entry.error(f"{kind} is listed twice; give one entry for each kind of weapon")
        if kind not in _LIMITED_SHOTS and "shots" in entry:
            entry.error(f"shots is only for {' and '.join(_LIMITED_SHOTS)}")
        weapons[kind] = Weapon(kind, dice or 1, grade, 1 if shots is None and kind in _LIMITED_SHOTS else shots)
    return tuple(weapons.values())


def _write_marker(ship: Ship) -> Document:
    long, short = ship.speed
    return {
        "speed": long if long == short else f"{long}/{short}",
        "armour": {"dice": ship.armour, "grade": ship.armour_grade},
        "guns": [{"mount": gun.mount, "dice": gun.dice, "range": gun.range, "grade": gun.grade} for gun in ship.guns],
        "close": [
            {"weapon": w.kind, "dice": w.dice, "grade": w.grade} | ({} if w.shots is None else {"shots": w.shots})
            for w in ship.close
        ],
    }


def _entries(table: Table, key: str, each: str, example: str) -> list[Table]:
    entries = []
    for number, value in enumerate(table.items(key, limits.GUNS), 1):
        if not isinstance(value, dict):
            table.error(_wrong_form(f"{each} {number}", value, example))
        elif entry := table.within(value, f"{each} {number}"):
            entries.append(entry)
    return entries


def _wrong_form(what: str, value: Any, example: str) -> str:
    return f"{what} is {shown(value)}, but in this rule set it is written like {example}"


@frozen
class _Scheme:
    keys: tuple[str, ...]
    read: Callable[[Table, Ship, Chosen], Ship]
    write: Callable[[Ship], Document]


_SCHEMES: dict[Ratings, _Scheme] = {
    "riverine": _Scheme(
        ("tons", "knots", "protection", "ram", "guns", "hull", "speed", "size", "critical"),
        _read_riverine,
        _write_riverine,
    ),
    "ironclad": _Scheme(
        ("size", "speed", "armour", "ram", "guns", "hull", "critical"), _read_ironclad, _write_ironclad
    ),
    "marker": _Scheme(("hull", "speed", "armour", "guns", "close"), _read_marker, _write_marker),
}
