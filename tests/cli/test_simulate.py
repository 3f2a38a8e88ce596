import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from navalgame import Game
from navalgame.cli import main
from navalgame.lab.trial import Trial
from tests.battles import SAMPLES

DUEL = str(SAMPLES / "duel-3x3.toml")
QUICK = ["simulate", DUEL, "--games", "6", "--players", "random,random", "--jobs", "1"]


def test_json_csv_and_a_saved_game_agree(tmp_path, capsys):
    table, save = tmp_path / "结果.csv", tmp_path / "four.navalgame"
    options = ["--set", "Criticals=OFF", "--csv", str(table), "--save-game", "4", str(save), "--json"]
    assert main([*QUICK, *options]) == 0
    findings = json.loads(capsys.readouterr().out)
    assert findings["games"] == sum(findings["wins"].values()) + findings["draws"] == 6
    assert findings["options"]["criticals"] == "off"
    fourth = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))[3]
    game = Game.load(save)
    assert game.position()["turn"] == int(fourth["turns"])
    assert (game.position()["decision"], game.scenario.options["criticals"]) == (None, "off")


def test_a_comparison_for_people(capsys):
    assert main([*QUICK, "--compare", "turn_cost=1"]) == 0
    report = capsys.readouterr().out
    for words in ("A: 6 games with standard rules", "B: 6 games with turn_cost=1", "95% interval", "could be chance"):
        assert words in report


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "captian,random"], "(did you mean captain?); the levels are random, ensign, captain, admiral"),
        (["--players", "random,random,random"], "the levels are random, ensign"),
        (["--set", "raming=movement"], "the options of ironclad-3x3 are initiative, "),
        (["--set", "corner_facing=false"], "the options of ironclad-3x3 are"),
        (["--set", "ramming=often"], "allowed: movement, close-range"),
        (["--compare", "criticals"], "criticals: defence, size, off"),
        (["--set", "turn_cost=0", "--set", "turn-cost=1"], "twice"),
        (["--compare", "rakng-fire"], "no such rule file (did you mean raking-fire.toml?)"),
        (["--rules", "decisive-rams"], "based_on is riverine, but this battle's ships are rated for ironclad-3x3"),
        (["--compare", "raking-fire", "--compare", "ironclad"], "give the other with --rules"),
        (["--sweep", "ram_damge=1..3"], "(did you mean ram_damage?)"),
        (["--sweep", "ram_dice=1..3"], "ram_dice.2 = 1 (Extra dice for a ram: beam)"),
        (["--sweep", "ram_damage=0..3"], "cannot be 0; allowed: whole numbers from 1 to 4"),
        (["--sweep", "ram_damage=1..9999999999"], "from 2 to 21 values"),
        (["--sweep", "ram_damage=1..3:0"], "FIRST..LAST:STEP"),
        (["--sweep", "ram_damage=1..3", "--compare", "turn_cost=1"], "without --compare"),
        (["--games", "0"], "from 1 to 100,000 games"),
        (["--jobs", "0"], "1 or more"),
        (["--save-game", "7", "x"], "from 1 to 6"),
        (["--csv", "no/such/folder/x.csv"], "folder"),
        (["--csv", DUEL], "this command reads it"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message, capsys):
    assert main([*QUICK, *arguments]) == 2
    out, err = capsys.readouterr()
    assert message in err
    assert not out


def test_a_file_that_cannot_be_written_is_refused_before_any_game(tmp_path, monkeypatch, capsys):
    (table := tmp_path / "games.csv").touch(0o444)
    monkeypatch.setattr(Trial, "play", lambda *_: pytest.fail("a game was played"))
    assert main([*QUICK, "--csv", str(table)]) == 2
    assert "games.csv: cannot write: it is read-only" in capsys.readouterr().err


def test_games_are_written_under_another_name_if_their_file_is_locked_during_the_run(tmp_path, monkeypatch, capsys):
    table, save, play = tmp_path / "games.csv", tmp_path / "one.navalgame", Trial.play
    table.write_text("game,winner")
    monkeypatch.setattr(Trial, "play", lambda *given: table.chmod(0o444) or play(*given))
    assert main([*QUICK, "--csv", str(table), "--save-game", "1", str(save)]) == 2
    (spare,) = tmp_path.glob("games-*.csv")
    assert f"read-only; it is written to {spare} instead" in capsys.readouterr().err
    assert (table.read_text(), len(spare.read_bytes().splitlines())) == ("game,winner", 7)
    assert Game.load(save).position()["result"]


