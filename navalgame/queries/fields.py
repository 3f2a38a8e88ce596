"""The cells that any ship can reach, fire on or ram, at any time. The mechanics are asked for all of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from navalgame.core.dice import SeededDice
from navalgame.core.events import PhaseBegan, TurnBegan
from navalgame.core.machine import State, Umpire
from navalgame.core.parts.blows import BOW_WEAPONS
from navalgame.core.parts.situation import Situation
from navalgame.core.position import Phase, ShipState
from navalgame.core.rules import Rules
from navalgame.core.strikes import Adjustment, Pool
from navalgame.grid.arcs import Arcs
from navalgame.grid.cells import Cell
from navalgame.grid.terrain import NAVIGABLE
from navalgame.mechanics.blows import bar_to_blow
from navalgame.mechanics.close_range import why_cannot_attack
from navalgame.mechanics.gunnery import EndGunnery, why_cannot_fire
from navalgame.mechanics.helm import Helm, Route, at_end_of, can_move
from navalgame.mechanics.movement import MendSteering


class RangeEffect(NamedTuple):
    """What the range does to the guns that bear on a cell."""

    hits_on: tuple[int, ...]  # the faces that its batteries need, in the marker sets
    dice: int  # added for the band
    rifle_dice: int  # added too, since a rifle bears
    modifiers: tuple[Adjustment, ...] = ()  # that hold whatever the target
    chancy: tuple[Adjustment, ...] = ()  # that hold against some enemies, or on some of their headings


class FieldOfFire(NamedTuple):
    zones: dict[RangeEffect, list[Cell]]  # the cells in sight
    ranges: dict[RangeEffect, set[int]]  # at which each effect holds, even beyond the shore
    hidden: list[Cell]  # a gun bears, but the line of sight is blocked
    chancy: dict[Adjustment, set[int]]  # the ranges at which each may hold; the effects above leave them out

    @property
    def cells(self) -> set[Cell]:
        return {cell for cells in self.zones.values() for cell in cells}


def field_of_fire(state: State, ship: ShipState) -> FieldOfFire:
    """Gives the graph's nodes within range on which a gun bears. The ship may be tried in another place."""
    chart, blockers = state.scenario.chart, state.rules.sight.blockers(state.position, ship)
    state, ranges = in_gunnery(state), range(1, state.rules.guns.longest_range(ship.ship) + 1)
    targets = _unlike(state.rules, state.position.enemies(ship.side)) or [ship]
    field, effects = FieldOfFire({}, {}, [], {}), dict[Arcs, dict[int, RangeEffect]]()
    for cell, distance in _in_range(state, ship):
        arcs = _arcs(state, ship, cell)
        if arcs not in effects:
            effects[arcs] = {}
            for each in ranges if arcs else (1,):
                if effect := _range_effect(state.rules, _situations(state, ship, targets, each, arcs)):
                    for modifier in effect.chancy:
                        field.chancy.setdefault(modifier, set()).add(each)
                    effect = effects[arcs][each] = effect._replace(chancy=()) if effect.chancy else effect
                    field.ranges.setdefault(effect, set()).add(each)
        if (effect := effects[arcs].get(distance)) and chart.sight_blocker(ship.at, cell, blockers) is None:
            field.zones.setdefault(effect, []).append(cell)
        elif effect:
            field.hidden.append(cell)
    return field


def in_gunnery(state: State) -> State:
    """Gives the state in the turn of this Gunnery phase or the next, if a modifier asks what turn it is."""
    position = state.position
    if "turn" not in state.rules.heeds or position.phase == "gunnery" or _is_to_come(state, position.first, "gunnery"):
        return state
    return state.at(evolve(position, turn=position.turn + 1))


def _in_range(state: State, ship: ShipState) -> Iterator[tuple[Cell, int]]:
    """Gives the water and the forts within the ship's longest range, each with its range. A shared cell is at 1."""
    chart, occupied = state.scenario.chart, state.position.ships_by_cell
    for cell, distance in chart.ranges_from(ship.at, state.rules.guns.longest_range(ship.ship)).items():
        if distance and (cell in occupied or chart.terrain(cell) in NAVIGABLE):
            yield cell, distance
    if state.rules.shares_cells and chart.terrain(ship.at) in NAVIGABLE:
        yield ship.at, 1


def _arcs(state: State, ship: ShipState, cell: Cell) -> Arcs:
    """Gives the arcs in which a cell lies, and none for her own."""
    return 0 if cell == ship.at else state.scenario.chart.grid.arcs(ship.at, ship.facing, cell)


