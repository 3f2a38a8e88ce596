"""Weighs each move of one ship: what it can do from there, what the enemy can do to it, and the way made good."""

from __future__ import annotations

from collections.abc import Iterator
from operator import add
from typing import NamedTuple

from navalgame.computer.aims import Aims
from navalgame.computer.courses import Course, Destinations, berths_of
from navalgame.computer.health import HARMLESS, MINE, PASSES, after
from navalgame.computer.matchups import Blow
from navalgame.computer.plot import Piece, Plot
from navalgame.core.orders import RAM, RAM_SLOW, Move
from navalgame.grid.cells import COMPASS
from navalgame.grid.terrain import Terrain
from navalgame.mechanics.helm import Helm

MOST_FOES = 6  # the nearest enemies, which are all that a ship heeds
_FRIENDS = 4
_HIDDEN = 0.45  # of a threat or a chance, when something now lies between the two
_SLIPS_AWAY = 0.25  # of a close-range attack on a ship that has yet to move
_AGROUND = 0.25  # the cost of grounding, against that of sinking
_ASTERN = 0.6  # cells of the way that going astern must gain to be worth it


class WeighedMove(NamedTuple):
    worth: float
    course: Course
    ram: tuple[Piece, Blow] | None = None

    def order(self, piece: Piece) -> Move:
        ending = () if self.ram is None else (RAM_SLOW if self.ram[1].weapon == "ram-slow" else RAM,)
        return Move(piece.ship.id, self.course.route.steps + ending)


def next_to_move(plot: Plot, aims: Aims, side: int) -> Piece | None:
    """The leading ship, which clears the way for the rest."""
    waiting = [piece for piece in plot.fleets[side] if not piece.settled]
    if len(waiting) < 2:
        return waiting[0] if waiting else None
    ranges, enemies = plot.tables.waters.ranges, plot.fleets[1 - side][: MOST_FOES * 2]
    if plot.state.scenario.sides[side].exit is None:
        return min(waiting, key=lambda piece: min([ranges[enemy.spot - piece.spot] for enemy in enemies], default=0))
    return min(waiting, key=lambda piece: way.distance(piece.spot) if (way := aims.of(piece).way) else 0)


def open_berths(plot: Plot, piece: Piece) -> Destinations:
    """The legal moves, leaving aside rams."""
    clear = plot.obstacles.isdisjoint
    berths = [
        (spot, courses)
        for spot, group in piece.kind.berths[piece.spot + piece.heading]
        if (courses := [course for course in group if clear(course.path)])
    ]
    return berths or _hemmed_in(plot, piece)


def _hemmed_in(plot: Plot, piece: Piece) -> Destinations:
    """A ship that is breaking off has its best ways home blocked, so others are open to it (rule 4.3)."""
    cells, state = plot.tables.waters.cells, piece.kind.state
    ships = {p.ship.id: p.ship._replace(at=cells[p.spot], facing=COMPASS[p.heading]) for f in plot.fleets for p in f}
    return berths_of(plot.tables.waters, Helm(state.at(state.position.with_ships(ships)), ships[piece.ship.id]))


def foes_of(plot: Plot, piece: Piece) -> list[Piece]:
    """The enemies that matter to this move."""
    ranges, kind = plot.tables.waters.ranges, piece.kind
    near = [
        foe
        for foe in plot.fleets[1 - piece.side]
        if ranges[foe.spot - piece.spot] <= kind.speed + max(kind.reach + kind.speed, foe.kind.reach + foe.kind.speed)
    ]
    return plot.nearest(piece.spot, near, MOST_FOES)


