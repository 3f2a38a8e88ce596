"""Rules 10.3 to 10.7, in the corners that the conformance cases leave."""

import pytest

from navalgame import IllegalOrder
from navalgame.core.strikes import Adjustment
from navalgame.mechanics.blows import blow
from navalgame.mechanics.gunnery import shot
from navalgame.mechanics.helm import Helm
from tests.battles import battle, ship

QUIET = [6, 1] + [1] * 60  # red wins the first initiative, and nothing hits


def modified(*modifiers, red=None, blue=None, **keys):
    """Red lies two squares west of blue, and on her beam."""
    ships = ship("red", "B3", "E", **{"guns": ["T H"]} | (red or {})), ship("blue", "D3", "N", **blue or {})
    return battle(*ships, modifiers=[{"name": "Idea", "roll": "guns"} | each for each in modifiers], **keys).state


def volleys(state, **changes):
    red, blue = state.position.ships.values()
    strike = shot(state, red._replace(**changes.get("red", {})), blue._replace(**changes.get("blue", {})))
    return strike.volleys if strike else ()


@pytest.mark.parametrize(
    ("when", "holds_with", "fails_with"),
    [
        ({"aspect": "end-on"}, {"blue": {"facing": "W"}}, {}),
        ({"aspect": "beam"}, {}, {"blue": {"facing": "E"}}),
        ({"attacker_moved": [2, 3]}, {"red": {"entered": 3}}, {"red": {"entered": 4}}),
        ({"target_moved": [0, 0]}, {"red": {"entered": 1}}, {"blue": {"entered": 1}}),
        ({"attacker": ["on-fire"]}, {"red": {"on_fire": True}}, {"blue": {"on_fire": True}}),
        ({"target": ["aground", "not fort"]}, {"blue": {"aground": True}}, {}),
        ({"target": ["not unfit"]}, {"blue": {"damage": 8}}, {"blue": {"status": "breaking-off"}}),
    ],
    ids=str,
)
def test_a_condition_decides_whether_its_modifier_applies(when, holds_with, fails_with):
    state = modified({"dice": 2, "when": when})
    assert [volleys(state, **changes)[0].hit.dice for changes in (holds_with, fails_with, holds_with)] == [5, 3, 5]


def test_a_modifier_for_some_turns_starts_and_stops():
    idea = {"name": "Dusk", "roll": "guns", "dice": -1, "when": {"turns": [2, 3]}}
    game, dice = battle(ship("red", "B3", "E", guns=["T H"]), ship("blue", "D3", "N"), modifiers=[idea]), {}
    while (turn := game.state.position.turn) < 5:
        dice[turn] = volleys(game.state)[0].hit.dice
        game.play("done")
    assert dice == {1: 3, 2: 2, 3: 2, 4: 3}


def test_adds_are_summed_before_a_face_is_kept_within_one_and_six():
    hit = volleys(modified({"add": 5}, {"name": "Smoke", "add": -4}))[0].hit
    assert hit.scores == (0, 0, 1, 1, 2, 2)
    assert hit.modifiers == (Adjustment("Idea", add=5), Adjustment("Smoke", add=-4))


def test_a_pool_below_nothing_is_taken_as_nothing_only_at_the_end():
    lone_gun = {"red": {"guns": ["T L"]}, "options": {"range_bands": [8], "range_dice": [-3]}}
    assert volleys(modified({"dice": 2}, **lone_gun)) == ()
    assert volleys(modified({"dice": 3}, **lone_gun))[0].hit.dice == 1


def test_no_modifier_gives_a_save_where_there_is_no_roll():
    gun = {"guns": [{"mount": "T", "dice": 2, "range": 4, "grade": "superior"}]}
    helped = {"roll": "guns-save", "dice": 3, "add": 5}
    saves = [
        volleys(modified(helped, rules="dreadnought", red=gun, blue={"armour": {"dice": 1, "grade": grade}}))[0].save
        for grade in ("inferior", "normal")
    ]
    assert [save.dice for save in saves] == [0, 4]


