"""Damage: writing it down, and its taking effect (rules 2.3, 4.3, 5.4 and 6.4)."""

from collections.abc import Iterable

from navalgame.core.events import Cause, CriticalTookEffect, Damaged, DamageTookEffect
from navalgame.core.machine import Umpire
from navalgame.core.position import ShipState
from navalgame.core.rules import Rules


def write_down(umpire: Umpire, ship_id: str, amount: int, cause: Cause, by: str | None = None) -> None:
    if amount := min(amount, umpire.position.ships[ship_id].points_left):
        umpire.emit(Damaged(ship_id, amount, cause, by))


def take_effect(umpire: Umpire, ship_ids: Iterable[str]) -> None:
    for ship_id in ship_ids:
        ship = umpire.position.ships[ship_id]
        if not ship.on_map:
            continue
        status, black = umpire.rules.hulls.condition(ship)
        if (status, black) not in ((ship.status, ship.black), ("fit", 0)):  # no ship recovers, whatever a save says
            umpire.emit(DamageTookEffect(ship_id, status, black))
        for hit in umpire.position.ships[ship_id].waiting:
            gun = _strongest_battery(umpire.rules, umpire.position.ships[ship_id]) if hit == "gun" else None
            umpire.emit(CriticalTookEffect(ship_id, hit, gun))


def _strongest_battery(rules: Rules, ship: ShipState) -> int | None:
    guns = ship.ship.guns
    working = (place for place in range(len(guns)) if place not in ship.lost_guns)
    return max(working, key=lambda place: rules.guns.rated_dice(guns[place]), default=None)
