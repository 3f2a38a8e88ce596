"""The plot: the computer's own picture of the battle, cheap to copy and to push pieces about on."""

from __future__ import annotations

from attrs import define

from navalgame.computer.health import Health
from navalgame.computer.tables import ShipKind, Tables, tables_of
from navalgame.computer.waters import HEADINGS, HILL
from navalgame.core.machine import State
from navalgame.core.position import ShipState


@define(eq=False)
class Piece:
    ship: ShipState  # as it really is
    side: int
    kind: ShipKind
    spot: int
    heading: int
    health: Health
    run: int  # cells entered ahead this turn: 0, 1, or 2 for more
    settled: bool  # it will not move again this turn

    def copy(self) -> Piece:
        return Piece(self.ship, self.side, self.kind, self.spot, self.heading, self.health, self.run, self.settled)


@define(eq=False)
class Plot:
    state: State  # as it really is
    tables: Tables
    fleets: tuple[list[Piece], list[Piece]]
    obstacles: set[int]  # to moves and to sight
    turn: int

    @classmethod
    def of(cls, state: State) -> Plot:
        assert state.decision is not None
        tables, position, progress = tables_of(state.scenario), state.position, state.decision.progress
        spots, turn, second = tables.waters.spots, position.turn, state.scenario.sides[1].id
        moving = progress.sides if progress.phase == "movement" else ()
        left = turns_left(state)
        plot = cls(state, tables, ([], []), {HILL}, turn)
        for ship in position.on_map:
            side, kind, spot = ship.ship.side, tables.kind(ship, turn), spots[ship.at]
            settled = ship.moved or not kind.speed or (side not in moving and progress.phase != "initiative")
            health, run = tables.health(ship, left), min(ship.entered, 2) if ship.moved else 0
            piece = Piece(ship, int(side == second), kind, spot, HEADINGS[ship.facing], health, run, settled)
            plot.fleets[piece.side].append(piece)
            plot.obstacles.add(spot)
        return plot

    @property
    def side(self) -> int:
        """That must really decide."""
        assert self.state.decision is not None
        return self.state.scenario.side_index(self.state.decision.side)

    @property
    def last_turn(self) -> bool:
        return self.turn >= self.state.scenario.turns

    @property
    def gunnery_follows(self) -> bool:
        """This turn's Movement. In the flotation sets it waits for the next turn, if there is one (rule 2)."""
        return not (self.last_turn and _gunnery_opens(self.state))

    def copy(self) -> Plot:
        one, other = ([piece.copy() for piece in fleet] for fleet in self.fleets)
        return Plot(self.state, self.tables, (one, other), set(self.obstacles), self.turn)

    def piece(self, ship_id: str) -> Piece:
        return next(piece for fleet in self.fleets for piece in fleet if piece.ship.ship.id == ship_id)

    def nearest(self, spot: int, pieces: list[Piece], most: int) -> list[Piece]:
        if len(pieces) <= most:
            return pieces
        ranges = self.tables.waters.ranges
        return sorted(pieces, key=lambda piece: ranges[piece.spot - spot])[:most]


def turns_left(state: State) -> int:
    """Movement phases still to begin."""
    before_movement = state.position.phase == "gunnery" and _gunnery_opens(state)
    return state.scenario.turns - state.position.turn + before_movement


def _gunnery_opens(state: State) -> bool:
    return next(iter(state.rules.phases)) == "gunnery"
