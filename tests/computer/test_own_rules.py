"""Set positions in which the right order changes with a rule of the player's own (rule 10). Each is tried both ways."""

import pytest

from navalgame import Player
from navalgame.core.orders import Move
from navalgame.grid.arcs import BEAM
from tests.battles import battle, ship
from tests.computer.test_seamanship import SENSIBLE, THINKERS, red_to

RED_LAST, RED_FIRST = [1, 6, *[3, 2] * 30], [6, 1, *[3, 2] * 30]  # the dice, where the winner moves first
BEHIND = {"blue": {"bonus": 1}, "options": {"sequence": "move-first"}}
SPLIT, SURRENDER, SHARED = {"split_fire": True}, {"surrender": True}, {"ships_per_cell": 2}


def modifier(dice, name="Idea", roll="guns", **when):
    return {"name": name, "roll": roll, "dice": dice, "when": when}


RAKING = modifier(4, "Raking fire", aspect="end-on")


def moved(level, *ships, dice=RED_LAST, **keys):
    """Plays red's Movement, after blue has held if blue is first. Gives the ships and the reasons."""
    game, reasons = red_to("move", battle(*ships, dice=dice, **BEHIND | keys)), []
    turn = game.state.position.turn
    while (
        (decision := game.state.decision)
        and (decision.kind, decision.side) == ("move", "red")
        and game.state.position.turn == turn
    ):
        order, reason = Player(level, 1).advise(game.state)
        game.enact(order)
        reasons.append(reason)
    return game, " ".join(reasons)


def end_on(game, attacker, target):
    attacker, target = (game.state.position.ships[each] for each in (attacker, target))
    return not game.state.scenario.chart.arcs(target.at, target.facing, attacker.at) & BEAM


def entered(game):
    return game.state.position.ships["red"].entered


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_rakes_when_raking_pays_and_says_so(level):
    ships = ship("red", "B2", "S", guns=["T M"], size=1), ship("blue", "D4", "E", speed=0, tons=3000)
    game, reason = moved(level, *ships, modifiers=[RAKING])
    assert end_on(game, "red", "blue") and reason.endswith(", counting Raking fire.")
    assert not end_on(moved(level, *ships, modifiers=[modifier(4, aspect="beam")])[0], "red", "blue")


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("speed", [0, 1])
def test_it_avoids_being_raked_even_by_an_enemy_that_has_yet_to_move(level, speed):
    ships = (
        ship("red", "C3", "E", guns=["B H", "P M", "S M"], speed=1),
        ship("blue", "G3", "N", guns=["T H"], speed=speed),
    )
    assert end_on(moved(level, *ships, dice=RED_FIRST)[0], "blue", "red")
    raking = RAKING | {"dice": 6, "when": {"aspect": "end-on", "attacker": ["veteran"]}}
    ships[1]["traits"] = ["veteran"]
    assert not end_on(moved(level, *ships, dice=RED_FIRST, modifiers=[raking])[0], "blue", "red")


@pytest.mark.parametrize("level", THINKERS)
def test_it_keeps_the_range_that_a_modifier_favours(level):
    def range_kept(*modifiers):
        game, _ = moved(
            level,
            ship("red", "C3", "E", guns=["T M"], size=1),
            ship("blue", "F3", "N", speed=0, tons=3000),
            modifiers=list(modifiers),
        )
        return game.state.scenario.chart.distance(*[each.at for each in game.state.position.on_map])

    assert (range_kept(), range_kept(modifier(6, range=[4, 4]))) == (1, 4)


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_stops_to_fire_when_a_steady_ship_shoots_better(level):
    ships = ship("red", "C3", "E", guns=["T M"], size=1), ship("blue", "F3", "N", speed=0, tons=3000)
    assert entered(moved(level, *ships)[0]) == 2
    assert entered(moved(level, *ships, modifiers=[modifier(6, attacker_moved=[0, 0])])[0]) == 0


@pytest.mark.parametrize("level", THINKERS)
def test_it_keeps_up_its_speed_when_a_fast_ship_is_harder_to_hit(level):
    ships = ship("red", "C3", "E", guns=["T H"] * 2, size=1), ship("blue", "E3", "N", guns=["T H"], speed=0, tons=3000)
    assert entered(moved(level, *ships)[0]) < 2
    assert entered(moved(level, *ships, modifiers=[modifier(-10, target_moved=[2, 9])])[0]) == 2