def _unlike(rules: Rules, ships: Iterable[ShipState]) -> list[ShipState]:
    """Gives one of each kind of target that the modifiers can tell apart."""
    modifiers = rules.modifiers
    words = {word for modifier in modifiers.listed for word in modifier.words}

    def kind(ship: ShipState) -> object:
        lasting = frozenset(words & {*ship.ship.traits, *(["fort"] if ship.ship.fort else [])})
        return lasting, modifiers.condition(ship), modifiers.alike_run(ship.entered)

    return list({kind(ship): ship for ship in ships}.values()) if modifiers.listed else list(islice(ships, 1))


def _situations(
    state: State, ship: ShipState, targets: Iterable[ShipState], distance: int, arcs: Arcs
) -> tuple[Situation, ...]:
    """Gives a shot at each of these targets on any heading, in these arcs or, with none, in the ship's own cell."""
    rules, turn = state.rules, state.position.turn
    aspects = (True, False) if arcs and "aspect" in rules.heeds else (True,)
    arcs = arcs or rules.arcs_alongside(ship)
    return tuple([rules.situation(ship, each, distance, arcs, beam, turn) for each in targets for beam in aspects])


@lru_cache(maxsize=4096)
def _range_effect(rules: Rules, situations: tuple[Situation, ...]) -> RangeEffect | None:
    if not (volleys := max(map(rules.volleys, situations), key=len)):
        return None
    ship, distance = situations[0].attacker, situations[0].range
    guns = (ship.guns[volley.guns[0]] for volley in volleys)
    bands = [band for gun in guns for band in rules.guns.bands(gun) if band.first <= distance <= band.last]
    faces = sorted({band.hits_on for band in bands if band.hits_on})
    held = [rules.modifiers.applied(Pool(()), "guns", situation).modifiers for situation in situations]
    sure = tuple(each for each in held[0] if all(each in others for others in held))
    chancy = tuple(dict.fromkeys(each for some in held for each in some if each not in sure))
    return RangeEffect(tuple(faces), bands[0].dice, dict(volleys[0].hit.terms).get("rifle", 0), sure, chancy)


def _is_to_come(state: State, side: str, phase: Phase) -> bool:
    """Says whether the side has yet to finish its part in this phase of this turn."""
    phases, now = state.rules.phases, state.position.phase
    if now == phase:
        return state.decision is None or side in state.decision.progress.sides
    return phase in (phases[phases.index(now) :] if now in phases else phases)


def has_move_to_come(state: State, ship: ShipState) -> bool:
    """Says whether the ship has yet to make this turn's move."""
    return not ship.moved and _is_to_come(state, ship.side, "movement")


def _at_next_movement(state: State) -> State:
    """Gives the state as the next Movement phase would begin, if no more orders were given and no dice rolled."""
    umpire, position = Umpire(state, SeededDice(0)), state.position
    if position.phase in ("gunnery", "movement"):
        (EndGunnery() if position.phase == "gunnery" else MendSteering()).run(umpire)
    if position.phase == "movement" or not _is_to_come(state, position.first, "movement"):
        umpire.emit(TurnBegan(position.turn + 1))
    umpire.emit(PhaseBegan("movement"))
    return evolve(umpire.state, decision=None)


def _goes_on(state: State, turns: int = 0) -> bool:
    """Says whether the battle can last to this turn, or to one so many turns later."""
    return not state.position.result and state.position.turn + turns <= state.scenario.turns


def next_moves(state: State, ship: ShipState) -> list[Route]:
    """Gives this turn's moves if the ship has yet to move, or else next turn's."""
    if state.position.phase != "movement" or not has_move_to_come(state, ship):
        state = _at_next_movement(state)
        ship = state.position.ships[ship.id]
    return Helm(state, ship).reach() if ship.on_map and not ship.ship.fort and _goes_on(state) else []


def _places(state: State, ship: ShipState) -> list[ShipState]:
    """Gives the ship as she would lie after each of her next moves."""
    return [at_end_of(route, ship) for route in next_moves(state, ship) if not route.leaves]


