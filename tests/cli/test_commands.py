import errno
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from navalgame.cli import main
from navalgame.files.scenarios import load_scenario
from tests.battles import SAMPLES
from tests.locales import needs_ascii_install

DUEL = str(SAMPLES / "duel-3x3.toml")
TO_GUNNERY = "# closing\n\nMOVE red1 f r\nmove blue1 F R  # alongside\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orders.txt").write_text(TO_GUNNERY)

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_the_referee_reads_orders_from_standard_input_in_any_encoding(run, monkeypatch):
    expected = run("referee", DUEL, "orders.txt", "--dice", "6,1", "--json")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TO_GUNNERY.replace("\n", "\r\n").encode("utf-16"))))
    assert run("referee", DUEL, "--dice", "6, 1", "-", "--json") == expected
    assert json.loads(expected[1])["decision"] == {"kind": "fire", "side": "red"}


def test_the_referee_saves_and_goes_on_from_a_save(run, tmp_path):
    (tmp_path / "more.txt").write_text("fire red1 blue1")
    (tmp_path / "all.txt").write_text(TO_GUNNERY + "fire red1 blue1")
    run("referee", DUEL, "orders.txt", "--dice", "6,1", "--save", "half.sav")
    resumed = run("referee", "half.sav", "more.txt", "--dice", "4,4,1,1,1,1,1,1,1,1", "--json", "--save", "half.sav")
    assert resumed == run("referee", DUEL, "all.txt", "--dice", "6,1,4,4,1,1,1,1,1,1,1,1", "--json")
    assert json.loads(resumed[1])["ships"]["blue1"]["damage"] == 2


def test_without_json_the_referee_writes_for_people(run):
    status, out, _ = run("referee", DUEL, "orders.txt", "--dice", "6,1", "--log", "--legal")
    assert status == 0
    for part in ("red rolls for the initiative: 6", "red1   B1 S     damage 0/9", "red to fire", "  fire red1 blue1"):
        assert part in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["referee", "nowhere.toml"], "nowhere.toml: there is no such file or bundled scenario"),
        (["referee", "memfis"], "did you mean memphis?"),
        (["referee", "."], "cannot read it"),
        (["referee", "x" * 5000], "there is no such file"),
        (["referee", DUEL, "missing.txt"], "missing.txt: cannot read it: No such file"),
        (["referee", DUEL, "orders.txt", "--dice", "1,6"], "orders.txt:3: red1 belongs to the other side"),
        (["referee", DUEL, "--dice", "3,3"], "too few dice: all 2 are used, and red's initiative roll needs 1 more"),
        (["referee", DUEL, "--dice", "6,7"], "die 2 is '7'"),
        (["referee", DUEL, "--dice", "6,1", "--seed", "1"], "not both"),
        (["referee", DUEL, "--save", "no/such/folder.navalgame"], f"there is no folder {Path('no/such')}"),
        (["referee", DUEL, "orders.txt", "--save", "./orders.txt"], "cannot write: this command reads it"),
        (["referee", DUEL, "--save", ""], "the file's name is empty"),
        (["referee", DUEL, "--save", "new/"], "it is a folder"),
        (["referee", "orders.txt"], "orders.txt: this is a file of orders, not a scenario; navalgame referee"),
        (["odds", DUEL, "--dice", "6,1", "--order", "fire red1 blue1"], "--order: that order is not open now"),
        (["check", DUEL, "orders.txt"], "orders.txt: this is a file of orders"),
        (["refree", DUEL], "did you mean referee?"),
    ],
)
def test_bad_input_gives_status_2_and_a_plain_message(run, arguments, message):
    status, _, err = run(*arguments)
    assert status == 2
    assert message in err


def test_spoilt_orders_are_played_or_refused_by_line(run, tmp_path):
    random, whole = Random(1), (TO_GUNNERY + "fire red1 blue1\ndone\n").encode()
    for _ in range(200):
        place = random.randrange(len(whole))
        (tmp_path / "orders.txt").write_bytes(whole[:place] + random.randbytes(2) + whole[place + 2 :])
        status, _, err = run("referee", DUEL, "orders.txt", "--dice", "6,1" + ",1,2" * 10)
        assert (status, err[:11]) in [(0, ""), (2, "orders.txt:")]


def test_odds_are_given_as_json_and_for_people(run):
    arguments = "odds", DUEL, "orders.txt", "--dice", "6,1", "--order", "fire red1 blue1"
    damage = json.loads(run(*arguments, "--json")[1])["damage"]
    assert list(damage["blue1"]) == [str(amount) for amount in range(10)]
    assert sum(damage["blue1"].values()) == pytest.approx(1)
    assert f"{damage['blue1']['0']:.2%}" in run(*arguments)[1]


def test_the_odds_for_people_name_each_modifier(run):
    rules = 'format = 1\nbased_on = "{}"\n[[modifiers]]\nname = "Crack crew"\nroll = "guns"\nadd = 1\n'
    Path("club.toml").write_text(rules.format(load_scenario(DUEL).rules), encoding="utf-8")
    out = run("odds", DUEL, "orders.txt", "--dice", "6,1", "--order", "fire red1 blue1", "--rules", "club.toml")[1]
    assert "+1 on each die for Crack crew), hitting on a natural 3+" in out


