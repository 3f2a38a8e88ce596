"""A battle on the start screen, with the rules that the player has chosen for it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from attrs import evolve, field, frozen

from navalgame.core.names import in_sentence
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.files.documents import changed, standardised
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile, load_rule_file
from navalgame.files.scenario_reader import Reading, examine
from navalgame.files.scenario_rules import with_rule_file_located, with_rules_written
from navalgame.files.scenarios import document_of
from navalgame.files.text import Document
from navalgame.rulesets import RULE_SETS
from navalgame.words.house_rules import in_force


@frozen
class ChosenBattle:
    document: Document = field(factory=dict)
    path: Path | None = None
    rules: RuleFile | None = None  # to stand in for its own
    house_rules: Mapping[str, OptionValue | None] = field(factory=dict)  # over all; None restores the standard
    whole: bool = False  # `rules` came from the rule editor, and already hold the battle's own options and modifiers

    @property
    def altered(self) -> bool:
        return bool(self.rules or self.house_rules)

    def read(self) -> Reading:
        document = self.document
        if self.whole:
            document = changed(standardised(document), {"options": None, "modifiers": None})
        return examine(document, self.house_rules, self.rules, self.path.parent if self.path else None)

    def refreshed(self) -> "ChosenBattle":
        """Takes up any change to the file that its chosen rules came from."""
        with suppress(BadFile):
            if self.rules and self.rules.source and not self.whole:
                return evolve(self, rules=load_rule_file(self.rules.source))
        return self

    def written(self, scenario: Scenario) -> Document:
        """Gives a document for the scenario that `read` gave, which can be read without its folder."""
        with suppress(BadFile):
            if not self.altered:
                return with_rule_file_located(self.document, self.path.parent if self.path else None)
        document = with_rules_written(self.document, RuleFile.in_force(scenario))
        # Under a stand-in from a sister rule set, a class may be rated otherwise, or not at all.
        return document if not self.rules or examine(document).scenario == scenario else document_of(scenario)


def changes_named(rules: RuleFile, most: int) -> str:
    """Names the modifiers and the options that differ from the standard, up to `most` of them."""
    names = dict.fromkeys(in_sentence(modifier.name) for modifier in rules.modifiers)
    changes = [*names, *in_force(RULE_SETS[rules.based_on], rules.options)]
    return " · ".join(changes if len(changes) <= most else [*changes[: most - 1], f"{len(changes) - most + 1} more"])
