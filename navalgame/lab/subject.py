"""The battle under test, and the rules that may be tried on it."""

from collections import Counter
from pathlib import Path

from attrs import evolve, field, frozen

from navalgame.core.scenario import Scenario
from navalgame.files.documents import changed, standardised
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenario_rules import RULES_KEYS, with_rules_written
from navalgame.files.text import Document
from navalgame.rulesets import RULE_SETS


@frozen
class Subject:
    """Each method raises BadFile if the battle cannot be played by the rules in question."""

    document: Document = field(factory=dict)
    folder: Path | None = None  # where a rule file that it names is looked for first

    def with_file(self, rules: RuleFile | None) -> RuleFile:
        """Gives all the rules in force with this file standing in (rule 10.1), or with the battle's own."""
        return RuleFile.in_force(scenario_from(self.document, "", rules=rules, folder=self.folder))

    def under(self, rules: RuleFile) -> Scenario:
        """Gives the battle with these as all of its rules."""
        bare = changed(standardised(self.document), dict.fromkeys(RULES_KEYS[1:]))
        return scenario_from(bare, "", rules=rules, folder=self.folder)

    def as_file(self, rules: RuleFile) -> RuleFile:
        """Gives the file that yields these rules when it stands in for the battle's.

        It spells out any standard value that the battle would change, and leaves out the modifiers that it would add.
        """
        rule_set = RULE_SETS[rules.based_on]
        own, chosen = self.with_file(RuleFile(rules.based_on)), rule_set.chosen(rules.options)
        restored = {
            option.key: chosen[option.key]
            for option in rule_set.options
            if option.key in own.options and (not option.needs or chosen[option.needs[0]] == option.needs[1])
        }
        modifiers = tuple((Counter(rules.modifiers) - Counter(own.modifiers)).elements())
        return evolve(rules, options={**restored, **rules.options}, modifiers=modifiers)

    @property
    def has_file_written_in(self) -> bool:
        return not self.folder and "rules_name" in self.document

    def without(self, file: RuleFile) -> "Subject":
        """Gives the battle as it was before this rule file was written into it."""
        rules = self.with_file(None)
        options = {key: value for key, value in rules.options.items() if file.options.get(key) != value}
        modifiers = tuple(modifier for modifier in rules.modifiers if modifier not in file.modifiers)
        return Subject(with_rules_written(self.document, RuleFile(rules.based_on, "", "", options, modifiers)))


def plays_alike(one: RuleFile, other: RuleFile) -> bool:
    """Says whether they differ only in name, notes, the order of modifiers and the standard values spelt out."""
    first, second = ((r.based_on, RULE_SETS[r.based_on].chosen(r.options), Counter(r.modifiers)) for r in (one, other))
    return first == second
