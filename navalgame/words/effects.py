"""What each rule does, worded once from its part's values for the rulebook, summary, card, log and tray."""

from navalgame.core.parts.blows import OpposedRams
from navalgame.core.parts.guns import GradedBatteries, Saves
from navalgame.core.parts.hulls import Markers
from navalgame.core.position import Critical, ShipState
from navalgame.core.rules import Rules
from navalgame.core.scenario import Ship
from navalgame.core.strikes import Contact, Pool, scoring_from
from navalgame.grid.terrain import Terrain
from navalgame.words.counting import counted, holding, joined, multiplied, share_of, signed
from navalgame.words.dice import faces_counting, faces_words, on_roll
from navalgame.words.ratings import WORDINGS

ENGAGED = "At close range: does not fire in the next Gunnery"
INITIATIVE = {"winner-first": "goes first", "winner-last": "goes last", "winner-chooses": "chooses who goes first"}
CONTACTS: dict[Contact, str] = {"miss": "a miss", "glancing": "a glancing blow", "full": "a full blow"}
_SAVES: dict[Saves, str] = {
    "all-dice": "all its {}",
    "up-to-hits": "one die for each hit, up to its {}",
    "per-hit": "one die for every hit, if it has any {}",
}


def counting(pool: Pool, noun: str) -> str:
    """Gives words such as "each 4 or 5 is 1 hit and each 6 is 2 hits"."""
    counts = [f"each {faces} is {counted(n, noun)}" for n, faces in faces_counting(pool.scores).items()]
    more = "; each 6 adds one more die to the roll, without limit" if pool.explodes else ""
    return (joined(counts) or f"no face is a {noun}") + more


def saving(rules: Rules, dice: str = "saving dice") -> str:
    """Says how many of its dice the target of a hit rolls."""
    return _SAVES[rules.guns.saves].format(dice)


def hitting(guns: GradedBatteries) -> str:
    near, between, far = (faces_words(scoring_from(face)) for face in guns.hits_on)
    return f"hits on {near} against an adjacent target; else on {far} at the battery's full range; else on {between}"


def grade_saves(guns: GradedBatteries) -> dict[str, str]:
    """Gives the faces that save, by the armour's grade against the weapon's."""
    grades = "two grades better", "one better", "equal", "one worse", "two worse"
    faces = (faces_words(scoring_from(face)) if face <= 6 else "no roll" for face in guns.saves_on)
    return dict(zip(grades, faces, strict=True))


def ram_roll(rams: OpposedRams) -> str:
    """Gives words such as "dice for its size, +1 with a ram bow and +1 at speed"."""
    extras = zip(rams.ram_dice, ("with a ram bow", "on the beam", "at speed"), strict=True)
    return joined(["dice for its size", *(f"{signed(dice)} {when}" for dice, when in extras if dice)])


def ram_damage(rams: OpposedRams) -> str:
    return f"hits left are damage to the target{multiplied(rams.ram_damage)}"


def evasions(rules: Rules) -> dict[str, str]:
    """Gives the result of an evasion, by which ships pass."""
    who = "only the attacker passes", "both pass", "only the target passes", "neither passes"
    return {case: CONTACTS[contact] for case, contact in zip(who, rules.evasion.evasion, strict=True)}


def glancing(rules: Rules) -> str:
    return f"half damage, rounded {'up' if rules.evasion.glancing == 'round-up' else 'down'}"


def turning(rules: Rules) -> str:
    return f"for {counted(rules.turn_cost, 'point')} of speed" if rules.turn_cost else "at no cost"


def hazards(rules: Rules) -> str:
    """Says what the die for shallows or mines does."""
    ground, mine = (tuple(1 - s for s in rules.hazards.passes(each)) for each in (Terrain.SHALLOWS, Terrain.MINES))
    harm = f", and takes the roll of {counted(rules.hazards.mine_dice, 'die')} as damage" if any(mine) else ""
    return (
        f"In shallows it {on_roll('runs aground', ground)}. In a minefield it {on_roll('strikes a mine', mine)}{harm}."
    )


def refloating(rules: Rules) -> str:
    return on_roll("comes free", rules.hazards.comes_free)


def burning(rules: Rules) -> str:
    out, harm = rules.criticals.fire_goes_out, f"{rules.criticals.fire_damage} damage in each End phase"
    if all(out):
        return "the fire goes out in the End phase, on any face"
    return f"{harm}{', unless' if any(out) else ', and'} the fire {on_roll('goes out', out)}"


def critical_chance(rules: Rules) -> str:
    part = rules.criticals
    margin = f" by more than {part.critical_margin}" if part.critical_margin else ""
    modified = any(each.roll == "guns-save" and each.dice for each in rules.modifiers.listed)
    over = "size" if part.criticals == "size" else "saving dice before modifiers" if modified else "saving dice"
    return f"the hits left exceed the target's {over}{margin}"


def critical(rules: Rules, hit: Critical) -> str:
    """Says what a critical hit does."""
    return {
        "funnel": f"speed {signed(-rules.criticals.funnel_slows)} for good, but not below 1",
        "steering": "no turns in the next Movement phase",
        "gun": f"the strongest working {WORDINGS[rules.ratings].gun} is lost",
        "fire": burning(rules),
        "holed": f"{rules.criticals.holed_damage} more damage",
        "boiler": "one die more damage",
        "magazine": "damage up to the whole hull",
        "none": "nothing more happens",
    }[hit]


def striking(rules: Rules) -> str:
    """Says when a ship that cannot fight strikes her colours."""
    enemy, friend = rules.surrender.summoned_within, rules.surrender.supported_within
    return f"a fit, armed enemy ship is within range {enemy}, and no fit, armed friend is within range {friend}"


def breaking_off(rules: Rules, ship: ShipState) -> str:
    """Says what a ship that is breaking off must do, as far as she can."""
    if not any(ship.ship.speed) or (ship.aground and not any(rules.hazards.comes_free)):
        return "cannot get away"
    return "heads home if she comes free" if ship.aground else "must head home"


def black_markers(rules: Rules, black: int, ship: Ship | None = None) -> str:
    """Says what one or two black markers do to this ship, or to any."""
    hulls = rules.hulls
    assert isinstance(hulls, Markers)
    moves, attacks = ship is None or max(ship.speed) > 0, ship is None or (ship.close and not ship.fort)
    if black == 1:
        dice = f"each weapon has {share_of(hulls.dice_kept, 'its dice')}, rounded up"
        return f"{dice}; speed {signed(-hulls.speed_lost)}, but not below 1" if moves else dice
    dice, speed = f"{counted(hulls.crippled_dice, 'die')} a weapon", f"speed {hulls.crippled_speed}"
    return ", ".join(holding({dice: True, speed: moves, "no close-range attacks": attacks}))
