"""Battles played by a rule file, from the start screen."""

import shutil

import pytest
from attrs import evolve
from PySide6.QtWidgets import QLabel

from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_scenario
from navalgame.ui.start.rules_dialog import HouseRulesDialog
from tests.battles import DATA
from tests.ui.editor import hands
from tests.ui.holders import Boxes
from tests.ui.start.test_screen import hotseat, turn_to
from tests.ui.windows import choose, click, wait_for_a_person


@pytest.fixture(autouse=True)
def club(home):
    shutil.copytree(DATA / "released" / "2" / "home", home, dirs_exist_ok=True)
    return home / "rules" / "club.toml"


def house_rules(briefing):
    click(briefing.house_rules)
    return next(dialog for dialog in briefing.findChildren(HouseRulesDialog) if dialog.isVisible())


def play_by(briefing, name):
    dialog = house_rules(briefing)
    hands.choose(dialog.picker, name)
    click(dialog.ok)


def test_a_battle_is_played_by_a_rule_file_and_its_save_says_so(qtbot, window):
    page = window.current.page
    choose(page.listing, "Memphis")
    dialog = house_rules(page.briefing)
    dialog.form.rows["movement"].fields[0].setCurrentText("By ship")
    hands.choose(dialog.picker, "Club river rules")
    click(dialog.form.rows["exploding"].reset)
    click(dialog.ok)
    assert "Club river rules (River War)" in page.briefing.facts.text()
    assert "Raking fire" in page.briefing.rules_in_force.text()
    hotseat(page.briefing)
    click(page.briefing.play)
    screen = wait_for_a_person(qtbot, window)
    options = screen.game.scenario.options
    assert (options["gun_dice"], options["movement"], "exploding" in options) == ((1, 2, 4), "by-ship", False)
    screen.session.give(screen.game.parse(screen.game.legal()[0]))
    window.home()
    texts = [label.text() for label in turn_to(window, "Saved games").findChildren(QLabel)]
    assert any(text.startswith("Club river rules (River War)\nRaking fire") for text in texts)


def test_a_quick_battle_keeps_its_rule_file_and_follows_changes_to_it(window, club):
    page = turn_to(window, "Quick battle")
    play_by(page.briefing, "Club river rules")
    club.write_text(club.read_text().replace("dice = 2", "dice = 3"))
    click(page.another)
    assert page.briefing.scenario.modifiers[0].dice == 3
    page.choices["Period"]["dreadnought"].click()
    assert page.briefing.scenario.modifiers == ()


def test_a_scenario_finds_the_rule_file_beside_it_which_is_not_listed(window, club, home, monkeypatch):
    club.rename(home / "scenarios" / "club.toml")
    page, documents = turn_to(window, "Battles"), []
    assert [row.title for row in page.listing.rows[:3]] == ["Your scenarios", "Melee", "River War"]
    choose(page.listing, "Melee")
    click(house_rules(page.briefing).ok)
    monkeypatch.setattr(window, "lab", lambda document, source: documents.append(document))
    click(page.briefing.lab)
    assert scenario_from(documents[0], "") == page.briefing.scenario == load_scenario(home / "scenarios/melee.toml")


def test_a_rule_file_with_errors_is_listed_and_leads_to_the_rule_editor(window, club, monkeypatch):
    club.write_text(club.read_text().replace("dice = 2", "dice = 20"))
    page, visits = turn_to(window, "Battles"), []
    monkeypatch.setattr(window, "edit_rules", lambda rules, path: visits.append(path))
    choose(page.listing, "club.toml")
    assert "modifier 1 (Raking fire): dice is 20" in page.briefing.text.text()
    click(page.briefing.edit)
    assert visits == [club]


def test_rules_from_the_rule_editor_are_played_as_they_are_or_else_go_back_to_it(qtbot, window, monkeypatch):
    page, visits = turn_to(window, "Battles"), []
    monkeypatch.setattr(window, "edit_rules", lambda rules, path, scenario, done, written: visits.append((rules, done)))
    choose(page.listing, "Melee")
    click(house_rules(page.briefing).edit)
    rules, done = visits.pop()
    boxes = Boxes(monkeypatch)
    done(crowded := evolve(rules, options={}))
    qtbot.waitUntil(lambda: bool(visits))
    assert "a cell holds one ship" in boxes.seen[0]
    assert visits[0][0] == crowded
    done(evolve(rules, modifiers=rules.modifiers[2:]))
    choose(page.listing, "Memphis")
    assert page.briefing.scenario.modifiers == ()
    choose(page.listing, "Melee")
    assert [modifier.name for modifier in page.briefing.scenario.modifiers] == ["Veterans"]
