"""Reads and writes `[[modifiers]]`, and the words that they ask about ships (rule 10.3)."""

import re
from collections.abc import Iterable
from contextlib import suppress

from attrs import asdict

from navalgame.core.modifier import ANGLES, MODIFIED_ROLLS, MOST_ADD, MOST_DICE, NOT, RULE_WORDS, Modifier, Span
from navalgame.core.scenario import WEAPON_KINDS
from navalgame.files import limits
from navalgame.files.fields import Table, as_whole, as_word, harmless, shown
from navalgame.files.house_rules import refuse_options
from navalgame.files.text import Document

_KEYS = "name", "roll", "dice", "add", "when"
CONDITIONS = "range", "turns", "aspect", "weapon", "attacker_moved", "target_moved", "attacker", "target"


def read_modifiers(top: Table) -> tuple[Modifier, ...]:
    """Gives those that are sound. A lone `[modifiers]` table is taken as one."""
    if isinstance(top.values.get("modifiers"), dict):
        top.values["modifiers"] = [top.values["modifiers"]]
    return tuple(filter(None, map(_modifier, top.tables("modifiers", "modifier", limits.MODIFIERS))))


def _modifier(table: Table) -> Modifier | None:
    before = table.errors()
    if name := table.text("name"):
        table.rename(f"{table.place} ({harmless(name, 60)})")
    else:
        table.error("name is missing")
    for key in CONDITIONS:
        if table.values.pop(key, None) is not None:
            table.error(f"{key} is a condition, and belongs under when, as in when = {{{key} = ...}}")
    refuse_options(table)
    table.allow_only(*_KEYS)
    if "roll" not in table:
        table.error(f"roll is missing; allowed: {', '.join(MODIFIED_ROLLS)}")
    if "dice" not in table and "add" not in table:
        table.error(f"it needs dice (-{MOST_DICE} to {MOST_DICE}), add (-{MOST_ADD} to {MOST_ADD}) or both")
    roll = table.word("roll", MODIFIED_ROLLS)
    dice = table.read("dice", lambda value: _change(value, MOST_DICE))
    add = table.read("add", lambda value: _change(value, MOST_ADD))
    when = table.table("when") or Table({}, table.place, table.problems)
    when.allow_only(*CONDITIONS)
    modifier = Modifier(
        name,
        roll or "guns",
        dice or 0,
        add or 0,
        range=when.read("range", _span),
        turns=when.read("turns", _span),
        aspect=when.word("aspect", ANGLES),
        weapon=when.read("weapon", _weapons) or (),
        attacker_moved=when.read("attacker_moved", _span),
        target_moved=when.read("target_moved", _span),
        attacker=when.read("attacker", _words) or (),
        target=when.read("target", _words) or (),
    )
    if table.errors() > before:
        return None
    if why := why_idle(modifier):
        table.warn(f"it does nothing: {why}")
    return modifier


def why_idle(modifier: Modifier) -> str | None:
    """Says why a sound modifier can never change a roll, if that is so."""
    guns = modifier.roll in ("guns", "guns-save")
    if not modifier.dice and not modifier.add:
        return "it adds no die, and nothing to a face"
    if modifier.weapon and guns:
        return "it asks for a close-range weapon in a roll for guns"
    if modifier.range and (modifier.range[1] < 1 or (modifier.range[0] > 1 and not guns)):
        return "no shot is at a range below 1" if guns else "a close-range blow is always at range 1"
    if modifier.turns and modifier.turns[1] < 1:
        return "the first turn is turn 1"
    for words in modifier.attacker, modifier.target:
        if both := [word for word in words if NOT + word in words]:
            return f"no ship is both {both[0]} and not {both[0]}"
    return None


def _change(value: object, most: int) -> int:
    with suppress(ValueError):
        return as_whole(value.replace("\N{MINUS SIGN}", "-") if isinstance(value, str) else value, -most, most)
    raise ValueError(f"is {shown(value)}; allowed: a whole number from -{most} to {most}")


def _span(value: object) -> Span:
    """Reads `[1, 4]`, `"1-4"`, `"3+"` or a lone number."""
    if isinstance(value, str) and value.strip().endswith("+"):
        value = [value.strip()[:-1], limits.SPAN]
    ends = re.split(r"[-–,]|\bto\b", value) if isinstance(value, str) else value
    ends = list(ends) if isinstance(ends, list | tuple) else [ends]
    with suppress(ValueError):
        if 1 <= len(ends) <= 2:
            least, most = (as_whole(end, 0, limits.SPAN) for end in (ends[0], ends[-1]))
            if least <= most:
                return least, most
    written = f"[{', '.join(map(shown, ends[:4]))}]"
    raise ValueError(f"is {written}; allowed: the least and then the most, from 0 to {limits.SPAN:,}, such as [1, 4]")


def _listed(value: object) -> list[object]:
    """Reads a list, or text with commas between its entries."""
    entries = value.split(",") if isinstance(value, str) else value
    if not isinstance(entries, list | tuple):
        raise ValueError(f"must be a list of words in quotes, not {shown(value)}")
    if len(entries) > limits.TRAITS:
        raise ValueError(f"has {len(entries):,} words, past the limit of {limits.TRAITS}")
    return list(entries)


def _weapons(value: object) -> tuple[str, ...]:
    if not (entries := _listed(value)):
        raise ValueError(f"is empty; allowed: {', '.join(WEAPON_KINDS)}")
    return tuple(dict.fromkeys(as_word(entry, WEAPON_KINDS) for entry in entries))


def ship_word(value: object) -> str:
    """Gives the one spelling of a word about a ship, with any "not" before it. Raises ValueError."""
    word = (
        re.sub(r"[-_\s]+", "-", harmless(value, limits.NAME + 1).lower()).strip("-") if isinstance(value, str) else ""
    )
    bare = word.removeprefix("not-")
    if not bare or bare == "not" or bare.startswith("not-") or "," in bare or len(word) > limits.NAME:
        raise ValueError(f'has {shown(value)}, where one word is wanted, such as "veteran"')
    return bare if bare == word else NOT + bare


def _words(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(ship_word, _listed(value))))


def read_traits(table: Table) -> tuple[str, ...]:
    traits = table.read("traits", _words) or ()
    for word in traits:
        if word.startswith(NOT):
            table.error(f'traits has {shown(word)}; list only what is true of her, and put "not" in the modifier')
        elif word in RULE_WORDS:
            table.warn(f"traits has {shown(word)}, a word of the rules' own, which is now always true of her")
    return traits


def modifiers_document(modifiers: Iterable[Modifier]) -> list[Document]:
    """Writes the tables that give these modifiers back."""
    tables = []
    for modifier in modifiers:
        given = {key: list(value) if isinstance(value, tuple) else value for key, value in asdict(modifier).items()}
        table = {key: given[key] for key in _KEYS[:-1] if given[key] or (key == "dice" and not modifier.add)}
        when = {key: given[key] for key in CONDITIONS if given[key]}
        tables.append(table | {"when": when} if when else table)
    return tables
