import copy
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navalgame.files.catalogue import bundled_design, load_catalogue
from navalgame.files.checks import all_problems
from navalgame.files.problems import BadFile
from navalgame.files.scenario_reader import examine, scenario_from
from navalgame.files.scenarios import document_of, load_scenario
from navalgame.grid.layouts import GRIDS
from navalgame.rulesets import RULE_SETS
from tests.battles import SAMPLES, document, random_document, scenario, ship

DUEL = """\
format = 1
title = "Huáscar’s duel"
rules = "steam-ram"
turns = 12

[options]
corner_facing = true

[map]
grid = "hex-pointy"
rows = '''
#,~.x.
,~..*.
'''

[[sides]]
id = "peru"
home = "north"

[[sides]]
id = "chile"
home = "east"

[[ships]]
id = "huascar"
side = "peru"
at = "D1"
facing = "NE"
draught = "deep"
hull = 6
speed = "3/2"
armour = {dice = 2, grade = "superior"}
guns = [{mount = "FP", dice = 3, range = 4}]

[[ships]]
id = "esmeralda"
side = "chile"
at = "F2"
facing = "W"
hull = 4
speed = 1
"""
RESPELT = {
    "spaced and indented rows": DUEL.replace("#,~.x.\n,~..*.", "  # , ~ . X .\n\n\t , ~ . . * .  "),
    "rows as a list": DUEL.replace("'''\n#,~.x.\n,~..*.\n'''", '["#,~.x.", ",~..*."]'),
    "upper-case keys": re.sub(r"(?m)^\[*\w+|\b(dice|mount|range|grade)", lambda key: key[0].upper(), DUEL),
    "other letter case": re.sub(
        r'"(steam-ram|hex-pointy|north|D1|NE|FP|deep|superior)"', lambda w: w[0].swapcase(), DUEL
    ),
    "American": DUEL.replace("armour", "armor").replace("draught", "draft"),
    "long facings": DUEL.replace('"NE"', '"north-east"').replace('"W"', '"West"'),
    "quoted numbers": re.sub(r"= (\d+|true)", r'= "\1"', DUEL),
    "capital flags": DUEL.replace("true", 'TRUE  # it\'s "so"'),
    "no-break spaces": DUEL.replace(" = ", "\xa0=\xa0"),
    "pasted from a forum": f"```toml\n{DUEL}```\n",
    "full-width letters": DUEL.replace("steam", "ｓｔｅａｍ").replace('"D1"', '"Ｄ１"').replace('"NE"', '"ＮＥ"'),
    "dots joined by a word processor": DUEL.replace("~..*", "~‥*"),
    "decimal whole numbers": DUEL.replace("hull = 6", "hull = 6.0"),
}
SAVED = {name: text.encode() for name, text in RESPELT.items()} | {
    "byte-order mark": DUEL.encode("utf-8-sig"),
    "CRLF": DUEL.replace("\n", "\r\n").encode(),
    "CR": DUEL.replace("\n", "\r").encode(),
    **{encoding: DUEL.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")},
}
RED, BLUE = ship("red", "A1", "E"), ship("blue", "H5", "W")


def loaded(tmp_path, data):
    path = tmp_path / "duel.toml"
    path.write_bytes(data)
    return load_scenario(path)


def problems(*ships, **keys):
    return [str(problem) for problem in all_problems(examine(document(*ships, **keys)))]


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_same_game(name, tmp_path):
    plain = loaded(tmp_path, DUEL.encode())
    assert SAVED[name] != DUEL.encode()
    assert loaded(tmp_path, SAVED[name]) == plain
    assert (plain.title, plain.ships[0].speed, plain.ships[0].armour_grade) == ("Huáscar’s duel", (3, 2), "superior")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tonns": 5}, "unknown key 'tonns' (did you mean tons?)"),
        (
            {"armour": 2},
            "armour is a rating in ironclad, ironclad-3x3, steam-ram, dreadnought; riverine ships are rated",
        ),
        ({"tons": "1,500"}, "the comma could mean thousands or decimals"),
        ({"tons": True}, "tons must be a number, not true"),
        ({"tons": float("nan")}, "tons must be a number"),
        ({"hull": 3.9}, "hull must be a whole number, not 3.9"),
        ({"hull": 501}, "hull is 501, past the limit of 500"),
        ({"tons": 900_000}, "past the limit of 500"),
        ({"knots": 40}, "40 knots make a speed of 10, past the limit of 8"),
        ({"guns": ["B H"] * 41}, "guns has 41 entries, past the limit of 40"),
        ({"guns": ["Q H"]}, "gun 1 ('Q H'): its mount is 'Q'; allowed: B, A, P, S, FP, AP, C, T"),
        ({"guns": ["B H R R"]}, "gun 1 is 'B H R R'; write a mount"),
        ({"ram": "perhaps"}, "ram must be true or false"),
        ({"protection": "hevy"}, "(did you mean heavy?)"),
        ({"draft": "deep", "draught": "deep"}, "'draft' and 'draught' are the same key"),
        ({"damage": 9}, "damage is 9, but must be less than its hull of 9"),
        ({"at": "J1"}, "J1 is off the map, which runs from A1 to H5"),
        ({"at": "1A"}, "a cell is a column letter and a row number"),
        ({"facing": "NE"}, "these rules allow no corner facing; allowed: N, E, S, W"),
        ({"fort": True, "knots": 0}, "A1 is deep water, but a fort stands on low shore or high ground"),
        ({"class": "uss-moniter"}, "the catalogue has no class 'uss-moniter' (did you mean uss-monitor?)"),
    ],
)
def test_a_bad_ship_is_named_with_the_cause(keys, message):
    (problem,) = problems(RED | keys, BLUE)
    assert problem.startswith("ship red: ")
    assert message in problem


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"format": 2}, "it is in format 2, and this release reads up to format 1"),
        ({"turns": 1000}, "turns is 1000, past the limit of 999"),
        (
            {"options": {"hull_per_size": 3}},
            "hull_per_size belongs to ironclad and ironclad-3x3, not to riverine; the options",
        ),
        ({"options": {"glancing": "round-up"}}, 'glancing applies only with ramming = "close-range"'),
        ({"options": {"range_bands": [4, 4, 8]}}, "range_bands is [4, 4, 8]; allowed: a list of 1 to 6 rising"),
        ({"options": {"turn_cost": True}}, "turn_cost is true; allowed: 0, 1"),
        ({"options": {"movment": "by-ship"}}, "(did you mean movement?)"),
        ({"rows": ["." * 8] * 4 + ["." * 7]}, "[map]: row 5 has 7 cells, but the other rows have 8"),
        ({"rows": ["." * 8] * 4 + ["..o....."]}, "'o' at C5 is not a terrain sign"),
        ({"rows": ["." * 201] * 5}, "past the limit of 200 x 200"),
        ({"rows": ["#......."] * 5, "red": {"home": "north"}}, "ship red: it is on high ground at A1"),
        ({"red": {"colour": "puce"}}, "side red: colour is 'puce'"),
    ],
)
def test_a_bad_scenario_is_named_with_the_cause(keys, message):
    (problem,) = problems(RED, BLUE, **keys)
    assert message in problem


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_text_is_never_mended(quotes, tmp_path):
    text = DUEL.replace('"Huáscar’s duel"', f"{quotes}# a =\xa0True story{quotes}")
    assert loaded(tmp_path, text.encode()).title == "# a =\xa0True story"


