"""Nothing that a player has played is replaced, dropped or hidden without a question."""

import os
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from navalgame import Game
from navalgame.files import autosave
from navalgame.files.autosave import autosaves
from navalgame.files.ledger import PLAYED
from navalgame.files.scenarios import bundled_paths
from navalgame.ui.paths import telling_folders
from navalgame.ui.play.autosaver import Autosaver
from navalgame.ui.preferences import Preferences
from navalgame.ui.start.battles import BattlesPage, latest_unfinished
from navalgame.ui.widgets.rule_picker import RulePicker
from tests.ui.holders import Boxes
from tests.ui.windows import click, press

pytestmark = pytest.mark.usefixtures("qapp")
DAY = 24 * 3600


class Sitting:
    """One game open in one window."""

    def __init__(self, path=None, seed=1):
        self.game = Game.load(path) if path else Game.new("memphis", seed=seed)
        self.saver = Autosaver(self.game, path, True, Preferences(), None)
        self.saver.note_change()
        self.path = self.saver.autosave.path

    def play(self, *choices):
        for choice in choices:
            self.game.play(choice if isinstance(choice, str) else self.game.legal()[choice])
            self.saver.note_change()
        return self


def date(path, seconds):
    os.utime(path, (time.time() + seconds,) * 2)


def on_disk(home):
    return {path: (path.read_bytes(), path.stat().st_mtime) for path in home.glob("autosaves/*")}


@pytest.fixture
def named(tmp_path):
    Game.new("memphis", seed=99).save(path := tmp_path / "named.navalgame")
    return path


def test_looking_at_a_save_makes_no_autosave_and_touches_none(qtbot, window, home, named):
    left = Sitting().play(-1)
    before = on_disk(home)
    for path in (named, left.path, named):
        window.open_file(path)
        qtbot.wait(20)
    window.home()
    assert on_disk(home) == before


def test_a_battle_that_is_opened_over_a_play_test_is_autosaved(qtbot, window):
    window.edit()
    window.play(Game.new("lissa"))
    window.open_file(bundled_paths()["memphis"])
    qtbot.waitUntil(lambda: [saved.title for saved in autosaves()] == ["Memphis"])
    window.play(Game.new("memphis", seed=5))
    qtbot.waitUntil(lambda: len(autosaves()) == 2)
    assert len(window.screens) == 3


def test_a_game_has_one_autosave_however_it_is_taken_up(named):
    for _ in range(3):
        sitting = Sitting(named).play(-1)
        sitting.saver.save()
        assert [saved.path for saved in autosaves()] == [sitting.path]
    sitting = Sitting(sitting.path).play(-1)
    assert [(saved.path, saved.orders) for saved in autosaves()] == [(sitting.path, 4)]
    assert [saved.path for saved in autosaves() if Sitting(named).play(-1).path != saved.path] == [sitting.path]
    assert len(autosaves()) == 1


def test_a_save_that_the_player_has_put_among_the_autosaves_is_never_replaced(monkeypatch):
    first = Sitting().play(-1)
    copy, by_name = first.path.with_stem(f"{first.path.stem} - Copy"), first.path.with_stem("before the ram")
    copy.write_bytes(first.path.read_bytes())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(by_name), ""))
    first.saver.save()
    last = [Sitting(path).play(-1) for path in (copy, by_name)][-1]
    assert (last.saver.path, Preferences().named_saves()) == (by_name, [by_name])
    assert [saved.path for saved in autosaves()] == [last.path, copy]


def test_taking_an_order_back_makes_no_second_autosave():
    first = Sitting()
    while not (moves := [order for order in first.game.legal() if order.endswith(" F")]):
        first.play(0)
    orders = autosaves()[0].orders
    sitting = Sitting(first.play(moves[0]).path)
    sitting.game.undo()
    sitting.saver.note_change()
    assert [(saved.path, saved.orders) for saved in autosaves()] == [(sitting.path, orders)]


