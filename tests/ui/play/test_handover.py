"""Two people at one keyboard."""

import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from navalgame.core.orders import Done
from tests.battles import ship
from tests.ui.play.hands import CTRL, PLAIN, Hands, Key, deliver, red_to_move
from tests.ui.windows import wait_for_a_person

PAIRS = ship("red1", "B3", "E"), ship("red2", "B1", "E"), ship("blue1", "H3", "W"), ship("blue2", "H5", "W")
SPACE, ENTER = Key.Key_Space, Key.Key_Return


def blues_orders(hands):
    return [entry.order for entry in hands.game.record.entries if entry.side == "blue"][hands.blue_had :]


def hotseat(qtbot, speed=0.0, **options):
    hands = Hands(qtbot, red_to_move(*PAIRS, options=options), speed)
    hands.blue_had = sum(entry.side == "blue" for entry in hands.game.record.entries)
    return hands


@pytest.mark.parametrize("speed", [0.0, 1.0])
@pytest.mark.parametrize("movement", ["by-side", "by-ship"])
def test_no_number_of_taps_on_space_ends_the_other_players_part(qtbot, speed, movement):
    hands = hotseat(qtbot, speed, movement=movement)
    hands.drag("red1", "C3")
    hands.keys(*[SPACE] * 8)
    assert hands.game.state.decision.side == "blue" and not blues_orders(hands)
    assert "Press Enter" in hands.notice
    hands.keys(ENTER)
    assert blues_orders(hands) == ["done"]


@pytest.mark.parametrize("key", [ENTER, "o", ",", "."])
def test_nor_does_the_key_that_gave_the_last_order_give_the_next(qtbot, key):
    hands = hotseat(qtbot)
    hands.keys("n", ENTER, *[key] * 6)
    assert hands.game.state.decision.side == "blue" and not blues_orders(hands)
    assert "press N" in hands.notice
    hands.keys("n", key)
    assert len(blues_orders(hands)) == 1


def test_a_held_key_gives_no_order_even_after_a_click(qtbot):
    hands = hotseat(qtbot)
    hands.drag("red1", "C3")
    hands.keys(SPACE)
    hands.click("blue1")
    for key in (SPACE, ENTER) * 3:
        QApplication.sendEvent(hands.screen.windowHandle(), QKeyEvent(QEvent.Type.KeyPress, key, PLAIN, "", True))
        deliver()
    assert not blues_orders(hands)
    hands.keys(SPACE, SPACE)
    assert blues_orders(hands) == ["done"]


def test_done_asks_when_the_other_person_has_just_played(qtbot):
    hands = hotseat(qtbot, movement="by-ship")
    hands.drag("red1", "C3")
    hands.drag("blue1", "G3")
    hands.push(hands.screen.top_bar.done)
    assert hands.last == "move blue1 F" and hands.boxes.chooser.isVisible()


def test_spare_taps_do_not_end_a_players_own_next_part(qtbot):
    game = red_to_move(*PAIRS)
    game.settings["players"] = {"blue": "ensign"}
    hands = Hands(qtbot, game)
    hands.screen.session.script = lambda state: Done()
    hands.drag("red1", "C3")
    hands.keys(SPACE)
    hands.wait_for_person()
    state = game.state
    hands.keys(*[SPACE] * 4)
    assert game.state is state and state.position.turn == 2 and "Press Enter" in hands.notice


@pytest.mark.parametrize("letters", ["\u0422\u0429\u042f", "\u039d\u039f\u0396"], ids=["Russian", "Greek"])
def test_the_keys_and_their_guard_work_in_another_alphabet(qtbot, window, letters):
    """The letters are those on the keys N, O and Z."""

    def press(key, scan, mac, modifiers=PLAIN):
        scan += 0 if sys.platform == "win32" else 8
        event = QKeyEvent(QEvent.Type.KeyPress, ord(key), modifiers, scan, mac, 0, key.lower())
        QApplication.sendEvent(window.windowHandle(), event)
        deliver()

    window.play(game := red_to_move(*PAIRS))
    wait_for_a_person(qtbot, window)
    press(letters[0], 49, 45)
    for _ in range(4):
        press(letters[1], 24, 31)
    assert [entry.order for entry in game.record.entries[-2:]] == ["move red1", "move red2"]
    press(letters[2], 44, 6, CTRL)
    assert game.record.entries[-1].order == "move red1"