@pytest.mark.parametrize("level", THINKERS)
def test_its_target_follows_traits_and_turns_though_the_two_enemies_are_sisters(level):
    ships = [ship("red", "D3", "N", guns=["T M"], speed=0), ship("blue", "D1", "N", speed=0, tons=9000)]
    ships += [ship("blue2", "D5", "N", speed=0, tons=9000, traits=["rotten"])]
    modifiers = [modifier(2, target=["not rotten"]), modifier(5, target=["rotten"], turns=[3, 4])]
    game, targets = battle(*ships, modifiers=modifiers, turns=5), []
    while game.state.decision:
        targets.append(Player(level).decide(game.state).target)
        game.play("done")
    assert targets == ["blue", "blue", "blue2", "blue2", "blue"]


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_closes_in_while_a_modifier_still_forbids_all_harm(level):
    ships = ship("red", "A3", "E", guns=["T H"]), ship("blue", "T3", "N", fort=True, speed=0)
    game, _ = moved(level, *ships, rows=["." * 19 + ","] * 5, modifiers=[modifier(-10, turns=[1, 6])])
    assert str(game.state.position.ships["red"].at) == "C3"


def test_a_hint_names_only_the_first_of_many_modifiers():
    ships = ship("red", "D3", "E", guns=["T L"]), ship("blue", "F3", "N", tons=9000)
    game = battle(*ships, modifiers=[modifier(1, name) for name in ("Zeal", "Drill", "Rum", "Luck", "Spite")])
    assert Player("admiral").advise(game.state).reason.endswith(", counting Zeal, Drill and 3 other modifiers.")


def shots_fired(level, *ships, **keys):
    game, orders = battle(*ships, dice=[3, 2] * 40, **keys), []
    while game.state.position.turn == 1 and game.state.decision.kind == "fire":
        orders.append(Player(level).advise(game.state))
        game.enact(orders[-1].order)
    return [order.target for order, _ in orders], orders[0].reason


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_fires_both_broadsides_if_fire_may_be_split(level):
    ships = ship("red", "D3", "E", guns=["P H", "S M"]), ship("blue", "D2", "E"), ship("blue2", "D5", "E")
    assert shots_fired(level, *ships)[0] == ["blue"]
    targets, reason = shots_fired(level, *ships, options=SPLIT)
    assert targets == ["blue", "blue2"] and reason.endswith(". Her other guns can then fire at blue2.")


@pytest.mark.parametrize("level", THINKERS)
def test_it_opens_with_the_lesser_shot_when_that_puts_its_turret_to_better_use(level):
    ships = ship("red", "D3", "E", guns=["T M", "P H", "P H", "P H"]), ship("blue", "D1", "E", tons=400, value=20)
    ships += (ship("blue2", "D5", "E", tons=400, value=20),)
    assert shots_fired(level, *ships)[0] == ["blue"]
    assert shots_fired(level, *ships, options=SPLIT)[0] == ["blue2", "blue"]


@pytest.mark.parametrize("level", THINKERS)
def test_it_steers_between_two_enemies_if_fire_may_be_split(level):
    ships = (
        ship("red", "B3", "E", guns=["P H", "S H", "B H", "B L"], size=1),
        ship("blue", "D1", "E", speed=0, tons=3000),
    )
    ships += (ship("blue2", "D5", "E", speed=0, tons=3000),)
    options = BEHIND["options"]
    assert " and " not in moved(level, *ships)[1]
    assert "bearing on blue" in (reason := moved(level, *ships, options=options | SPLIT)[1]) and " and blue" in reason


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_rams_in_a_shared_square_and_names_the_better_target(level):
    ships = [ship("red", "B3", "E", ram=True), ship("blue", "D3", "E", tons=4000), ship("blue2", "D3", "N", tons=300)]
    game = battle(*ships, dice=RED_FIRST, options={"ships_per_cell": 3})
    order, reason = Player(level, 1).advise(game.state)
    assert order == Move("red", ("F", "F", "RAM"), "blue2") and reason.startswith("red rams blue2 in D3: ")
    assert "RAM" not in Player(level, 1).choose(battle(*ships, dice=RED_FIRST, options=SHARED))  # the square is full


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_takes_a_spar_into_its_target_s_square_only_where_squares_are_shared(level):
    def spar_used_from(options):
        spar = [{"weapon": "spar", "dice": 6, "grade": "superior"}]
        ships = ship("red", "B3", "E", close=spar), ship("blue", "D3", "N", speed=0)
        game, _ = moved(level, *ships, rules="steam-ram", options=options, dice=RED_FIRST)
        assert Player(level).choose(game) == "attack red blue spar"
        return str(game.state.position.ships["red"].at)

    assert (spar_used_from({}), spar_used_from(SHARED)) == ("C3", "D3")


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_fires_its_better_broadside_at_a_ship_in_its_own_square(level):
    ships = ship("red", "D3", "N", guns=["P L", "S H", "B H"]), ship("blue", "D3", "N")
    order, reason = Player(level).advise(battle(*ships, options=SHARED).state)
    assert str(order) == "fire red blue" and "2.7 damage" in reason