class Threats:
    """Where a side's enemies can fire in their next Gunnery phase, and where they can next ram or use a spar."""

    def __init__(self, state: State, side: str, ship: ShipState | None = None) -> None:
        """If `ship` will move before the enemy fires, she stands in nobody's way."""
        enemy, self._now, self._later = state.scenario.enemy_of(side), state, _at_next_movement(state)
        if state.position.phase == "gunnery" and not _is_to_come(state, enemy, "gunnery"):
            state = self._later
        targets = [state.position.ships[ship.id]] if ship else state.position.fleet(side)
        self._targets = _unlike(state.rules, (each for target in targets for each in _runs(state, target)))
        if ship and _moves_before_firing(state, ship := targets[0]):
            state = _without(state, [ship])
        self._state, self._enemies = state, self._now.position.fleet(enemy)
        armed = state.position.fleet(enemy) if _goes_on(state, not _is_to_come(state, enemy, "gunnery")) else []
        self._firers = [each for each in armed if each.ship.guns and why_cannot_fire(state, each) is None]
        self._movers = [each for each in state.position.fleet(enemy) if _moves_before_firing(state, each)]
        self.after_moving = any(each in self._movers for each in self._firers)

    def __iter__(self) -> Iterator[tuple[set[Cell], set[Cell]]]:
        """Gives cells under fire and cells under a ram, in quick batches. A cell comes once for each enemy."""
        cleared = in_gunnery(
            _without(self._state, self._movers)
        )  # consorts that have yet to move can get out of the way
        for ship in self._firers:
            places = _places(self._state, ship) if ship in self._movers else [ship]
            yield from ((cells, set()) for cells in _fire_from(cleared, places, self._targets or [ship]))
        for ship in self._enemies:
            yield set(), self.rammable(ship)

    def rammable(self, ship: ShipState) -> set[Cell]:
        """Gives the cells in which this enemy could strike with a ram or a spar, when she next has the chance."""
        state, weapons = self._now, BOW_WEAPONS.intersection(self._now.rules.blows.weapons(ship.ship))
        if not weapons:
            return set()
        if state.position.phase == "movement" and has_move_to_come(state, ship):
            places = _places(self._state, ship)
        elif state.position.phase in ("movement", "close-range") and _is_to_come(state, ship.side, "close-range"):
            places = [ship]
        else:
            state = self._later
            places = _places(state, state.position.ships[ship.id]._replace(engaged=None))
        return {
            cell
            for placed in places
            if (cell := _struck_from(state, placed, ship.at))
            and why_cannot_attack(placed) is None
            and any(bar_to_blow(state, placed, ship._replace(at=cell), weapon) is None for weapon in weapons)
        }


def _struck_from(state: State, ship: ShipState, start: Cell) -> Cell | None:
    """Gives the cell that her bow threatens: the one that she faces or, if they are shared, her own."""
    if state.rules.shares_cells:
        return ship.at
    ahead = state.scenario.chart.openings(ship.at).get(ship.facing)
    return None if ahead == start else ahead


def _runs(state: State, ship: ShipState) -> list[ShipState]:
    """Gives the ship after each run that she may have made by the time that she is fired on, if that matters."""
    if "moved" not in state.rules.heeds or not _moves_before_firing(state, ship):
        return [ship]
    return [ship._replace(entered=run) for run in range(state.speed(ship) + 1)]


def _moves_before_firing(state: State, ship: ShipState) -> bool:
    return state.position.phase != "gunnery" and has_move_to_come(state, ship) and can_move(state, ship)


def _without(state: State, ships: list[ShipState]) -> State:
    gone = {ship.id: ship._replace(status="withdrawn") for ship in ships}
    return state.at(state.position.with_ships({**state.position.ships, **gone}))


def _fire_from(state: State, places: list[ShipState], targets: list[ShipState]) -> Iterator[set[Cell]]:
    """Gives the cells that one ship could fire on from any of these places, a batch for each cell among them."""
    chart, blockers = state.scenario.chart, state.rules.sight.blockers(state.position)
    by_cell, given, bears = defaultdict[Cell, list[ShipState]](list), set[Cell](), dict[tuple[int, ...], bool]()
    by_run, arcs_of = "moved" in state.rules.heeds, chart.grid.arcs
    for placed in reversed(places):  # the farthest see most that is new
        by_cell[placed.at].append(placed)

    def bears_on(ship: ShipState, cell: Cell, distance: int) -> bool:
        arcs = 0 if cell == ship.at else arcs_of(ship.at, ship.facing, cell)
        if (key := (distance, arcs, by_run and ship.entered)) not in bears:
            bears[key] = any(map(state.rules.volleys, _situations(state, ship, targets, distance, arcs)))
        return bears[key]

    for at, facings in by_cell.items():
        found = {
            cell
            for cell, distance in _in_range(state, facings[0])
            if cell not in given
            and any(bears_on(ship, cell, distance) for ship in facings)
            and chart.sight_blocker(at, cell, blockers) is None
        }
        given |= found
        yield found
