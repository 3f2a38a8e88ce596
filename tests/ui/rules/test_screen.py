import os
from pathlib import Path

import pytest
from attrs import evolve
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from navalgame.cli import main
from navalgame.core.modifier import Modifier
from navalgame.files.rule_files import RuleFile, load_rule_file
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_document, load_scenario
from navalgame.ui import application, paths
from navalgame.ui.rules.recovery import lost_rules
from navalgame.ui.rules.screen import RuleScreen
from tests.battles import scenario, ship
from tests.editing.test_rule_text import BY_HAND
from tests.ui.editor.hands import answering, button, choose
from tests.ui.holders import Boxes
from tests.ui.rules.hands import edit_rules, pick, type_in
from tests.ui.windows import click, press

CTRL = Qt.KeyboardModifier.ControlModifier
RAKING = Modifier("Raking fire", "guns", 2, aspect="end-on")


@pytest.fixture
def club(tmp_path):
    (path := tmp_path / "club.toml").write_text(BY_HAND)
    return path


def test_every_condition_is_built_from_menus_and_undone(qtbot, window):
    editor = edit_rules(window)
    click(editor.modifiers.add)
    card = editor.modifiers.cards[0]
    choose(card.roll, "to save at close range")
    type_in(card.add, "-1")
    for title in ("The range", "The weapon", "The attacker has", "The target has", "The turn", "The attacker is on"):
        pick(card.condition, title)
    pick(card.condition, "The target is", "not a fort")
    pick(card.condition, "The target is", "aground")
    lines = {line.clause.key: line for line in card.lines}
    lines["weapon"].fields[1].click()
    type_in(lines["target_moved"].fields[1], "12")  # by way of 1, which is below the least
    type_in(lines["turns"].fields[0], "5")
    with answering(lambda box: (type_in(box.findChild(QLineEdit), "Old Hand"), click(box.go))):
        card.condition.menu().aboutToShow.emit()
        attacker = next(item for item in card.condition.menu().actions() if item.text() == "The attacker is")
        attacker.menu().actions()[-1].trigger()
    spans = {"range": (1, 3), "turns": (5, 5), "attacker_moved": (0, 0), "target_moved": (3, 12)}
    words = {"weapon": ("ram", "spar"), "attacker": ("old-hand",), "target": ("not fort", "aground")}
    built = Modifier("New modifier", "close-save", 1, -1, aspect="beam", **spans, **words)
    assert editor.document.rules.modifiers == (built,)
    assert "no ship has the trait 'old-hand'" in editor.checks.lines.text()

    click(card.copy)
    card.lines[0].remove.click()
    assert editor.document.rules.modifiers == (evolve(built, aspect=None), evolve(built, name="New modifier 2"))
    click(card.remove)
    assert [each.name.text() for each in editor.modifiers.cards] == ["New modifier 2"]
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # the dialog
    window.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
    for _ in range(editor.document.history.count()):
        editor.rail.name.setFocus()  # which must not keep the key for itself
        press(window, Qt.Key.Key_Z, CTRL)
    assert not editor.modifiers.cards and not editor.document.modified


def test_the_example_follows_typing_and_says_why_a_modifier_does_not_apply(window):
    duel = scenario(ship("red", "B3", "N", guns=["T H"]), ship("blue", "D3", "W", tons=3000))
    editor = edit_rules(window, scenario=evolve(duel, modifiers=(RAKING,)))
    card, example = editor.modifiers.cards[0], editor.example
    assert example.figures["Average damage"] == ("2.00", "3.33")
    type_in(card.dice, "3")
    assert example.figures["Any damage"] == ("87.5%", "98.4%")
    choose(example.form.fields["aspect"], "Beam")
    assert example.figures["Average damage"] == ("2.00", "2.00")
    assert "only when the attacker is off the target's bow or stern" in card.verdict.text()
    click(card.show_case)
    assert example.figures["Average damage"] == ("2.00", "4.00")
    type_in(example.form.fields["range"], "9")
    assert "the range is 9, and its guns reach 8" in example.refusal.text()


def test_options_are_marked_counted_reset_and_kept_where_they_fit(window):
    editor = edit_rules(window, RuleFile("riverine", "Club", options={"surrender": True, "mines_on": 2}))
    click(editor.rail.topics["Gunnery"])
    before = editor.example.figures["Average damage"]
    type_in(editor.options.rows["gun_dice"].fields[2], "5")
    assert (before, editor.example.figures["Average damage"]) == (("6.00", "6.00"), ("6.00", "10.00"))
    assert [editor.rail.topics[title].count for title in ("Gunnery", "Damage", "All that differs")] == [1, 1, 2]
    choose(editor.rail.based_on, "Dreadnoughts")
    assert editor.document.rules.options == {"surrender": True, "mines_on": 2}
    assert "Dice for a gun" in editor.status.advice.text()
    assert editor.example.scenario.rules == "dreadnought"
    editor.undo.trigger()
    click(editor.rail.topics["All that differs"])
    assert [key for key, row in editor.options.rows.items() if row.isVisible()] == ["gun_dice", "surrender"]
    click(editor.options.rows["surrender"].reset)
    assert editor.document.rules.options == {"gun_dice": (1, 2, 5), "mines_on": 2}
    click(editor.reset)
    assert editor.document.rules.options == {"mines_on": 2}  # as spelt out, since it overrides a scenario's


