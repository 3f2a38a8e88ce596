"""House rules (rules 8 and 10.2) in words, as the window, the rulebook and the reports show them."""

import json
from collections.abc import Iterator, Mapping, Sequence

from navalgame.core.names import in_sentence
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import OPTIONS, Option
from navalgame.rulesets.recipes import RuleSet
from navalgame.words.counting import figure, joined


def value_words(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(value_words, value))
    return value.replace("-", " ") if isinstance(value, str) else figure(value)


def in_force(rule_set: RuleSet, house_rules: Mapping[str, OptionValue]) -> dict[str, Option]:
    """Gives those that differ from the standard rules, each under words such as "Movement: by ship"."""
    chosen = rule_set.chosen(house_rules)
    return {f"{o.title}: {value_words(chosen[o.key])}": o for o in rule_set.options if chosen[o.key] != o.default}


def rules_title(scenario: Scenario) -> str:
    """Gives words such as "River War rules", or "Club rules (River War)"."""
    rule_set = RULE_SETS[scenario.rules].name
    return f"{in_sentence(scenario.rules_name)} ({rule_set})" if scenario.rules_name else f"{rule_set} rules"


def option_rows(
    rule_sets: Sequence[RuleSet], section: str, set_id: str | None, house_rules: Mapping[str, OptionValue]
) -> Iterator[tuple[Option, str]]:
    """Gives the options of a section of the rulebook, each with its values in these sets and in the battle at hand."""
    for listed in OPTIONS:
        own = {each: o for each in rule_sets for o in each.options if o.key == listed.key and o.rule == section}
        defaults: dict[str, list[str]] = {}
        for rule_set, option in own.items():
            defaults.setdefault(f"`{json.dumps(option.default)}`", []).append(f"`{rule_set.id}`")
        if own:
            option = next(iter(own.values()))
            named = len(defaults) > 1 or len(own) < len(rule_sets)
            usual = (f"{value} in {joined(names)}" if named else value for value, names in defaults.items())
            words = f"Values: {option.range_words}. Standard: {'; '.join(usual)}."
            if any(each.id == set_id for each in own) and option.key in house_rules:
                words += f" **In this battle: `{json.dumps(house_rules[option.key])}`**."
            yield option, words
