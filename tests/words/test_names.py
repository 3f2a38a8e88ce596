import re

import pytest
from PySide6.QtGui import QTextDocument

from navalgame.core.names import bare, in_sentence, is_right_to_left
from navalgame.drawing.card import ShipCard
from navalgame.drawing.theme import LIGHT
from navalgame.reports.battle import report_html
from navalgame.words.log import log_lines
from tests.battles import battle, ship

ARABIC, HEBREW = "المحروسة", "אילת"


@pytest.mark.parametrize("name", ["USS Monitor", "Re d'Italia", "Kaiser  Max (2)", "Ösel", "Цесаревич", "三笠", ""])
def test_a_left_to_right_name_is_unchanged(name):
    assert in_sentence(name) == name


def test_direction_marks_and_line_breaks_are_dropped():
    assert in_sentence("USS \u202eMonitor\u2069") == bare("USS \u202eMonitor") == "USS Monitor"
    assert in_sentence("CSS\r\nVirginia") == "CSS Virginia"


def test_a_name_can_be_put_in_twice():
    assert in_sentence(in_sentence(ARABIC)) == in_sentence(ARABIC)
    assert bare(in_sentence(ARABIC)) == ARABIC


def reads_left_to_right(*parts):
    """Whether Qt lays the parts out in the order given."""
    document = QTextDocument()
    document.setPlainText("".join(parts))
    document.size()
    line = document.firstBlock().layout().lineAt(0)
    middles = [len("".join(parts[:index])) + (len(part) + 1) // 2 for index, part in enumerate(parts)]
    places = [line.cursorToX(middle)[0] for middle in middles]
    return places == sorted(places)


@pytest.mark.parametrize("name", [ARABIC, HEBREW, "\u202eMonitor", f"{HEBREW}\u2069\u202b", f"Monitor\n{ARABIC}"])
def test_no_name_turns_a_line_round(qapp, name):
    assert reads_left_to_right(in_sentence(name), " fires at ", in_sentence(HEBREW), ": ", "12", " - ", "34", " hits")


def test_a_name_left_as_it_is_would(qapp):
    assert not reads_left_to_right(ARABIC, " fires at ", HEBREW)


def game_with(name):
    keys = {"title": name, "red": {"name": f"{name} I"}, "blue": {"name": f"{name} II"}}
    ships = ship("red", "A1", "E", name=name, type=name, guns=["T H"]), ship("blue", "C1", "W", name=f"{name} 2")
    return battle(*ships, orders=["fire red blue", "concede"], **keys)


@pytest.mark.parametrize("name", [ARABIC, f"{HEBREW}\n\u202e{HEBREW}"])
def test_the_log_the_card_and_the_report_set_every_name_apart(qapp, name):
    game = game_with(name)
    card = ShipCard(game.state, game.state.position.ships["red"], LIGHT, 300)
    log = "\n".join(line.text for line in log_lines(game.record))
    for text in (log, card.description, report_html(game.record)):
        assert name[:3] in text
        assert "\u202e" not in text
        assert not is_right_to_left(re.sub("\u2068[^\n\u2069]*\u2069", "", text))


def test_ships_of_one_name_are_told_apart_in_the_log():
    ships = ship("red", "A1", "E", name="Gunboat", guns=["T H"]), ship("blue", "C1", "W", name="Gunboat")
    lines = [line.text for line in log_lines(battle(*ships, orders=["fire red blue"]).record)]
    assert any(line.startswith("Gunboat (red) fires at Gunboat (blue)") for line in lines)
