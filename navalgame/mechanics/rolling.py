"""Rolls a strike's dice and writes down its damage."""

from typing import cast

from navalgame.core.events import Cause, CriticalHit, Purpose, RollKind, ShotSpent, StrikeBegan, VolleyLanded
from navalgame.core.machine import Umpire
from navalgame.core.position import ShipState
from navalgame.core.strikes import CriticalTable, Pool, Strike
from navalgame.mechanics.damage import write_down


def roll_strike(umpire: Umpire, strike: Strike) -> None:
    """Rolls the strike and writes its damage down. The damage does not take effect here."""
    attacker, target = umpire.position.ships[strike.attacker], umpire.position.ships[strike.target]
    umpire.emit(StrikeBegan(strike))
    if attacker.shots_left(strike.weapon) is not None:  # 7.1
        umpire.emit(ShotSpent(attacker.id, strike.weapon))
    for number, volley in enumerate(strike.volleys):
        hits = _score(umpire, attacker, "hit", volley.hit, volley.hit.dice)
        saves = _score(umpire, target, "save", volley.save, volley.save_dice(hits))
        damage, recoil, critical = volley.outcome(hits, saves)
        umpire.emit(VolleyLanded(attacker.id, target.id, number, hits, saves, damage, recoil))
        write_down(umpire, target.id, damage, cast(Cause, strike.weapon), attacker.id)
        write_down(umpire, attacker.id, recoil, "recoil", target.id)
        if critical:
            _roll_critical(umpire, attacker, target, volley.critical_table)


def _score(umpire: Umpire, ship: ShipState, kind: RollKind, pool: Pool, dice: int) -> int:
    score, extra = 0, False
    while dice:
        rolled = umpire.roll(dice, Purpose(kind, ship.side, ship.id, pool.scores, extra))
        score += rolled.score
        dice, extra = rolled.faces.count(6) if pool.explodes else 0, True  # 5.2
    return score


def _roll_critical(umpire: Umpire, attacker: ShipState, target: ShipState, table: CriticalTable) -> None:
    hit = table.hits[umpire.roll(1, Purpose("critical", attacker.side, attacker.id)).score - 1]
    umpire.emit(CriticalHit(target.id, hit))
    damage, dice = table.damage(hit)
    if dice:
        damage += umpire.roll(dice, Purpose("boiler", attacker.side, attacker.id)).score
    write_down(umpire, target.id, damage, "critical", attacker.id)