def options(plot: Plot, piece: Piece, aims: Aims) -> list[WeighedMove]:
    """Every move of the ship, with its worth in points."""
    berths = open_berths(plot, piece)
    courses = [course for _, group in berths for course in group]
    plot.obstacles.remove(piece.spot)
    tally = _Tally(len(courses))
    for foe in foes_of(plot, piece):
        _weigh_foe(plot, piece, foe, berths, aims, tally)
    plot.obstacles.add(piece.spot)
    aim, caution = aims.of(piece), aims.caution
    fights = [
        shot + hope - caution * risk for shot, hope, risk in zip(tally.shots, tally.hopes, tally.risks, strict=True)
    ]
    rams = {}
    for place, worth, foe, blow in tally.blows:
        if plot.state.rules.rams_in_movement:
            fights[place] += worth
            rams[place] = foe, blow
        elif worth > tally.shots[place]:  # 7.2: it is one or the other
            fights[place] += worth - tally.shots[place]
            tally.shots[place] = worth
    if aim.way:
        lengths, pull = aim.way.lengths, aim.pull
        start = lengths[piece.spot + piece.heading]
        gains = [pull * (start - lengths[c.spot + c.heading]) if not c.route.leaves else 0.0 for c in courses]
    else:
        gains = [0.0] * len(courses)
    worths = list(map(add, fights, gains))
    for place, course in enumerate(courses):
        if course.plain:
            continue
        if course.route.leaves:
            arrives = aim.way and aim.purpose == ("exit" if course.route.leaves == "exited" else "retire")
            worths[place] = pull * start if arrives else 0.0
        else:  # a hazard may stop it short of its shot
            worths[place] -= max(0.0, fights[place]) * (1 - PASSES ** (course.route.mines + course.route.shoals))
        worths[place] += extras(plot, piece, course, aims)
    return list(map(WeighedMove, worths, courses, map(rams.get, range(len(courses)))))


def extras(plot: Plot, piece: Piece, course: Course, aims: Aims) -> float:
    """The worth of a move's hazards, of its going astern and of its leaving the map."""
    route, aim = course.route, aims.of(piece)
    worth = aims.leaving(piece, route.leaves) if route.leaves else -_ASTERN * aim.pull * ("B" in route.steps)
    if not route.mines and not route.shoals:
        return worth
    health = piece.health
    danger = route.mines * health.costs[MINE]
    danger += route.shoals * (1 - PASSES) * _AGROUND * (health.outlook.losses[-1] - health.loss)
    if aim.way is None:
        return worth - danger
    detour = route.mines * aim.way.pilotage.detour(Terrain.MINES)
    detour += route.shoals * aim.way.pilotage.detour(Terrain.SHALLOWS)
    gained = aim.way.distance(piece.spot) - (0 if route.leaves else aim.way.distance(course.spot))
    if gained > detour and (aim.purpose == "exit" or aims.urgency > 0):  # there is no better way, and it must go
        return worth - detour * aim.pull
    return worth - max(danger, detour * aim.pull)


class _Tally:
    """For each course in turn."""

    def __init__(self, count: int) -> None:
        self.shots = [0.0] * count  # its best shot
        self.hopes = [0.0] * count  # its best chance next turn
        self.risks = [0.0] * count  # what all the enemies may do to it
        self.blows: list[tuple[int, float, Piece, Blow]] = []  # for those that have one: the place, and the worth


def threats(plot: Plot, foe: Piece, targets: list[Piece]) -> Iterator[tuple[float, float, float]]:
    """The worth to the foe of its shot at each target now, and of its best shot and its best blow after a move."""
    lines, obstacles, own = plot.tables.waters.lines[foe.spot], plot.obstacles, foe.health.costs
    for target in targets:
        matchup, costs = foe.kind.against[target.kind], target.health.costs
        key = target.spot - foe.spot + foe.heading
        shot, _, blows = matchup.chances[key]
        if shot is HARMLESS and blows is None:
            continue
        port, starboard, wet = lines[target.spot]
        clear = obstacles.isdisjoint(port) or obstacles.isdisjoint(starboard)
        blow = blows[target.heading] if blows is not None else None
        struck = (costs[blow.hit] - own[blow.back]) * (1 if clear and wet else _HIDDEN) if blow else 0.0
        yield costs[matchup.shots[key]] * clear, costs[shot] * (1 if clear else _HIDDEN), struck


