import pytest
from PySide6.QtGui import QTextDocument

from navalgame.core.names import bare, in_sentence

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
