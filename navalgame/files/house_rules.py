"""Reads and writes the `[options]` of a scenario or a rule file (rules 8 and 10.2)."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from navalgame.core.orders import did_you_mean
from navalgame.core.scenario import OptionValue
from navalgame.files.fields import Table, as_flag, as_whole, as_word, shown
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import OPTIONS, Option
from navalgame.rulesets.recipes import RuleSet

_FRACTION = re.compile(r"[0-9]{1,6}(/[0-9]{1,6})?|0?\.[0-9]{1,6}")


def option_value(option: Option, value: object) -> OptionValue:
    """Gives the value in its standard form. A list may be given as text, as on a command line. Raises ValueError."""
    if isinstance(option.default, str) and option.choices:
        return as_word(value, map(str, option.choices))
    with suppress(ValueError, ZeroDivisionError):
        if not option.entries:
            return _one_value(option, value)
        entries = [entry.strip(" \"'") for entry in value.strip("[] ").split(",")] if isinstance(value, str) else value
        entries = [entries] if option.as_long_as and not isinstance(entries, list | tuple) else entries
        least = 1 if option.as_long_as else len(option.entries)
        if isinstance(entries, list | tuple) and least <= len(entries) <= len(option.entries):
            values: tuple[Any, ...] = tuple(_one_value(option, entry) for entry in entries)
            if not option.rising or all(a < b for a, b in pairwise(values)):
                return values
    written = f"[{', '.join(map(shown, value[:7]))}]" if isinstance(value, list | tuple) else shown(value)
    raise ValueError(f"is {written}; allowed: {option.allowed}")


def _one_value(option: Option, value: object) -> str | int | bool:
    if option.fraction:
        written = str(value).replace(" ", "")
        if not _FRACTION.fullmatch(written) or Fraction(written) >= 1:
            raise ValueError
        return str(Fraction(written))
    if not option.choices:
        return as_whole(value, *option.bounds)
    if isinstance(option.choices[0], str):
        return as_word(value, map(str, option.choices))
    return as_flag(value) if isinstance(option.default, bool) else as_whole(value, 0, len(option.choices) - 1)


def options_document(options: Mapping[str, OptionValue]) -> dict[str, object]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in options.items()}


def refuse_options(table: Table) -> None:
    """Takes out any option that has strayed into another table, and says where it belongs."""
    for option in OPTIONS:
        if table.values.pop(option.key, None) is not None:
            table.error(f"{option.key} is an option, and belongs under the heading [options]")


def options_table(top: Table, *top_keys: str) -> Table:
    """Gives a file's `[options]`, and refuses any other key than `top_keys`, saying where a stray one belongs."""
    table = top.table("options", "[options]") or Table({}, "[options]", top.problems)
    refuse_options(top)
    if top.values.pop("when", None) is not None:
        top.error("when belongs to a modifier, so its heading is [modifiers.when]")
    for key in top_keys:
        if table.values.pop(key, None) is not None:
            table.error(f"{key} is not an option, and belongs above the file's first heading")
    top.allow_only(*top_keys)
    return table


def read_house_rules(table: Table, rule_set: RuleSet) -> dict[str, OptionValue]:
    options = {option.key: option for option in rule_set.options}
    allowed = f"the options of {rule_set.id} are {', '.join(options)}"
    chosen: dict[str, OptionValue] = {}
    for key in table.values:
        if key in options:
            if (value := table.read(key, partial(option_value, options[key]))) is not None:
                chosen[key] = value
        elif owners := [other.id for other in RULE_SETS.values() if key in (o.key for o in other.options)]:
            table.error(f"{key} belongs to {' and '.join(owners)}, not to {rule_set.id}; {allowed}")
        else:
            table.error(f"unknown option {shown(key)}{did_you_mean(key, options)}; {allowed}")
    values, uneven, sound = rule_set.chosen(chosen), {}, set(chosen)
    for key in list(chosen):
        needs, twin = options[key].needs, options[key].as_long_as
        if needs and values[needs[0]] != needs[1]:
            table.error(f'in {rule_set.id}, {key} applies only with {needs[0]} = "{needs[1]}"')
        if twin and (twin in sound or twin not in table) and len(values[key]) != len(values[twin]):
            uneven[frozenset({key, twin})] = f"{key} is {list(values[key])} and {twin} is {list(values[twin])}"
            del chosen[key]
    for lists in uneven.values():
        table.error(f"{lists}; the two lists must be equally long")
    return chosen
