"""Damage: writing it down, and its taking effect (rules 2.3, 4.3, 5.4 and 6.4)."""

from collections.abc import Iterable

from attrs import frozen

from navalgame.core.events import Cause, CriticalTookEffect, Damaged, DamageTookEffect
from navalgame.core.machine import Umpire
from navalgame.core.position import ShipState, Status
from navalgame.core.rules import Rules


@frozen
class Flotation:
    """A ship breaks off below its critical point."""

    rule: str = "4.3"

    def condition(self, ship: ShipState) -> tuple[Status, int]:
        return "breaking-off" if ship.points_left < ship.ship.critical and not ship.ship.fort else "fit", 0


@frozen
class Markers:
    """A ship takes a black marker at half its hull, and is crippled on its last point."""

    rule: str = "6.4"

    def condition(self, ship: ShipState) -> tuple[Status, int]:
        if ship.damage and ship.points_left == 1:
            return "crippled", 2
        return "fit", int(2 * ship.damage >= ship.ship.hull)


def condition(rules: Rules, ship: ShipState) -> tuple[Status, int]:
    """The status and black markers of a ship on the map, once the damage written down has taken effect."""
    return ("sunk", ship.black) if ship.points_left <= 0 else rules.hulls.condition(ship)


def write_down(umpire: Umpire, ship_id: str, amount: int, cause: Cause, by: str | None = None) -> None:
    if amount := min(amount, umpire.position.ships[ship_id].points_left):
        umpire.emit(Damaged(ship_id, amount, cause, by))


def take_effect(umpire: Umpire, ship_ids: Iterable[str]) -> None:
    for ship_id in ship_ids:
        ship = umpire.position.ships[ship_id]
        if not ship.on_map:
            continue
        status, black = condition(umpire.rules, ship)
        if (status, black) != (ship.status, ship.black):
            umpire.emit(DamageTookEffect(ship_id, status, black))
        for hit in umpire.position.ships[ship_id].waiting:
            gun = _strongest_battery(umpire.position.ships[ship_id]) if hit == "gun" else None
            umpire.emit(CriticalTookEffect(ship_id, hit, gun))


def _strongest_battery(ship: ShipState) -> int | None:
    guns = ship.ship.guns
    working = (place for place in range(len(guns)) if place not in ship.lost_guns)
    return max(working, key=lambda place: guns[place].dice + guns[place].penetration, default=None)