def test_ctrl_c_reports_the_games_finished(monkeypatch, capsys):
    play = Trial.play

    def interrupted(trial, number):
        if number == 4:
            raise KeyboardInterrupt
        return play(trial, number)

    monkeypatch.setattr(Trial, "play", interrupted)
    assert main([*QUICK, "--json"]) == 130
    out, err = capsys.readouterr()
    assert (json.loads(out)["games"], err) == (3, "Stopped: 3 of 6 games finished.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM])
def test_no_worker_outlives_the_command(blow):
    command = [sys.executable, "-m", "navalgame", *QUICK, "--games", "100000", "--jobs", "2", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as lab:
        while lab.poll() is None and _children(lab.pid) < 3:  # two workers and Python's resource tracker
            time.sleep(0.001)
        (os.killpg if blow == signal.SIGINT else os.kill)(lab.pid, blow)
        out, err = lab.communicate(timeout=120)  # returns only once every worker has let go of the pipes
    if blow == signal.SIGINT:
        assert "Traceback" not in err
        assert lab.returncode == 130
        assert f"Stopped: {json.loads(out)['games']:,} of 100,000 games finished" in err


def _children(parent):
    with open(f"/proc/{parent}/task/{parent}/children") as file:  # noqa: PTH123
        return len(file.read().split())


def findings_of(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_two_rule_files_are_compared_and_a_scenario_finds_its_own_beside_it(tmp_path, capsys):
    club, battle = tmp_path / "a=b.toml", tmp_path / "battle.toml"
    club.write_text('name = "=Club"\nbased_on = "ironclad-3x3"\n[options]\nram_damage = 3\n')
    battle.write_text((SAMPLES / "duel-3x3.toml").read_text().replace('"ironclad-3x3"', '"a=b.toml"'))
    own = findings_of(capsys, "simulate", battle, *QUICK[2:], "--csv", tmp_path / "games.csv")
    assert (own["rules_name"], own["options"]["ram_damage"]) == ("=Club", 3)
    assert '"\'=Club: ram_damage=3"' in (tmp_path / "games.csv").read_text("utf-8-sig")

    both = findings_of(capsys, *QUICK, "--rules", "raking-fire", "--set", "ram_damage=2", "--compare", club)
    assert (both["options"]["ram_damage"], list(both["modifiers"])) == (2, ["Raking fire", "Thin ends"])
    assert both["compared"] == {key: own[key] for key in both["compared"]}
    assert main([*QUICK, "--compare", str(club), "--csv", str(club), "--force"]) == 2
    assert "this command reads it" in capsys.readouterr().err


def test_a_sweep_s_table_json_and_csv_agree_with_plain_runs(tmp_path, capsys):
    sweep = [*QUICK, "--rules", "raking-fire", "--sweep", "hull_per_size=1..5:2"]
    points = findings_of(capsys, *sweep, "--sweep-csv", tmp_path / "s.csv", "--csv", tmp_path / "g.csv")["sweep"][
        "points"
    ]
    alone = findings_of(capsys, *QUICK, "--rules", "raking-fire", "--set", "hull_per_size=5")
    assert [point["value"] for point in points] == [1, 3, 5]
    assert {key: points[2][key] for key in alone} == alone != {key: points[0][key] for key in alone}
    values, games = (
        list(csv.DictReader((tmp_path / n).read_text("utf-8-sig").splitlines())) for n in ("s.csv", "g.csv")
    )
    turns = [int(game["turns"]) for game in games if game["hull_per_size"] == "5"]
    assert float(values[2]["Turns played"]) == pytest.approx(sum(turns) / 6, abs=1e-4)
    assert float(values[2]["Turns played, low"]) == pytest.approx(
        points[2]["figures"]["turns"]["interval"][0], abs=1e-4
    )
    assert main(sweep) == 0
    assert f"{sum(turns) / 6:.1f} (±" in capsys.readouterr().out
