import random
import tomllib

import pytest
from attrs import evolve

from navalgame.core.modifier import Modifier
from navalgame.editing.rule_draft import RuleDraft
from navalgame.editing.rule_text import rule_file_text
from navalgame.editing.toml_merge import comments
from navalgame.files.rule_files import RuleFile, examine_rules
from navalgame.files.text import parse_toml

BY_HAND = """# The club's rules, 1998
Based-On = "Riverine"   # never ironclad
name = "Club"

[options]
gun-dice = "1, 2, 4"  # Alan's idea
exploding = "hits"

# Agreed at the dinner.
[[modifiers]]
name = "Raking fire"
roll = "guns"
dice = "+2"  # was 3
when = {aspect = "end on", range = "1-4"}

# For the forts.
[[modifiers]]
name = "Earthworks"
roll = "guns-save"
add = 1
[modifiers.when]
target = "fort"  # only
"""


def read(text):
    rules, problems = examine_rules(parse_toml(text, "club.toml"), "club.toml")
    assert rules, problems
    return rules


def test_new_rules_are_written_as_a_person_would():
    raking = Modifier("Raking fire", "guns", 2, range=(1, 4), aspect="end-on")
    text = rule_file_text(rules := RuleFile("riverine", "Club", "", {"gun_dice": (1, 2, 4)}, (raking,)))
    assert 'when = {range = [1, 4], aspect = "end-on"}' in text
    assert read(text) == rules


def test_a_change_touches_only_its_own_line():
    rules = read(BY_HAND)
    assert rule_file_text(rules, BY_HAND) == BY_HAND
    changed = evolve(rules, modifiers=(evolve(rules.modifiers[0], dice=1), rules.modifiers[1]))
    assert rule_file_text(changed, BY_HAND) == BY_HAND.replace('"+2"', "1")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_comment_stays_above_its_own_modifier_or_goes_with_it(newline):
    third = '\n# For rams.\n[[modifiers]]\n# Or "Shock".\nname = "Impact"\nroll = "close"\ndice = 1\n'
    draft = RuleDraft.parse((BY_HAND + third).replace("\n", newline))
    earthworks = draft.rules.modifiers[1]

    def kept(edited):
        return edited.text().replace("\r", "").partition("# Notes on things")[0]

    for gone, remark in enumerate(["# Agreed at the dinner.", "# For the forts."]):
        text = kept(draft.with_modifiers(gone, gone + 1))
        assert third in text
        assert remark not in text
    assert third in kept(draft.with_modifiers(2, 2, evolve(earthworks, name="Copy")))
    assert third.lstrip() in kept(draft.with_modifiers(1, 2, evolve(earthworks, target=())))
    assert '# Agreed at the dinner.\n[[modifiers]]\nname = "Raking fire"' in kept(draft.with_options({}))
    renamed = draft.with_modifiers(1, 2, evolve(earthworks, name="Parapets")).with_modifiers(0, 1)
    assert '# For the forts.\n[[modifiers]]\nname = "Parapets"' in kept(renamed)


@pytest.mark.parametrize("seed", range(30))
def test_any_edit_reads_back_and_keeps_every_comment(seed):
    chance, rules = random.Random(seed), read(BY_HAND)
    first, second = rules.modifiers
    edits = [first, second, evolve(first, aspect=None, range=None), evolve(second, add=0, dice=1, turns=(1, 2))]
    edits += [evolve(first, name="Other", target=("not fort",)), evolve(second, target=())]
    options = chance.choice([{}, {"exploding": "both"}, {**rules.options, "surrender": True}])
    rules = evolve(rules, options=options, modifiers=tuple(chance.choices(edits, k=chance.randrange(4))))
    rules = evolve(rules, notes=chance.choice(["", "One\n\nTwo"]), name=chance.choice(["Club", "New"]))
    text = rule_file_text(rules, BY_HAND)
    assert read(text) == rules
    assert set(comments(BY_HAND)) <= set(comments(text))
    assert tomllib.loads(text)["Based-On"] == "Riverine"
