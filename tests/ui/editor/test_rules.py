"""A scenario's rule file, modifiers, traits, wing mounts and shared cells, in the editor."""

import shutil

import pytest
from attrs import evolve
from PySide6.QtCore import QPoint

from navalgame.core.modifier import Modifier
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_scenario
from tests.battles import DATA
from tests.ui.editor.hands import answering, choose, drag, drop, edit, point
from tests.ui.windows import click


@pytest.fixture
def melee(tmp_path):
    (folder := tmp_path / "club").mkdir()
    for path in (DATA / "released" / "2" / "home").glob("*/*.toml"):
        shutil.copy(path, folder)
    return folder / "melee.toml"


@pytest.fixture
def editor(window, melee):
    editor = edit(window, melee)
    editor.tabs.setCurrentWidget(editor.battle)
    return editor


def test_a_play_test_and_the_lab_have_all_the_rules(window, editor, melee, monkeypatch):
    documents = []
    monkeypatch.setattr(window, "lab", lambda document, source: documents.append(document))
    editor.trials.test_balance.trigger()
    assert scenario_from(documents[0], "") == load_scenario(melee)
    click(editor.play_button)
    assert window.current.game.scenario == load_scenario(melee)


@pytest.mark.parametrize(
    ("answer", "files"),
    [("Copy the rule file", ["club.toml", "copy.toml"]), ("Write the rules into the scenario", ["copy.toml"])],
)
def test_a_scenario_saved_in_another_folder_keeps_its_rules(editor, melee, tmp_path, monkeypatch, answer, files):
    (folder := tmp_path / "elsewhere").mkdir()
    monkeypatch.setattr("navalgame.ui.safe_filing.ask_to_save", lambda *_, **__: folder / "copy.toml")
    with answering(answer):
        assert editor.filing.save_as()
    assert sorted(path.name for path in folder.iterdir()) == files
    assert load_scenario(folder / "copy.toml") == load_scenario(melee)
    with answering():
        assert editor.filing.save()


def test_another_rule_file_of_the_same_name_is_neither_used_nor_replaced(editor, melee, tmp_path, monkeypatch):
    (other := tmp_path / "club.toml").write_text('based_on = "riverine"')
    monkeypatch.setattr("navalgame.ui.safe_filing.ask_to_save", lambda *_, **__: tmp_path / "copy.toml")
    with answering("Write the rules into the scenario"):
        editor.filing.save_as()
    assert load_scenario(tmp_path / "copy.toml") == load_scenario(melee)
    assert other.read_text() == 'based_on = "riverine"'


def test_a_rule_file_is_chosen_and_the_scenarios_own_rules_are_edited_over_it(editor, melee, home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "mine.toml").write_text('name = "Mine"\nbased_on = "riverine"\n[options]\nmovement = "by-ship"')
    editor.battle.rule_file.show_rules("riverine", editor.battle.rule_file.rules)
    choose(editor.battle.rule_file, "Mine")
    assert editor.document.draft.rules.options == {"movement": "by-ship", "ships_per_cell": 3}
    editor.battle.house_rules.rows["movement"].fields[0].setCurrentText("By side")
    editor.battle.modifiers.removers[0].click()
    click(editor.save_button)
    saved = load_scenario(melee)
    assert 'rules = "mine.toml"' in melee.read_text()
    assert (saved.rules_name, saved.modifiers, saved.options["movement"]) == ("Mine", (), "by-side")


def test_rules_come_back_from_the_rule_editor_as_one_step_of_undo(window, editor, monkeypatch):
    smoke, before = Modifier("Smoke", "guns", -1), editor.document.draft.rules
    monkeypatch.setattr(
        window,
        "edit_rules",
        lambda rules, path, scenario, done, written: done(evolve(rules, modifiers=(*rules.modifiers, smoke))),
    )
    editor.battle.edit_rules.click()
    assert editor.document.draft.rules.modifiers == (*before.modifiers, smoke)
    editor.undo.trigger()
    assert editor.document.draft.rules == before


@pytest.mark.parametrize("keys", [{}, {"options": None, "modifiers": None}, {"rules": "riverine"}], ids=str)
def test_a_visit_to_the_rule_editor_that_changes_nothing_leaves_the_scenario_alone(window, editor, keys):
    editor.document.edit("Prepare", before := editor.document.draft.with_keys(**keys))
    editor.battle.edit_rules.click()
    assert window.current.example.scenario.turns == 12
    click(window.current.buttons["Use"])
    assert window.current is editor
    assert editor.document.draft.document == before.document


def test_the_checks_follow_the_rule_file_as_it_changes(editor, melee):
    club = melee.with_name("club.toml")
    club.write_text(club.read_text().replace("dice = 2", "dice = 20"))
    editor.hide()
    editor.show()
    editor.checker.check()
    assert editor.checks.list.item(0).text().startswith("Rule file club.toml, modifier 1 (Raking fire): dice is 20")
    assert [modifier.name for modifier in editor.document.draft.rules.modifiers] == ["A flying start", "Veterans"]


def test_ships_share_a_cell_until_it_is_full(editor):
    said = []
    editor.document.said.connect(said.append)
    drag(editor.canvas, point(editor, "C2"), point(editor, "B2"))
    editor.tabs.setCurrentWidget(editor.catalogue)
    drop(editor, "uss-monitor", "B2")
    assert said[-1] == "ash, birch and cedar are already at B2, and a cell holds 3 ships."
    assert [ship["at"] for ship in editor.document.draft.ships] == ["B2", "B2", "B2", "E1"]


@pytest.mark.parametrize("number", [0, 1])
def test_each_ship_in_a_shared_cell_is_turned_and_dragged_by_her_own_counter(editor, number):
    canvas, expected = editor.canvas, list(editor.document.draft.ships)

    def counter():
        pose = canvas.pose_of(canvas.position.ships[str(number)])
        return canvas.to_pixel(pose.point).toPoint()

    click(canvas, counter())
    handle = canvas.tool._handle(editor.document.draft.ship(number)).toPoint()
    drag(canvas, handle, counter() + QPoint(0, 90))
    drag(canvas, counter(), point(editor, "C2"))
    expected[number] = expected[number] | {"at": "C2", "facing": "S"}
    assert editor.document.draft.ships == expected


def test_traits_are_typed_and_a_wing_mount_is_added_by_a_click(qtbot, editor, melee):
    def add_a_gun(designer):
        click(designer.diagram.stations["WS"])
        click(designer.go)

    editor.document.select(2)
    editor.tabs.setCurrentWidget(editor.fleet)
    qtbot.keyClicks(editor.fleet.traits, "veteran, Flag ship")
    with answering(add_a_gun):
        editor.fleet.refit.click()
    click(editor.save_button)
    cedar = load_scenario(melee).ships[2]
    assert (cedar.traits, [gun.mount for gun in cedar.guns]) == (("veteran", "flag-ship"), ["WS"])
