from random import Random
from typing import get_args

import pytest
from attrs import asdict, frozen

from navalgame.core.events import Event, ShipLost, ShipSpotted
from navalgame.core.position import STATUSES, Position, Status, StatusFacts
from navalgame.core.record import after
from navalgame.grid.cells import parse_cell
from tests.battles import battle, played_at_random, ship


def test_every_status_says_what_it_is():
    assert set(STATUSES) == set(get_args(Status))


def test_a_ship_that_is_yet_to_come_keeps_the_battle_going_and_scores_nothing(monkeypatch):
    monkeypatch.setitem(STATUSES, "waiting", StatusFacts(False, in_battle=True, fit=True, beaten=False, lost=False))
    state = battle(ship("red", "A1", "E"), ship("blue", "H5", "W")).state
    position = state.position.with_ship(state.position.ships["blue"]._replace(status="waiting"))
    assert [each.id for each in position.on_map] == ["red"]
    assert state.rules.victory.points(state.scenario, position) == (0, 0)
    assert state.rules.victory.ending(state.scenario, position) is None


def test_two_enemies_in_one_cell_are_both_on_the_map():
    state = battle(ship("red", "A1", "E"), ship("blue", "H5", "W")).state
    position = state.position.with_ship(state.position.ships["blue"]._replace(at=parse_cell("A1")))
    assert [each.id for each in position.ships_in(parse_cell("A1"))] == ["red", "blue"]
    assert [each.id for each in position.on_map] == ["red", "blue"]
    assert state.rules.victory.ending(state.scenario, position) is None


@frozen
class WithWeather(Position):
    weather: str = "fair"


@pytest.mark.parametrize("rules", ["ironclad", "steam-ram"])
def test_no_event_loses_a_field_that_is_added_to_a_position(rules):
    seen = set()
    for seed in range(12):
        game = played_at_random(seed, rules, Random(seed).choice(["hex", "square"]))
        events = [event for entry in game.record.entries for event in entry.events]
        events += [ShipLost("red0"), ShipSpotted("red0", parse_cell("A1"), "N")]
        start = WithWeather(**asdict(Position.start(game.scenario), recurse=False), weather="foul")
        assert after(start, events).weather == "foul"
        seen |= {type(event) for event in events if type(event).apply is not Event.apply}
    assert len(seen) >= 14