@pytest.mark.parametrize("level", THINKERS)
def test_it_fills_a_friend_s_square_to_leave_a_ram_no_room(level):
    def berth(most):
        ships = ship("red", "B1", "E", tons=300, speed=1), ship("red2", "C1", "N", speed=0, tons=9000, value=0)
        ships += (ship("blue", "B2", "N", ram=True, tons=4000, speed=3),)
        game, _ = moved(
            level,
            *ships,
            rows=["...", "..."],
            dice=RED_FIRST,
            options={"ships_per_cell": most},
            blue={"home": "south"},
            red={"home": "south", "bonus": 1},
        )
        return str(game.state.position.ships["red"].at)

    assert berth(2) == "C1" != berth(3)


def marker_ship(ship_id, at, facing, **keys):
    return ship(ship_id, at, facing, guns=[{"mount": "T", "dice": 1, "range": 4, "grade": "inferior"}], **keys)


def after_the_turn(level, *ships, options, dice=RED_LAST):
    """Red moves and blue holds. Nobody fires. Gives the ships' statuses, and red's reasons."""
    game, reasons = moved(
        level,
        *ships,
        rules="dreadnought",
        options={"initiative": "winner-first"} | options,
        dice=dice,
        rows=["." * 12] * 7,
    )
    while game.state.decision and game.state.position.turn == 1:
        game.play("done")
    return {each.id: each.status for each in game.state.position.ships.values()}, reasons


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_leaves_a_better_shot_to_take_a_prize(level):
    gun = [{"mount": "P", "dice": 3, "range": 3, "grade": "normal"}]
    ships = (
        ship("red", "D4", "E", guns=gun),
        ship("blue", "F5", "N", speed=0, hull=9),
        marker_ship("blue2", "E2", "N", speed=0),
    )
    statuses, reason = after_the_turn(level, *ships, options=SURRENDER)
    assert statuses["blue"] == "captured" and reason.endswith(", to make blue strike her colours.")
    game, _ = moved(level, *ships, rules="dreadnought", options={}, rows=["." * 12] * 7)
    red, blue = (game.state.position.ships[each] for each in ("red", "blue"))
    assert game.state.scenario.chart.distance(red.at, blue.at) > 1


@pytest.mark.parametrize("level", THINKERS)
def test_it_stands_by_a_cripple_to_keep_her_from_striking(level):
    ships = [
        marker_ship("red", "F4", "S"),
        ship("red2", "E7", "N", speed=0, hull=9),
        marker_ship("blue", "D7", "N", speed=0, hull=12),
    ]
    ships += [marker_ship("blue2", "I4", "N", speed=0, hull=2, value=9)]
    statuses, reason = after_the_turn(level, *ships, options=SURRENDER)
    assert statuses["red2"] == "fit" and reason.endswith(", to keep red2 from striking her colours.")
    game, _ = moved(level, *ships, rules="dreadnought", options={}, rows=["." * 12] * 7)
    red, friend = (game.state.position.ships[each] for each in ("red", "red2"))
    assert game.state.scenario.chart.distance(red.at, friend.at) > 2


@pytest.mark.parametrize("level", THINKERS)
def test_an_unarmed_runner_keeps_clear_of_a_ship_that_would_take_her(level):
    def ends_at(options):
        ships = (
            ship("red", "C4", "E"),
            ship("blue", "E3", "N", speed=0, close=[{"weapon": "ram", "dice": 1, "grade": "inferior"}]),
        )
        game, reason = moved(
            level, *ships, rules="dreadnought", options=options, rows=["." * 12] * 7, red={"exit": "east"}
        )
        return str(game.state.position.ships["red"].at), reason

    assert ends_at({})[0] == "E4"
    assert ends_at(SURRENDER)[0] not in ("E4", "D3")


@pytest.mark.parametrize("level", THINKERS)
def test_it_spends_no_shot_on_a_ship_that_is_about_to_strike(level):
    def target(options):
        ships = (
            marker_ship("red", "D3", "N", speed=0),
            marker_ship("blue", "D2", "N", damage=5, speed=0),
            marker_ship("blue2", "G3", "N", speed=0),
        )
        return Player(level).decide(red_to("fire", battle(*ships, rules="dreadnought", options=options)).state).target

    assert (target({}), target(SURRENDER)) == ("blue", "blue2")
