import errno
import json
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from navalgame.editing.draft import Draft
from navalgame.files.scenarios import bundled_paths, load_scenario, own_paths
from navalgame.ui.editor import filing, recovery
from tests.battles import SAMPLES
from tests.ui.editor.hands import answering, edit, stroke, take
from tests.ui.windows import click, press

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "河 battle.toml"
    text = "# Café rules\n" + (SAMPLES / "river-4v4.toml").read_text().replace("ram = true", "Ram = True # a ram")
    path.write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    return path


def paint(editor):
    take(editor, "brush")
    stroke(editor, "I4", "J4")


def test_saving_keeps_a_hand_written_files_comments(window, path):
    paint(edit(window, path))
    press(window, Qt.Key.Key_S, CTRL)
    assert load_scenario(path).chart.rows[3] == "........,,........"
    assert "# Café rules" in path.read_text("utf-8")
    assert "Ram = true # a ram" in path.read_text("utf-8")
    assert path.read_bytes().count(b"\r\n") == path.read_bytes().count(b"\n")
    with answering():
        press(window, Qt.Key.Key_S, CTRL)


@pytest.mark.parametrize("battle", list(bundled_paths()))
def test_a_copy_of_any_bundled_battle_saves_as_the_same_battle(battle):
    draft, path = filing.opened(bundled_paths()[battle])
    original = Draft.read(bundled_paths()[battle]).document
    assert path is None
    assert Draft.parse(draft.text(), "").document == original | {"title": f"{original['title']} (copy)"}


def test_a_copy_goes_to_the_players_folder_and_never_over_another(window):
    for _ in range(2):
        click(edit(window, bundled_paths()["memphis"]).save_button)
    assert len(own_paths()) == 2
    assert load_scenario(own_paths()[0]).ships == load_scenario("memphis").ships


def test_closing_asks_and_an_unfinished_draft_reopens(window):
    editor = edit(window)
    paint(editor)
    with answering("Cancel"):
        window.back()
    assert window.current is editor
    unfinished = editor.document.draft.document
    with answering("Save", "Save"):
        window.back()
    assert window.at_home
    assert edit(window, own_paths()[0]).document.draft.document == unfinished


def test_a_failed_save_keeps_the_file_the_work_and_the_editor(window, path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    editor, before = edit(window, path), path.read_bytes()
    paint(editor)
    monkeypatch.setattr("os.fsync", full_disk)
    with answering("Save", "Cancel") as said:
        window.back()
    assert "No space left on device" in said[1]
    assert (window.current, editor.document.modified, path.read_bytes()) == (editor, True, before)


def test_a_file_changed_by_another_program_is_not_replaced_unasked(window, path):
    editor = edit(window, path)
    paint(editor)
    path.write_text("# theirs")
    with answering("Cancel"):
        click(editor.save_button)
    assert path.read_text() == "# theirs"


def test_work_is_recovered_after_a_crash_but_not_from_a_running_editor(qtbot, window, path, home):
    editor = edit(window, path)
    paint(editor)
    work = editor.document.draft.text()
    qtbot.waitUntil(lambda: any(home.glob("recovery/*.json")))
    assert recovery.abandoned() == []
    shutil.copy(next(home.glob("recovery/*.json")), home / "recovery" / "crashed.json")
    (home / "recovery" / "torn.json").write_text('{"path": nu')
    with answering("Discard"):
        window.back()
    with answering("Recover"):
        editor = edit(window)
    assert (editor.document.path, editor.document.modified, editor.document.draft.text()) == (path, True, work)
    with answering():
        click(editor.save_button)
    assert [each.name for each in home.glob("recovery/*.json")] == ["torn.json"]


def test_a_misspelt_key_is_mended_in_the_text(qtbot, window, path):
    def mend(dialog):
        text = dialog.text.toPlainText()
        for attempt in (text + "\n= 1", text.replace("nots = 10", "knots = 10")):
            assert dialog.isVisible()
            dialog.text.selectAll()
            dialog.text.insertPlainText(attempt)
            click(dialog.go)

    path.write_bytes(path.read_bytes().replace(b"knots = 10", b"nots = 10"))
    editor = edit(window, path)
    qtbot.waitUntil(lambda: editor.checker.complete)
    assert any("did you mean" in problem.cause for problem in editor.checker.problems)
    assert len(editor.canvas.scenario.ships) == 8
    with answering(mend):
        press(window, Qt.Key.Key_T, CTRL)
    qtbot.waitUntil(lambda: editor.checks.verdict.text() == "Ready to play")


def test_a_file_that_is_not_toml_opens_as_text_at_the_slip(qtbot, window, path):
    def mend(dialog):
        assert "line 4" in dialog.remark.text()
        dialog.text.moveCursor(QTextCursor.MoveOperation.EndOfLine)
        dialog.text.insertPlainText('"')
        click(dialog.go)

    path.write_bytes(path.read_bytes().replace(b'"riverine"', b'"riverine'))
    with answering("Cancel"):
        edit(window, path)
    assert window.at_home
    with answering(mend):
        editor = edit(window, path)
    with answering():
        click(editor.save_button)
    assert load_scenario(path).rules == "riverine"


@pytest.mark.parametrize("name", ["Ft. Ash", "river.navalgame", "river.tmx"])
def test_save_as_gives_the_ending_and_leaves_other_files_alone(window, path, home, monkeypatch, name):
    other = home / "scenarios" / name
    other.parent.mkdir(parents=True, exist_ok=True)
    other.write_text("another file")
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_: (str(other), ""))
    assert edit(window, path).filing.save_as()
    assert [each.name for each in own_paths()] == [f"{name}.toml"]
    assert load_scenario(own_paths()[0]).ships == load_scenario(path).ships
    assert other.read_text() == "another file"


def leave_behind(home, kept):
    (home / "recovery").mkdir(parents=True)
    (home / "recovery" / "crashed.json").write_text(json.dumps(kept))


@pytest.mark.parametrize("lock", [b"", b"\0" * 40, b"4321\npython\nanother-machine\n", b"1\n"])
def test_work_is_offered_back_whatever_its_lock_holds(home, lock):
    leave_behind(home, {"path": None, "source": "", "on_disk": "", "tables": {"title": "Lost"}})
    (home / "recovery" / "crashed.lock").write_bytes(lock)
    assert [lost.draft.scenario.title for lost in recovery.abandoned()] == ["Lost"]


@pytest.mark.parametrize("changed", [False, True])
def test_a_copy_in_the_released_form_is_recovered(window, path, home, changed):
    before = Draft.read(path)
    work = before.with_keys(title="Recovered").text()
    leave_behind(home, {"path": str(path), "source": before.source, "on_disk": before.source, "document": work})
    if changed:
        path.write_bytes(path.read_bytes() + b"# theirs")
    with answering("Recover"):
        editor = edit(window)
    with answering(*["Replace it"] if changed else []):
        click(editor.save_button)
    assert load_scenario(path).title == "Recovered"
