import random
from pathlib import Path

import pytest

from navalgame.drawing.theme import DARK
from navalgame.ui.preferences import RECENT_FILES_KEPT, Preferences

pytestmark = pytest.mark.usefixtures("qapp")


def test_choices_last_from_run_to_run(home):
    first = Preferences()
    first.theme_name, first.text_scale, first.cell_names = "dark", 1.5, False
    first.remember("editor/tool", {"name": "a, b", "size": 2})
    first.flush()
    assert "format=1" in (home / "settings.ini").read_text()
    second = Preferences()
    assert (second.theme, second.text_scale, second.cell_names) == (DARK, 1.5, False)
    assert second.recall("editor/tool", {}) == {"name": "a, b", "size": 2}


def test_changed_is_emitted_only_for_a_change():
    preferences, heard = Preferences(), []
    preferences.changed.connect(lambda: heard.append(preferences.text_scale))
    preferences.text_scale = 1.0
    preferences.text_scale = 1.3
    assert heard == [1.3]


def test_reduced_motion_stops_animation_and_keeps_the_speed():
    preferences = Preferences()
    preferences.animation_speed = 2.0
    preferences.reduced_motion = True
    assert preferences.duration(300) == 0
    preferences.reduced_motion = False
    assert preferences.duration(300) == 150


@pytest.mark.parametrize(
    "content",
    [
        random.Random(1).randbytes(4000),
        b"[preferences\ntext_scale",
        b'[preferences]\ntext_scale=900\ntheme_name="\\"mauve\\""\nmotion_speed=NaN\ncell_names=1, 2\n',
        b"[preferences]\ntext_scale=@Variant(\\0\\0)\ntheme_name=@Size(1 2)\n[General]\nrecent_files=[1]\n",
        b"[General]\nformat=2\n[preferences]\ntext_scale=1.5\n",
    ],
    ids=["noise", "cut off", "out of range", "wrong types", "newer format"],
)
def test_corrupt_settings_give_the_defaults_and_can_be_written_again(home, content):
    (home / "settings.ini").write_bytes(content)
    preferences = Preferences()
    assert (preferences.text_scale, preferences.theme_name, preferences.animation_speed) == (1.0, "system", 1.0)
    assert (preferences.cell_names, preferences.recent_files()) == (True, [])
    preferences.text_scale = 1.15
    preferences.flush()
    assert "text_scale=1.15" in (home / "settings.ini").read_text(errors="replace")
    assert Preferences().text_scale == 1.15


def test_settings_that_cannot_be_written_last_for_the_run(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("NAVALGAME_HOME", str(home / "file" / "data"))
    preferences = Preferences()
    preferences.theme_name = "dark"
    preferences.flush()
    assert preferences.theme is DARK


def test_recent_files_are_the_latest_few_without_repeats():
    preferences = Preferences()
    for number in [*range(20), 15]:
        preferences.note_file(Path(f"海战 {number}.navalgame"))
    names = [path.stem for path in Preferences().recent_files()]
    assert names[:3] == ["海战 15", "海战 19", "海战 18"]
    assert len(set(names)) == len(names) == RECENT_FILES_KEPT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "[preferences]\ntheme_name=dark\nreduced_motion=True\ntext_scale=1.5\n",
        "; é\r\n[Preferences]\r\nTheme_Name = 'DARK'\r\nREDUCED_MOTION = yes\r\ntext_scale = 1,5\r\n",
        '[preferences]\ntheme_name=\\"light\\"\n[window]\ntheme_name="Dark"\nreduced motion=1\ntext-scale=150%\n',
        "theme_name=dark # at night\nreduced_motion=TRUE\ntext_scale=1.50",
    ],
    ids=["plain", "any case", "added at the end", "no heading"],
)
def test_settings_typed_by_hand_are_read_and_can_be_changed(home, text, encoding):
    (home / "settings.ini").write_bytes(text.encode(encoding))
    typed = Preferences()
    assert (typed.theme_name, typed.reduced_motion, typed.text_scale, typed.troubles) == ("dark", True, 1.5, [])
    typed.theme_name = "light"
    typed.flush()
    assert (Preferences().theme_name, Preferences().reduced_motion) == ("light", True)


def test_a_setting_that_cannot_be_read_is_reported_and_stays_in_the_file(home):
    (home / "settings.ini").write_text("[preferences]\ntheme_name=mauve\ntext_scale=9\nsound=on\ncell_names=no\n")
    preferences = Preferences()
    assert sorted(preferences.troubles) == [
        "There is no setting called sound.",
        "text_scale cannot be 9: it must be from 0.8 to 2.0.",
        "theme_name cannot be mauve: it must be system or light or dark.",
    ]
    assert not preferences.cell_names
    preferences.flush()
    assert {"theme_name=mauve", "text_scale=9", "sound=on"} <= set((home / "settings.ini").read_text().split())


@pytest.mark.parametrize("text", ["[preferences]\ncell_names=no\ntheme_name: dark\n", "[General]\nformat=2\nnew=1\n"])
def test_a_file_that_cannot_be_used_whole_is_kept_as_a_copy(home, text):
    (home / "settings.ini").write_bytes(text.encode())
    preferences = Preferences()
    preferences.flush()
    (copy,) = home.glob("settings-*.ini")
    assert copy.read_bytes() == text.encode()
    assert copy.name in preferences.troubles[0]
    assert preferences.cell_names == ("cell_names" not in text)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_settings_saved_by_hand_while_the_game_runs_survive_its_closing(home, encoding):
    running, file = Preferences(), home / "settings.ini"
    running.text_scale = 1.5
    running.flush()
    file.write_text(f"{file.read_text()}theme_name=dark\n", encoding)
    running.remember("window/rulebook", 300)
    running.flush()
    later = Preferences()
    assert (later.theme_name, later.text_scale, later.recall("window/rulebook", 0)) == ("dark", 1.5, 300)
    assert later.troubles == []
