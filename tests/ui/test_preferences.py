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