def test_every_listed_scenario_passes_check_by_id_and_by_path(run):
    listed = json.loads(run("scenarios", "--json")[1])
    assert {"hampton-roads-2", "memphis"} <= {row["id"] for row in listed}
    assert all(list(row) == ["id", "title", "rules", "grid", "path"] for row in listed)
    status, out, err = run("check", *(row[key] for row in listed for key in ("id", "path")))
    assert (status, out.count("no errors"), err) == (0, 2 * len(listed), "")


@needs_ascii_install
def test_the_referee_works_under_a_chinese_folder_in_an_ascii_locale(tmp_path):
    folder = tmp_path / "海战"
    folder.mkdir()
    text = (SAMPLES / "duel-3x3.toml").read_text().replace("Duel on nine squares", "黄海")
    (folder / "决斗.toml").write_text(text, encoding="utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for arguments in (["决斗.toml", "--save", "存档.navalgame"], ["存档.navalgame"]):
        command = [sys.executable, "-m", "navalgame", "referee", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        assert b"red1" in done.stdout


@pytest.mark.parametrize(
    "command",
    [
        ["referee", DUEL, "--save"],
        ["export", DUEL, "-o"],
        ["simulate", DUEL, "--games", "1", "--jobs", "1", "--players", "random", "--csv"],
        ["simulate", DUEL, "--games", "1", "--jobs", "1", "--players", "random", "--save-game", "1"],
    ],
    ids=["referee", "export", "csv", "save-game"],
)
def test_an_output_replaces_a_file_of_another_kind_only_by_force(run, tmp_path, command, qapp):
    kept = shutil.copy(DUEL, tmp_path / "mine.svg")
    status, out, err = run(*command, "mine.svg")
    assert (status, out, kept.read_bytes()) == (2, "", Path(DUEL).read_bytes())
    assert err.startswith("mine.svg: it is a scenario, which would be replaced by ") and "--force" in err
    assert run(*command, "mine.svg", "--force")[0] == 0
    assert kept.read_bytes() != Path(DUEL).read_bytes()
    assert run(*command, "mine.svg")[0] == 0


@pytest.mark.parametrize(
    "command",
    [
        ["check", "?"],
        ["edit", "?"],
        ["referee", "?"],
        ["referee", DUEL, "?"],
        ["odds", "?", "--order", "done"],
        ["simulate", "?"],
        ["export", "?", "-o", "a.png"],
        ["import", "?", "-o", "a.toml"],
    ],
    ids=lambda command: command[0],
)
def test_every_command_says_what_a_wrong_file_is(run, tmp_path, command):
    (tmp_path / "games").write_text('"game","winner"\n1,"red"\n')
    status, _, err = run(*("games" if word == "?" else word for word in command))
    assert (status, err[:31]) == (2, "games: this is a CSV file, not ")


def test_endless_ties_on_the_command_line_are_bad_input(run):
    status, _, err = run("referee", DUEL, "--dice", "3," * 11_000)
    assert status == 2 and "the dice never settle" in err


def test_check_expands_wildcards_itself(run, tmp_path):
    (tmp_path / "[old]").mkdir()
    for name in ("b.toml", "a.toml"):
        shutil.copy(DUEL, tmp_path / "[old]" / name)
    assert run("check", "[old]/*.toml")[1].splitlines() == [f"{Path('[old]', n)}.toml: no errors" for n in "ab"]
    assert run("check", "*.tmol")[::2] == (2, "*.tmol: there is no such file or bundled scenario\n")


def test_piped_output_is_utf8_whatever_the_code_page(tmp_path, monkeypatch):
    (path := tmp_path / "a.toml").write_bytes(Path(DUEL).read_bytes().replace(b"Duel on", "黄海 é".encode()))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), encoding="cp1252"))
    assert main(["referee", str(path)]) == 0
    assert piped.getvalue().startswith("黄海 é".encode())


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_is_silent(number, capsys, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(sys, "stdout", Closed())
    assert (main(["referee", DUEL]), capsys.readouterr().err) == (1, "")


def test_a_width_that_a_tall_map_cannot_have_is_refused_with_the_limit(run, tmp_path, qapp):
    text = re.sub(r"(?s)rows = .*?\[\[sides", "rows = '''\n" + "...\n" * 200 + "'''\n[[sides", Path(DUEL).read_text())
    (tmp_path / "tall.toml").write_text(text)
    status, _, err = run("export", "tall.toml", "-o", "tall.svg", "--width", "10000")
    widest = re.search(r"at most ([0-9,]+) pixels wide", err)[1].replace(",", "")
    assert (status, (tmp_path / "tall.svg").exists()) == (2, False)
    assert run("export", "tall.toml", "-o", "tall.svg", "--width", widest)[0] == 0
