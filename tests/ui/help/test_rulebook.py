import re

import pytest
from PySide6.QtCore import Qt, QUrl

from navalgame.files.places import bundled
from navalgame.files.scenarios import load_scenario
from navalgame.rulesets import RULE_SETS, unstarted
from navalgame.ui.help.pane import RulebookPane
from navalgame.ui.preferences import Preferences
from navalgame.words.rulebook import REFERENCE, numbers_for, sections
from tests.club import MARKUP, RAKING, club_scenario


@pytest.fixture
def pane(qtbot):
    pane = RulebookPane(Preferences())
    qtbot.addWidget(pane)
    pane.setFixedSize(380, 600)
    pane.show()
    pane.follow(load_scenario("memphis"))
    return pane


def top_line(pane):
    return pane.text.cursorForPosition(pane.text.viewport().rect().adjusted(20, 16, 0, 0).topLeft()).block().text()


def test_every_reference_in_the_book_leads_to_a_section():
    references = {number for section in sections().values() for number in REFERENCE.findall(section.text)}
    assert len(references) > 12
    assert references <= set(sections())


def test_every_section_that_the_rules_code_cites_exists():
    folders = [bundled("navalgame", name) for name in ("mechanics", "rulesets", "words")]
    sources = (path.read_text(encoding="utf-8") for folder in folders for path in folder.glob("*.py"))
    cited = {number for source in sources for number in re.findall(r'"(\d\.\d)"', source)}
    assert len(cited) > 15
    assert cited <= set(sections())


def test_every_house_rule_is_in_the_book():
    for option in (option for rule_set in RULE_SETS.values() for option in rule_set.options):
        assert f"**{option.title}**, `{option.key}`" in sections()[option.rule].text


def test_river_war_borrows_ramming_and_the_dice_that_it_refers_to():
    numbers = numbers_for(unstarted(load_scenario("memphis", {"ramming": None})), sections())
    assert {number for number in numbers if number[0] in "567"} == {"5.2", "5.5"}


def test_a_house_rule_brings_in_close_range_and_is_named(pane):
    scenario = load_scenario("memphis", {"ramming": "close-range"})
    assert {"7", "7.1", "7.2", "7.3", "7.4", "6.3"} <= numbers_for(unstarted(scenario), sections())
    pane.follow(scenario)
    assert "7.3 Evading" in pane.text.toPlainText()
    assert "Ramming: close range" in pane.house_rules.text()


def test_it_shows_only_the_rules_in_play_until_asked_for_all(pane):
    assert "6.2 Long" not in pane.text.toPlainText()
    pane.everything.click()
    assert "6.2 Long" in pane.text.toPlainText()


def test_the_marks_are_kept_and_explained(pane):
    text = pane.text.toPlainText()
    assert "4.2 Firing [S]" in text
    assert "1.4 Arcs [R]" in text
    assert "[S] means" in text


@pytest.mark.parametrize(("asked", "shown"), [("4.3", "4.3 "), ("6.4", "6.4 "), ("2.9", "2 "), ("x", "The rules")])
def test_it_goes_to_a_section_even_outside_the_rules_in_play(pane, asked, shown):
    pane.go_to(asked)
    assert top_line(pane).startswith(shown)


def test_a_reference_is_a_link(pane):
    assert 'href="#5.5"' in pane.text.toHtml()
    pane.text.anchorClicked.emit(QUrl("#5.5"))
    assert top_line(pane) == "5.5 Ramming"


def test_search_counts_and_steps_through_the_matches(pane, qtbot):
    count = pane.text.toPlainText().lower().count("minefield")
    qtbot.keyClicks(pane.search, "MINEfield")
    assert pane.found.text() == f"1 of {count}"
    first = pane.text.verticalScrollBar().value()
    qtbot.keyClick(pane.search, Qt.Key.Key_Return)
    assert pane.found.text() == f"2 of {count}"
    assert pane.text.verticalScrollBar().value() > first > 0
    qtbot.keyClicks(pane.search, "zz")
    assert pane.found.text() == "Not found"


def test_a_rule_files_name_notes_and_modifiers_are_shown_as_they_were_typed(pane):
    pane.follow(club_scenario([RAKING | {"name": MARKUP}], name=MARKUP, notes=f"# {MARKUP}\n\n- {MARKUP}"))
    pane.go_to("4.2")
    pane.in_force.click()
    assert (top_line(pane), pane.heading.text()) == ("The rules in force", f"Rules: {MARKUP}")
    sentence = f"{MARKUP}: +2 dice to hit with guns, when the attacker is off the target's bow or stern."
    assert {f"# {MARKUP}", f"- {MARKUP}", sentence} <= set(pane.text.toPlainText().splitlines())
    pane.follow(club_scenario([RAKING], name=MARKUP))
    assert "Raking fire: +2 dice" in pane.text.toPlainText()
