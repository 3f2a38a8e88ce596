"""Whatever the first release's manual offered to scripts still works, and today's manual lists the whole API."""

import inspect
import json
import re
from pathlib import Path

import pytest

import navalgame
from navalgame import Game, IllegalOrder, Player
from navalgame.cli import main
from tests.battles import DATA

DUEL = str(DATA / "released" / "1" / "duel.toml")  # the manual's example
FLAGS = {
    "": "--version --desktop",
    "edit": "FILE",
    "scenarios": "--json",
    "check": "FILE",
    "referee": "--dice --seed --json --legal --log --save",
    "odds": "--dice --seed --json --order",
    "simulate": "--games --players --seed --jobs --set --compare --csv --save-game --json",
    "import": "-o --output --terrain --default --force",
    "export": "-o --output --turn --width --paper --cell --ink-saving --dark",
}
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="sea" tilewidth="8" tileheight="8" tilecount="2" columns="2"/>
<layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"""


@pytest.fixture
def output(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def output(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return output


@pytest.mark.parametrize("command", FLAGS)
def test_every_released_flag_is_still_offered(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert set(FLAGS[command].split()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


def test_the_released_calls_work_with_their_arguments_named(tmp_path):
    game = Game.new(scenario=DUEL, dice=iter([6, 6, 1, 4, 3, 6, 4, 1]))
    with pytest.raises(IllegalOrder):
        game.play(order="fire virginia monitor")
    assert game.legal() == ["done", "fire monitor virginia"]
    game.play(order="FIRE monitor virginia  # at long range")
    game.save(path=tmp_path / "duel.navalgame")
    with pytest.raises(ValueError, match="too few dice"):
        game.play("done")
    resumed = Game.load(path=tmp_path / "duel.navalgame", seed=1)
    assert resumed.position() == game.position()
    assert game.position() == {
        "turn": 1,
        "decision": {"kind": "fire", "side": "rebel"},
        "dice_used": 8,
        "ships": {
            "monitor": {"at": "K2", "facing": "SW", "hull": 10, "damage": 0, "status": "fit", "aground": False},
            "virginia": {"at": "D3", "facing": "NE", "hull": 25, "damage": 2, "status": "fit", "aground": False},
        },
        "result": None,
    }
    for level in ("random", "ensign", "captain", "admiral"):
        assert Player(level=level, seed=2).choose(game=resumed) in resumed.legal()
    resumed.play("concede")
    assert resumed.position()["result"]["winner"] == "union"


def test_the_released_commands_give_their_keys(output):
    listed = json.loads(output("scenarios", "--json"))
    assert listed and all({"id", "title", "rules", "grid", "path"} <= set(row) for row in listed)
    assert output("check", DUEL, "memphis").count("no errors") == 2
    refereed = json.loads(output("referee", DUEL, "--seed", "1", "--legal", "--json", "--save", "duel.navalgame"))
    assert refereed == Game.load("duel.navalgame").position() | {"legal": ["done", "fire monitor virginia"]}
    odds = json.loads(output("odds", DUEL, "--order", "fire monitor virginia", "--json"))["damage"]["virginia"]
    assert 0 < odds["0"] < sum(odds.values()) == pytest.approx(1)
    found = json.loads(output("simulate", DUEL, "--games", "2", "--jobs", "1", "--players", "random", "--json"))
    assert found["wins"]["union"] + found["wins"]["rebel"] + found["draws"] == found["games"] == 2
    assert 1 <= found["median_turns"] <= 20
    Path("map.tmx").write_text(MAP)
    output("import", "map.tmx", "-o", "draft.toml", "--terrain", "1=land", "--default", "shallows")
    assert "#~" in Path("draft.toml").read_text()


@pytest.mark.parametrize(("ending", "sign"), [("png", b"PNG"), ("svg", b"<svg"), ("html", b"<html"), ("pdf", b"%PDF")])
def test_the_released_exports_are_written(output, qapp, ending, sign):
    output("export", DUEL, "-o", f"duel.{ending}")
    assert sign in Path(f"duel.{ending}").read_bytes()[:300]


def test_the_manual_lists_the_public_names_with_their_true_arguments():
    manual = (Path(__file__).parent.parent / "docs" / "formats.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `([A-Z]\w+)(?:\.(\w+))?(?:\((.*)\))?` \|", manual)
    assert {name for name, _, _ in rows} == set(navalgame.__all__)
    for name, method, arguments in (row for row in rows if row[0] != "IllegalOrder"):
        given = inspect.signature(getattr(getattr(navalgame, name), method or "__init__")).parameters.values()
        assert ", ".join(str(p.replace(annotation=p.empty)) for p in given if p.name != "self") == arguments
