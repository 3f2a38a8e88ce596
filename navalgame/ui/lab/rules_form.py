"""One set of rules for a run: a rule file or the battle's own, with any changes."""

from contextlib import suppress
from typing import NamedTuple

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_rules import why_rules_do_not_fit
from navalgame.lab.findings import without_measures
from navalgame.lab.subject import Subject, plays_alike
from navalgame.rulesets import RULE_SETS
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.house_rules import HouseRulesForm
from navalgame.ui.widgets.modifier_lines import ModifierLines
from navalgame.ui.widgets.rule_picker import RulePicker, listed_rules

_CHANGED = " (changed)"


class RulesChoice(NamedTuple):
    file: RuleFile | None  # the one picked, or None for the battle's own rules
    picked: RuleFile  # all the rules in force when it was picked
    rules: RuleFile  # all those in force now


class RulesForm(QWidget):
    changed = Signal()
    editor_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._subject, self._rule_set = Subject(), ""
        self.choice = RulesChoice(None, *[RuleFile(next(iter(RULE_SETS)))] * 2)
        self.picker, self.modifiers, self.options = RulePicker(), ModifierLines(), HouseRulesForm(explained=False)
        self.edit = plain.button("Edit…", self.editor_wanted.emit, tip="Open these rules in the rule editor")
        head = layouts.row((self.picker, 1), self.edit, spacing=6)
        self.setLayout(layouts.column(head, self.modifiers, self.options))
        self.picker.chosen.connect(self.pick)
        self.modifiers.removal_wanted.connect(self._remove)
        self.options.changed.connect(self._take_options)

    @property
    def rules(self) -> RuleFile:
        """These are all the rules in force. Once changed, they no longer pass for their file."""
        _, picked, rules = self.choice
        if plays_alike(rules, picked):
            return picked
        return evolve(rules, name=picked.name and picked.name.removesuffix(_CHANGED) + _CHANGED, notes="", source="")

    def show_battle(self, subject: Subject, own: RulesChoice) -> None:
        """A picked file goes on to the next battle. It is dropped only if it does not fit, and can be picked again."""
        file, picked, rules = self.choice
        if file and not plays_alike(rules, picked):
            with suppress(BadFile):
                file = self._subject.as_file(self.rules)
        self._subject, self._rule_set = subject, own.rules.based_on
        if file and not (why_rules_do_not_fit(file, self._rule_set) and file in listed_rules()):
            self.pick(file)
        else:
            self.show_choice(own)

    def pick(self, file: RuleFile | None) -> None:
        """The file stands in for the battle's rules. One that does not suit is kept, and the plan says why."""
        try:
            rules = self._subject.with_file(file)
        except BadFile:
            rules = file or RuleFile(self._rule_set)
        self.show_choice(RulesChoice(file, rules, rules))

    def take_edited(self, rules: RuleFile) -> None:
        """These are all the rules in force. If they differ from a file of their name, their name says so."""
        namesakes = [each for each in listed_rules() if each.name == rules.name]
        if namesakes and not any(plays_alike(each, rules) for each in namesakes):
            rules = evolve(rules, name=rules.name + _CHANGED, notes=without_measures(rules.notes), source="")
        self.show_choice(RulesChoice(rules, rules, rules))

    def show_choice(self, choice: RulesChoice) -> None:
        self.choice = choice
        self.picker.show_rules(self._rule_set, choice.file)
        self.modifiers.show_modifiers((), choice.rules.modifiers)
        self.options.show_rules(RULE_SETS[choice.rules.based_on], choice.rules.options)
        self.changed.emit()

    def _remove(self, place: int) -> None:
        rules = self.choice.rules
        modifiers = rules.modifiers[:place] + rules.modifiers[place + 1 :]
        self.show_choice(self.choice._replace(rules=evolve(rules, modifiers=modifiers)))

    def _take_options(self) -> None:
        options = {key: value for key, value in self.options.values().items() if value is not None}
        self.choice = self.choice._replace(rules=evolve(self.choice.rules, options=options))
        self.changed.emit()
