"""The battle under test, and the rules that may be tried on it."""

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
        """Gives all the rules in force with this file standing in (rule 10.1), or with the battle's own.

        The file may have been made from the battle's rules, so a modifier of the battle's gives way to its namesake.
        """
        found = RuleFile.in_force(scenario_from(self.document, "", rules=rules, folder=self.folder))
        if rules is None:
            return found
        names = {modifier.name for modifier in rules.modifiers}
        own = (modifier for modifier in found.modifiers[len(rules.modifiers) :] if modifier.name not in names)
        return evolve(found, modifiers=(*rules.modifiers, *own))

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
        added = () if own.name else own.modifiers  # with a name, they are a rule file's that has been written in
        modifiers = tuple(modifier for modifier in rules.modifiers if modifier not in added)
        return evolve(rules, options={**restored, **rules.options}, modifiers=modifiers)

    def without(self, file: RuleFile) -> "Subject":
        """Gives the battle as it was before this rule file was written into it."""
        rules = self.with_file(None)
        options = {key: value for key, value in rules.options.items() if file.options.get(key) != value}
        modifiers = tuple(modifier for modifier in rules.modifiers if modifier not in file.modifiers)
        return Subject(with_rules_written(self.document, RuleFile(rules.based_on, "", "", options, modifiers)))


def plays_alike(one: RuleFile, other: RuleFile) -> bool:
    """Says whether they differ only in their names, their notes and the standard values that they spell out."""
    values = [(each.based_on, RULE_SETS[each.based_on].chosen(each.options), each.modifiers) for each in (one, other)]
    return values[0] == values[1]
