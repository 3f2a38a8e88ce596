"""The rules of one battle in brief, for the table. They follow the rule set's parts and the house rules in force."""

from navalgame.core.rules import Rules
from navalgame.core.scenario import Gun, Scenario
from navalgame.rulesets import RULE_SETS, rules_of
from navalgame.words.counting import counted, figure, joined
from navalgame.words.dice import band_effect
from navalgame.words.house_rules import in_force
from navalgame.words.standing import PHASE_NAMES

SummarySection = tuple[str, str, list[str]]  # a heading, the rulebook's section, and paragraphs

_INITIATIVE = {"winner-first": "goes first", "winner-last": "goes last", "winner-chooses": "chooses who goes first"}


def house_rules(scenario: Scenario) -> list[tuple[str, str]]:
    """Each that differs from the rulebook: its setting, and what it means."""
    changed = in_force(RULE_SETS[scenario.rules], scenario.options)
    return [(words, option.explanation) for words, option in changed.items()]


def rules_summary(scenario: Scenario) -> list[SummarySection]:
    rules = rules_of(scenario)
    house = [f"{setting}. {meaning}" for setting, meaning in house_rules(scenario)]
    sections = [
        ("The turn", "2", _turn(rules)),
        ("Movement", "3", _movement(scenario, rules)),
        ("Gunnery", rules.guns.rule, _gunnery(scenario, rules)),
        ("Critical hits", "5.4", _criticals(rules)),
        ("Ramming", rules.blows.rule, _ramming(rules)),
        ("Close Range", "7", _close_range(rules)),
        ("Damage", rules.hulls.rule, _damage(rules)),
        ("Victory", "2.5", _victory(scenario)),
        ("House rules in force", "8", house or ["None."]),
    ]
    return [section for section in sections if section[2]]


def _turn(rules: Rules) -> list[str]:
    by_ship = " In Movement the sides take turns, a ship at a time." * (rules.movement == "by-ship")
    fire = "a ship on fire puts it out on 4+, or takes 1 damage; then " * bool(_criticals(rules))
    return [
        f"The phases are {joined([PHASE_NAMES[phase] for phase in rules.phases])}.",
        f"Initiative: each side rolls a die, again on a tie. The winner {_INITIATIVE[rules.initiative]}. In each "
        f"phase one side gives all its orders, then the other.{by_ship}",
        f"End: {fire}a ship aground comes free on 5+.",
    ]


def _movement(scenario: Scenario, rules: Rules) -> list[str]:
    grid = scenario.chart.grid
    cell, cost = grid.cell_word, "for a point of speed" if rules.turn_cost else "at no cost"
    found = [
        f"A ship goes ahead up to its speed, and after each {cell} entered may turn {360 // len(grid.facings)}° "
        f"{cost}. Or it makes one turn where it lies, goes one {cell} straight astern, or holds. It cannot enter "
        f"land, an obstruction or another ship's {cell}, and leaves the map only ahead, by its home or exit edge.",
        "Roll a die on entering mines, or shallows with a deep draught. On 1 or 2 the move ends: in mines the ship "
        "takes a die of damage, and in shallows it is aground.",
    ]
    if rules.top_speed:
        found.append(f"A speed above {rules.top_speed} counts as {rules.top_speed}.")
    if rules.ratings == "marker":
        found.append("A speed of 3/2 is 3 on odd turns and 2 on even turns.")
    if rules.corner_facing and grid.has_corner_facings:
        found.append(
            "A pivot, or the turn in the last square entered, may be a half turn to face a corner. The next move "
            "starts with a free half turn, and cannot be a pivot. Facing a corner, a ship cannot use a ram or spar."
        )
    return found


