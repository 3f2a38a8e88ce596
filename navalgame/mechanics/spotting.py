"""A battle as one side knows it. A view holds no secret, so nothing that is built from one can leak."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from navalgame.core.events import Event, Grounded, Moved, Refloated, Rolled, ShipLost, ShipSpotted
from navalgame.core.machine import State
from navalgame.core.position import NOWHERE, Position
from navalgame.core.record import after

_SECRET_ROLLS = ("shallows", "mines", "refloat")


def view(state: State, side: str | None) -> State:
    """Gives the state as the side knows it, which is the state itself if nothing is secret or `side` is None.

    Under fog it holds no enemy's starting cell, and no count of the dice, which would tell of hazards.
    """
    if side is None or not state.rules.sight.fog:
        return state
    scenario, position = state.scenario, state.position
    rated = tuple(
        s if s.side == side or s.fort else evolve(s, at=NOWHERE, facing="N", aground=False) for s in scenario.ships
    )
    known = evolve(
        position, ships={ship.id: position.ships[ship.id]._replace(ship=ship) for ship in rated}, dice_used=0
    )
    known = after(known, [ShipLost(ship) for ship in _hidden(state, position, side)])
    return evolve(state, scenario=evolve(scenario, ships=rated), position=known)


def events_seen(state: State, events: Iterable[Event], side: str | None) -> Iterator[Event]:
    """Gives the events that lead from the side's view of `state` to its view after the true `events`."""
    if side is None or not state.rules.sight.fog:
        yield from events
        return
    position = state.position
    hidden = _hidden(state, position, side)
    for event in events:
        position = event.apply(position)
        was_hidden, hidden = hidden, _hidden(state, position, side)
        if _place_told_by(event) not in (*was_hidden, *hidden):
            yield event
        for ship in position.ships.values():
            if ship.id in hidden and ship.id not in was_hidden:
                yield ShipLost(ship.id)
            elif ship.id in was_hidden and ship.id not in hidden:
                yield ShipSpotted(
                    ship.id, ship.at, ship.facing, ship.aground, ship.moved, ship.entered, ship.going_ahead
                )


def _hidden(state: State, position: Position, side: str) -> list[str]:
    return [ship.id for ship in state.rules.sight.hidden_from(state.scenario.chart, position, side)]


def _place_told_by(event: Event) -> str | None:
    """Gives the ship whose place or move this event would give away, if any."""
    if isinstance(event, Rolled):
        return event.purpose.ship if event.purpose.kind in _SECRET_ROLLS else None
    return event.ship if isinstance(event, Moved | Grounded | Refloated) else None
