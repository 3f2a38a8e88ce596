"""The cells that any ship can reach, fire on or ram, at any time. The mechanics are asked for all of it."""

from collections.abc import Iterator
from typing import NamedTuple

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.core.rules import Band
from navalgame.grid.cells import Cell
from navalgame.grid.terrain import NAVIGABLE
from navalgame.mechanics.close_range import BOW_WEAPONS, why_cannot_attack, why_weapon_fails
from navalgame.mechanics.helm import Helm, Route
from navalgame.mechanics.movement import at_end_of


class FieldOfFire(NamedTuple):
    bands: dict[Band, list[Cell]]
    hidden: list[Cell]  # a gun bears, but the line of sight is blocked

    @property
    def cells(self) -> set[Cell]:
        return {cell for cells in self.bands.values() for cell in cells}


def field_of_fire(state: State, ship: ShipState, without: ShipState | None = None) -> FieldOfFire:
    """Water, and the cells of forts. `ship` may be placed where it has not yet moved to; `without` blocks no sight."""
    chart, guns, occupied = state.scenario.chart, state.rules.guns, state.position.occupied
    blockers = {cell for cell, each in occupied.items() if each.id != ship.id and each is not without}
    field = FieldOfFire({band: [] for band in guns.bands(ship)}, [])
    at_range = {each: cells for band, cells in field.bands.items() for each in range(band.first, band.last + 1)}
    bears: dict[tuple[int, int], bool] = {}
    for cell in chart.cells_within(ship.at, guns.longest_range(ship)):
        if cell != ship.at and (chart.terrain(cell) in NAVIGABLE or cell in occupied):
            key = distance, arcs = chart.distance(ship.at, cell), chart.arcs(ship.at, ship.facing, cell)
            if key not in bears:
                bears[key] = bool(guns.volleys(ship, ship, distance, arcs))
            if bears[key]:
                seen = chart.sight_blocker(ship.at, cell, blockers) is None
                (at_range[distance] if seen else field.hidden).append(cell)
    return field


def has_move_to_come(state: State, ship: ShipState) -> bool:
    """In this turn."""
    phases, decision = list(state.rules.phases), state.decision
    phase = state.position.phase or phases[0]
    if phase == "movement":
        return not ship.moved and (decision is None or ship.side in decision.progress.sides)
    return phases.index(phase) < phases.index("movement")


def next_moves(state: State, ship: ShipState) -> list[Route]:
    """This turn's if it has yet to move, else next turn's."""
    if ship.ship.fort:
        return []
    return Helm(state, ship, max(1, state.position.turn) + (not has_move_to_come(state, ship))).reach()


def rammable(state: State, ship: ShipState) -> set[Cell]:
    """Where an enemy could be struck by its ram or spar, when it next has the chance."""
    chart, weapons = state.scenario.chart, BOW_WEAPONS.intersection(state.rules.blows.weapons(ship))
    strikes_soon = "close-range" in state.rules.phases and state.position.phase in ("movement", "close-range")
    if strikes_soon and not has_move_to_come(state, ship):
        places = [ship]
    else:
        places = [
            at_end_of(route, ship._replace(engaged=None)) for route in next_moves(state, ship) if not route.leaves
        ]
    cells = set()
    for placed in places if weapons else ():
        cell = chart.openings(placed.at).get(placed.facing) if not ship.ship.fort else None
        if cell is not None and cell not in cells and cell != ship.at and why_cannot_attack(placed) is None:
            target = ship._replace(at=cell)
            if any(why_weapon_fails(state, placed, target, weapon) is None for weapon in weapons):
                cells.add(cell)
    return cells


def threats(state: State, side: str, ship: ShipState | None = None) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """For each enemy of `side`: the cells that it can fire on as it lies, and those that it can ram.

    `ship`, which is to move, is taken not to shelter the cells behind it.
    """
    for enemy in state.position.enemies(side):
        yield field_of_fire(state, enemy, ship).cells, rammable(state, enemy)