def test_a_slow_ram_is_a_ram_and_guns_are_no_weapon():
    state = modified({"roll": "close", "dice": 4, "when": {"weapon": ["ram"]}}, {"dice": 4, "when": {"weapon": "ram"}})
    assert blow(state, *state.position.ships.values(), "ram-slow").volleys[0].hit.dice == 3 + 1 + 4
    assert volleys(state)[0].hit.dice == 3


def test_a_battery_left_with_no_dice_has_not_fired():
    guns = [{"mount": "T", "dice": 1, "range": 4}, {"mount": "T", "dice": 3, "range": 4}]
    ships = ship("red", "B3", "E", guns=guns), ship("blue1", "E3", "N"), ship("blue2", "B1", "N")
    haze = {"name": "Haze", "roll": "guns", "dice": -1, "when": {"range": [3, 9]}}
    game = battle(*ships, rules="dreadnought", dice=QUIET, options={"split_fire": True}, modifiers=[haze])
    for order in "done", "done", "fire red blue1":
        game.play(order)
    assert game.legal() == ["done", "fire red blue2"]
    with pytest.raises(IllegalOrder, match="already fired at that ship"):
        game.play("fire red blue1")


@pytest.mark.parametrize(
    ("others", "status"),
    [
        ([], "captured"),
        ([ship("blue2", "E3", "N", ram=True)], "fit"),
        ([ship("blue2", "F3", "N", ram=True)], "captured"),
        ([ship("blue2", "E3", "N", ram=True, damage=8, speed=0)], "captured"),
    ],
)
def test_an_unarmed_ship_strikes_unless_a_fit_armed_friend_is_near(others, status):
    ships = ship("red", "B3", "E", ram=True), ship("blue", "C3", "N", value=7), *others
    game = battle(*ships, dice=[6, 1] * 2, options={"surrender": True}, orders=["done", "done"])
    assert game.position()["ships"]["blue"]["status"] == status
    if not others:
        assert game.position()["result"] == {"winner": "red", "points": {"red": 7, "blue": 0}}


def shared(*ships, **options):
    return battle(*ships, rules="ironclad", dice=QUIET, options={"ships_per_cell": 3} | options)


def test_reach_offers_a_ram_at_each_enemy_in_a_cell():
    state = shared(ship("red", "A3", "E"), ship("blue1", "B3", "N"), ship("blue2", "B3", "E")).state
    helm = Helm(state, state.position.ships["red"])
    assert {str(helm.order(route)) for route in helm.reach() if route.rams} == {
        "move red F RAM blue1",
        "move red F RAM blue2",
    }


def test_a_ram_that_names_no_target_is_told_how_to():
    with pytest.raises(IllegalOrder, match="must name the target, as in RAM blue"):
        shared(ship("red", "A3", "E"), ship("blue", "B3", "N")).play("move red F RAM")


def test_a_ship_called_slow_can_be_rammed():
    game = shared(ship("red", "A3", "E"), ship("Slow", "C3", "N"))
    rams = [order for order in game.legal() if "RAM" in order]
    assert rams == ["move red F F RAM SLOW slow", "move red F F RAM slow"]
    assert [game.parse(order).steps[-1] for order in rams] == ["RAM SLOW", "RAM"]


@pytest.mark.parametrize(("mount", "bears"), [("WP", "NEW"), ("WS", "ESW")])
def test_a_wing_gun_bears_ahead_astern_and_to_its_own_side(mount, bears):
    targets = {"N": "D1", "E": "F3", "S": "D5", "W": "B3"}
    game = battle(ship("red", "D3", "E", guns=[f"{mount} H"]), *(ship(way, at, "N") for way, at in targets.items()))
    assert set(game.legal()) == {"done", *(f"fire red {way.lower()}" for way in bears)}
