import json

import pytest
import tomlkit

from navalgame import Game
from navalgame.cli import main
from navalgame.files import limits, places
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import examine_rules, load_rule_file
from navalgame.files.scenarios import load_scenario
from tests.battles import document, ship

CLUB = """
format = 1
name = "Club river rules"
based_on = "riverine"
notes = "Heavier guns, and raking."

[options]
gun_dice = [1, 2, 4]
exploding = "hits"

[[modifiers]]
name = "Raking fire"
roll = "guns"
dice = 2
when = {aspect = "end-on", range = [1, 4], target = ["not fort"]}
"""
AS_TYPED = """
Name = "Club river rules"
Based-On = "Riverine"
notes = "Heavier guns, and raking."
[Options]
"Gun dice" = "1, 2, 4"
exploding = "Hits"
[Modifiers]
name = "Raking fire"
roll = "Guns"
dice = "+2"
[Modifiers.when]
aspect = "end on"
range = "1-4"
target = "Not Fort"
"""
VETERANS = {"name": "Veterans", "roll": "guns", "add": 1, "when": {"attacker": ["veteran"]}}


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text if isinstance(text, str) else tomlkit.dumps(text), encoding=encoding)
    return path


@pytest.fixture
def club(tmp_path):
    return written(tmp_path / "club.toml", CLUB)


def duel(tmp_path, **keys):
    ships = ship("red", "B3", "E", guns=["T H"]), ship("blue", "D3", "W")
    return written(tmp_path / "duel.toml", document(*ships) | keys)


