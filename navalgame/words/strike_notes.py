"""What the numbers of dice and the faces needed leave unsaid about a strike that is yet to be made."""

from navalgame.core.machine import State
from navalgame.core.strikes import Strike
from navalgame.grid.arcs import arc_names
from navalgame.words.counting import capitalised, counted, holding, joined
from navalgame.words.dice import extra_words, is_shifted, modified_pools
from navalgame.words.ratings import WORDINGS


def strike_notes(state: State, strike: Strike) -> list[str]:
    volley, armour = strike.volleys[0], max(volley.save.dice for volley in strike.volleys)
    hit, save = (joined(extra_words(pool.scores, pool.explodes)) for pool in (volley.hit, volley.save))
    alike, over = hit == save or not armour, volley.critical_over
    limit = "" if volley.save_unlimited else f", up to {armour}{' a battery' if strike.volleys[1:] else ''}"
    notes = {
        "The faces given are natural rolls, before anything is added": any(map(is_shifted, modified_pools(strike))),
        capitalised(hit) if alike else f"To hit, {hit}": hit,
        f"To save, {save}": save and not alike and armour,
        f"One saving die for each hit{limit}": volley.save_per_hit and armour,
        f"More than {counted(over or 0, 'hit')} left is a critical hit": over is not None,
        f"Each hit left does the rammed ship {volley.multiplier} damage": volley.multiplier > 1,
        f"Each save too many does the rammer {volley.recoil} damage": volley.recoil,
    }
    return [f"{note}." for note in holding(notes | _of_the_guns(state, strike))]


def _of_the_guns(state: State, strike: Strike) -> dict[str, object]:
    """Says which guns fire in a shared cell, and what split fire leaves for another shot."""
    if strike.weapon != "guns":
        return {}
    rules, ship, target = state.rules, state.position.ships[strike.attacker], state.position.ships[strike.target]
    used = {*ship.lost_guns, *ship.fired_guns, *(gun for volley in strike.volleys for gun in volley.guns)}
    left, gun = len(ship.ship.guns) - len(used), WORDINGS[rules.ratings].gun
    splits = rules.split_fire and state.position.phase == "gunnery"
    return {
        f"Alongside, the guns fire to {arc_names(rules.arcs_alongside(ship))[0]}": ship.at == target.at,
        f"This leaves {counted(left, gun) if left else f'no {gun}'} for another target": splits,
    }