def _gunnery(scenario: Scenario, rules: Rules) -> list[str]:
    grid = scenario.chart.grid
    common = (
        "Each ship may fire once, at one enemy, with every gun that bears and reaches. Fire is simultaneous: damage "
        "takes effect when the phase ends. Ships and high ground block sight, unless the line between centres only "
        f"grazes them on one side. Range is the fewest steps{', never diagonal' * grid.has_corner_facings}. Bow and "
        f"stern arcs reach {180 // len(grid.facings)}° each side of the keel; a target on a boundary is in both arcs."
    )
    if rules.ratings == "marker":
        return [
            common,
            "Each battery rolls on its own. It hits on 4+ if the target is adjacent, else on 6 at its full range, "
            "else on 5+. The target rolls a die for each hit, up to its armour dice, and each save cancels a hit.",
            "Armour two grades better than the weapon saves on 3+; one better, 4+; equal, 5+; one worse, 6; two "
            "worse, not at all. Each hit left is 1 damage.",
        ]
    bands = [
        f"Range {band.first}{f'–{band.last}' * (band.last > band.first)}, {band.name}: "
        f"{band_effect(band) or 'no change'}."
        for band in rules.guns.bands(Gun("T"))
    ]
    if rules.ratings == "riverine":
        dice = "Roll 3 dice for each heavy gun, 2 for a medium and 1 for a light. Each 4 or 5 is a hit, and a 6 two."
        saves = "If hit, the target rolls 3 dice for heavy protection, 2 for medium or 1 for light."
    else:
        dice = (
            "Roll the gun factors that bear, plus the best penetration among them. Each 4 or 5 is a hit; each 6 is "
            "two, and adds a die without limit."
        )
        saves = "If hit, the target rolls its defence: size plus armour."
    saves += " These dice count in the same way and cancel hits. Each hit left is 1 damage."
    return [common, dice, " ".join(bands), saves]


def _criticals(rules: Rules) -> list[str]:
    if not rules.criticals.possible:
        return []
    return [
        f"If gunfire's hits left exceed the target's {rules.criticals.criticals}, roll a die.",
        "1, funnel: speed −1 for good, but not below 1.",
        "2, steering: no turns in the next Movement phase.",
        "3, gun: the strongest battery is lost.",
        "4, fire: the ship is on fire.",
        "5, holed: 2 more damage.",
        "6, boiler: a die more damage.",
    ]


def _ramming(rules: Rules) -> list[str]:
    if rules.ratings == "marker":
        return []
    when = "A move ahead may end by ramming" if rules.rams_in_movement else "A ship that moved ahead may ram"
    worth = "2 damage" if rules.ratings == "riverine" else "1 damage"
    return [
        f"{when} the enemy ship that it faces. Roll its size, +1 for a ram bow, +1 from the target's port or "
        "starboard arc, and +1 if it entered 2 or more cells and chooses to strike at speed. Count as for gunfire.",
        f"If it scores, the target rolls its size. Each hit left is {worth}. Each save too many is 1 damage to the "
        "rammer, or 2 at speed.",
    ]


def _close_range(rules: Rules) -> list[str]:
    if "close-range" not in rules.phases:
        return []
    attack = (
        "A ship may attack an adjacent enemy ship with one weapon, which rolls as a battery and hits on 4+. A ram or "
        "spar needs the target dead ahead and a move ahead this turn. A spar or torpedo spends a shot."
    )
    answer = "a weapon that could make such an attack"
    if rules.blows.guns_respond:
        attack, answer = "Rams are made in this phase.", "one shot of its guns"
    return [
        attack,
        f"The target may ignore it; respond with {answer}, both taking damage together; or, with a speed of 1 or "
        "more, evade a ram or spar. A ship that has attacked or responded can only ignore; one that has evaded may "
        "only evade again or ignore. To attack, respond or evade costs a ship its next Gunnery phase.",
        "Evading: each ship rolls a die, and passes by beating the other's speed. If the attacker fails, it misses. "
        f"If both pass, damage is halved, rounded {rules.evasion.glancing.removeprefix('round-')}. "
        "Else it is a full blow.",
    ]


def _damage(rules: Rules) -> list[str]:
    sinks = "A ship sinks when its last box is crossed off."
    if rules.ratings == "marker":
        return [
            f"{sinks} Each hit is a white marker. At half its hull a black marker replaces them: every weapon has "
            "half its dice, rounded up, and speed is −1, but not below 1.",
            "A damaged ship with one point left is crippled, with two black markers: 1 die for each weapon, speed 1, "
            "and no close-range attacks.",
        ]
    return [
        f"{sinks} At the damage given on its card it breaks off: it may fire but not ram, and must take the shortest "
        "way to its home edge that avoids mines and, with a deep draught, shallows. A fort never breaks off."
    ]


def _victory(scenario: Scenario) -> list[str]:
    found = [
        f"The battle ends after {counted(scenario.turns, 'turn')}, or in an End phase when a side has no ship on the "
        "map or neither has a fit one. Score an enemy's value for sinking it, or half if it is otherwise unfit or "
        "has withdrawn. More points win."
    ]
    for side in scenario.sides:
        if side.exit:
            found.append(
                f"{side.name} scores the value of each fit ship that leaves by the {side.exit} edge or, forts aside, "
                "is on the map when no enemy is."
            )
        if side.bonus:
            found.append(f"{side.name} has a bonus of {figure(side.bonus)}.")
    return found
