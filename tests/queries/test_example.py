from itertools import product
from random import Random

import pytest

from navalgame.core.modifier import ANGLES
from navalgame.grid.arcs import ARC_NAMES, BEAM
from navalgame.grid.layouts import GRIDS
from navalgame.queries.chances import order_odds
from navalgame.queries.example import Example, example_for, first_example, worked
from navalgame.rulesets import RULE_SETS
from tests.battles import battle, random_game, random_modifiers, random_options, scenario, ship


@pytest.mark.parametrize("grid", GRIDS)
def test_the_ships_lie_as_asked(grid):
    facing = GRIDS[grid].facings[0]
    duel, measure = scenario(ship("red", "A1", facing), ship("blue", "C3", facing), grid=grid), GRIDS[grid]
    for distance, arc, aspect in product((1, 2, 5, 30), ARC_NAMES, ANGLES):
        case = worked(duel, Example("red", "blue", range=distance, arc=arc, aspect=aspect))
        own, other = case.attacker, case.target
        assert measure.distance(own.at, other.at) == distance
        assert measure.arcs(own.at, own.facing, other.at) & arc
        assert bool(measure.arcs(other.at, other.facing, own.at) & BEAM) == (aspect == "beam")


def test_the_odds_are_those_of_the_same_shot_in_play():
    raking = {"name": "Raking", "roll": "guns", "dice": 2, "add": 1, "when": {"aspect": "end-on"}}
    ships = ship("red", "B3", "S", guns=["P H"]), ship("blue", "E3", "W", protection="medium")
    game = battle(*ships, modifiers=[raking])
    case = worked(game.scenario, Example("red", "blue", range=3, aspect="end-on"))
    assert case.odds == order_odds(game.state, game.parse("fire red blue"))


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULE_SETS)))
def test_a_modifier_is_said_to_apply_just_when_it_is_in_the_roll(seed, rules):
    random = Random(seed)
    fought = random_game(seed, rules, "hex", random_options(rules, random), random_modifiers(random, 14)).scenario
    found = [example_for(fought, first_example(fought), each) for each in fought.modifiers]
    assert sum(map(bool, found)) > 3
    for case in (worked(fought, example) for example in found if example):
        if case.strike:
            rolled = {each.name for v in case.strike.volleys for each in (*v.hit.modifiers, *v.save.modifiers)}
            assert rolled == {each.name for each in fought.modifiers if case.why_not_applied(each) is None}
