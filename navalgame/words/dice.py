"""Dice in words: where a strike's dice come from, what a roll is for, and the odds."""

from navalgame.core.events import Purpose, VolleyLanded
from navalgame.core.machine import State
from navalgame.core.parts.guns import Band
from navalgame.core.position import Position, ShipState, Status
from navalgame.core.rules import Ratings
from navalgame.core.scenario import Scenario, Ship
from navalgame.core.strikes import Pool, Reason, Scores, Strike, Volley, scoring_from
from navalgame.grid.arcs import MOUNT_NAMES
from navalgame.mechanics.odds import ShipOdds, fates
from navalgame.words.counting import counted
from navalgame.words.ratings import WEAPON_NAMES, guns_words, protection_words

_REASONS: dict[Reason, str] = {
    "point-blank": "point blank",
    "long-range": "long range",
    "ram-bow": "ram bow",
    "beam": "on the beam",
    "speed": "at speed",
}
_FATES: dict[Status, str] = {"sunk": "sunk", "breaking-off": "breaks off", "crippled": "crippled"}
_BLOWS = {
    "ram": "rams {}",
    "ram-slow": "rams {} slowly",
    "spar": "strikes at {} with a spar torpedo",
    "torpedo": "launches a torpedo at {}",
    "light": "fires her light guns at {}",
}
_ROLLS = {
    "initiative": "for the initiative",
    "hit": "to hit",
    "save": "to save",
    "critical": "for a critical hit",
    "boiler": "for the damage from a boiler hit",
    "shallows": "to pass the shallows",
    "mines": "to pass the mines",
    "mine-damage": "for the mine's damage",
    "fire": "to put out the fire",
    "refloat": "to come free",
    "evasion": "to beat the enemy's speed",
}


def percent(chance: float, places: int = 0) -> str:
    """Never 0% or 100% for what is only nearly so."""
    step = 10.0**-places
    if 0 < chance * 100 <= step / 2:
        return f"<{step:.{places}f}%"
    if 100 - step / 2 <= chance * 100 < 100 - 1e-7:
        return f">{100 - step:.{places}f}%"
    return f"{chance * 100:.{places}f}%"


def needs_words(scores: Scores) -> str:
    """Such as "4+", "6" or "4+, and a 6 counts two"."""
    if not any(scores):
        return "more than 6"
    lowest = next(face for face, score in enumerate(scores, 1) if score)
    return f"{lowest}{'+' * (lowest < 6)}{', and a 6 counts two' * (scores[5] == 2)}"


def band_effect(band: Band) -> str:
    """Gives words such as "+1 die" or "hits on 5+"."""
    if band.hits_on:
        return f"hits on {needs_words(scoring_from(band.hits_on))}"
    if not band.dice:
        return ""
    rifle = ", unless a rifle fires" if band.rifle_dice else ""
    return f"{'+' if band.dice > 0 else '−'}{counted(abs(band.dice), 'die')}{rifle}"


def term_rows(ship: Ship, ratings: Ratings, strike: Strike, volley: Volley, pool: Pool) -> list[tuple[str, int]]:
    """Where one pool's dice come from, such as [("2 heavy guns", 6), ("point blank", 1)]. `ship` rolls them."""
    rows = []
    for reason, dice in pool.terms:
        if reason == "guns":
            what = _guns_name(ship, ratings, volley)
        elif reason == "weapon":
            what = WEAPON_NAMES[strike.weapon]
        elif reason == "protection":
            what = protection_words(ship, ratings)
        else:
            what = _REASONS.get(reason, reason)
        rows.append((what, dice))
    return rows


def _guns_name(ship: Ship, ratings: Ratings, volley: Volley) -> str:
    guns = [ship.guns[place] for place in volley.guns]
    if ratings == "riverine":
        return guns_words(guns, ratings)
    return f"{MOUNT_NAMES[guns[0].mount]} battery" if ratings == "marker" else "gun factors"


def pool_words(ship: Ship, ratings: Ratings, strike: Strike, volley: Volley, pool: Pool) -> str:
    """Such as "7 dice (6 for 2 heavy guns, +1 point blank)"."""
    rows = term_rows(ship, ratings, strike, volley, pool)
    if not rows:
        return "no dice"
    if len(rows) == 1:
        return f"{counted(pool.dice, 'die')} ({rows[0][0]})"
    more = (f"{dice:+} {what}".replace("-", "−") for what, dice in rows[1:])
    return f"{counted(pool.dice, 'die')} ({rows[0][1]} for {rows[0][0]}, {', '.join(more)})"


def volley_words(position: Position, ratings: Ratings, strike: Strike, volley: Volley) -> tuple[str, str]:
    """The roll to hit and the roll to save, explained before they are made."""
    attacker, target = position.ships[strike.attacker].ship, position.ships[strike.target].ship

    def roll(ship: Ship, pool: Pool, doing: str) -> str:
        dice = pool_words(ship, ratings, strike, volley, pool)
        return f"{dice}, {doing} on {needs_words(pool.scores)}{' and adds a die' * pool.explodes}"

    hit, save = roll(attacker, volley.hit, "hitting"), roll(target, volley.save, "saving")
    if not volley.save.dice:
        return hit, "no saving dice"
    return hit, f"a die for each hit, up to {save}" if volley.save_per_hit else save


def blow_words(weapon: str, target: str) -> str:
    """Such as "rams Colonel Lovell slowly"."""
    return _BLOWS[weapon].format(target)


def outcome_words(landed: VolleyLanded, volley: Volley) -> str:
    """Such as "4 hits − 1 saved = 3 damage"."""
    if not landed.hits:
        return "No hits"
    sum_words = counted(landed.hits, "hit") + (f" − {landed.saves} saved" if landed.saves else "")
    if volley.recoil and landed.saves > landed.hits:
        sum_words += f": {landed.saves - landed.hits} too many"
        return f"{sum_words}{', doubled' * (volley.recoil > 1)}{_halved(volley)} = {landed.recoil} to the rammer"
    if landed.saves >= landed.hits:
        return f"{sum_words} = no damage"
    return f"{sum_words}{', doubled' * (volley.multiplier > 1)}{_halved(volley)} = {landed.damage} damage"


def _halved(volley: Volley) -> str:
    return ", halved" if volley.glance else ""


def roller_name(scenario: Scenario, position: Position, purpose: Purpose) -> str:
    return position.ships[purpose.ship].ship.name if purpose.ship else scenario.side(purpose.side).name


def purpose_words(purpose: Purpose) -> str:
    """What a roll is for, such as "to pass the mines (3+)"."""
    if purpose.extra:
        return f"again for sixes, {_ROLLS[purpose.kind]}"
    needs = f" ({needs_words(purpose.scores).partition(',')[0]})" if purpose.scores else ""
    return _ROLLS[purpose.kind] + needs


def odds_words(state: State, ship: ShipState, odds: ShipOdds) -> list[str]:
    """Such as ["average damage 2.4", "sunk 12%", "breaks off 30%", "critical hit 3%"]."""
    chances = fates(state, ship, odds.damage)
    words = [f"average damage {odds.expected:.1f}"]
    words += [f"{fate} {percent(chances[s])}" for s, fate in _FATES.items() if s in chances and s != ship.status]
    return [*words, f"critical hit {percent(odds.critical)}"] if odds.critical > 1e-9 else words
