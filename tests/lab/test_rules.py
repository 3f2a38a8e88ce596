from collections import Counter
from fractions import Fraction

import pytest

from navalgame.core import events
from navalgame.core.modifier import Modifier
from navalgame.files import places
from navalgame.files.rule_files import RuleFile, bundled_rules_folder, examine_rules, load_rules_document
from navalgame.files.scenarios import load_scenario
from navalgame.lab.comparison import Experiment
from navalgame.lab.figures import mean_estimate
from navalgame.lab.findings import idle_words
from navalgame.lab.subject import Subject, plays_alike
from navalgame.lab.summary import summarise
from navalgame.lab.sweep import Sweep, dials
from navalgame.lab.trial import Trial
from navalgame.lab.workers import play_trial, play_trials
from navalgame.rulesets import RULE_SETS
from tests.battles import document, scenario, ship

RAKING = RuleFile(
    "riverine", modifiers=(Modifier("Raking fire", "guns", dice=2), Modifier("Raking fire", "guns", add=1))
)
MOORED = {"guns": ["T H"], "speed": 0, "hull": 200}


def played(battle, games=2, level="captain"):
    return summarise(trial := Trial(battle, (level, level), games), play_trial(trial, jobs=1))


def test_a_modifier_counts_once_for_each_roll_that_it_changes_and_an_idle_one_is_named():
    modifiers = [
        {"name": "Early", "roll": "guns", "dice": 1, "when": {"turns": [1, 2], "attacker": ["crack"]}},
        {"name": "Plates", "roll": "guns-save", "add": 1},
        {"name": "Typo", "roll": "guns", "dice": 1, "when": {"attacker": ["crak"]}},
    ]
    ships = ship("red", "C3", "E", traits=["crack"], **MOORED), ship("blue", "E3", "W", protection="light", **MOORED)
    summary = played(scenario(*ships, turns=5, modifiers=modifiers))
    early, plates, typo = summary.modifiers.values()
    assert (early.times, early.rolls, early.games.count, typo.times) == (4, 20, 2, 0)
    history = [
        e for game in summary.in_order() for entry in summary.trial.remake(game).record.entries for e in entry.events
    ]
    saves = sum(isinstance(event, events.Rolled) and event.purpose.kind == "save" for event in history)
    assert 0 < plates.times == saves < plates.rolls
    assert summary.damage == {"guns": sum(career.damage for career in summary.careers)}
    assert idle_words(summary) == ["Typo never came into play: no ship has the trait 'crak' (did you mean crack?)."]


def test_prizes_and_split_fire_are_counted():
    red = ship("red", "C3", "N", guns=["P L", "S L"], speed=0)
    blues = ship("blue1", "B3", "N", speed=0, hull=200), ship("blue2", "D3", "N", speed=0, hull=200)
    summary = played(scenario(red, *blues, options={"surrender": True, "split_fire": True}))
    assert [career.named_fates for career in summary.careers[1:]] == [{"Captured": 2}] * 2
    assert (summary.mechanics["captured"].times, summary.mechanics["split-fire"].times) == (4, 2)
    assert Experiment(summary.trial).measures[-1].key == "captured"


@pytest.mark.parametrize(
    ("text", "key", "values"),
    [
        ("Ram-Damage = 1..4", "ram_damage", [1, 2, 3, 4]),
        ("gun_dice.heavy=8..2:3", "gun_dice.3", [2, 5, 8]),
        ("hit_scores[6]=0-2", "hit_scores.6", [0, 1, 2]),
        ("raking fire=−2..-1", "Raking fire.dice", [-2, -1]),
        ("Raking fire 2=3,0,3", "Raking fire 2.add", [0, 3]),
        ("break_off=0,1/4,0.5", "break_off", [0, Fraction(1, 4), Fraction(1, 2)]),
    ],
)
def test_a_sweep_as_people_type_it(text, key, values):
    sweep = Sweep.parse(text, RAKING)
    assert (sweep.dial.key, list(sweep.values)) == (key, values)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_each_dial_changes_its_own_number_and_no_other_as_far_as_its_bounds(rule_set):
    subject = Subject(document(ship("red", "A1", "E", hull=9), ship("blue", "H5", "W", hull=9), rules=rule_set))
    rules = RuleFile(rule_set, modifiers=RAKING.modifiers)
    for dial in dials(rules):
        ends = [Fraction(end, dial.parts) for end in dial.bounds]
        for end, battle in zip(ends, Sweep.over(dial, ends).scenarios(subject, rules), strict=True):
            numbers = {each.key: each.now for each in dials(RuleFile.in_force(battle))}
            assert numbers.items() <= ({each.key: each.now for each in dials(rules)} | {dial.key: end}).items()


@pytest.mark.parametrize(("key", "place"), [("Gunnery +1.add", 0), ("gunnery -1.add", 1), ("Gunnery -1", 1)])
def test_a_sweep_tells_apart_names_that_differ_only_by_a_sign(key, place):
    modifiers = Modifier("Gunnery +1", "guns", add=1), Modifier("Gunnery -1", "guns", add=-1)
    assert Sweep.parse(f"{key}=0..2", RuleFile("riverine", modifiers=modifiers)).dial.modifier == place


def test_a_number_of_critical_hits_is_swept_only_if_there_are_any():
    assert Sweep.parse("critical_margin=0..2", RuleFile("ironclad")).values == (0, 1, 2)
    with pytest.raises(ValueError, match="does nothing while criticals is off"):
        Sweep.parse("critical_margin=0..2", RuleFile("riverine"))


def test_a_sweep_plays_every_game_once_at_every_value():
    ships = ship("red", "A1", "E"), ship("blue", "H5", "W")
    trials = [Trial(scenario(*ships, turns=turns), ("random", "random"), 23) for turns in (1, 2, 3)]
    games = [(place, outcome.number) for place, outcome in play_trials(trials, jobs=1)]
    assert sorted(games) == [(place, number) for place in range(3) for number in range(1, 24)]


def test_the_interval_of_a_mean_is_student_s():
    estimate = mean_estimate(Counter(range(1, 12)))  # its standard error is 1, with ten degrees of freedom
    assert (estimate.value, *estimate.interval) == pytest.approx((6, 6 - 2.228, 6 + 2.228), abs=0.005)


def test_saved_rules_give_the_same_battle_when_they_stand_in():
    own = {"options": {"movement": "by-ship"}, "modifiers": [{"name": "Smoke", "roll": "guns", "dice": -1}]}
    subject = Subject(document(ship("red", "A1", "E"), ship("blue", "H5", "W"), **own))
    rules = RuleFile("riverine", modifiers=(*subject.with_file(None).modifiers, *RAKING.modifiers))
    assert plays_alike(subject.with_file(subject.as_file(rules)), rules)
    assert not plays_alike(subject.with_file(rules), rules)


@pytest.mark.parametrize("path", places.toml_files(bundled_rules_folder()), ids=lambda path: path.stem)
def test_a_bundled_rule_file_is_sound_and_was_measured_in_a_battle_of_its_rule_set(path):
    rules, problems = examine_rules(load_rules_document(path), path)
    assert not problems
    battles = map(load_scenario, places.toml_files(places.bundled("scenarios")))
    battle = next(each for each in battles if f"Measured in {each.title} (" in " ".join(rules.notes.split()))
    assert battle.rules == rules.based_on
