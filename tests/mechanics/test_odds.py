from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest

from navalgame import IllegalOrder
from navalgame.core.dice import OutOfDice, ScriptedDice, SeededDice
from navalgame.core.events import CriticalHit, Damaged
from navalgame.core.strikes import FOURS_AND_SIXES
from navalgame.mechanics.odds import fates, order_odds, pool_spread
from navalgame.mechanics.play import play
from tests.battles import battle, ship

GUN = [{"mount": "T", "factor": 2, "penetration": 3}]
CLOSE_RANGE = {"ramming": "close-range", "glancing": "round-up"}


def damage_done(events, ship_id):
    return sum(event.amount for event in events if isinstance(event, Damaged) and event.ship == ship_id)


def over_every_roll(game, order, ship_id):
    """The spread that the real resolver gives, by running it on every sequence of faces that the order can use."""
    spread, scripts = Counter(), [()]
    while scripts:
        faces = scripts.pop()
        try:
            _, events = play(game.state, order, ScriptedDice(faces, game.state.position.dice_used))
        except OutOfDice as need:
            if need.purpose.kind != "initiative":
                scripts += [(*faces, face) for face in range(1, 7)]
                continue
            events = need.events
        spread[damage_done(events, ship_id)] += Fraction(1, 6 ** len(faces))
    return {amount: float(chance) for amount, chance in spread.items()}


def river_shot():
    red, blue = ship("red", "A1", "E", guns=["B M"]), ship("blue", "B1", "N", protection="light", damage=5)
    return battle(red, blue), "fire red blue"


def river_ram():
    red, blue = ship("red", "A1", "E", size=1), ship("blue", "D1", "E", size=2)
    return battle(red, blue, dice=[6, 1]), "move red F F RAM"


def two_batteries():
    guns = [{"mount": "T", "dice": 2, "range": 2, "grade": "inferior"}, {"mount": "B", "dice": 1, "range": 5}]
    red, blue = ship("red", "A1", "E", guns=guns), ship("blue", "C1", "N", armour={"dice": 1})
    return battle(red, blue, rules="dreadnought", dice=[6, 1], orders=["done", "done"]), "fire red blue"


def spar_attack(reaction):
    red = ship("red", "A1", "E", close=[{"weapon": "spar", "dice": 2}], speed=3)
    blue = ship("blue", "C1", "N", armour={"dice": 1}, close=[{"weapon": "light", "dice": 1}])
    orders = ["move red F", "done", "attack red blue spar"]
    return battle(red, blue, rules="steam-ram", dice=[1, 6], orders=orders), reaction


def ironclad_ram(reaction):
    red, blue = ship("red", "A1", "E", hull=20), ship("blue", "D1", "N", guns=GUN)
    orders = ["done", "move red F F", "done", "attack red blue ram"]
    return battle(red, blue, rules="ironclad", options=CLOSE_RANGE, dice=[6, 1], orders=orders), reaction


def ironclad_shot():
    red, blue = ship("red", "A1", "E", guns=GUN), ship("blue", "C1", "N", size=1, hull=12)
    return battle(red, blue, rules="ironclad"), "fire red blue"


@pytest.mark.parametrize(
    ("game", "order"),
    [river_shot(), river_ram(), two_batteries(), *map(spar_attack, ["ignore", "evade", "respond light"])],
)
def test_the_odds_are_those_of_the_resolver_over_every_roll(game, order):
    for ship_id, odds in order_odds(game.state, game.parse(order)).items():
        assert odds.damage == pytest.approx(over_every_roll(game, game.parse(order), ship_id), abs=1e-12)


@pytest.mark.parametrize(("game", "order"), [ironclad_shot(), *map(ironclad_ram, ["ignore", "evade", "respond guns"])])
def test_the_odds_of_exploding_dice_are_those_of_a_large_sample(game, order):
    games, order = 3000, game.parse(order)
    samples = [play(game.state, order, SeededDice(seed))[1] for seed in range(games)]
    for ship_id, odds in order_odds(game.state, order).items():
        seen = Counter(damage_done(events, ship_id) for events in samples)
        criticals = sum(isinstance(e, CriticalHit) and e.ship == ship_id for events in samples for e in events)
        assert set(seen) <= set(odds.damage)
        assert sum(odds.damage.values()) == pytest.approx(1, abs=1e-9)
        for count, chance in [(criticals, odds.critical), *((seen[n], p) for n, p in odds.damage.items())]:
            assert abs(count - games * chance) <= 4 * sqrt(games * chance * (1 - chance)) + 1


@pytest.mark.parametrize("dice", [1, 5, 12])
def test_exploding_pools_agree_with_icepool(dice):
    die = icepool.Die([0])
    for _ in range(14):
        die = icepool.Die([0, 0, 0, 1, 1, die + 2])
    exact, ours = dice @ die, pool_spread(dice, FOURS_AND_SIXES, explodes=True)
    assert sum(abs(ours.get(score, 0) - float(exact.probability(score))) for score in exact) < 1e-8


@pytest.mark.parametrize("dice", [65, 96, 128, 191])
def test_large_pools_agree_with_icepool(dice):
    exact, ours = dice @ icepool.Die(FOURS_AND_SIXES), pool_spread(dice, FOURS_AND_SIXES, explodes=False)
    assert sum(abs(ours.get(score, 0) - float(exact.probability(score))) for score in exact) < 1e-8


def test_an_attack_is_weighed_as_if_ignored():
    game, _ = spar_attack("ignore")
    before = game.state_after(len(game.record.entries) - 1)
    assert order_odds(before, game.parse("attack red blue spar")) == order_odds(game.state, game.parse("ignore"))


def test_fates_follow_the_damage():
    game, _ = river_shot()
    blue = game.state.position.ships["blue"]
    assert fates(game.state, blue, {1: 0.5, 2: 0.3, 4: 0.2}) == {"fit": 0.5, "breaking-off": 0.3, "sunk": 0.2}


@pytest.mark.parametrize(("order", "reason"), [("move red F", "only a shot"), ("fire red blue", "not open now")])
def test_an_order_with_no_odds_is_refused(order, reason):
    game, _ = river_ram()
    with pytest.raises(IllegalOrder, match=reason):
        order_odds(game.state, game.parse(order))
