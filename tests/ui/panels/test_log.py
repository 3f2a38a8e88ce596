from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from navalgame.core.dice import OutOfDice
from navalgame.ui.panels.column import SideColumn
from navalgame.ui.panels.log import LogView
from navalgame.words.log import log_lines
from tests.battles import battle, ship
from tests.ui.recorded import feed, ironclads


@pytest.fixture
def column(qtbot, preferences):
    column = SideColumn(preferences)
    qtbot.addWidget(column)
    column.resize(336, 614)
    column.show()
    return column


def long_game(orders):
    game = battle(ship("red", "B2", "E"), ship("blue", "G2", "N"), turns=200)
    for _ in range(orders):
        game.play(f"move {game.state.decision.side} L")
    return game


def shown(log):
    assert log.toPlainText().splitlines() == [line.text for line in log.lines]
    return log.lines


def test_it_follows_orders_undo_and_redo(column):
    game = battle(
        *(ship(f"{side}{n}", f"{at}{n}", "E") for side, at in (("red", "A"), ("blue", "E")) for n in (1, 2, 3))
    )
    column.set_game(game.record)
    random = Random(1)
    for _ in range(150):
        if not game.why_no_undo() and random.random() < 0.4:
            game.undo()
        elif game.can_redo() and random.random() < 0.5:
            game.redo()
        elif game.state.decision:
            game.play(random.choice(game.legal()))
            feed(column, game)
        column.show_state(game.state)
        lines = shown(column.log)
        assert lines == list(log_lines(game.record, lines[0].entry))
        assert column.log.verticalScrollBar().value() == column.log.verticalScrollBar().maximum()


def test_a_roll_is_told_only_when_it_has_settled_and_a_cancelled_order_leaves_no_line(column):
    game = ironclads()
    column.set_game(game.record)
    before = list(shown(column.log))
    with pytest.raises(OutOfDice) as need:
        game.enact(game.parse("fire red blue"), [4, 5, 1])
    for place, event in enumerate(need.value.events):
        column.play_event(game.state, event, 1, place)
    assert shown(column.log)[-1].text.startswith("Arkansas fires at Tyler")
    column.skip()
    assert shown(column.log)[-1].text.endswith(": 4 5 1")
    column.show_state(game.state)
    assert shown(column.log) == before


def test_a_long_log_holds_few_lines_and_scrolls_back_to_the_first(qtbot, preferences):
    game, log = long_game(300), LogView(preferences)
    qtbot.addWidget(log)
    log.resize(300, 200)
    log.show()
    log.set_record(game.record)
    everything = list(log_lines(game.record))
    assert len(shown(log)) < len(everything) / 4
    for _ in range(20):
        log.verticalScrollBar().setValue(0)
    assert shown(log) == everything
    qtbot.keyClick(log, Qt.Key.Key_Home, Qt.KeyboardModifier.ControlModifier)
    assert shown(log)[0].text == "Turn 1"
    for _ in range(20):
        log.document().size()
        log.verticalScrollBar().setValue(log.verticalScrollBar().maximum())
    assert shown(log) == everything


def test_earlier_orders_can_be_shown_again(column):
    game = long_game(120)
    column.set_game(game.record)
    for number in range(10, 14):
        feed(column, game, number)
    column.skip()
    assert shown(column.log)[-1].entry == 13
    column.show_state(game.state)
    assert shown(column.log) == list(log_lines(game.record, column.log.lines[0].entry))


def test_names_stay_text_and_a_line_leads_to_its_rule_by_mouse_or_key(qtbot, column):
    game = ironclads([1, 1, 1], name="<b>Tyler</b> & Co")
    game.play("fire red blue")
    column.set_game(game.record)
    log, asked = column.log, []
    column.rule_requested.connect(asked.append)
    assert "fires at <b>Tyler</b> & Co" in log.toPlainText()
    first = log.cursorRect(QTextCursor(log.document())).center()
    qtbot.mouseClick(log.viewport(), Qt.MouseButton.LeftButton, pos=first)
    qtbot.keyClick(log, Qt.Key.Key_Down)
    qtbot.keyClick(log, Qt.Key.Key_Return)
    assert asked == ["2", "5.3"]
