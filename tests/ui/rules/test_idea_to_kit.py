"""A raking rule goes from an idea to the lab, to a game and to a kit, by mouse."""

import shutil
import subprocess
from unicodedata import normalize

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from navalgame.core.events import Rolled
from navalgame.core.modifier import Modifier
from navalgame.drawing.geometry import centre
from navalgame.editing.toml_text import tidy_toml
from navalgame.files.rule_files import load_rule_file
from navalgame.ui import paths
from tests.battles import document, ship
from tests.ui.editor.hands import answering, button
from tests.ui.rules.hands import pick
from tests.ui.windows import click, wait_for_a_person

RAKING = Modifier("Raking fire", "guns", 2, aspect="end-on")


def test_a_raking_rule_goes_from_idea_to_lab_to_game_to_kit(qtbot, window, home, tmp_path, monkeypatch):
    ships = ship("red", "B3", "N", guns=["S H"]), ship("blue", "D3", "W", tons=3000)
    (battle := home / "scenarios" / "crossing.toml").parent.mkdir()
    battle.write_text(tidy_toml(document(*ships, turns=2)))
    window.preferences.remember("start/battle", str(battle))
    window.preferences.remember("lab/games", 2)

    # Eight actions: each line is one, but for the menu, which is two.
    click(button(window.current, "Rule editor"))
    editor = window.current
    click(editor.modifiers.add)
    QTest.keyClicks(window.focusWidget(), "Raking fire")
    qtbot.waitUntil(lambda: editor.modifiers.cards[0].height() > 100)
    click(dice := editor.modifiers.cards[0].dice, QPoint(dice.width() - 8, 6))
    pick(editor.modifiers.cards[0].condition, "The attacker is off the target's bow or stern")
    click(editor.buttons["Test"])
    click((lab := window.current).button)

    assert editor.document.rules.modifiers == (RAKING,)
    assert editor.example.figures["Average damage"] == ("2.00", "3.33")  # three dice and five, at two thirds each
    assert lab.running
    qtbot.waitUntil(lambda: not lab.running, timeout=60_000)
    assert [trial.scenario.modifiers for trial in lab.run.experiment.trials] == [(), (RAKING,)]
    assert lab.run.experiment.played == 4
    click(button(lab, "‹ Back"))

    played, play = [], window.play
    monkeypatch.setattr(window, "play", lambda game: (played.append(game), play(game)))
    pick(editor.play, "As red")
    screen = wait_for_a_person(qtbot, window)
    game = played[0]
    for each in game.state.position.ships.values():
        click(screen.board, screen.board.to_pixel(centre(screen.board.grid, each.at)).toPoint())
    qtbot.waitUntil(lambda: any(entry.order == "fire red blue" for entry in game.record.entries))
    shot = next(entry for entry in game.record.entries if entry.order == "fire red blue")
    assert len(next(event for event in shot.events if isinstance(event, Rolled)).faces) == 5
    click(button(screen, "Back to rules"))
    assert window.current is editor

    monkeypatch.setattr(paths, "_ask_for_name", lambda *_: tmp_path / "kit.pdf")
    with answering("Export…", "Close"):
        click(editor.buttons["Print"])
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")
    if shutil.which("pdftotext"):
        printed = subprocess.run(["pdftotext", tmp_path / "kit.pdf", "-"], capture_output=True, check=True).stdout
        assert "Raking fire" in normalize("NFKC", printed.decode())  # which undoes the ligature

    with answering("Save"):
        click(editor.buttons["Save"])
    assert load_rule_file(home / "rules" / "my-rules.toml").modifiers == (RAKING,)