def test_two_lines_of_play_from_one_save_are_both_kept(named):
    first = Sitting(named).play(-1)
    second = Sitting(first.path)
    first.play(-1, -1)
    second.play(-2)
    third = Sitting(named).play(-2)
    kept = [Game.load(saved.path).position() for saved in autosaves()]
    assert kept == [each.game.position() for each in (third, second, first)]


def test_no_game_is_deleted_however_many_there_are():
    finished = Sitting(seed=100).play("concede")
    for seed in range(55):
        Sitting(seed=seed)
    assert (len(autosaves()), finished.path.exists()) == (56, True)


def test_continue_offers_the_game_last_played_whatever_the_dates():
    month_old, ahead, last = (Sitting(seed=seed).play(-1) for seed in range(3))
    date(month_old.path, -30 * DAY)
    date(ahead.path, 3600)
    date(last.path, -DAY)
    Sitting(month_old.path), Sitting(seed=7)
    assert latest_unfinished().path == last.path
    month_old.play(-1)
    assert latest_unfinished().path == month_old.path


def test_an_earlier_releases_autosaves_go_by_date_unless_it_is_still_to_come(home):
    paths = [Sitting(seed=seed).play(-1).path for seed in range(3)]
    paths = [path.rename(path.with_name(f"2020010{n}-120000-ab.navalgame")) for n, path in enumerate(paths, 1)]
    for path, seconds in zip(paths, (-DAY, -2 * DAY, 3600), strict=True):
        date(path, seconds)
    assert [saved.path for saved in autosaves()] == paths
    resumed = Sitting(paths[1]).play(-1)
    assert [saved.path for saved in autosaves()] == [resumed.path, paths[0], paths[2]]


def test_launch_reads_few_of_many_autosaves(monkeypatch):
    done = Sitting().play("concede").path
    for number in range(300):
        done.with_name(f"{number}.navalgame").write_bytes(done.read_bytes())
    read, real = [], autosave.last_line
    monkeypatch.setattr(autosave, "last_line", lambda path: read.append(path) or real(path))
    assert latest_unfinished() is None
    assert len(read) == 100


def test_a_damaged_ledger_loses_only_its_damaged_lines(home):
    first = Sitting().play(-1)
    with (home / "played.txt").open("ab") as file:
        file.write(b'7\n"\\u0000"\n\xff"torn')
    second = Sitting(seed=2).play(-1)
    assert PLAYED.paths()[0].name == second.path.name
    assert [saved.path for saved in autosaves()] == [second.path, first.path]


def test_saving_over_a_reply_asks_first(monkeypatch, named, tmp_path):
    mine, theirs = Sitting(named).play(-1), Sitting(named).play(-2)
    theirs.saver.save()
    reply, boxes = named.read_bytes(), Boxes(monkeypatch, "Cancel", "Save under another name…", "Replace it")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "St. Ash turn 3"), ""))
    assert [mine.saver.save(), mine.saver.save()] == [None, tmp_path / "St. Ash turn 3.navalgame"]
    assert named.read_bytes() == reply
    assert boxes.seen[0].startswith("named.navalgame has been changed by another program.")
    mine.game.save(named)
    assert theirs.saver.save() == theirs.saver.save() == named
    assert (named.read_bytes(), len(boxes.seen)) == (reply, 3)


def test_every_named_save_stays_listed_while_it_exists(named, tmp_path):
    one, other = Preferences(), Preferences()
    endless = named.rename(tmp_path / "St. Ash")
    one.remember("recent_files", [str(endless)])  # as an earlier release left it
    paths = [tmp_path / f"{number}.navalgame" for number in range(14)]
    for number, path in enumerate(paths):
        path.write_bytes(endless.read_bytes())
        (one, other)[number % 2].note_file(path)
    one.note_file(tmp_path / "river.toml")
    one.forget_files()
    paths.pop(3).unlink()
    assert Preferences().named_saves() == [*reversed(paths), endless]


