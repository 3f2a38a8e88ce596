"""Plays a turn out on a plot. Dice are not rolled: each ship carries the chance of every amount of damage."""

from __future__ import annotations

from operator import itemgetter

from navalgame.computer.aims import Aims
from navalgame.computer.gunner import shots_of
from navalgame.computer.health import MINE, SURE, after
from navalgame.computer.helmsman import MOST_FOES, WeighedMove, extras, next_to_move, options, threats
from navalgame.computer.matchups import Blow
from navalgame.computer.plot import Piece, Plot

_LOST = 0.2  # a piece less likely than this to be afloat and fighting is taken off between turns


class Foresight:
    """One line of play, judged for the side that must really decide."""

    def __init__(self, plot: Plot, aims: tuple[Aims, Aims]) -> None:
        self.plot = plot.copy()
        self.work = 0  # roughly the moves weighed, times the enemies that they were weighed against
        self._aims = aims
        self._signs = (1, -1) if plot.side == 0 else (-1, 1)
        self._banked = 0.0  # for ways made good, hazards, and pieces no longer on the plot

    @staticmethod
    def likely_work(plot: Plot) -> int:
        """Of playing out the rest of the turn."""
        moves = [_work_of_move(plot, piece) for fleet in plot.fleets for piece in fleet if not piece.settled]
        return sum(moves) + _work_of_fight(plot)

    def make(self, piece: Piece, option: WeighedMove) -> None:
        plot, course, aims = self.plot, option.course, self._aims[piece.side]
        aim, sign = aims.of(piece), self._signs[piece.side]
        worth = 0.0 if course.plain else extras(plot, piece, course, aims)
        if aim.way and not course.route.leaves:
            worth += aim.pull * (
                aim.way.lengths[piece.spot + piece.heading] - aim.way.lengths[course.spot + course.heading]
            )
        if sign > 0 or course.route.leaves:
            self._banked += sign * worth
        if course.route.leaves:
            self._take_off(piece)
            return
        plot.obstacles.remove(piece.spot)
        plot.obstacles.add(course.spot)
        piece.spot, piece.heading, piece.run, piece.settled = course.spot, course.heading, course.run, True
        if course.route.mines and sign < 0:
            piece.health = after(piece.health, MINE)
        if option.ram:
            _strike(piece, plot.piece(option.ram[0].ship.id), option.ram[1])

    def finish_movement(self, side: int) -> None:
        """Each ship yet to move takes the move that looks best to it, beginning with those of this side."""
        plot = self.plot
        while piece := next_to_move(plot, self._aims[side], side) or next_to_move(plot, self._aims[1 - side], 1 - side):
            self.work += _work_of_move(plot, piece)
            self.make(piece, max(options(plot, piece, self._aims[piece.side]), key=itemgetter(0)))
            side = 1 - piece.side if plot.state.rules.movement == "by-ship" else piece.side

    def fight(self, first: int) -> None:
        """Close Range, then Gunnery."""
        plot = self.plot
        pieces = plot.fleets[first] + plot.fleets[1 - first]
        engaged: list[Piece] = []
        if not plot.state.rules.rams_in_movement:
            for piece in pieces:
                if piece not in engaged:
                    engaged += self._attack(piece)
        if plot.gunnery_follows:
            volleys = [(shots_of(plot, p), round(p.health.guns * SURE)) for p in pieces if p not in engaged]
            for shots, quarters in sorted(volleys, key=lambda volley: len(volley[0])):
                if shots:
                    foe, harm = max(shots, key=lambda shot: shot[0].health.costs[shot[1]])
                    foe.health = after(foe.health, harm, quarters)
        self.work += _work_of_fight(plot)

    def _attack(self, piece: Piece) -> list[Piece]:
        """Makes its best attack if that beats its gunfire, and returns the pieces that give up their fire."""
        plot, open_to_it = self.plot, []
        toward = {piece.spot + step: heading for heading, step in plot.tables.waters.steps.items()}
        for foe in plot.fleets[1 - piece.side]:
            if (heading := toward.get(foe.spot)) is not None:
                run = piece.run * (heading == piece.heading)
                if blow := piece.kind.against[foe.kind].blow(heading, run, foe.heading, foe.run > 0):
                    worth = foe.health.costs[blow.hit] - piece.health.costs[blow.back]
                    open_to_it.append((worth + blow.silences * self._gunfire(foe), foe, blow))
        if not open_to_it:
            return []
        worth, foe, blow = max(open_to_it, key=itemgetter(0))
        if worth <= self._gunfire(piece) or piece.health.fit < 1 / SURE:
            return []
        _strike(piece, foe, blow)
        return [piece, foe] if blow.silences else [piece]

    def _gunfire(self, piece: Piece) -> float:
        return max([foe.health.costs[harm] for foe, harm in shots_of(self.plot, piece)], default=0.0)

    def next_turn(self) -> Foresight:
        """A separate line that goes on from here."""
        line = Foresight(self.plot, self._aims)
        line._banked, plot = self._banked, line.plot
        plot.turn += 1
        for piece in [*plot.fleets[0], *plot.fleets[1]]:
            if piece.health.guns < _LOST:
                line._take_off(piece)
            else:
                piece.kind = plot.tables.kind(piece.ship, plot.turn)
                piece.run, piece.settled = 0, not piece.kind.speed
        return line

    def _take_off(self, piece: Piece) -> None:
        self._banked -= self._signs[piece.side] * piece.health.loss
        self.plot.fleets[piece.side].remove(piece)
        self.plot.obstacles.remove(piece.spot)

    def worth(self) -> float:
        """The losses of the two sides, and what each ship threatens for the next turn."""
        plot, total = self.plot, self._banked
        aims = self._aims[plot.side]
        temper = aims.temper
        next_blow = temper.next_ram if plot.state.rules.rams_in_movement else temper.next_blow
        for side, sign in enumerate(self._signs):
            care = min(1.0, aims.caution) if sign > 0 else 1.0  # a side that is losing stakes its ships more freely
            for piece in plot.fleets[side]:
                health = piece.health
                total -= sign * care * health.loss
                if not plot.last_turn:
                    hopes = [
                        temper.next_shot * health.guns * shot + next_blow * health.fit * max(0.0, blow)
                        for _, shot, blow in threats(plot, piece, plot.fleets[1 - side])
                    ]
                    total += sign * max(hopes, default=0.0) * (1.0 if sign > 0 else min(1.0, aims.caution))
        return total


def _strike(piece: Piece, foe: Piece, blow: Blow) -> None:
    quarters = round(piece.health.fit * SURE)
    foe.health = after(foe.health, blow.hit, quarters)
    piece.health = after(piece.health, blow.back, quarters)


def _work_of_move(plot: Plot, piece: Piece) -> int:
    """It grows faster with speed than the number of moves does, since a fast ship's tables are seldom used twice."""
    return (12 + piece.kind.speed**3 * 3 // 2) * (1 + min(MOST_FOES, len(plot.fleets[1 - piece.side])))


def _work_of_fight(plot: Plot) -> int:
    return 8 * (len(plot.fleets[0]) + len(plot.fleets[1])) ** 2