def test_every_error_is_reported_at_once():
    found = problems(RED | {"tons": "many"}, ship("Red", "A1", "up", side="rde"), turns=0)
    assert [problem.split(":")[0] for problem in found[1:]] == ["ship red", *["ship Red"] * 4, "side blue"]
    assert found[0] == "turns is 0, but must be at least 1"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'title = "x"\nrules = riverine\n', r"line 2: not valid TOML in 'rules = riverine'.*text needs quotes"),
        ("title = “x”".encode(), "straight quotes"),
        (b"\x89PNG\x81\x8d", "not text"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"\na" + b".a" * 20_000 + b" = 1", "line 2: a key has too many parts"),
        (b"#" * (2 * 1024 * 1024 + 1), "past the limit of 2 MB"),
    ],
    ids=["unquoted", "curly", "binary", "nested", "deep", "large"],
)
def test_an_unreadable_file_is_named_with_the_cause(data, message, tmp_path):
    with pytest.raises(BadFile, match=f"duel.toml: .*{message}"):
        loaded(tmp_path, data)


@pytest.mark.parametrize(
    ("middle", "keys", "ship_keys", "warnings"),
    [
        ("...,....", {"red": {"exit": "east"}}, {}, ["blocked channel", "can never meet"]),
        ("...,....", {}, {"guns": ["B M"]}, []),
        ("...#....", {}, {"guns": ["B M"]}, ["can never meet"]),
        (
            "...~....",
            {"red": {"home": "east"}},
            {"draught": "deep"},
            ["no way home: no water clear of mines and shallows"],
        ),
        ("...~....", {"red": {"home": "east"}}, {}, []),
    ],
)
def test_awkward_waters_are_only_warnings(middle, keys, ship_keys, warnings):
    found = problems(RED | ship_keys, BLUE, rows=[middle] * 5, **keys)
    assert len(found) == len(warnings)
    assert all(line.startswith("warning: ") and part in line for line, part in zip(found, warnings, strict=True))
    assert scenario(RED | ship_keys, BLUE, rows=[middle] * 5, **keys)


