from random import Random

import pytest
from PySide6.QtWidgets import QComboBox

from navalgame.files.documents import changed
from navalgame.files.scenario_reader import examine
from navalgame.rulesets import RULE_SETS
from navalgame.ui.widgets.house_rules import HouseRulesForm
from tests.battles import document, random_options, ship


@pytest.fixture
def form(qtbot):
    made = HouseRulesForm()
    qtbot.addWidget(made)
    made.show_rules(RULE_SETS["riverine"], {})
    return made


def given(form):
    return changed({}, form.values())


def in_view(form):
    return {key for key, row in form.rows.items() if row.isVisibleTo(form)}


def read(rules, options):
    return examine(document(ship("red", "A1", "E", hull=9), ship("blue", "C1", "W", hull=9), rules=rules), options)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_gives_back_any_rules_that_it_is_shown(form, rules):
    for seed in range(4):
        options = read(rules, random_options(rules, Random(seed), 0.6)).scenario.options
        form.show_rules(RULE_SETS[rules], options)
        assert RULE_SETS[rules].chosen(given(form)) == RULE_SETS[rules].chosen(options)
        assert in_view(form) >= given(form).keys()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_option_can_be_changed_to_a_legal_value_and_reset(form, rules):
    form.show_rules(RULE_SETS[rules], {})
    assert form.rows.keys() == {option.key for option in RULE_SETS[rules].options}
    for key, row in form.rows.items():
        needs = dict([row.option.needs]) if row.option.needs else {}
        form.show_rules(RULE_SETS[rules], needs)
        field = row.fields[0]
        if isinstance(field, QComboBox):
            field.setCurrentIndex((field.currentIndex() + 1) % field.count())
        else:
            field.stepBy(1 if field.value() < field.maximum() else -1)
        assert key in given(form)
        assert read(rules, given(form)).scenario.options == given(form)
        assert not row.reset.isHidden()
        row.reset.click()
        assert (given(form), row.reset.isHidden()) == (needs, True)


def test_the_rarer_rules_are_folded_away_unless_they_are_changed(form):
    assert "movement" in in_view(form)
    assert not {"gun_dice", "exploding"} & in_view(form)
    form.more.click()
    assert in_view(form) == form.rows.keys()
    form.rows["gun_dice"].fields[2].setValue(4)
    form.more.click()
    assert {"gun_dice", "exploding"} & in_view(form) == {"gun_dice"}


def test_range_bands_keep_rising_and_their_dice_keep_step(form):
    bands = form.rows["range_bands"]
    add, remove = bands.buttons
    bands.fields[0].setValue(5)
    add.click()
    assert given(form) == {"range_bands": (5, 6, 8, 9), "range_dice": (1, 0, -1, -1)}
    for _ in range(4):
        remove.click()
    assert given(form) == {"range_bands": (5,), "range_dice": (1,)}
    bands.reset.click()
    assert given(form) == {}


def test_a_rule_that_does_not_apply_is_not_given(form):
    form.show_rules(RULE_SETS["riverine"], {"ramming": "close-range", "glancing": "round-up"})
    form.rows["ramming"].reset.click()
    assert (given(form), form.rows["glancing"].isEnabled()) == ({}, False)


def test_other_rules_can_stand_as_the_standard(form):
    form.show_rules(RULE_SETS["riverine"], {"exploding": "none"}, standard={"exploding": "hits", "rifle_dice": 2})
    assert given(form) == {"exploding": "none"}
    assert form.rows["rifle_dice"].fields[0].value() == 2
