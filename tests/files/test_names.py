import pytest

from navalgame import Game
from navalgame.files.checks import all_problems
from navalgame.files.journal import sealed, unsealed
from navalgame.files.scenario_reader import examine, scenario_from
from navalgame.files.scenarios import document_of
from tests.battles import battle, document, ship

RED, BLUE = ship("red", "A1", "E"), ship("blue", "H1", "W")


def read(*ships, label=None, **keys):
    """Gives the scenario and its warnings."""
    written = document(*ships, **keys)
    written["map"]["labels"] = [{"at": "A1", "text": label}] if label else []
    reading = examine(written)
    assert scenario_from(document_of(reading.scenario), "again") == reading.scenario
    return reading.scenario, [str(problem) for problem in all_problems(reading)]


@pytest.mark.parametrize(
    ("odd", "plain"),
    [
        ("CSS\r\nVirginia", "CSS Virginia"),
        ("USS \u202eMonitor", "USS Monitor"),
        ("a\0\x1b\x9b\ud800\uffff\u2067b", "ab"),
        ("W" * 2500, "W" * 119 + "…"),
    ],
    ids=["lines", "override", "controls", "long"],
)
def test_an_odd_name_is_made_harmless_with_a_warning_wherever_it_stands(odd, plain):
    named = RED | {"name": odd, "short_name": odd, "type": odd}
    made, warnings = read(named, BLUE, title=odd, date=odd, red={"name": odd}, label=odd)
    first = made.ships[0]
    names = first.name, first.short_name, first.type, made.title, made.date, made.sides[0].name, made.labels[0].text
    assert set(names) == {plain}
    assert len(warnings) == len(names)


def test_joiners_and_the_lines_of_a_briefing_are_kept():
    made, warnings = read(RED | {"name": "می\u200cخواهم"}, BLUE, briefing="One.\n\n\tTwo." * 50)
    assert (made.ships[0].name, made.briefing, warnings) == ("می\u200cخواهم", "One.\n\n\tTwo." * 50, [])


def test_an_odd_id_is_kept_for_orders_and_made_harmless_as_a_name():
    made, warnings = read(ship("red\u202e1", "A1", "E"), BLUE)
    assert (made.ships[0].id, made.ships[0].name, len(warnings)) == ("red\u202e1", "red1", 1)


def test_an_old_save_with_odd_and_shared_names_opens(tmp_path):
    battle(RED, BLUE, orders=["done"]).save(path := tmp_path / "old.navalgame")
    header, *rest = map(unsealed, path.read_text().splitlines())
    for each in header["scenario"]["ships"]:
        each["name"] = "Gun\n\u202eboat"
    path.write_bytes(b"".join(map(sealed, [header, *rest])))
    assert [each.name for each in Game.load(path).scenario.ships] == ["Gun boat (red)", "Gun boat (blue)"]


@pytest.mark.parametrize("name", ["Gunboat", "W" * 120])
def test_ships_and_sides_that_share_a_name_are_told_apart(name):
    ships = RED | {"name": name}, BLUE | {"name": name.upper()}, ship("blue2", "H2", "W", name="Ash")
    made, warnings = read(*ships, red={"name": name}, blue={"name": name})
    assert [each.name[-5:] for each in (*made.ships, *made.sides)] == ["(red)", "blue)", "Ash", "(red)", "blue)"]
    assert len(warnings) == 4


def test_ships_that_share_a_label_are_told_apart():
    made, warnings = read(RED | {"name": "USS Ash", "short_name": "Ash"}, BLUE | {"name": "Ash"})
    assert ([each.label for each in made.ships], len(warnings)) == (["Ash (red)", "Ash (blue)"], 2)


@pytest.mark.parametrize(("colour", "count"), [("gray", 1), ("#656a70", 1), ("green", 0)])
def test_sides_of_one_colour_get_a_warning(colour, count):
    warnings = read(RED, BLUE, red={"colour": "grey"}, blue={"colour": colour})[1]
    assert warnings == ["warning: side blue: its colour is hard to tell from that of side red"] * count


@pytest.mark.parametrize(
    ("rules", "damage", "warnings"),
    [
        ("riverine", 6, []),
        ("riverine", 7, ["warning: ship red: it starts breaking off, with 2 of its 9 points left"]),
        ("steam-ram", 4, []),
        ("steam-ram", 5, ["warning: ship red: it starts crippled, with 1 of its 6 points left"]),
    ],
)
def test_a_ship_that_starts_unfit_gets_a_warning(rules, damage, warnings):
    assert read(RED | {"damage": damage}, BLUE, rules=rules)[1] == warnings
