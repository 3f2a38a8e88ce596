"""House rules (rule 8) in words, as the window and the reports both show them."""

from collections.abc import Mapping

from navalgame.core.scenario import OptionValue
from navalgame.rulesets.options import Option
from navalgame.rulesets.recipes import RuleSet


def value_words(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "allowed" if value else "not allowed"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value).replace("-", " ")


def in_force(rule_set: RuleSet, house_rules: Mapping[str, OptionValue]) -> dict[str, Option]:
    """Those that differ from the standard rules, each under words such as "Movement: by ship"."""
    chosen = rule_set.chosen(house_rules)
    return {f"{o.title}: {value_words(chosen[o.key])}": o for o in rule_set.options if chosen[o.key] != o.default}
