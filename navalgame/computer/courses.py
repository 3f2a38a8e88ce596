"""Moves as tables. `Helm` finds them once on an empty sea; other ships only strike some out."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve, frozen

from navalgame.computer.memo import Memo
from navalgame.computer.waters import HEADINGS, Waters
from navalgame.core.machine import State
from navalgame.core.position import Position, ShipState
from navalgame.files.limits import SPEED
from navalgame.grid.arcs import Arcs
from navalgame.grid.cells import COMPASS, Cell
from navalgame.grid.chart import chart_of
from navalgame.mechanics.helm import Helm, Route

_EVERY_ROUTE_TO = 3  # a faster ship has too many routes: it keeps one for each outcome
_FORESEEN_SPEED = 4  # guns are looked for no further ahead than this


@frozen(eq=False)
class Course:
    route: Route
    spot: int
    heading: int
    run: int  # cells entered ahead: 0, 1, or 2 for more (rules 5.5 and 7.1)
    path: tuple[int, ...]  # the spots entered
    plain: bool  # it goes neither astern, nor into a hazard, nor off the map


Destinations = list[tuple[int, list[Course]]]  # courses, by the spot where they end


def berths_of(waters: Waters, helm: Helm) -> Destinations:
    routes = helm.moves() if helm.speed <= _EVERY_ROUTE_TO else helm.reach()
    berths: defaultdict[int, list[Course]] = defaultdict(list)
    start = waters.spots[helm.ship.at]
    for route in sorted(routes, key=lambda route: route.preference):
        if not route.rams:
            course = _course(waters, helm, route, start)
            berths[course.spot].append(course)
    return list(berths.items())


def _course(waters: Waters, helm: Helm, route: Route, spot: int) -> Course:
    path, facing = [], helm.ship.facing
    for step in route.steps:
        if step in helm.turnings:
            facing = helm.turnings[step][facing]
        else:
            spot += waters.steps[HEADINGS[facing]] * (1 if step == "F" else -1)
            path.append(spot)
    plain = not (route.mines or route.shoals or route.leaves or "B" in route.steps)
    return Course(route, spot, HEADINGS[facing], min(route.entered, 2), tuple(path), plain)


class Approach(NamedTuple):
    """What one move in open water can do about a target that stays put."""

    aspects: tuple[tuple[int, Arcs], ...]  # the least range at which it can bring each arc to bear
    closest: int  # the offset that it moves by to come nearest
    lunges: tuple[tuple[int, int], ...]  # ways to end alongside: the heading to the target, and the run if bow on


class OpenWater:
    """The moves of a ship of one speed, with nothing in the way."""

    def __init__(self, waters: Waters, state: State, ship: ShipState) -> None:
        self.approaches: Memo[int, Approach] = Memo(self._approach)  # by the target's offset plus the ship's heading
        self._waters = waters
        chart = chart_of(waters.grid.name, ("." * (2 * SPEED + 3),) * (2 * SPEED + 3))
        self._state = State(evolve(state.scenario, chart=chart), state.rules, Position({}, ship.side))
        self._ship = ship._replace(at=Cell(SPEED + 1, SPEED + 1))
        self._moves = Memo(self._moves_from)

    def _moves_from(self, heading: int) -> tuple[list[tuple[int, int]], dict[int, set[tuple[int, int]]]]:
        waters = self._waters
        start = waters.spots[self._ship.at]
        berths = berths_of(waters, Helm(self._state, self._ship._replace(facing=COMPASS[heading])))
        courses = [course for _, group in berths for course in group]
        ends = {(c.spot - start, c.heading): None for c in courses if len(c.path) <= _FORESEEN_SPEED}
        return list(ends), self._lunges(courses, start)

    def _lunges(self, courses: Iterable[Course], start: int) -> dict[int, set[tuple[int, int]]]:
        lunges = defaultdict(set)
        for course in courses:
            for toward, step in self._waters.steps.items():
                if course.spot + step not in course.path:
                    lunges[course.spot + step - start].add((toward, course.run * (toward == course.heading)))
        return lunges

    def _approach(self, key: int) -> Approach:
        offset, aspects = key & ~7, self._waters.aspects
        ends, lunges = self._moves[key & 7]
        least: dict[Arcs, int] = {}
        closest, shortest = 0, self._waters.ranges[offset]
        for moved, heading in ends:
            distance, arcs = aspects[offset - moved + heading]
            if distance and distance < least.get(arcs, distance + 1):
                least[arcs] = distance
                if distance < shortest:
                    closest, shortest = moved, distance
        nearest = tuple(sorted([(distance, arcs) for arcs, distance in least.items()]))
        return Approach(nearest, closest, tuple(sorted(lunges.get(offset, ()))))
