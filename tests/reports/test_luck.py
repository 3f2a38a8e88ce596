import math

import pytest

from navalgame.core.record import Record
from navalgame.reports.luck import Luck, luck_of
from navalgame.rulesets import RULE_SETS
from tests.club import a_capture
from tests.reports.games import random_game, skirmish


def test_the_figures_of_a_known_game():
    red, blue = luck_of(skirmish().record)
    assert (red.faces, blue.faces) == ([1, 0, 0, 1, 1, 1], [0, 1, 0, 0, 0, 0])
    # A die scores 0, 0, 0, 1, 1 or 2: a mean of 2/3 and a variance of 5/9.
    assert (red.done, red.expected, red.variance) == (3, pytest.approx(2), pytest.approx(5 / 3))
    assert red.damage_words == "3 damage in 1 attack; 2.0 expected."
    assert (red.verdict, blue.verdict) == ("Ordinary luck", "No shot or blow")


def test_a_game_not_begun_has_no_luck():
    assert [luck.dice_words for luck in luck_of(Record(skirmish().scenario))] == ["No dice rolled."] * 2


@pytest.mark.parametrize(("done", "verdict"), [(13, "Lucky"), (15, "Very lucky"), (7, "Unlucky"), (5, "Very unlucky")])
def test_the_verdict_goes_by_standard_deviations(done, verdict):
    assert Luck(None, strikes=3, done=done, expected=10, variance=4).verdict == verdict


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_die_is_counted_and_luck_evens_out(rules):
    lucks = []
    for seed in range(25):
        game = random_game(seed, rules)
        lucks += luck_of(game.record)
        assert lucks[-1].dice + lucks[-2].dice == game.state.position.dice_used
    assert sum(luck.expected for luck in lucks) > 30
    surplus = sum(luck.done - luck.expected for luck in lucks)
    assert abs(surplus) < 3 * math.sqrt(sum(luck.variance for luck in lucks))


def test_what_is_expected_allows_for_modifiers_and_faces_count_as_they_fell():
    red, _ = luck_of(a_capture().record)
    # Three dice that each score 0, 0, 1, 1, 2 or 2, against no save.
    assert (red.done, red.expected, red.faces) == (3, pytest.approx(3), [0, 1, 1, 0, 1, 1])
