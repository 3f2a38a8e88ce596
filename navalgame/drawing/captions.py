"""The short phrases on a ship's card."""

from collections import Counter
from typing import NamedTuple

from attrs import evolve

from navalgame.core.machine import State
from navalgame.core.parts.guns import bearing
from navalgame.core.parts.hulls import Markers
from navalgame.core.position import ShipState
from navalgame.core.rules import Ratings
from navalgame.core.scenario import PROTECTIONS, Ship, Weapon
from navalgame.drawing.marks import Mark, MarkKind
from navalgame.grid.arcs import BEAM, MOUNT_ARCS, PORT, STARBOARD, Arcs
from navalgame.words.counting import capitalised, counted
from navalgame.words.ratings import WEAPON_NAMES, gun_rows, weapon_words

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


class BatteryCaption(NamedTuple):
    arcs: Arcs
    where: str
    what: str
    lost: bool


def summary(ship: Ship) -> str:
    parts = (
        ship.type or (ship.fort and "fort"),
        ship.tons and f"{ship.tons:,.0f} tons",
        ship.knots and f"{ship.knots:g} knots",
        ship.deep_draught and "deep draught",
    )
    return capitalised(" · ".join(part for part in parts if isinstance(part, str) and part))


def ratings(state: State, ship: ShipState) -> list[Rating]:
    rated, kind = ship.ship, state.rules.ratings
    now, odd, even = (state.speed(ship, turn) for turn in (None, 1, 2))
    slowed = odd < state.speed(ShipState(rated, ship.at, ship.facing), 1)
    found = [Rating("Speed", f"{odd}/{even}" if odd != even else str(odd), "6.2" if odd != even else "3.5", slowed)]
    if odd != even and state.position.turn:
        found.append(Rating("This turn", f"{now}, {'long' if now == max(odd, even) else 'short'}", "6.2"))
    if kind == "marker":
        return [
            *found,
            Rating(
                "Armour", f"{counted(rated.armour, 'die')}, {rated.armour_grade}" if rated.armour else "none", "6.3"
            ),
        ]
    if kind == "riverine":
        saves = f", {counted(rated.armour, 'die')}" if rated.armour else ""
        found.append(Rating("Protection", PROTECTIONS[rated.armour] + saves, "4.2"))
    else:
        found += Rating("Armour", str(rated.armour), "5.3"), Rating("Defence", str(rated.size + rated.armour), "5.3")
    found.append(Rating("Size", str(rated.size), state.rules.blows.rule))
    return found + [Rating("Bow", "ram", state.rules.blows.rule)] * rated.ram


def dice_bearing(ship: ShipState, arc: Arcs) -> int:
    """Before range has its effect."""
    guns = bearing(ship.ship, arc, ship.lost_guns).values()
    return sum(Markers().dice_left(gun.heft, ship.black) for gun in guns) + max(
        (gun.penetration for gun in guns), default=0
    )


def batteries(kind: Ratings, ship: ShipState) -> list[BatteryCaption]:
    """With the dice that they have left. Like batteries share a row, and so do like broadsides."""
    guns = tuple(evolve(gun, dice=Markers().dice_left(gun.dice, ship.black)) for gun in ship.ship.guns)
    rows: Counter[BatteryCaption] = Counter()
    for where, what, places in gun_rows(evolve(ship.ship, guns=guns), kind):
        gun = guns[places[0]]
        if kind == "riverine":
            what = what.replace(" guns", "").replace(" gun", "").replace(" and ", ", ") if " and " in what else what
        elif kind == "ironclad":
            what = f"factor {gun.dice}, penetration {gun.penetration}"
        elif kind == "marker":
            what, _, reach = what.rpartition(", ")
            where += f", {reach}"
        rows[BatteryCaption(MOUNT_ARCS[gun.mount], where, what, places[0] in ship.lost_guns)] += 1
    found = [row._replace(what=f"{count} × {row.what}") if count > 1 else row for row, count in rows.items()]
    for port in [row for row in found if row.arcs == PORT]:
        starboard = port._replace(arcs=STARBOARD, where=port.where.replace("Port", "Starboard"))
        if starboard in found:
            found[found.index(port)] = port._replace(arcs=BEAM, where=port.where.replace("Port", "Each broadside"))
            found.remove(starboard)
    return found


def weapon(ship: ShipState, rated: Weapon) -> tuple[str, str]:
    left = evolve(rated, dice=Markers().dice_left(rated.dice, ship.black), shots=None)
    return capitalised(WEAPON_NAMES[rated.kind]), weapon_words(left)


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