def errors(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    return capsys.readouterr().err.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_as_people_type_it_is_the_same_as_a_clean_one(club, tmp_path, encoding):
    assert load_rule_file(written(tmp_path / "typed.toml", AS_TYPED, encoding)) == load_rule_file(club)


def test_rules_are_written_as_they_are_read(club):
    assert load_rule_file(club).document() == tomlkit.loads(CLUB).unwrap()
    assert examine_rules(load_rule_file(club).document()) == (load_rule_file(club), [])


def test_a_scenario_overrides_the_options_of_its_rule_file_and_adds_to_its_modifiers(club, tmp_path):
    battle = load_scenario(duel(tmp_path, rules="club.toml", options={"exploding": "both"}, modifiers=[VETERANS]))
    assert (battle.rules, battle.rules_name) == ("riverine", "Club river rules")
    assert battle.options == {"gun_dice": (1, 2, 4), "exploding": "both"}
    assert [modifier.name for modifier in battle.modifiers] == ["Raking fire", "Veterans"]


def test_rules_given_to_a_game_replace_the_scenarios_file_and_override_its_options(club, tmp_path):
    written(tmp_path / "old.toml", {"based_on": "riverine", "options": {"mines_on": 6}, "modifiers": [VETERANS]})
    path = duel(tmp_path, rules="old.toml", options={"exploding": "both", "grounds_on": 1})
    battle = Game.new(path, rules=club).scenario
    assert battle.options == {"gun_dice": (1, 2, 4), "exploding": "hits", "grounds_on": 1}
    assert [modifier.name for modifier in battle.modifiers] == ["Raking fire"]


def test_an_option_is_dropped_with_the_phase_that_it_needs(tmp_path):
    rules = written(tmp_path / "plain.toml", {"based_on": "riverine", "options": {"ramming": "movement"}})
    path = duel(tmp_path, options={"ramming": "close-range", "glancing": "round-up"})
    assert Game.new(path, rules=rules).scenario.options == {"ramming": "movement"}


def test_a_rule_file_is_looked_for_beside_the_scenario_and_then_in_the_players_folder(tmp_path):
    path = duel(tmp_path, rules="Club.toml")
    written(places.home("rules", "club.toml"), {"based_on": "riverine", "name": "Mine"})
    assert load_scenario(path).rules_name == "Mine"
    written(tmp_path / "club.toml", CLUB)
    assert load_scenario(path).rules_name == "Club river rules"


def test_rules_may_be_based_on_another_set_that_rates_ships_alike(tmp_path):
    rules = written(tmp_path / "small.toml", {"based_on": "dreadnought"})
    assert Game.new("lissa", rules=rules).scenario.rules == "dreadnought"
    with pytest.raises(BadFile, match=r"small.toml: based_on is dreadnought.*allowed: riverine$"):
        Game.new("memphis", rules=rules)


def test_the_commands_take_rules(club, tmp_path, capsys):
    path, save = duel(tmp_path), tmp_path / "duel.navalgame"
    assert main(["odds", str(path), "--rules", str(club), "--order", "fire red blue", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["damage"]["blue"]["0"] == pytest.approx(0.5 ** (4 + 2))
    assert main(["referee", str(path), "--rules", str(club), "--save", str(save)]) == 0
    club.unlink()
    assert Game.load(save).scenario.rules_name == "Club river rules"
    assert "keeps the rules" in errors(capsys, "referee", save, "--rules", club)[0]


def test_every_error_of_a_rule_file_comes_at_once_with_its_place(tmp_path, capsys):
    bad = {"name": "Rake", "roll": "gun", "dice": 11, "range": [1, 2], "when": {"aspct": "beam", "turns": [3, 1]}}
    keys = {"based_on": "riverine", "note": "", "options": {"gun_die": 1, "mines_on": 7, "hits_on": [4, 5, 6]}}
    path = written(tmp_path / "bad.toml", keys | {"modifiers": [bad, {"name": "Idle", "roll": "close"}]})
    wanted = [
        "unknown key 'note' (did you mean notes?)",
        "[options]: unknown option 'gun_die' (did you mean gun_dice?)",
        "[options]: mines_on is 7; allowed: a whole number from 0 to 6",
        "[options]: hits_on belongs to steam-ram and dreadnought",
        "modifier 1 (Rake): range is a condition, and belongs under when",
        "modifier 1 (Rake): roll is 'gun' (did you mean guns?)",
        "modifier 1 (Rake): dice is 11; allowed: a whole number from -10 to 10",
        "modifier 1 (Rake), when: unknown key 'aspct' (did you mean aspect?)",
        "modifier 1 (Rake), when: turns is [3, 1]; allowed: the least and then the most",
        "modifier 2 (Idle): it needs dice",
    ]
    for command in (
        ("check", path),
        ("referee", duel(tmp_path), "--rules", path),
        ("check", duel(tmp_path, rules="bad.toml")),
    ):
        for line, words in zip(errors(capsys, *command), wanted, strict=True):
            assert "bad.toml" in line
            assert words in line


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('based_on = "riverine"\nsplit_fire = true', ["split_fire is an option, and belongs under the heading"]),
        ('[options]\nbased_on = "riverine"', ["based_on is not an option, and belongs above", "based_on is missing"]),
        ('based_on = "steam"\n[options]\nhits_on = [4, 4, 4]\nmines_on = 9', ["based_on is 'steam'", "mines_on is 9"]),
        ('name = "Ours"\nrules = "riverine"\n[options]', ["unknown key 'rules'", "based_on is missing"]),
        ('based_on = "riverine"\n[options]\nbreak_off = 1/4', ["a fraction needs quotes"]),
        (CLUB.replace("{aspect", "{\naspect"), ["a table in braces stays on one line"]),
    ],
)
def test_a_common_slip_is_named(tmp_path, capsys, text, wanted):
    for line, words in zip(errors(capsys, "check", written(tmp_path / "slip.toml", text)), wanted, strict=True):
        assert words in line


def test_a_typeset_minus_and_an_open_span_are_read(club):
    typed = CLUB.replace("dice = 2", "dice = \N{MINUS SIGN}2").replace("[1, 4]", '"3+"')
    (modifier,) = load_rule_file(written(club, typed)).modifiers
    assert (modifier.dice, modifier.range) == (-2, (3, limits.SPAN))


def test_an_error_in_its_rule_file_hides_none_of_a_scenarios_own(club, tmp_path, capsys):
    written(club, CLUB.replace("dice = 2", "dice = 20"))
    ships = ship("red", "B3", "E", guns=["T X"]), ship("blue", "D3", "W")
    first, second = errors(capsys, "check", written(tmp_path / "duel.toml", document(*ships) | {"rules": "club.toml"}))
    assert "dice is 20" in first
    assert "ship red: gun 1" in second


def test_no_command_writes_over_a_rule_file(club, tmp_path, capsys):
    assert (
        "this command reads it" in errors(capsys, "referee", "memphis", "--rules", club, "--save", club, "--force")[0]
    )
    assert "it is a rule file" in errors(capsys, "referee", duel(tmp_path), "--save", club)[0]
    assert club.read_text() == CLUB


def test_a_missing_rule_file_is_named_with_where_it_was_looked_for(club, tmp_path, capsys):
    (line,) = errors(capsys, "check", duel(tmp_path, rules="clubs.toml"))
    assert f"rule file clubs.toml: there is no such rule file (did you mean club.toml?) in {tmp_path}, in " in line


@pytest.mark.parametrize("name", ["gone.toml", "duels.toml"])
def test_only_a_rule_file_of_a_like_name_is_suggested(club, tmp_path, capsys, name):
    assert "did you mean" not in errors(capsys, "check", duel(tmp_path, rules=name))[0]


def test_each_kind_of_file_is_told_from_the_other(club, tmp_path, capsys):
    assert "this is a rule file, not a scenario" in errors(capsys, "referee", club)[0]
    assert "this is a scenario, not a rule file" in errors(capsys, "referee", "memphis", "--rules", duel(tmp_path))[0]


def test_a_word_that_no_ship_has_is_a_warning(tmp_path, capsys):
    ships = [ship("red", "B3", "E", traits=["Veterans"]), ship("blue", "D3", "W")]
    assert main(["check", str(written(tmp_path / "duel.toml", document(*ships, modifiers=[VETERANS])))]) == 0
    assert (
        "warning: modifier Veterans: no ship has the trait 'veteran' (did you mean veterans?)"
        in capsys.readouterr().out
    )


def test_rules_past_the_limits_are_refused(club, tmp_path, capsys):
    most = [VETERANS] * limits.MODIFIERS
    assert "limit of 100" in errors(capsys, "check", duel(tmp_path, rules="club.toml", modifiers=most))[0]
    assert "limit of 100" in errors(capsys, "check", written(club, {"based_on": "riverine", "modifiers": most * 2}))[0]
    assert "limit of 1 MB" in errors(capsys, "check", written(club, CLUB + "#" * limits.RULES_BYTES))[0]


def test_a_cell_holds_as_many_ships_as_the_rules_allow(tmp_path, capsys):
    ships = [ship(name, "B3", "E") for name in ("red", "blue1", "blue2")]
    path = written(tmp_path / "crowd.toml", document(*ships, options={"ships_per_cell": 2}))
    assert errors(capsys, "check", path) == [
        f"{path}: ship blue2: red and blue1 are already at B3, and a cell holds 2 ships"
    ]


def test_a_change_to_critical_hits_is_warned_of_while_they_are_off(tmp_path, capsys):
    file = written(tmp_path / "club.toml", 'based_on = "riverine"\n[options]\ncritical_margin = 2\n')
    for options, warned in ({}, 2), ({"criticals": "size"}, 1):
        battle = duel(tmp_path, rules="club.toml", options=options)
        assert main(["check", str(file), str(battle)]) == 0
        assert capsys.readouterr().out.count("critical_margin does nothing while criticals is off") == warned


def test_a_name_without_its_ending_gets_a_suggestion():
    with pytest.raises(BadFile, match="did you mean raking-fire"):
        Game.new("yazoo", rules="raking")


@pytest.mark.parametrize("command", [("referee", "--save"), ("simulate", "--csv")])
@pytest.mark.parametrize("given", [False, True])
def test_no_output_replaces_the_rule_file_in_use(tmp_path, capsys, command, given):
    file = written(places.home("rules") / "club.toml", CLUB)
    battle = [duel(tmp_path), "--rules", "club"] if given else [duel(tmp_path, rules="club.toml")]
    assert main(list(map(str, [command[0], *battle, command[1], file, "--force"]))) == 2
    assert "this command reads it" in capsys.readouterr().err
    assert file.read_text(encoding="utf-8") == CLUB


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ("split_fire = true", "split_fire is an option, and belongs under the heading [options]"),
        ("[when]\nturns = 1", "its heading is [modifiers.when]"),
        ("[modifiers]", "needs double brackets"),
    ],
)
def test_a_line_added_in_the_wrong_place_is_told_where_it_belongs(tmp_path, added, said):
    with pytest.raises(BadFile) as raised:
        load_rule_file(written(tmp_path / "club.toml", CLUB + added))
    assert [said in problem.cause for problem in raised.value.problems] == [True]


def test_a_bad_list_is_not_also_blamed_on_its_twin():
    options = {"range_bands": [1, 40], "range_dice": [0, 0]}
    [problem] = examine_rules({"based_on": "riverine", "options": options})[1]
    assert problem.cause.startswith("range_bands is [1, 40]")


def test_a_modifier_for_turn_0_is_warned_of():
    [problem] = examine_rules({"based_on": "riverine", "modifiers": [VETERANS | {"when": {"turns": 0}}]})[1]
    assert (problem.warning, problem.cause) == (True, "it does nothing: the first turn is turn 1")
