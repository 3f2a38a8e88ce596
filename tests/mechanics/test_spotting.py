"""No option turns fog on, so these tests set the part's field."""

from random import Random

import pytest
from attrs import evolve

from navalgame.core.dice import SeededDice
from navalgame.core.events import Moved, ShipLost, ShipSpotted
from navalgame.core.position import NOWHERE
from navalgame.core.record import after
from navalgame.mechanics.play import legal_orders, play
from navalgame.mechanics.spotting import events_seen, view
from tests.battles import battle, random_game, ship

RIDGE = ("...#....",) * 4 + ("........",)


def in_fog(state):
    return evolve(state, rules=evolve(state.rules, sight=evolve(state.rules.sight, fog=True)))


def behind_the_ridge(at, facing, seed=1):
    return in_fog(battle(ship("red", "A1", "E"), ship("blue", at, facing), rows=RIDGE, seed=seed).state)


def test_a_view_is_the_state_itself_when_nothing_is_secret():
    state = battle(ship("red", "A1", "E"), ship("blue", "H1", "W"), rows=RIDGE).state
    assert view(state, "red") is state


def test_states_that_differ_only_in_a_secret_give_the_same_view():
    one, other = behind_the_ridge("H1", "W"), behind_the_ridge("F2", "S")
    other = other.at(evolve(other.position, dice_used=40))
    assert view(one, "red") == view(other, "red")
    assert view(one, "red").position.ships["blue"].at == NOWHERE
    assert view(one, "blue") != view(other, "blue")


@pytest.mark.parametrize("rules", ["riverine", "dreadnought"])
def test_the_events_that_a_side_sees_lead_from_its_view_to_its_next_view(rules):
    kinds = set()
    for seed in range(25):
        state, random = in_fog(random_game(seed, rules, "hex").state), Random(seed)
        while state.decision:
            before, (state, events) = state, play(state, random.choice(legal_orders(state)), SeededDice(seed))
            for side in "red", "blue":
                seen = list(events_seen(before, events, side))
                kinds |= {type(event) for event in seen}
                if state.decision:
                    known = view(state, side).position
                    assert evolve(after(view(before, side).position, seen), dice_used=0) == known
    assert {Moved, ShipLost, ShipSpotted} <= kinds