def _weigh_foe(plot: Plot, piece: Piece, foe: Piece, berths: Destinations, aims: Aims, tally: _Tally) -> None:
    """Adds one enemy to the tally. This is the computer's innermost loop, so it keeps everything in local names."""
    temper, rams = aims.temper, plot.state.rules.rams_in_movement
    mine, its = piece.kind.against[foe.kind], foe.kind.against[piece.kind]
    my_shots, my_chances, its_shots, its_chances = mine.shots, mine.chances, its.shots, its.chances
    to_me, to_it = piece.health.costs, foe.health.costs
    lines, clear_of, steps = plot.tables.waters.lines[foe.spot], plot.obstacles.isdisjoint, plot.tables.waters.steps
    shots, hopes, risks = tally.shots, tally.hopes, tally.risks
    there, its_heading = foe.spot, foe.heading
    alongside = {there - step: toward for toward, step in steps.items()}
    moving = temper.wary and not foe.settled and foe.kind.free_speed > 0

    guns = float(plot.gunnery_follows)
    later = 0.0 if plot.last_turn else temper.unsettled if moving else 1.0
    next_shot, next_blow = later * temper.next_shot, later * (temper.next_ram if rams else temper.next_blow)
    fire = guns * piece.health.guns * (temper.return_fire / 2 if moving else 1)
    my_next_blow = next_blow * piece.health.fit
    its_fire = 0.0 if moving else guns * foe.health.guns
    its_next_shot = foe.health.guns * (guns * temper.reply_shot if moving else next_shot)
    its_next_blow = foe.health.fit * (temper.reply_blow if moving else next_blow)

    # It strikes only one ship, so what it could do to another is no reason for this one to keep away.
    shot_elsewhere = blow_elsewhere = 0.0
    friends = [friend for friend in plot.fleets[piece.side] if friend.settled]
    for now, soon, struck in threats(plot, foe, plot.nearest(there, friends, _FRIENDS)):
        shot_elsewhere = max(shot_elsewhere, its_fire * now + its_next_shot * soon)
        blow_elsewhere = max(blow_elsewhere, its_next_blow * struck)
    relief = 1 - temper.shared
    one_or_other = moving and not rams  # 7.2

    place = -1
    for spot, courses in berths:
        port, starboard, wet = lines[spot]
        clear = clear_of(port) or clear_of(starboard)
        sight = 1.0 if clear else _HIDDEN
        passage = sight if wet else _HIDDEN / 2
        offset = there - spot
        best, closest, its_blows = its_chances[its_heading - offset]
        shelled = its_next_shot * sight * to_me[best]
        if clear and its_fire:
            shelled += its_fire * to_me[its_shots[its_heading - offset]]
        shelled -= relief * (shelled if shelled < shot_elsewhere else shot_elsewhere)
        toward = alongside.get(spot)
        for course in courses:
            place += 1
            heading = course.heading
            key = offset + heading
            if moving:
                shot = fire * sight * (to_it[my_shots[key]] + to_it[my_shots[key + closest]])
            else:
                shot = fire * to_it[my_shots[key]] if clear else 0.0
            if shot > shots[place]:
                shots[place] = shot
            best, _, my_blows = my_chances[key]
            hope = next_shot * sight * to_it[best]
            if my_blows is not None and (blow := my_blows[its_heading]):
                hope += my_next_blow * passage * max(0.0, to_it[blow.hit] - to_me[blow.back])
            risk = shelled
            if its_blows is not None and (blow := its_blows[heading]):
                struck = its_next_blow * passage * (to_me[blow.hit] - to_it[blow.back])
                if struck > 0:
                    struck -= relief * (struck if struck < blow_elsewhere else blow_elsewhere)
                    risk = max(risk, struck) if one_or_other else risk + struck
            if toward is not None and not course.route.leaves:
                run = course.run if heading == toward else 0
                if blow := mine.blow(toward, run, its_heading, foe.run > 0):
                    worth = to_it[blow.hit] - aims.caution * to_me[blow.back]
                    if blow.silences:
                        worth += its_fire * to_me[its_shots[its_heading - offset]] / 2
                    if worth > 0 and (rams or not moving):
                        tally.blows.append((place, worth * piece.health.fit, foe, blow))
                        left = after(foe.health, blow.hit)
                        risk *= (left.fit + left.guns) / (foe.health.fit + foe.health.guns or 1)
                    elif worth > 0:
                        hope += worth * _SLIPS_AWAY
                if not rams and not moving:
                    back = (toward + 4) % 8
                    if blow := its.blow(back, foe.run * (its_heading == back), heading, course.run > 0):
                        risk = max(risk, foe.health.fit * (to_me[blow.hit] - to_it[blow.back]))
            if hope > hopes[place]:
                hopes[place] = hope
            risks[place] += risk
