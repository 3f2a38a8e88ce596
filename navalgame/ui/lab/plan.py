"""The form that plans a run: the battle, the players, the games and one or two sets of house rules."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QSizePolicy, QSpinBox, QWidget

from navalgame.computer import LEVELS
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.files import places
from navalgame.files.fields import Table
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import bundled_paths, load_document, own_paths
from navalgame.files.text import Document
from navalgame.lab.trial import MOST_GAMES, Trial
from navalgame.rulesets import RULE_SETS
from navalgame.ui.paths import ask_to_open, to_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.house_rules import HouseRulesForm

_USUAL_LEVEL, _USUAL_GAMES = "captain", 400


class PlanEntries(NamedTuple):
    """These are what the player had entered in the form."""

    scenario: Scenario | None
    levels: list[int]
    games: int
    seed: int
    rules: list[dict[str, OptionValue]]  # A, and B if they were being compared


class PlanForm(QWidget):
    battle_changed = Signal()
    changed = Signal()

    def __init__(self, preferences: Preferences, document: Document | None, source: str) -> None:
        super().__init__()
        self._preferences = preferences
        self.scenario: Scenario | None = None  # as its file has it
        self.document: Document = {}
        self._fault = "There is no battle to test. Open a scenario file."
        self._file: RuleFile | None = None
        self._battles: list[Path | Document] = []
        self.battle = QComboBox(minimumContentsLength=12, maxVisibleItems=24)
        self.battle.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.battle.setAccessibleName("Battle")
        self._sides = [plain.label(), plain.label()]
        self.levels = [self._level_box(), self._level_box()]
        self.games = self._number_box("Games", 1, MOST_GAMES, preferences.recall("lab/games", _USUAL_GAMES), 100)
        self.seed = self._number_box("Seed", 0, 999_999_999, 1, 1)
        self.seed.setToolTip(plain.tooltip("The same seed gives the same games, here and in navalgame simulate."))
        self.rules = [HouseRulesForm(explained=False), HouseRulesForm(explained=False)]
        self.compare = QCheckBox("&Compare two sets of house rules")
        self._rules_caption = plain.label("House rules", "caption")
        self._second = layouts.frame(layouts.column(plain.label("House rules B", "caption"), self.rules[1], spacing=6))
        self._second.hide()
        self._lay_out()
        if document is not None:
            self._add(_title(document) or to_qt(source) or "This scenario", document)
        for path in (*bundled_paths().values(), *own_paths()):
            self._add_file(path)
        if document is None:
            names = [str(battle) for battle in self._battles]
            with suppress(ValueError):
                self.battle.setCurrentIndex(names.index(preferences.recall("lab/battle", "")))
        self._load()
        self.battle.currentIndexChanged.connect(self._load)
        self.compare.toggled.connect(self._show_second)
        for form in self.rules:
            form.changed.connect(self.changed)

    def _lay_out(self) -> None:
        def line(label: QLabel, field: QWidget) -> QWidget:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            return layouts.frame(layouts.row((label, 1), (field, 1)))

        opener = plain.button("Open…", self._open, tip="Test any scenario file")
        battle = plain.label("Battle", "caption"), layouts.row((self.battle, 1), opener, spacing=6)
        players = plain.label("Players", "caption"), *map(line, self._sides, self.levels)
        numbers = line(plain.label("Games"), self.games), line(plain.label("Seed"), self.seed)
        groups = battle, (*players, *numbers), (self.compare,), (self._rules_caption, self.rules[0])
        columns = (layouts.column(*group, spacing=5) for group in groups)
        self.setLayout(layouts.column(*columns, self._second, None, spacing=14, margins=(14, 12, 12, 12)))

    def trials(self) -> list[Trial]:
        """Raises ValueError, with words for the player."""
        if self.scenario is None:
            raise ValueError(self._fault)
        levels = LEVELS[self.levels[0].currentIndex()], LEVELS[self.levels[1].currentIndex()]
        try:
            forms = self.rules[: 1 + self.compare.isChecked()]
            files = zip(forms, (None, self._file), strict=False)
            scenarios = [scenario_from(self.document, "", form.values(), rules) for form, rules in files]
        except BadFile as error:
            raise ValueError(f"These house rules do not suit this battle: {error.problems[0]}") from None
        if len(forms) == 2 and scenarios[0] == scenarios[1]:
            raise ValueError("Change a rule in A or B to have something to compare.")
        return [Trial(scenario, levels, self.games.value(), self.seed.value()) for scenario in scenarios]

    def compare_with(self, rules: RuleFile) -> None:
        self._file = rules
        self.compare.setChecked(True)
        if self.scenario:
            self.rules[1].show_rules(RULE_SETS[rules.based_on], {**self.scenario.options, **rules.options})
        self.changed.emit()

    def entries(self) -> PlanEntries:
        rules = [_given(form) for form in self.rules[: 1 + self.compare.isChecked()]]
        levels = [box.currentIndex() for box in self.levels]
        return PlanEntries(self.scenario, levels, self.games.value(), self.seed.value(), rules)

    def enter(self, entries: PlanEntries) -> None:
        """House rules come back under the same rule set, except that A follows a battle whose own have changed."""
        for box, level in zip(self.levels, entries.levels, strict=True):
            box.setCurrentIndex(level)
        self.games.setValue(entries.games)
        self.seed.setValue(entries.seed)
        then, now = entries.scenario, self.scenario
        if then and now and then.rules == now.rules:
            self.compare.setChecked(len(entries.rules) == 2)
            for form, rules in zip(self.rules, entries.rules, strict=False):
                if form is self.rules[1] or then.options == now.options:
                    form.show_rules(RULE_SETS[now.rules], rules)

    def _level_box(self) -> QComboBox:
        box = QComboBox()
        box.addItems([level.capitalize() for level in LEVELS])
        box.setCurrentIndex(LEVELS.index(_USUAL_LEVEL))
        box.setToolTip(plain.tooltip("Captain is quick and sound. Admiral plays best, but takes far longer."))
        return box

    def _number_box(self, name: str, least: int, most: int, value: int, step: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, singleStep=step)
        box.setValue(min(most, max(least, value)))
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.setAccessibleName(name)
        return box

    def _add(self, title: str, battle: Path | Document) -> None:
        self._battles.append(battle)
        self.battle.addItem(" ".join(title.split()))

    def _add_file(self, path: Path) -> None:
        title = ""
        with suppress(BadFile):  # it is listed all the same, and choosing it shows what is wrong
            title = _title(load_document(path))
        self._add(title or to_qt(path.name), path)
        self.battle.setItemData(self.battle.count() - 1, plain.tooltip(to_qt(path)), Qt.ItemDataRole.ToolTipRole)

    def _open(self) -> None:
        if path := ask_to_open(self, "Open a scenario", places.home("scenarios"), "Scenarios (*.toml);;All files (*)"):
            if path not in self._battles:
                self._add_file(path)
            self.battle.blockSignals(True)
            self.battle.setCurrentIndex(self._battles.index(path))
            self.battle.blockSignals(False)
            self._load()

    def _load(self) -> None:
        self.scenario = None
        if self._battles:
            battle = self._battles[self.battle.currentIndex()]
            try:
                self.document = load_document(battle) if isinstance(battle, Path) else battle
                self.scenario = scenario_from(self.document, "")
            except BadFile as error:
                self._fault = "\n".join(["This battle cannot be played yet:", *map(str, error.problems[:4])])
            if isinstance(battle, Path):
                self._preferences.remember("lab/battle", str(battle))
        if self.scenario:
            for side, label, box in zip(self.scenario.sides, self._sides, self.levels, strict=True):
                label.setText(side.name)
                box.setAccessibleName(f"Player for {side.name}")
            for form in self.rules:
                form.show_rules(RULE_SETS[self.scenario.rules], self.scenario.options)
        for control in (*self.rules, *self.levels, self.compare):
            control.setEnabled(self.scenario is not None)
        self._order_keys()
        self.battle_changed.emit()
        self.changed.emit()

    def _order_keys(self) -> None:
        """A form makes its fields afresh, and Qt would put them last in the order of the Tab key."""
        first, second = (
            [field for field in form.findChildren(QWidget) if isinstance(field, QComboBox | QSpinBox)]
            for form in self.rules
        )
        for field, following in pairwise([self.seed, self.compare, *first, *second]):
            self.setTabOrder(field, following)

    def _show_second(self, compares: bool) -> None:
        """B starts as a copy of A, so that only what the player then changes differs."""
        if compares and self.scenario:
            self.rules[1].show_rules(RULE_SETS[self.scenario.rules], _given(self.rules[0]))
        self._order_keys()
        self._second.setVisible(compares)
        self._rules_caption.setText("House rules A" if compares else "House rules")
        self.changed.emit()


def _given(form: HouseRulesForm) -> dict[str, OptionValue]:
    return {key: value for key, value in form.values().items() if value is not None}


def _title(document: Document) -> str:
    return Table(document, "", []).text("title")
