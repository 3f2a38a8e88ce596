"""The fighting strength of one fleet against another, from the rule set's own exact odds."""

import math
from collections.abc import Sequence
from functools import lru_cache

from navalgame.core.position import ShipState
from navalgame.core.scenario import Ship
from navalgame.core.strikes import Volley
from navalgame.grid.arcs import BOW, PORT, STERN
from navalgame.mechanics.odds import expected, volley_spreads
from navalgame.rulesets import RULE_SETS

# These weights were fitted to the results of games between captains; benchmarks/quick_battles.py checks them.
_RANGES = range(1, 9)  # each counts alike
_BEARINGS = {BOW: 0.4, PORT: 0.55, STERN: 0.05}  # how much of a battle is fought on each
_BLOWS_A_TURN = 0.03  # for each point of speed
_SPEED_POWER = 0.4  # a faster ship chooses her range and bearing more often


def advantage(rules: str, ours: Sequence[Ship], theirs: Sequence[Ship]) -> float:
    """Says how many times sooner our ships would put theirs out of action than the reverse. At 1 they are equal."""
    return _turns_to_beat(rules, theirs, ours) / _turns_to_beat(rules, ours, theirs)


def _turns_to_beat(rules: str, attackers: Sequence[Ship], targets: Sequence[Ship]) -> float:
    """Several targets are under fire at once, so the times add by less than their sum and the toughest counts most."""
    rates = ([_harm(rules, ship, target) for ship in attackers] for target in targets)
    return math.hypot(*(1 / max(1e-3, math.fsum(rate)) for rate in rates))


@lru_cache(maxsize=4096)
def _harm(rule_set: str, ship: Ship, target: Ship) -> float:
    """Gives the share of the target's endurance that the ship takes in a usual turn of close action."""
    rules, speed = RULE_SETS[rule_set].rules({}), sum(ship.speed) / 2
    ours = ShipState(ship, ship.at, ship.facing, entered=min(ship.speed))
    theirs, endurance = ShipState(target, target.at, target.facing), rules.hulls.unfit_at(target)
    gunfire = math.fsum(
        share
        / len(_RANGES)
        * min(endurance, math.fsum(map(_damage, rules.volleys(rules.situation(ours, theirs, distance, arc, True, 1)))))
        for distance in _RANGES
        for arc, share in _BEARINGS.items()
    )
    alongside = rules.situation(ours, theirs, 1, BOW, True, 1, blow=True)
    blows = (_damage(rules.blow(alongside, weapon)) for weapon in rules.blows.weapons(ours.ship))
    blow = min(endurance, max(blows, default=0))
    return float((gunfire * speed**_SPEED_POWER + _BLOWS_A_TURN * speed * blow) / endurance)


def _damage(volley: Volley) -> float:
    return expected(volley_spreads(volley)[0])
