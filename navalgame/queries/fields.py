"""The cells that any ship can reach, fire on or ram, at any time. The mechanics are asked for all of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from navalgame.core.machine import State
from navalgame.core.parts.blows import BOW_WEAPONS
from navalgame.core.parts.guns import Band
from navalgame.core.position import ShipState
from navalgame.grid.arcs import Arcs
from navalgame.grid.cells import Cell, Facing
from navalgame.grid.terrain import NAVIGABLE
from navalgame.mechanics.blows import why_weapon_fails
from navalgame.mechanics.close_range import why_cannot_attack
from navalgame.mechanics.helm import Helm, Route, at_end_of


class FieldOfFire(NamedTuple):
    bands: dict[Band, list[Cell]]
    hidden: list[Cell]  # a gun bears, but the line of sight is blocked

    @property
    def cells(self) -> set[Cell]:
        return {cell for cells in self.bands.values() for cell in cells}


def _bears(state: State, ship: ShipState) -> Callable[[int, Arcs], bool]:
    """Whether its guns have any dice at a range and in some arcs."""
    return cache(
        lambda distance, arcs: bool(
            state.rules.volleys(state.rules.situation(ship, ship, distance, arcs, False, state.position.turn))
        )
    )


def field_of_fire(state: State, ship: ShipState) -> FieldOfFire:
    """Water, and the cells of forts. `ship` may be placed where it has not yet moved to."""
    chart, guns, occupied = state.scenario.chart, state.rules.guns, state.position.ships_by_cell
    blockers = state.rules.sight.blockers(state.position, ship)
    field = FieldOfFire(
        {band: [] for gun in sorted(ship.ship.guns, key=lambda gun: gun.range)[-1:] for band in guns.bands(gun)}, []
    )
    at_range = {each: cells for band, cells in field.bands.items() for each in range(band.first, band.last + 1)}
    bears = _bears(state, ship)
    for cell in chart.cells_within(ship.at, guns.longest_range(ship.ship)):
        if cell != ship.at and (chart.terrain(cell) in NAVIGABLE or cell in occupied):
            distance = chart.distance(ship.at, cell)
            if bears(distance, chart.arcs(ship.at, ship.facing, cell)):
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
    chart, weapons = state.scenario.chart, BOW_WEAPONS.intersection(state.rules.blows.weapons(ship.ship))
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


def moves_before_firing(state: State, ship: ShipState) -> bool:
    return state.position.phase != "gunnery" and has_move_to_come(state, ship) and state.speed(ship) > 0


def fire_after_moving(state: State, ship: ShipState) -> Iterator[set[Cell]]:
    """The cells that it could fire on from the end of any move: a batch for each place, without those already given.

    Its consorts that have yet to move can get out of the way, so they block no sight.
    """
    chart, guns, occupied = state.scenario.chart, state.rules.guns, state.position.ships_by_cell
    blockers = {
        each.at for each in state.position.on_map if each.side != ship.side or not moves_before_firing(state, each)
    }
    facings: defaultdict[Cell, set[Facing]] = defaultdict(set)
    for route in next_moves(state, ship):
        if not route.leaves:
            facings[route.at].add(route.facing)
    longest = guns.longest_range(ship.ship)
    near = chart.cells_within(ship.at, longest + state.speed(ship))
    left = {cell for cell in near if chart.terrain(cell) in NAVIGABLE or cell in occupied}
    bears = _bears(state, ship)
    for at in sorted(facings, key=lambda cell: -chart.distance(ship.at, cell)):  # the farthest see most that is new
        found = {
            cell
            for cell in left
            if 0 < (distance := chart.distance(at, cell)) <= longest
            and any(bears(distance, chart.arcs(at, facing, cell)) for facing in facings[at])
            and chart.sight_blocker(at, cell, blockers) is None
        }
        left -= found
        yield found


def threats(state: State, side: str, ship: ShipState | None = None) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Cells that an enemy of `side` can next fire on, and cells that it can ram, in batches that are quick to find.

    A cell comes once for each enemy that threatens it. If `ship` has yet to move, she stands in nobody's way.
    """
    if ship and moves_before_firing(state, ship):
        state = state.at(state.position.with_ship(ship._replace(status="withdrawn")))
    for enemy in state.position.enemies(side):
        if moves_before_firing(state, enemy):
            yield from ((cells, set()) for cells in fire_after_moving(state, enemy))
        else:
            yield field_of_fire(state, enemy).cells, set()
        yield set(), rammable(state, enemy)