def test_saves_of_one_name_are_told_apart_by_their_folders(tmp_path):
    names = "ann/games/Memphis", "bob/games/Memphis", "ann/games/Lissa"
    folders = telling_folders([tmp_path / f"{name}.navalgame" for name in names])
    assert [folder.split(os.sep) for folder in folders.values()] == [["ann", "games"], ["bob", "games"], ["games"]]  # noqa: PTH206


def test_recent_files_of_one_name_are_told_apart(window, tmp_path):
    for name in ("ann/Memphis", "bob/Memphis", "bob/Lissa"):
        window.preferences.note_file(tmp_path / f"{name}.navalgame")
    recent = next(menu for menu in window.findChildren(QMenu) if menu.title() == "Open &recent")
    recent.aboutToShow.emit()
    titles = [each.text() for each in recent.actions()[:3]]
    assert titles == ["Lissa.navalgame", "Memphis.navalgame · bob", "Memphis.navalgame · ann"]


def test_scenarios_and_rule_files_of_one_name_are_told_apart(qtbot, window, home):
    for folder, text in (
        ("scenarios", bundled_paths()["memphis"].read_bytes()),
        ("rules", b'name="Club"\nbased_on="riverine"'),
    ):
        (home / folder).mkdir(parents=True, exist_ok=True)
        for name in ("new.toml", "old.toml"):
            (home / folder / name).write_bytes(text)
    qtbot.addWidget(picker := RulePicker())
    picker.show_rules("riverine")
    assert [picker.itemText(place) for place in (1, 2)] == ["Club · new.toml", "Club · old.toml"]
    assert [row.note for row in window.findChild(BattlesPage)._own_rows() if row.key] == ["new.toml", "old.toml"]


def test_old_games_are_cleared_many_at_once_after_a_question(window, monkeypatch, named):
    old, *_ = (Sitting(seed=seed).play(order) for seed, order in enumerate([-1, -1, -1, "concede", "concede"]))
    date(old.path, -40 * DAY)
    window.preferences.note_file(named)
    window.current.turn_to("Saved games")
    page, boxes = window.current.page, Boxes(monkeypatch, "Cancel", "Delete", "Delete", "Delete")
    left = []
    for place in (0, 0, 2):
        page.clearing.actions()[place].trigger()
        left.append(len(autosaves()))
    assert (left, old.path.exists()) == ([5, 3, 2], False)
    press(window, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    click(page.delete)
    assert boxes.seen[-1].startswith("Delete these 2 games?")
    assert [row.title for row in page.listing.rows] == ["Saved by name", "named"]
    assert named.exists()


def test_clearing_spares_a_game_that_another_window_has_played_since(window, monkeypatch):
    Boxes(monkeypatch, "Delete")
    other, _ = Sitting(), Sitting(seed=2)
    window.current.turn_to("Saved games")
    other.play(-1)
    window.current.page.clearing.aboutToShow.emit()
    window.current.page.clearing.actions()[1].trigger()
    assert [saved.path for saved in autosaves()] == [other.path]


def test_a_stray_enter_deletes_nothing(window, monkeypatch):
    monkeypatch.setattr(QMessageBox, "exec", lambda box: box.defaultButton().click())
    path = Sitting().play(-1).path
    window.current.turn_to("Saved games")
    click(window.current.page.delete)
    assert path.exists()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.tmx", b'<?xml version="1.0"?>\n<map version="1.10"></map>', "this is a Tiled map, not"),
        ("a.toml", b"\x89PNG\r\n\x1a\n" + bytes(40), "this is a picture, not"),
        ("a.navalgame", b"game,winner\n1,red\n2,blue\n", "this is a CSV file, not"),
    ],
)
def test_a_file_of_another_kind_is_named_with_what_takes_it(window, monkeypatch, tmp_path, name, content, words):
    boxes = Boxes(monkeypatch)
    (tmp_path / name).write_bytes(content)
    for opening in (window.open_file, window.replay_file):
        opening(tmp_path / name)
    assert [words in seen for seen in boxes.seen] == [True, True]
    assert window.at_home
