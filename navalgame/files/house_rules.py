"""Reads a scenario's `[options]` (rule 8)."""

from functools import partial
from itertools import pairwise

from navalgame.core.orders import did_you_mean
from navalgame.core.scenario import OptionValue
from navalgame.files.fields import Table, as_flag, as_whole, as_word, shown
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import Option
from navalgame.rulesets.recipes import RuleSet


def option_value(option: Option, value: object) -> OptionValue:
    """The value in its standard form. A list may be given as text, as on a command line. Raises ValueError."""
    if isinstance(option.default, str):
        return as_word(value, map(str, option.choices))
    try:
        if isinstance(option.default, bool):
            return as_flag(value)
        if isinstance(option.default, int):
            return as_whole(value, *(option.bounds if not option.choices else (0, len(option.choices) - 1)))
        entries = value.strip("[] ").split(",") if isinstance(value, str) else value
        if isinstance(entries, list | tuple) and len(entries) == len(option.default):
            numbers = tuple(as_whole(entry, *option.bounds) for entry in entries)
            if not option.rising or all(a < b for a, b in pairwise(numbers)):
                return numbers
    except ValueError:
        pass
    written = f"[{', '.join(map(shown, value[:5]))}]" if isinstance(value, list | tuple) else shown(value)
    raise ValueError(f"is {written}; allowed: {option.allowed}")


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
    for key in chosen:
        needs = options[key].needs
        if needs and rule_set.chosen(chosen)[needs[0]] != needs[1]:
            table.error(f'in {rule_set.id}, {key} applies only with {needs[0]} = "{needs[1]}"')
    return chosen
