"""What sets a battle's rules apart from the standard ones, as the rulebook, the report and the kit list it."""

from typing import NamedTuple

from attrs import frozen

from navalgame.core.modifier import Modifier
from navalgame.core.names import in_sentence
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import Option
from navalgame.words.counting import counted, holding, joined
from navalgame.words.house_rules import in_force, value_words
from navalgame.words.prose import paragraphs

_FEW_OPTIONS = 4


class ChangedOption(NamedTuple):
    title: str
    value: str
    standard: str
    explanation: str


@frozen
class OwnRules:
    """It is false for a rule set that is played as it stands."""

    name: str  # of the rule file, if there was one
    based_on: str  # the rule set's name
    notes: list[str]
    options: list[ChangedOption]
    modifiers: tuple[Modifier, ...]
    traits: dict[str, str]  # the names of the ships that have each, for those that a modifier asks about

    def __bool__(self) -> bool:
        return bool(self.name or self.notes or self.options or self.modifiers)

    @property
    def title(self) -> str:
        return self.name or "House rules"

    @property
    def extent(self) -> str:
        """A sentence such as "River War, with 2 options changed and 1 modifier."."""
        options, modifiers = len(self.options), len(self.modifiers)
        parts = holding({f"{counted(options, 'option')} changed": options, counted(modifiers, "modifier"): modifiers})
        return f"{self.based_on}, with {joined(parts) or 'no change'}."


def own_rules(scenario: Scenario) -> OwnRules:
    rule_set = RULE_SETS[scenario.rules]
    changed = in_force(rule_set, scenario.options).values()
    asked = {word for modifier in scenario.modifiers for word in modifier.words}
    holders: dict[str, list[str]] = {}
    for ship in scenario.ships:
        for trait in filter(asked.__contains__, ship.traits):
            holders.setdefault(in_sentence(trait), []).append(ship.called)
    return OwnRules(
        in_sentence(scenario.rules_name),
        rule_set.name,
        paragraphs(scenario.rules_notes),
        [_changed(option, scenario.options[option.key]) for option in changed],
        scenario.modifiers,
        {trait: joined(names) for trait, names in holders.items()},
    )


def has_own_page(scenario: Scenario) -> bool:
    """Says whether the kit gives the battle's own rules a page. A few options alone are listed in the summary."""
    own = own_rules(scenario)
    return bool(own.name or own.notes or own.modifiers or len(own.options) > _FEW_OPTIONS)


def _changed(option: Option, value: OptionValue) -> ChangedOption:
    words = value_words(value)
    if option.entries and not option.as_long_as:
        words += f" ({'faces 1 to 6' if option.entries[0].isdigit() else ', '.join(option.entries)})"
    return ChangedOption(option.title, words, value_words(option.default), option.explanation)