def test_a_save_keeps_comments_takes_what_is_being_typed_and_replaces_nothing_unasked(window, club, monkeypatch):
    window.open_file(club)
    QApplication.processEvents()
    editor = window.current
    click(editor.rail.topics["Gunnery"])
    type_in(editor.options.rows["range_bands"].fields[2], "12")
    press(window, Qt.Key.Key_S, CTRL)
    assert club.read_text().replace("range_bands = [1, 4, 12]\n", "") == BY_HAND != club.read_text()

    club.write_text(theirs := BY_HAND + "# theirs\n")
    type_in(editor.rail.name, "Ours")
    (battle := club.with_name("battle.toml")).write_text('title = "A battle"\n[map]\n')
    monkeypatch.setattr(paths, "_ask_for_name", lambda *_: battle)
    boxes = Boxes(monkeypatch, "Save", "Save under another name…", "Cancel")
    window.back()
    assert window.current is editor and club.read_text() == theirs
    assert "changed by another program" in boxes.seen[1]
    assert "It is a scenario, which would be replaced by a rule file" in boxes.seen[2]


def test_a_file_with_errors_shows_them_all_and_opens_once_mended(window, club):
    club.write_text(BY_HAND.replace("exploding", "explodng").replace("add = 1", "add = 9"))

    def mend(dialog):
        errors = [dialog.errors.item(row).text() for row in range(dialog.errors.count())]
        assert len(errors) == 2 and "did you mean" in errors[0] and "-5 to 5" in errors[1]
        dialog.text.setPlainText(BY_HAND)
        click(dialog.go)

    with answering(mend):
        editor = edit_rules(window, path=club)
    assert editor.document.modified and editor.document.text() == BY_HAND


def test_rules_outlive_a_crash(window, club, monkeypatch):
    editor = edit_rules(window, path=club)
    type_in(editor.modifiers.cards[0].dice, "4")
    assert editor.filing.copy.write() and not lost_rules()
    editor.filing.copy._lock.unlock()
    monkeypatch.setattr(editor.filing.copy, "close", lambda: None)
    editor.may_close = lambda: True
    window.back()
    Boxes(monkeypatch, "Recover")
    click(window.current.recover_rules)
    QApplication.processEvents()
    window.current.save.trigger()
    assert club.read_text() == BY_HAND.replace('"+2"', "4")
    assert not lost_rules()


def test_rules_are_handed_back_with_their_file_and_reach_the_lab_once(window, club, monkeypatch):
    rules, used, tested = load_rule_file(club), [], []
    editor = edit_rules(window, rules, scenario=load_scenario("memphis", rules=rules), done=used.append)
    type_in(editor.modifiers.cards[0].dice, "4")
    click(editor.options.rows["exploding"].reset)
    monkeypatch.setattr(window, "lab", lambda *given: tested.append(scenario_from(given[0], "", rules=given[2])))
    click(editor.buttons["Test"])
    assert set(tested[0].modifiers) == set(editor.document.rules.modifiers) and len(tested[0].modifiers) == 2
    assert tested[0].options == {"gun_dice": (1, 2, 4)}
    Boxes(monkeypatch, "Save and use")
    click(button(editor, "Use these rules"))
    assert window.at_home and used == [load_rule_file(club)] != [rules]
    assert Path(used[0].source) == club


def test_the_ships_of_an_unsaved_battle_are_rated_afresh_as_the_options_change(window, monkeypatch):
    written, tested = load_document("memphis") | {"title": "Unsaved"}, []
    rules = RuleFile("riverine", "Stout", options={"tons_per_point": (50, 250)})
    editor = edit_rules(window, rules, scenario=scenario_from(written, ""), written=written)
    monkeypatch.setattr(window, "lab", lambda *given: tested.append(scenario_from(given[0], "", rules=given[2])))
    click(editor.buttons["Test"])
    assert [ship.hull for ship in tested[0].ships if ship.id == "benton"] == [19]


def test_rules_that_break_a_battle_are_reported_and_not_played(window, monkeypatch):
    editor = edit_rules(window, scenario=load_scenario("squadron-memphis"))
    editor.options.rows["ships_per_cell"].reset.click()
    assert "a cell holds one ship" in editor.checks.lines.text()
    boxes = Boxes(monkeypatch)
    click(editor.buttons["Test"])
    assert window.current is editor and "cannot be tested" in boxes.seen[0]


@pytest.mark.parametrize("command", [[], ["edit"]])
def test_the_command_line_opens_a_rule_file(qtbot, window, club, monkeypatch, command):
    monkeypatch.setattr(application, "run_window", lambda first: first(window) or 0)
    assert main([*command, os.fspath(club)]) == 0
    qtbot.waitUntil(lambda: isinstance(window.current, RuleScreen) and window.current.document.path == club)
