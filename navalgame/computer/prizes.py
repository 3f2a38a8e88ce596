"""What striking the colours (rule 10.5) adds to a move or a shot. The rules' own part says who strikes."""

from __future__ import annotations

from math import fsum

from navalgame.computer.courses import Destinations
from navalgame.computer.health import Harm, Health, after, surrendered
from navalgame.computer.plot import Piece, Plot
from navalgame.core.position import ShipState

_ENEMY_CLOSES = 0.75  # the chance that enemies yet to move come up to take a prize, or to save one
_BLUNDERS = 0.3  # of the share of her moves that would lose an enemy who has a way of escape


def cornered(plot: Plot, piece: Piece) -> bool:
    """Says whether it would strike as the ships lie, were it helpless."""
    others = [_lying(plot, p, p.spot) for fleet in plot.fleets for p in fleet if p is not piece and p.health.fit > 0.5]
    return _strikes(plot, piece, piece.spot, others)


def on_striking(piece: Piece, health: Health) -> Health:
    """Gives its health after an End phase in which it is cornered."""
    return surrendered(health, piece.ship.ship.armed)


def prize_worth(piece: Piece, harm: Harm) -> float:
    """Gives what its striking would cost its side, if it is cornered after this harm."""
    health = after(piece.health, harm)
    return on_striking(piece, health).loss - health.loss


class Summons:
    """A summons tells how the place that one ship moves to bears on who strikes at the end of this turn."""

    def __init__(self, plot: Plot, mover: Piece) -> None:
        self._plot = plot
        self._mover = mover
        self._surrender = plot.state.rules.surrender
        self._company: dict[tuple[Piece, int], tuple[list[ShipState], list[ShipState]]] = {}
        ranges, sway = plot.tables.waters.ranges, mover.kind.speed + self._surrender.supported_within
        self._helpless = [
            (piece, self._stake(piece), self.chance(piece, None))
            for fleet in plot.fleets
            for piece in fleet
            if self._surrender.can_strike(piece.ship)
            and (piece is mover or self._surrender.can_fight(mover.ship))
            and ranges[piece.spot - mover.spot] <= sway + piece.kind.speed * (not piece.settled)
        ]

    def worth(self, spot: int) -> float:
        """Gives the prizes won and the ships kept with the mover at this spot, against her leaving the map."""
        return fsum([(self.chance(piece, spot) - without) * stake for piece, stake, without in self._helpless])

    def at_stake(self, spot: int) -> Piece | None:
        """Gives a ship for whose striking this spot is clearly better than some other that the mover could go to."""
        for piece, stake, _ in self._helpless:
            for other in _places(self._plot, self._mover):
                if (self.chance(piece, spot) - self.chance(piece, other)) * stake > abs(stake) / 2:
                    return piece
        return None

    def chance(self, piece: Piece, spot: int | None) -> float:
        """Gives the chance that a piece strikes if it is helpless, with the mover at this spot or gone."""
        if piece is self._mover:
            return 0.0 if spot is None else self._chance_at(piece, spot, [])
        mover = [] if spot is None else [_lying(self._plot, self._mover, spot)]
        if piece.settled or piece.side == self._mover.side:
            return self._chance_at(piece, piece.spot, mover)
        chances = [self._chance_at(piece, place, mover) for place in _places(self._plot, piece)]
        chances += [0.0] * any(c.route.leaves for _, group, _ in _destinations(piece) for c in group)
        return min(chances) + _BLUNDERS * (fsum(chances) / len(chances) - min(chances))

    def _stake(self, piece: Piece) -> float:
        loss = on_striking(piece, piece.health).loss - piece.health.loss
        return -loss if piece.side == self._mover.side else loss

    def _chance_at(self, piece: Piece, spot: int, mover: list[ShipState]) -> float:
        if (piece, spot) not in self._company:
            self._company[piece, spot] = self._company_of(piece, spot)
        lying, closing = (_strikes(self._plot, piece, spot, ships + mover) for ships in self._company[piece, spot])
        return lying + _ENEMY_CLOSES * (closing - lying)

    def _company_of(self, piece: Piece, spot: int) -> tuple[list[ShipState], list[ShipState]]:
        """Gives the other ships as they lie, and as they would if the enemies yet to move made for this spot."""
        plot, ranges, lying, closing = self._plot, self._plot.tables.waters.ranges, [], []
        for other in (*plot.fleets[0], *plot.fleets[1]):
            near = ranges[other.spot - spot] <= other.kind.speed + self._surrender.supported_within
            if near and other is not piece and other is not self._mover:
                free = not other.settled and other.side != self._mover.side
                nearest = min(_places(plot, other), key=lambda place: ranges[place - spot]) if free else other.spot
                lying.append(_lying(plot, other, other.spot))
                closing.append(_lying(plot, other, nearest))
        return lying, closing


def _destinations(piece: Piece) -> Destinations:
    return piece.kind.destinations[piece.spot + piece.heading]


def _places(plot: Plot, piece: Piece) -> list[int]:
    """Gives the spots on the map that it can move to, or its own if there is none."""
    courses = [course for _, group, _ in _destinations(piece) for course in group if not course.route.leaves]
    return list({course.spot: None for course in courses if plot.full.isdisjoint(course.path)}) or [piece.spot]


def _lying(plot: Plot, piece: Piece, spot: int) -> ShipState:
    return piece.ship._replace(at=plot.tables.waters.cells[spot])


def _strikes(plot: Plot, piece: Piece, spot: int, others: list[ShipState]) -> bool:
    helpless = piece.ship._replace(at=plot.tables.waters.cells[spot], status="crippled")
    return plot.state.rules.surrender.strikes(plot.state.scenario.chart, helpless, others)
