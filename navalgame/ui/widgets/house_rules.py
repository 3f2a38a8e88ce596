"""A form of a rule set's house rules (rule 8), each with its line of explanation."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from navalgame.core.scenario import OptionValue
from navalgame.rulesets.options import Option
from navalgame.rulesets.recipes import RuleSet
from navalgame.ui.widgets import layouts, plain
from navalgame.words.house_rules import value_words


class _Row(QWidget):
    changed = Signal()

    def __init__(self, option: Option, value: OptionValue, explained: bool) -> None:
        super().__init__()
        self.option = option
        self.setObjectName(option.key)
        self._choice: QComboBox | None = None
        self._numbers: list[QSpinBox] = []
        line = QHBoxLayout()
        line.addWidget(plain.label(option.title, "strong" if explained else ""), 1)
        for field in [self._make_choice(value)] if option.choices else self._make_numbers(value):
            field.setAccessibleName(option.title)
            field.setAccessibleDescription(option.explanation)
            line.addWidget(field)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(line)
        standard = f"{option.explanation} Standard: {value_words(option.default)}."
        if explained:
            column.addWidget(plain.label(standard, "muted", wrap=True))
        else:
            self.setToolTip(plain.tooltip(standard))

    def value(self) -> OptionValue:
        if self._choice:
            return self.option.choices[self._choice.currentIndex()]
        numbers = tuple(box.value() for box in self._numbers)
        return numbers if isinstance(self.option.default, tuple) else numbers[0]

    def _make_choice(self, value: OptionValue) -> QWidget:
        self._choice = QComboBox()
        self._choice.addItems([value_words(choice).capitalize() for choice in self.option.choices])
        self._choice.setCurrentIndex(self.option.choices.index(value))
        self._choice.currentIndexChanged.connect(self.changed)
        return self._choice

    def _make_numbers(self, value: OptionValue) -> list[QWidget]:
        numbers = value if isinstance(value, tuple) else (int(value),)
        least, most = self.option.bounds
        for place, number in enumerate(numbers):
            box = QSpinBox()
            box.setRange(*((least + place, most - len(numbers) + place + 1) if self.option.rising else (least, most)))
            box.setValue(int(str(number)))
            box.setKeyboardTracking(False)
            box.setMaximumWidth(box.fontMetrics().horizontalAdvance("00000") + 36)
            box.valueChanged.connect(self._number_changed)
            self._numbers.append(box)
        return list(self._numbers)

    def _number_changed(self, number: int) -> None:
        """In a rising list, a number pushes its neighbours along."""
        moved = next(place for place, box in enumerate(self._numbers) if box is self.sender())
        for place, box in enumerate(self._numbers if self.option.rising else ()):
            box.blockSignals(True)
            box.setValue((min if place < moved else max)(box.value(), number + place - moved))
            box.blockSignals(False)
        self.changed.emit()


class HouseRulesForm(QWidget):
    """Every value that it can give is a legal one. Unless `explained`, the explanations are tooltips."""

    changed = Signal()

    def __init__(self, explained: bool = True) -> None:
        super().__init__()
        self._explained = explained
        self._rows: dict[str, _Row] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(12 if explained else 5)

    def show_rules(self, rule_set: RuleSet, house_rules: Mapping[str, OptionValue]) -> None:
        layouts.empty(self._column)
        chosen = rule_set.chosen(house_rules)
        self._rows = {
            option.key: _Row(option, chosen[option.key], self._explained)
            for option in rule_set.options
            if option.rule == "8"
        }
        for row in self._rows.values():
            row.changed.connect(self._row_changed)
            self._column.addWidget(row)
        self._enable()

    def values(self) -> dict[str, OptionValue | None]:
        """To override a scenario's own, as `load_scenario` takes them: None where the standard rule holds."""
        return {
            key: row.value() if self._applies(row.option) and row.value() != row.option.default else None
            for key, row in self._rows.items()
        }

    def _applies(self, option: Option) -> bool:
        return option.needs is None or self._rows[option.needs[0]].value() == option.needs[1]

    def _enable(self) -> None:
        for row in self._rows.values():
            row.setEnabled(self._applies(row.option))

    def _row_changed(self) -> None:
        self._enable()
        self.changed.emit()
