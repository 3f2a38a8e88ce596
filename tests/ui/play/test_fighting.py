import pytest

from navalgame.core.events import Rolled
from navalgame.game import Game
from navalgame.grid.cells import parse_cell
from tests.battles import battle, scenario, ship
from tests.ui.play.hands import CTRL, RIGHT, Hands, Key, red_to_move

GUNBOATS = (
    ship("red1", "B3", "E", guns=["B H"]),
    ship("red2", "B1", "E", guns=["B M"]),
    ship("blue1", "E3", "W", guns=["B L"]),
    ship("blue2", "G3", "W"),
)


def rammed():
    weapons = [{"weapon": "ram", "dice": 3}, {"weapon": "light", "dice": 2}]
    ships = ship("red1", "B3", "E", close=weapons), ship("blue1", "D3", "N", close=weapons[1:])
    game = red_to_move(*ships, rules="steam-ram")
    game.play("move red1 F")
    game.play("done")
    return game


def test_pointing_at_a_target_explains_the_salvo_and_covers_no_ship(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS))
    assert hands.screen.controls.mode.targets == {"blue1": "3 dice"}
    hands.point("blue1")
    odds = hands.boxes.odds
    assert odds.isVisible() and "3 dice" in odds.description
    assert not any(
        odds.geometry().intersects(hands.board.rect_of(c).toRect()) for c in hands.board.position.ships_by_cell
    )
    hands.point("D5")
    assert odds.isHidden()


def test_a_shot_that_is_not_open_says_why(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS))
    hands.click("blue2")
    assert "blue1 at E3 blocks the line of sight" in hands.notice
    assert hands.screen.rule_in_view() == "1.5"
    hands.screen.repaint()


def test_a_right_click_inspects_a_target_and_a_drag_fires(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS))
    hands.click("blue1", button=RIGHT)
    assert (hands.last, hands.screen.controls.selected) == (None, "blue1")
    hands.drag("red2", "blue1")
    assert hands.last == "fire red2 blue1"


def test_done_warns_while_a_ship_could_fire(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS))
    hands.keys(Key.Key_Space)
    assert hands.boxes.chooser.offer.heading == "2 ships can still fire"
    hands.keys(Key.Key_Escape)
    assert hands.last is None
    hands.push(hands.screen.top_bar.done)
    hands.choose("done")
    assert hands.last == "done"


def test_the_click_or_key_that_skips_an_animation_gives_no_order(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS), speed=1.0)
    hands.click("blue1")
    assert hands.screen.animator.playing and "skip" in hands.prompt
    hands.click("blue1")
    assert not hands.screen.animator.playing and hands.last == "fire red1 blue1"
    hands.click("blue1")
    hands.keys(Key.Key_Space)
    assert not hands.screen.animator.playing and hands.last == "fire red2 blue1" and hands.boxes.asking is None


@pytest.mark.parametrize(("reaction", "key"), [("evade", "e"), ("respond light", "r"), ("ignore", "i")])
@pytest.mark.parametrize("by_key", [False, True])
def test_each_reaction_through_the_dialog(qtbot, reaction, key, by_key):
    hands = Hands(qtbot, rammed())
    hands.click("blue1")
    hands.choose("attack red1 blue1 ram")
    chooser = hands.boxes.chooser
    assert chooser.isVisible() and chooser.offer.side == "blue"
    scale = hands.board.scale
    hands.click("G1")
    hands.wheel(1)
    assert hands.board.scale > scale and chooser.isVisible()
    assert not any(chooser.geometry().contains(hands.pixel(each).toPoint()) for each in ("red1", "blue1"))
    hands.keys(key) if by_key else hands.choose(reaction)
    assert hands.last == reaction
    assert not hands.screen.controls.overlays


def test_a_game_saved_in_mid_reaction_reopens_with_the_dialog(qtbot, tmp_path):
    game = rammed()
    game.play("attack red1 blue1 ram")
    game.save(tmp_path / "game.navalgame")
    hands = Hands(qtbot, Game.load(tmp_path / "game.navalgame"))
    hands.keys(Key.Key_Space, Key.Key_Return, Key.Key_Escape)
    assert hands.last == "attack red1 blue1 ram" and hands.boxes.chooser.isVisible()
    hands.keys("e")
    assert hands.last == "evade"


def test_overlays_serve_either_side_and_are_fresh_after_undo(qtbot):
    hands = Hands(qtbot, red_to_move(*GUNBOATS))
    inspection = hands.screen.controls.inspection
    hands.keys("a", "d")

    def seen():
        hands.click("blue1", button=RIGHT)
        qtbot.waitUntil(lambda: bool(inspection.under_fire))
        hands.screen.repaint()
        return {cell for _, area in inspection.bands for cell in area.cells}, inspection.under_fire[0].cells

    before = seen()
    assert parse_cell("C3") in before[0] and parse_cell("A3") not in before[0]
    hands.drag("red1", "D3")
    assert parse_cell("C3") not in seen()[0]
    hands.keys("z", modifiers=CTRL)
    assert seen() == before
    hands.keys("y", modifiers=CTRL)
    assert hands.last == "move red1 F F"


def test_undo_stops_at_dice_and_says_so(qtbot):
    hands = Hands(qtbot, battle(*GUNBOATS))
    hands.click("blue1")
    hands.keys("z", modifiers=CTRL)
    assert hands.last == "fire red1 blue1" and "dice have been rolled" in hands.notice
    assert not hands.screen.top_bar.undo.isEnabled()


def own_dice(*ships, **keys):
    game = Game.unbegun(scenario(*ships, **keys))
    game.settings["own_dice"] = True
    return game


def test_own_dice_are_asked_for_roll_by_roll(qtbot):
    hands = Hands(qtbot, own_dice(*GUNBOATS))
    hands.click("blue1")
    assert hands.last is None and len(hands.boxes.dice.faces) == 3
    hands.keys("6", "1", Key.Key_Backspace, "5", "2", Key.Key_Return)
    rolls = [event.faces for event in hands.game.record.entries[-1].events if isinstance(event, Rolled)]
    assert rolls == [(6, 5, 2)]
    assert hands.board.position.ships["blue1"].damage == 3


def test_cancelling_own_dice_leaves_the_game_as_it_was(qtbot):
    armoured = ship("blue1", "E3", "W", protection="heavy")
    hands = Hands(qtbot, own_dice(GUNBOATS[0], armoured))
    before, lines = hands.game.state, len(hands.screen.column.log.lines)
    hands.click("blue1")
    hands.keys("6", "6", "6", Key.Key_Return, "1", "1", "1", Key.Key_Return)
    assert hands.board.position.ships["blue1"].damage == 6  # and now the initiative is wanted
    hands.keys(Key.Key_Escape)
    assert hands.game.state is before and hands.board.position is before.position
    assert len(hands.screen.column.log.lines) == lines
    assert hands.screen.session.persons_turn


def test_the_opening_rolls_are_asked_for_and_the_game_can_take_the_dice_back(qtbot):
    hands = Hands(qtbot, own_dice(ship("red1", "B3", "E"), ship("blue1", "E3", "W"), rules="dreadnought"))
    hands.keys(Key.Key_Escape, "6", Key.Key_Return)
    assert not hands.game.begun and hands.boxes.dice.isVisible()
    hands.screen.commands.own_dice.trigger()
    assert hands.game.begun and hands.boxes.asking is None and hands.screen.session.persons_turn