def test_a_class_gives_its_ratings_and_a_ships_own_keys_override_them(home):
    (home / "ships").mkdir()
    design = '[[ships]]\nid = "{}"\nname = "Tug"\n[ships.riverine]\ntons = {}\nknots = 12\nhull = 5\nguns = ["B L"]\n'
    (home / "ships" / "mine.toml").write_text(design.format("broken", '"lots"') + design.format("tug", 300))
    (home / "ships" / "torn.toml").write_text("[[ships")
    bare = {"id": "red", "side": "red", "at": "A1", "facing": "E", "class": "TUG"}
    for own_keys, hull in [({}, 5), ({"tons": 800}, 8)]:
        made = scenario_from(document(BLUE) | {"ships": [bare | own_keys, *document(BLUE)["ships"]]}, "x").ships[0]
        assert (made.name, made.hull, made.speed, len(made.guns)) == ("Tug", hull, (3, 3), 1)
    assert "class tug has no ratings for ironclad, only for riverine" in problems(bare, BLUE, rules="ironclad")[0]


def test_the_short_cut_finds_every_bundled_design():
    designs = load_catalogue().designs
    assert {design_id: bundled_design(design_id) for design_id in designs} == designs


def test_a_map_row_is_never_taken_for_a_dotted_key(tmp_path):
    assert loaded(tmp_path, DUEL.replace("#,~.x.\n,~..*.", ("x." * 100 + "\n") * 2).encode()).chart.width == 200


@given(st.integers(0, 10**6), st.sampled_from(list(RULE_SETS)), st.sampled_from(list(GRIDS)))
def test_a_scenario_survives_being_written_as_a_document(seed, rules, grid):
    made = scenario_from(random_document(seed, rules, grid), "random.toml")
    assert scenario_from(document_of(made), "again.toml") == made


@pytest.mark.parametrize("rules", ["riverine", "ironclad", "dreadnought"])
def test_any_value_in_any_place_gives_a_scenario_or_an_error(rules):
    oddities = [
        0,
        -1,
        10**5000,
        2.5,
        float("inf"),
        True,
        "",
        "x",
        "{}",
        "1/2/3",
        "٣",
        [],
        [[]],
        [1],
        [{}],
        {},
        {"a": 1},
    ]
    random, whole = (
        Random(1),
        document_of(scenario_from(random_document(3, rules, "square", {"movement": "by-ship"}), "")),
    )
    for _ in range(700):
        spoilt = holder = copy.deepcopy(whole)
        while True:
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85):
                break
            holder = holder[key]
        holder[key] = random.choice(oddities)
        if random.random() < 0.2:
            del holder[key]
        reading = examine(spoilt)
        assert (reading.scenario is None) == any(not problem.warning for problem in all_problems(reading))


def test_spoilt_bytes_give_a_scenario_or_an_error(tmp_path):
    random, whole, refused = Random(2), (SAMPLES / "steam-ram-4v4.toml").read_bytes(), 0
    for _ in range(300):
        start = random.randrange(len(whole))
        try:
            loaded(
                tmp_path, whole[:start] + random.randbytes(random.randint(0, 2)) + whole[start + random.randint(0, 9) :]
            )
        except BadFile as error:
            refused += str(error).startswith(f"{tmp_path / 'duel.toml'}: ")
    assert refused > 200
