"""One random-play suite that every rule set must pass, on every grid and with every house rule."""

from random import Random

import pytest

from navalgame import Game, IllegalOrder
from navalgame.core.record import after
from navalgame.files.scenario_reader import scenario_from
from navalgame.grid.layouts import GRIDS
from navalgame.rulesets import RULE_SETS
from navalgame.words.log import log_lines
from tests.battles import random_document

FIGURES = {"knots_per_cell": [5], "tons_per_point": [[150, 400]], "range_bands": [[2, 3, 5]]}


def house_rules(rule_set):
    """No house rule, each other value of each option, and one of everything at once."""
    singly, together = [{}], {}
    for option in rule_set.options:
        for value in (FIGURES.get(option.key) or [c for c in option.choices if c != option.default]) * (
            option.rule == "8"
        ):
            singly.append({option.key: value} | dict([option.needs] if option.needs else []))
            together[option.key] = value
    return [*singly, together]


CASES = [(rules, grid, options) for rules, s in RULE_SETS.items() for grid in GRIDS for options in house_rules(s)]


def choose(game, random):
    """Any legal order, but fighting for preference, so that the dice get rolled."""
    legal = game.legal()
    fighting = [order for order in legal if "RAM" in order or not order.startswith(("move", "done"))]
    return random.choice(fighting if fighting and random.random() < 0.8 else legal)


def new_game(seed, rules, grid, options):
    return Game.of(scenario_from(random_document(seed, rules, grid, options), "random.toml"), seed)


@pytest.mark.parametrize(("rules", "grid", "options"), CASES, ids=str)
def test_games_end_and_their_events_tell_the_whole_story(rules, grid, options):
    for seed in range(3):
        seed += 3 * CASES.index((rules, grid, options))
        game, random = new_game(seed, rules, grid, options), Random(seed)
        while game.state.decision:
            before = game.state.position
            game.play(choose(game, random))
            position = game.state.position
            assert after(before, game.record.entries[-1].events) == position
            assert game.state_after(len(game.record.entries)) == game.state
            assert all(0 <= ship.damage <= ship.ship.hull for ship in position.ships.values())
            assert len(position.ships_by_cell) == sum(ship.on_map for ship in position.ships.values())
        assert game.position()["turn"] <= 8
        assert game.legal() == []
        assert list(log_lines(game.record))[-1].kind == "result"


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_save_at_any_decision_resumes_the_same_game(rules, grid, tmp_path):
    path = tmp_path / "game.navalgame"
    for seed, options in enumerate([{}, house_rules(RULE_SETS[rules])[-1]]):
        game, random = new_game(seed + len(grid), rules, grid, options), Random(seed)
        while game.state.decision:
            game.save(path)
            loaded = Game.load(path)
            assert (loaded.position(), loaded.legal()) == (game.position(), game.legal())
            order = choose(game, random)
            game.play(order)
            loaded.play(order)
            assert loaded.state == game.state
        assert list(loaded.record.entries) == list(game.record.entries)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_order_that_is_not_listed_is_refused_and_changes_nothing(rules, grid):
    for seed, options in enumerate(house_rules(RULE_SETS[rules])):
        game, random = new_game(seed, rules, grid, options), Random(seed)
        ships = list(game.state.position.ships)
        weapons = ["ram", "ram-slow", "spar", "torpedo", "light", "guns"]
        while game.state.decision:
            legal, state = set(game.legal()), game.state
            for _ in range(3):
                one, other, weapon = random.choice(ships), random.choice(ships), random.choice(weapons)
                steps = random.choices(["F", "F", "F", "B", "L", "R", "HL", "HR", "RAM", "RAM SLOW"], k=seed % 4)
                tried = {" ".join(["move", one, *steps]), f"fire {one} {other}", f"attack {one} {other} {weapon}"}
                for order in sorted((tried | {f"respond {weapon}", "evade", "ignore", "done", "first"}) - legal):
                    with pytest.raises(IllegalOrder) as refusal:
                        game.play(order)
                    assert "{" not in refusal.value.named
            assert game.state is state
            game.play(choose(game, random))
