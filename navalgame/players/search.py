"""The admiral's search. It tries a ship's most promising moves, and follows each through the moves of the rest of the
fleet, the enemy's replies, the odds of all the fire that results, and both falls of next turn's initiative.

Effort is counted in work and never in time, so the choice is the same on every machine.
"""

from __future__ import annotations

from operator import itemgetter

from navalgame.players.aims import Aims
from navalgame.players.foresight import Foresight
from navalgame.players.helmsman import Option, foes_of, next_to_move, options
from navalgame.players.plot import Piece, Plot
from navalgame.players.temper import Temper

_WORK = 500_000  # for a side's whole Movement
_MOST_PIECES = 8  # of each side that are followed; the rest are only obstacles


def searched_move(plot: Plot, temper: Temper) -> tuple[Piece, Option]:
    side = plot.side
    aims = Aims(plot, 0, temper), Aims(plot, 1, temper)
    piece = next_to_move(plot, aims[side], side)
    assert piece is not None
    ranked = sorted(options(plot, piece, aims[side]), key=itemgetter(0), reverse=True)
    if len(ranked) == 1 or not foes_of(plot, piece) or ranked[0].course.route.leaves:
        return piece, ranked[0]
    budget = _WORK // max(4, len(plot.fleets[side]))
    if len(plot.fleets[side]) > 4 * _MOST_PIECES:  # each share of the work is too small to follow one line through
        return piece, ranked[0]
    local = _around(plot, piece)
    candidates = [(piece, option) for option in _varied(ranked, temper.breadth)]
    if temper.reorder:
        for other in local.fleets[side]:
            if other is not piece and not other.settled and foes_of(plot, other):
                option = max(options(plot, other, aims[side]), key=itemgetter(0))
                if option.ram or plot.state.rules.move_by_ship or temper.reorder > 1:
                    candidates.insert(2, (other, option))

    lines = []
    for mover, option in candidates:
        line = Foresight(local, aims)
        line.make(line.plot.piece(mover.ship.id), option)
        line.finish_movement(1 - side if plot.state.rules.move_by_ship else side)
        line.fight(_first(plot))
        instinct = temper.instinct * (option.worth - ranked[0].worth) if mover is piece else 0.0
        lines.append((line.worth() + instinct, line, mover, option))
        budget -= line.work
        if budget < line.work:
            break
    lines.sort(key=itemgetter(0), reverse=True)

    deeper = []
    for worth, line, mover, option in lines[: temper.finalists if not plot.last_turn else 0]:
        if budget <= 0 or worth < lines[0][0] - temper.margin * plot.tables.unit:
            break
        sequels = [_played_out(line.next_turn(), first) for first in (0, 1)]
        budget -= sum(sequel.work for sequel in sequels)
        gain = sum(sequel.worth() for sequel in sequels) / 2 - line.worth()
        deeper.append((worth + temper.trust * gain, line, mover, option))
    *_, mover, option = max(deeper or lines, key=itemgetter(0))
    return mover, option


def better_first(plot: Plot, temper: Temper) -> bool:
    """Whether to move first, given the choice (rule 8). Moving last is better unless a ram hangs on it."""
    ranges, enemies = plot.tables.waters.ranges, plot.fleets[1 - plot.side]
    if not enemies or not plot.fleets[plot.side]:
        return False
    leader = min(plot.fleets[plot.side], key=lambda piece: min([ranges[foe.spot - piece.spot] for foe in enemies]))
    if not foes_of(plot, leader):
        return False
    local, aims = _around(plot, leader), (Aims(plot, 0, temper), Aims(plot, 1, temper))
    first, second = (_played_out(Foresight(local, aims), side).worth() for side in (plot.side, 1 - plot.side))
    return first > second + plot.tables.unit / 20


def _played_out(line: Foresight, first: int) -> Foresight:
    line.finish_movement(first)
    line.fight(first)
    return line


def _first(plot: Plot) -> int:
    return plot.state.scenario.side_index(plot.state.position.first)


def _around(plot: Plot, piece: Piece) -> Plot:
    one, other = (plot.nearest(piece.spot, fleet, _MOST_PIECES) for fleet in plot.fleets)
    return Plot(plot.state, plot.tables, (one, other), plot.obstacles, plot.turn)


def _varied(ranked: list[Option], count: int) -> list[Option]:
    """The best moves, with no two alike and no more than two that end in one cell."""
    chosen: list[Option] = []
    for option in ranked:
        same_cell = [other.course for other in chosen if other.course.spot == option.course.spot]
        if len(same_cell) < 2 and all(course.heading != option.course.heading for course in same_cell):
            chosen.append(option)
            if len(chosen) == count:
                break
    return chosen
