import os
import sys
from pathlib import Path

import pytest

from navalgame.files.kinds import FileKind
from navalgame.files.outputs import WouldReplace, changed_since, check_output, fingerprint, safe_file_name
from navalgame.files.problems import BadFile
from navalgame.files.text import write_safely
from tests.files.test_kinds import CONTENTS


@pytest.mark.parametrize(("content", "found"), CONTENTS.values(), ids=CONTENTS)
def test_only_force_replaces_a_file_of_another_kind(content, found, tmp_path):
    (path := tmp_path / "out").write_bytes(content)
    for kind in (FileKind.SAVE, FileKind.SCENARIO, FileKind.PICTURE, FileKind.CSV):
        check_output(path, kind, force=True)
        if found in (kind, FileKind.EMPTY, FileKind.UNKNOWN):
            check_output(path, kind)
        else:
            with pytest.raises(WouldReplace, match=f"it is {found}, which would be replaced by {kind}"):
                check_output(path, kind)
    assert path.read_bytes() == content


def test_a_save_ruined_past_recognition_is_kept_by_its_ending(tmp_path):
    (path := tmp_path / "duel.navalgame").write_bytes(bytes(500))
    with pytest.raises(WouldReplace):
        check_output(path, FileKind.CSV)


def test_a_file_that_another_program_holds_is_found_even_with_force(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (path := tmp_path / "games.csv").write_text("")
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    with path.open(), pytest.raises(BadFile, match=r"games\.csv: cannot write: another program has it open"):
        check_output(path, FileKind.CSV, force=True)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("St. Ash turn 3", "St. Ash turn 3"),
        ("Aux", "Aux_"),
        ("con ", "con_"),
        ("NUL.txt", "NUL_.txt"),
        ("COM¹", "COM¹_"),
        ("Congress", "Congress"),
        ('a/b\\c: "d"?\n', "a b c d"),
        (".. And so on...", "And so on"),
        ("?*\u202e", "untitled"),
        ("海" * 200, "海" * 40),
    ],
)
def test_a_title_gives_a_name_that_every_system_accepts(title, name):
    assert safe_file_name(title, ".toml") == f"{name}.toml"


def test_only_new_content_counts_as_a_change(tmp_path):
    (path := tmp_path / "a").write_text("one")
    mark = fingerprint(path)
    os.utime(path, (0, 0))
    assert not changed_since(path, mark)
    path.write_text("two")
    assert changed_since(path, mark)
    path.unlink()
    assert not changed_since(path, mark)


def test_a_killed_writers_temporary_file_is_cleared(tmp_path):
    for name in (".navalgame-0123456789ab.tmp", ".navalgame-notes.tmp"):
        (tmp_path / name).write_text("half")
        os.utime(tmp_path / name, (0, 0))
    write_safely(tmp_path / "a", "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".navalgame-notes.tmp", "a"]


def test_a_live_writers_temporary_file_is_left_however_slow_it_is(tmp_path, monkeypatch):
    def write_another_meanwhile(_):
        monkeypatch.undo()
        os.utime(next(tmp_path.iterdir()), (0, 0))
        write_safely(tmp_path / "quick", "two")

    monkeypatch.setattr(os, "fsync", write_another_meanwhile)
    write_safely(tmp_path / "slow", "one")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"slow": "one", "quick": "two"}
