import itertools
import subprocess
import sys

import pytest

from navalgame import Game, IllegalOrder
from navalgame.core.dice import OutOfDice
from tests.battles import SAMPLES, battle, ship

FLEETS = [ship("red1", "A1", "E"), ship("red2", "A2", "E"), ship("blue1", "H1", "W"), ship("blue2", "H2", "W")]
DUEL = [ship("red", "A1", "E", guns=["B M"]), ship("blue", "C1", "W", protection="light")]


def test_importing_the_package_imports_no_qt():
    code = "import sys, navalgame; sys.exit(any(name.startswith(('PySide', 'shiboken')) for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_dice_are_read_only_as_needed():
    source = itertools.cycle([6, 1, 3])
    assert Game.new(SAMPLES / "river-4v4.toml", dice=source).position()["dice_used"] == 2
    assert next(source) == 3


def test_a_seed_gives_the_same_game_and_no_seed_a_new_one():
    def rolls(seed):
        game = Game.new(SAMPLES / "river-4v4.toml", seed=seed)
        for _ in range(40):
            game.play("done")
        return list(game.record.entries)

    assert rolls(5) == rolls(5) != rolls(-5)
    assert rolls(None) != rolls(None)


@pytest.mark.parametrize("face", [0, 7, "3", 2.5, True, None])
def test_a_scripted_die_must_be_a_face(face):
    with pytest.raises(ValueError, match="die 2 is"):
        battle(*FLEETS, dice=[1, face])


def test_running_out_of_dice_changes_nothing_and_says_what_is_needed():
    game = battle(*DUEL)
    before, order = game.state, game.parse("fire red blue")
    with pytest.raises(OutOfDice) as need:
        game.enact(order, [6, 4])
    assert (need.value.count, need.value.purpose.kind, need.value.purpose.ship) == (1, "save", "blue")
    assert need.value.events[-1].faces == (6, 4)
    assert game.state is before
    game.enact(order, [6, 4, 5, 6, 1])
    assert game.position()["ships"]["blue"]["damage"] == 2


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("", "empty"),
        ("mvoe red1 F", "did you mean move"),
        ("move rde1 F", "did you mean red1"),
        ("move red1 FLF", "'FLF' is not a step"),
        ("fire red1", "fire SHIP TARGET"),
        ("done now", "write this order as: done"),
        ("move red1\nmove red2", "one order at a time"),
        ("move blue1 F", "belongs to the other side"),
        ("fire red1 blue1", "red is to move"),
    ],
)
def test_a_malformed_order_is_refused_with_the_reason(order, reason):
    with pytest.raises(IllegalOrder, match=reason):
        battle(*FLEETS, dice=[6, 1]).play(order)


def test_orders_ignore_letter_case_and_comments_while_ids_keep_theirs():
    game = battle(ship("redOne", "A1", "E"), ship("blue", "H1", "W"), dice=[6, 1])
    assert "move redone F R" in game.legal()
    game.play("  MOVE Redone f r  # to starboard")
    assert game.position()["ships"]["redOne"]["facing"] == "S"


def test_undo_restores_the_whole_state_and_redo_repeats_the_order():
    game = battle(*FLEETS, dice=[6, 1])
    states = [game.state]
    for order in ("move red1 F", "move red2 F F"):
        game.play(order)
        states.append(game.state)
    for state in states[1::-1]:
        game.undo()
        assert game.state == state
    assert game.why_no_undo()
    game.redo()
    assert game.state == states[1]
    game.play("done")
    assert not game.can_redo()


def test_undo_stops_at_the_other_sides_last_decision(tmp_path):
    game = battle(*FLEETS, dice=[6, 1], orders=["done"])
    game.save(tmp_path / "sent.navalgame")
    game.play("move blue1 F")
    game.undo()
    for each in (game, Game.load(tmp_path / "sent.navalgame")):
        with pytest.raises(IllegalOrder, match="other side's"):
            each.undo()


def test_undo_is_refused_across_dice_also_after_loading(tmp_path):
    game = battle(*DUEL, orders=["fire red blue"])
    game.save(tmp_path / "duel.navalgame")
    for each in (game, Game.load(tmp_path / "duel.navalgame")):
        with pytest.raises(IllegalOrder, match="dice have been rolled"):
            each.undo()


def test_a_branch_leaves_the_old_game_alone():
    game = battle(*FLEETS, orders=["done"] * 50)
    branch = game.branch(40)
    assert branch.state == game.state_after(40)
    branch.play("concede")
    assert (len(game.record.entries), game.position()["result"]) == (51, None)


def test_fractional_points_are_added_exactly():
    ships = ship("red", "A1", "E"), ship("blue", "H1", "W", value=0.4, damage=7)
    game = battle(*ships, red={"bonus": 0.1}, blue={"bonus": 0.3}, turns=1, dice=[6, 1], orders=["done"])
    game.play(game.legal()[0])
    assert game.position()["result"] == {"winner": None, "points": {"red": 0.3, "blue": 0.3}}
    with pytest.raises(IllegalOrder, match="the battle is over"):
        game.play("concede")


def test_endless_ties_are_refused():
    with pytest.raises(ValueError, match=r"never settle.*ties for the initiative"):
        Game.new("lissa", dice=itertools.repeat(3))


def test_endless_sixes_are_refused_and_change_nothing():
    guns = [{"mount": "T", "factor": 2, "penetration": 2}]
    ships = ship("red", "A1", "E", guns=guns), ship("blue", "B1", "W")
    game = battle(*ships, rules="ironclad", dice=itertools.chain([6, 1], itertools.repeat(6)))
    while "fire red blue" not in game.legal():
        game.play("done")
    before = game.state, len(game.record.entries)
    with pytest.raises(ValueError, match=r"never settle.*sixes"):
        game.play("fire red blue")
    assert (game.state, len(game.record.entries)) == before


def test_the_longest_battle_with_many_ties_is_not_taken_for_endless():
    ships = ship("red", "A1", "E", speed=0), ship("blue", "H1", "W", speed=0)
    game = battle(*ships, turns=999, dice=itertools.cycle([3, 3, 4, 4, 6, 1]))
    while game.legal():
        game.play("done")
    assert game.position()["dice_used"] == 999 * 6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.play(None), 'an order is text, such as "done", not None'),
        (lambda game: game.play(b"done"), "not bytes"),
        (lambda game: game.play(["done"]), "not list"),
        (lambda game: game.save(3), "a save is a path, not int"),
        (lambda game: Game.load(None), "a save is a path, not None"),
        (lambda game: Game.new(game.position()), "a scenario is a path or a bundled id, not dict"),
        (lambda game: Game.new("memphis", dice=6), "dice are an iterable"),
        (lambda game: Game.new("memphis", seed="1"), "a seed is a whole number, not str"),
    ],
)
def test_a_wrong_type_is_refused_plainly(call, message):
    with pytest.raises(TypeError, match=message):
        call(battle(*FLEETS))


def test_a_seed_may_be_any_kind_of_whole_number(tmp_path):
    class Seven:  # as numpy's are
        def __index__(self):
            return 7

    Game.new("memphis", seed=Seven()).save(tmp_path / "a")
    Game.new("memphis", seed=7).save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_only_force_saves_over_a_scenario(tmp_path):
    (path := tmp_path / "duel").write_text('rules = "riverine"')
    with pytest.raises(FileExistsError, match="it is a scenario, which would be replaced by a saved game"):
        battle(*FLEETS).save(path)
    assert path.read_text() == 'rules = "riverine"'
    battle(*FLEETS).save(path, force=True)
    Game.load(path).save(path)
