import shutil
from random import Random

import pytest
from attrs import evolve

from navalgame.core.modifier import Modifier
from navalgame.editing import conversion, own_rules
from navalgame.editing.draft import Draft, problems_in
from navalgame.files.catalogue import load_catalogue
from navalgame.files.rule_files import RuleFile, examine_rules, load_rule_file
from navalgame.files.scenario_reader import scenario_from
from navalgame.rulesets import RULE_SETS
from tests.battles import DATA, random_modifiers, random_options

SMOKE = Modifier("Smoke", "guns", -1)


@pytest.fixture
def melee(tmp_path):
    """Its rule file lies beside it, and it has an option and a modifier of its own."""
    for path in (DATA / "released" / "2" / "home").glob("*/*.toml"):
        shutil.copy(path, tmp_path)
    return Draft.read(tmp_path / "melee.toml")


def played(draft):
    return scenario_from(Draft.parse(draft.text(), "").document, "draft", folder=draft.folder)


def names(draft):
    return [modifier.name for modifier in played(draft).modifiers]


def taking(draft, rules):
    return own_rules.with_all_rules(draft, rules, load_catalogue())


def test_rules_that_come_back_unchanged_change_nothing(melee):
    assert taking(melee, melee.rules).draft.text() == melee.source


def test_rules_that_build_on_the_rule_file_keep_it(melee):
    options = melee.rules.options | {"exploding": "none", "mines_on": 5, "ships_per_cell": 2}
    taken = taking(melee, evolve(melee.rules, options=options, modifiers=(*melee.rules.modifiers, SMOKE)))
    assert (taken.draft.document["rules"], taken.notes) == ("club.toml", {})
    assert taken.draft.table("options") == {"exploding": "none", "mines_on": 5}
    assert [table["name"] for table in taken.draft.modifiers] == ["Veterans", "Smoke"]


def test_rules_that_drop_a_modifier_of_the_file_are_written_into_the_scenario(melee):
    taken = taking(melee, evolve(melee.rules, modifiers=melee.rules.modifiers[1:]))
    assert (taken.draft.document["rules"], list(taken.notes.values())) == ("riverine", [["club.toml"]])
    assert names(taken.draft) == ["A flying start", "Veterans"]
    assert played(taken.draft).options == played(melee).options


def test_rules_that_were_saved_as_a_file_are_named(melee, tmp_path):
    (tmp_path / "new.toml").write_text('based_on = "riverine"\n[options]\nships_per_cell = 4')
    draft = taking(melee, load_rule_file(tmp_path / "new.toml")).draft
    assert (draft.document["rules"], played(draft).options, names(draft)) == ("new.toml", {"ships_per_cell": 4}, [])


def test_a_modifier_with_errors_is_not_lost(melee):
    draft = melee.with_keys(modifiers=[{"name": "Slip", "roll": "gnus"}])
    taken = taking(draft, evolve(draft.rules, modifiers=(*draft.rules.modifiers, SMOKE))).draft
    assert [table["name"] for table in taken.modifiers] == ["Smoke", "Slip"]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_rules_come_back_are_those_in_force(melee, seed):
    random = Random(seed)
    based_on = random.choice(["riverine"] * 5 + list(RULE_SETS))
    keys = {"based_on": based_on, "options": random_options(based_on, random), "modifiers": random_modifiers(random)}
    made = examine_rules(keys)[0]
    modifiers = melee.rules.modifiers[: seed % 4] + made.modifiers
    draft = taking(melee, evolve(melee.rules, based_on=based_on, options=made.options, modifiers=modifiers)).draft
    assert RuleFile.in_force(played(draft)).rules == evolve(made, modifiers=modifiers).rules


def test_a_rule_file_that_is_written_in_and_named_again_counts_once(melee):
    written = melee.with_rules_written()
    assert written.text().count("\n\n[[modifiers]]") == 3
    assert played(evolve(written, folder=None)) == played(melee)
    assert own_rules.with_rule_file(written, melee.rule_file, load_catalogue()).draft.document == melee.document


def test_another_rule_set_keeps_the_modifiers_the_traits_and_the_wing_mounts(melee):
    converted = conversion.with_rules(melee, "steam-ram", load_catalogue())
    ash = played(converted.draft).ships[0]
    assert names(converted.draft) == ["Raking fire", "A flying start", "Veterans"]
    assert (ash.traits, [gun.mount for gun in ash.guns]) == (("veteran",), ["WP", "WS"])
    assert ["the rule file club.toml"] in converted.notes.values()
    assert played(conversion.with_rules(converted.draft, "riverine", load_catalogue()).draft) == played(melee)


def test_when_cells_hold_fewer_only_the_ships_with_no_room_move(melee):
    converted = conversion.with_options(melee, {"ships_per_cell": 1})
    cells = [str(ship.at) for ship in played(converted.draft).ships]
    assert (cells[0], *cells[2:]) == ("B2", "C2", "E1")
    assert list(converted.notes.values()) == [[f"birch ({cells[1]})"]]


def test_ships_keep_their_ratings_while_the_rule_file_is_missing(melee):
    draft = conversion.with_rules(melee, "ironclad", load_catalogue()).draft.with_keys(rules="gone.toml")
    assert (draft.rule_set.id, len(draft.reading.ships)) == ("ironclad", 4)
    assert "no such rule file" in problems_in((draft.document, draft.folder))[0].cause
