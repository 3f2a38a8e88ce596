"""Orders go down to the host, and views and events come up from it."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from navalgame.background import WorkFailure, attempt
from navalgame.core.dice import OutOfDice
from navalgame.core.events import Event, ShipSpotted
from navalgame.core.machine import State
from navalgame.core.orders import IllegalOrder, Order
from navalgame.core.position import Position
from navalgame.core.record import Entry, Record, after
from navalgame.game import Game
from navalgame.host.seats import Seats
from navalgame.host.thinking import OrderRequest, think
from navalgame.mechanics.spotting import events_seen, view
from navalgame.queries.acting import is_legal, legal_orders

_HINT_LEVEL, _STAND_IN = "admiral", "ensign"


class Happening(NamedTuple):
    """An event as one side sees it, with its place in that side's record."""

    event: Event
    before: Position
    entry: int
    place: int


class _Unrolled(NamedTuple):
    """An order waits here for dice rolled by hand. The game is untouched until it has them all."""

    order: Order | None  # None for the opening
    faces: tuple[int, ...]
    need: OutOfDice


class Host:
    """The host holds the true game. Whatever it hands to a side holds only what that side knows.

    Where a side is asked for, None is the umpire, who knows everything.
    """

    def __init__(self, game: Game) -> None:
        self.seats = Seats(game)
        self._game = game
        self._unrolled: _Unrolled | None = None
        self._views: dict[str | None, State] = {}
        self._records: dict[str | None, Record] = {}  # of the sides from which something is secret

    @property
    def begun(self) -> bool:
        return self._game.begun

    @property
    def deciding(self) -> str | None:
        """The side whose order is awaited, if the battle has begun and is not over."""
        decision = self._game.state.decision
        return decision.side if decision else None

    @property
    def viewer(self) -> str:
        """The side that one screen should show: that of the only person playing, or else the one to play next."""
        people, game = self.seats.people, self._game
        if len(people) == 1:
            return people[0]
        last = game.record.entries[-1].side if game.begun else None
        return self.deciding or (game.scenario.enemy_of(last) if last else game.state.position.first)

    # What a side knows.

    def view(self, side: str | None, count: int | None = None) -> State:
        """Gives the state at the latest decision, or after the first `count` entries of the record."""
        if count is not None:
            return view(self._game.state_after(count), side)
        if side not in self._views:
            self._views[side] = view(self._game.state, side)
        return self._views[side]

    def record(self, side: str | None) -> Record:
        """Gives the game's past. The host keeps it up to date."""
        if self.view(side) is self._game.state:
            return self._game.record
        if side not in self._records:
            self._records[side] = Record(self.view(side).scenario)
            self._update_records()
        return self._records[side]

    def now(self, side: str | None) -> tuple[int, int]:
        """Gives the entry and the place in it that the next event will have."""
        need = self.dice_needed(side)
        return len(self._game.record.entries), len(need.events) if need else 0

    def events(self, side: str | None, since: tuple[int, int]) -> list[Happening]:
        """Gives what has happened from that entry and place on, as far as any roll that is awaited."""
        record, need = self.record(side), self.dice_needed(side)
        told = [entry.events for entry in record.entries[since[0] :]] + [need.events if need else ()]
        position, happenings = record.position_after(since[0]), []
        for entry, events in enumerate(told, since[0]):
            for place, event in enumerate(events):
                happenings.append(Happening(event, position, entry, place))
                position = event.apply(position)
        return happenings[since[1] :]

    def dice_needed(self, side: str | None) -> OutOfDice | None:
        """Gives the roll by hand that is awaited, with the events that have led to it."""
        if self._unrolled is None:
            return None
        need = self._unrolled.need
        seen = OutOfDice(need.count, need.purpose, 0)
        seen.events = self._seen(side, len(self._game.record.entries), self._game.state, need.events)
        return seen

    # Orders.

    def begin(self) -> None:
        self._enact(None)

    def submit(self, side: str, order: Order) -> None:
        """Plays the order, or holds it for dice rolled by hand. If it raises IllegalOrder, nothing has changed."""
        if self._unrolled:
            raise IllegalOrder("an order is waiting for its dice")
        if self.deciding not in (side, None):
            raise IllegalOrder("it is the other side's decision", "2.2")
        self._enact(order)

    def add_faces(self, faces: Sequence[int]) -> None:
        if self._unrolled:
            self._enact(self._unrolled.order, (*self._unrolled.faces, *faces))

    def cancel_order(self) -> None:
        """Drops the order that is waiting for its dice. The opening rolls belong to no order, and stay."""
        if self.begun:
            self._unrolled = None

    def set_own_dice(self, own: bool) -> None:
        """An order that is waiting for its dice starts again with the game's."""
        self.seats.own_dice = own
        if self._unrolled and not own:
            self._enact(self._unrolled.order)

    def why_no_undo(self) -> str | None:
        if self._unrolled:
            return "an order is waiting for its dice"
        if reason := self._game.why_no_undo():
            return reason
        return "the last order was the computer's" if self.seats.level_of(self._game.record.entries[-1].side) else None

    def undo(self) -> Order:
        """Takes back the last order, and returns it."""
        if reason := self.why_no_undo():
            raise IllegalOrder(reason)
        entry = self._game.undo()
        self._changed()
        return self._game.parse(entry.order or "")

    @property
    def can_redo(self) -> bool:
        return self._game.can_redo() and not self._unrolled

    def redo(self) -> None:
        if self.can_redo:
            self._game.redo()
            self._changed()

    # The computer.

    def request(self) -> OrderRequest:
        """Gives what `think` needs to choose the deciding side's order. For a person's side, that is a hint."""
        level = self.seats.level_of(self.deciding)
        # With a digest of the game's seed, the same game is played the same way and the dice stay unknown.
        seed = crc32(str(self._game.saved.seed).encode())
        return OrderRequest(self.view(self.deciding), level or _HINT_LEVEL, seed, explain=level is None)

    def submit_computers(self, answer: Order | WorkFailure) -> str | None:
        """Plays the computer's order. Failing a legal one, a simpler level stands in, and the cause is returned."""
        state = self._game.state
        if not isinstance(answer, WorkFailure) and is_legal(state, answer):
            self._enact(answer)
            return None
        simpler = attempt(think, OrderRequest(self.view(self.deciding), _STAND_IN, 0))
        if isinstance(simpler, WorkFailure) or not is_legal(state, simpler[0]):
            self._enact(next(iter(legal_orders(state))))
        else:
            self._enact(simpler[0])
        return str(answer) if isinstance(answer, WorkFailure) else f"it gave the order “{answer}”"

    def _enact(self, order: Order | None, faces: tuple[int, ...] = ()) -> None:
        by_hand = faces if self.seats.own_dice else None
        try:
            self._game.begin(by_hand) if order is None else self._game.enact(order, by_hand)
        except OutOfDice as need:
            if by_hand is None:
                raise
            self._unrolled = _Unrolled(order, faces, need)
        else:
            self._unrolled = None
            self._changed()

    def _changed(self) -> None:
        self._views.clear()
        self._update_records()

    def _update_records(self) -> None:
        entries = self._game.record.entries
        for side, record in self._records.items():
            while len(record.entries) > len(entries):
                record.pop()
            for number in range(len(record.entries), len(entries)):
                entry = entries[number]
                events = self._seen(side, number, self._game.state_after(number), entry.events)
                # An enemy's order is withheld if any of its events is, since it would say what they were.
                order = entry.order if entry.side in (side, None) or events == entry.events else ""
                position = after(record.position_after(number), events)
                record.append(Entry(order, entry.side, events, entry.decision), position)

    def _seen(self, side: str | None, entry: int, before: State, events: Sequence[Event]) -> tuple[Event, ...]:
        """A side's record starts with no enemy in place, so its opening spots those that are in sight."""
        known = view(before, side).position.on_map if entry == 0 else ()
        spotted = [
            ShipSpotted(ship.id, ship.at, ship.facing, ship.aground) for ship in known if ship.at != ship.ship.at
        ]
        return *spotted, *events_seen(before, events, side)
