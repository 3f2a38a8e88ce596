"""The short phrases on a ship's card."""

from typing import NamedTuple

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.core.rules import Ratings
from navalgame.core.scenario import Gun, Ship, Weapon
from navalgame.drawing.marks import Mark, MarkKind
from navalgame.grid.arcs import MOUNT_NAMES, Arcs
from navalgame.mechanics.guns import bearing, dice_left
from navalgame.mechanics.speed import speed

_WEIGHTS = ("none", "light", "medium", "heavy")
_WEAPONS = {"ram": "Ram", "spar": "Spar torpedo", "torpedo": "Torpedoes", "light": "Light guns"}
_CONDITIONS: dict[MarkKind, tuple[str, str]] = {
    "doomed": ("Doomed: sinks when this phase ends", "2.3"),
    "breaking-off": ("Breaking off: must head home, and cannot ram", "4.3"),
    "aground": ("Aground: comes free on 5+ in the End phase", "2.4"),
    "fire": ("On fire: 1 damage a turn, until it goes out on 4+", "2.4"),
    "funnel": ("Funnel hit: speed is lower for good", "5.4"),
    "steering": ("Steering hit: no turns in the next Movement", "5.4"),
    "gun": ("Gun hit: a battery is lost", "5.4"),
    "holed": ("Holed: 2 more damage", "5.4"),
    "boiler": ("Boiler hit: a die more damage", "5.4"),
    "black": ("Black marker: half dice, and speed −1", "6.4"),
    "engaged": ("At close range: does not fire in the next Gunnery", "7.2"),
}


class Rating(NamedTuple):
    title: str
    value: str
    rule: str
    reduced: bool = False


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def summary(ship: Ship) -> str:
    parts = (
        ship.type[:1].upper() + ship.type[1:],
        ship.tons and f"{ship.tons:,.0f} tons",
        ship.knots and f"{ship.knots:g} knots",
        ship.deep_draught and "deep draught",
    )
    text = " · ".join(part for part in parts if isinstance(part, str) and part)
    return text[:1].upper() + text[1:]


def ratings(state: State, ship: ShipState) -> list[Rating]:
    rated, kind = ship.ship, state.rules.ratings
    now, odd, even = (speed(state, ship, turn) for turn in (None, 1, 2))
    slowed = odd < speed(state, ShipState(rated, ship.at, ship.facing), 1)
    found = [Rating("Speed", f"{odd}/{even}" if odd != even else str(odd), "6.2" if odd != even else "3.5", slowed)]
    if odd != even and state.position.turn:
        found.append(Rating("This turn", f"{now}, {'long' if now == max(odd, even) else 'short'}", "6.2"))
    if kind == "marker":
        return [*found, Rating("Armour", f"{rated.armour} {rated.armour_grade}" if rated.armour else "none", "6.3")]
    if kind == "riverine":
        saves = f", {_dice(rated.armour)}" if rated.armour else ""
        found.append(Rating("Protection", _WEIGHTS[min(3, rated.armour)] + saves, "4.2"))
    else:
        found += Rating("Armour", str(rated.armour), "5.3"), Rating("Defence", str(rated.size + rated.armour), "5.3")
    found.append(Rating("Size", str(rated.size), state.rules.blows.rule))
    return found + [Rating("Bow", "ram", state.rules.blows.rule)] * rated.ram


def dice_bearing(ship: ShipState, arc: Arcs) -> int:
    """Before range has its effect."""
    guns = bearing(ship, arc).values()
    return sum(dice_left(ship, gun.dice) for gun in guns) + max((gun.penetration for gun in guns), default=0)


def gun(kind: Ratings, ship: ShipState, rated: Gun, count: int) -> tuple[str, str]:
    """Where so many like guns are, and what they are."""
    where, times = MOUNT_NAMES[rated.mount].capitalize(), f"{count} × " * (count > 1)
    if kind == "riverine":
        piece = ("rifle" if rated.rifle else "gun") + "s" * (count > 1)
        return f"{where} · {_dice(rated.dice * count)}", f"{count} {_WEIGHTS[min(3, rated.dice)]} {piece}"
    if kind == "ironclad":
        return where, f"{times}factor {rated.dice}, pen. {rated.penetration}"
    return f"{where} · range {rated.range}", f"{times}{_dice(dice_left(ship, rated.dice))}, {rated.grade}"


def weapon(ship: ShipState, rated: Weapon) -> tuple[str, str]:
    return _WEAPONS[rated.kind], f"{_dice(dice_left(ship, rated.dice))}, {rated.grade}"


def damage(kind: Ratings, ship: ShipState, black: int | None, unfit: int | None) -> tuple[str, str]:
    """The heading of the damage boxes, and a note of the damage at which the ship's state changes."""
    markers = kind == "marker"
    points = f"{ship.points_left} of {ship.ship.hull}" if ship.damage else str(ship.ship.hull)
    notes = (black and f"black marker at {black}", unfit and f"{'crippled' if markers else 'breaks off'} at {unfit}")
    note = ", ".join(note for note in notes if isinstance(note, str))
    return f"{'Hull' if markers else 'Flotation'} {points}", f"{note} damage" if note and not black else note


def condition(ship: ShipState, mark: Mark) -> tuple[str, str] | None:
    """What a mark means, and its rule; None if the card shows it elsewhere."""
    if mark.kind == "black" and ship.status == "crippled":
        return "Crippled: 1 die a weapon, speed 1, no attacks", "6.4"
    return _CONDITIONS.get(mark.kind)
