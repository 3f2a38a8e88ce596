"""A menu of the bundled rule files and the player's own, with a way to any other."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from navalgame.core.names import in_sentence
from navalgame.files import places
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile, bundled_rules_folder, load_rule_file, own_rules_folder
from navalgame.files.scenario_rules import why_rules_do_not_fit
from navalgame.ui.opening import tell_of
from navalgame.ui.paths import ask_to_open, to_qt
from navalgame.ui.widgets import plain
from navalgame.words.counting import capitalised

RULE_FILES = "Rule files (*.toml);;All files (*)"


def listed_rules() -> list[RuleFile]:
    """Gives the player's rule files and then the bundled ones, leaving out any that has an error."""
    found = []
    for path in (*places.toml_files(own_rules_folder()), *places.toml_files(bundled_rules_folder())):
        with suppress(BadFile):
            found.append(load_rule_file(path))
    return found


class RulePicker(QComboBox):
    """Its first line, worded by `none`, stands for no rule file. The folders are read again each time that it opens."""

    chosen = Signal(object)  # a RuleFile or None; only when the player chooses

    def __init__(self, none: str = "The battle's own rules") -> None:
        super().__init__()
        self.rules: RuleFile | None = None
        self._none, self._rule_set = none, ""
        self._listed: list[RuleFile | None] = [None]
        self.setAccessibleName("Rule file")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.activated.connect(self._choose)
        self.addItem(none)

    def show_rules(self, rule_set: str, rules: RuleFile | None = None) -> None:
        """Lists the files that fit a battle of this rule set, and selects `rules`, which need have no file."""
        self._rule_set, self.rules = rule_set, rules
        self._listed = [None, *(each for each in listed_rules() if not why_rules_do_not_fit(each, rule_set))]
        if rules not in self._listed:
            self._listed.insert(1, rules)
        self.clear()
        names = [(each.name or "Unnamed rules") if each else self._none for each in self._listed]
        for place, (each, name) in enumerate(zip(self._listed, names, strict=True)):
            file = to_qt(Path(each.source).name) if each and names.count(name) > 1 else ""
            self.addItem(f"{name} · {file}" if file else name)
            self.setItemData(place, plain.tooltip(each.notes[:400] if each else ""), Qt.ItemDataRole.ToolTipRole)
        self.addItem("Browse…")
        self.setCurrentIndex(self._listed.index(rules))

    def showPopup(self) -> None:
        if self._rule_set:
            self.show_rules(self._rule_set, self.rules)
        super().showPopup()

    def _choose(self, place: int) -> None:
        rules = self._listed[place] if place < len(self._listed) else self._browse() or self.rules
        changed = rules != self.rules
        if self._rule_set:
            self.show_rules(self._rule_set, rules)
        if changed:
            self.chosen.emit(rules)

    def _browse(self) -> RuleFile | None:
        folder = own_rules_folder() if places.toml_files(own_rules_folder()) else Path.home()
        if path := ask_to_open(self, "Choose a rule file", folder, RULE_FILES):
            try:
                rules = load_rule_file(path)
            except BadFile as error:
                tell_of(self, error)
                return None
            if not (why := why_rules_do_not_fit(rules, self._rule_set)):
                return rules
            plain.warn(self, f"{in_sentence(rules.name)} does not fit this battle.", f"{capitalised(why)}.")
        return None
