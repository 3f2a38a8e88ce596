"""A form of every option of a rule set (rules 8 and 10.2), built from the options' own descriptions."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from navalgame.core.scenario import OptionValue
from navalgame.rulesets.options import TOPICS, Option
from navalgame.rulesets.recipes import RuleSet
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.inputs import WholeBox
from navalgame.words.counting import capitalised
from navalgame.words.house_rules import value_words

_NEWCOMERS_RULE = "8"
_ENTRY_WIDTH = 9  # digits, so that a list's entries stand in columns, three across in a side panel
_FRACTION_BOUNDS = 0, 999_999  # of its two terms, which rise like a list of ranges


class _OptionRow(QWidget):
    """One option, with a field for each of its entries. A stripe marks it while it differs from the standard."""

    edited = Signal(object)  # the new value

    def __init__(self, option: Option, standard: OptionValue) -> None:
        super().__init__()
        self.setObjectName(option.key)
        self.option, self.standard, self.value = option, standard, standard
        self._bounds = _FRACTION_BOUNDS if option.fraction else option.bounds
        names = ("numerator", "denominator") if option.fraction else option.entries or ("",)
        self.fields = [self._field(place, name) for place, name in enumerate(names)]
        self.title, usual = plain.label(option.title, wrap=True), value_words(standard)
        self.line = plain.label(f"{option.explanation} Standard: {usual}.", "muted", wrap=True)
        self.reset = plain.button("Reset", partial(self.edited.emit, standard), "tab", tip=f"Back to {usual}")
        self.buttons, self._cells = [], []
        head = layouts.row((self.title, 1), self.reset, spacing=6)
        self.setLayout(page := layouts.column(head, spacing=3, margins=(9, 0, 0, 0)))
        if option.entries:
            for name, field in zip(names, self.fields, strict=True):
                label = plain.label(f"Face {name}" if name.isdigit() else capitalised(name), "muted")
                label.setMinimumWidth(
                    max(map(label.fontMetrics().horizontalAdvance, ("0" * _ENTRY_WIDTH, f"{name}00")))
                )
                self._cells.append(layouts.frame(layouts.column(label, field, spacing=1)))
            page.addLayout(layouts.flow(*self._cells, spacing=6))
        else:
            for part in [self.fields[0], plain.label("/"), self.fields[1]] if option.fraction else self.fields:
                head.addWidget(part)
        if option.as_long_as and option.rising:
            self.buttons = [plain.button("Add a band", self._add, "tab"), plain.button("Remove", self._remove, "tab")]
            page.addLayout(layouts.row(*self.buttons, None, spacing=6))
        page.addWidget(self.line)
        self.setToolTip(plain.tooltip(self.line.text()))
        for button in (self.reset, *self.buttons):
            button.setAutoDefault(False)
            button.setAccessibleName(f"{option.title}: {button.text()}")
        self._show_entries(self._entries_of(standard))

    def show_value(self, value: OptionValue) -> None:
        if value != self.value:
            self.value = value
            self._show_entries(self._entries_of(value))
        self.reset.setVisible(value != self.standard)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.value != self.standard and self.isEnabled():
            with QPainter(self) as painter:
                painter.fillRect(0, 0, 3, self.height(), self.palette().accent())

    def _field(self, place: int, name: str) -> QComboBox | WholeBox:
        field: QComboBox | WholeBox
        if choices := self.option.choices:
            field = QComboBox()
            field.addItems([value_words(choice).capitalize() for choice in choices])
            field.currentIndexChanged.connect(lambda index: self._enter(place, choices[index]))
        else:
            field = WholeBox()
            field.setKeyboardTracking(False)  # or the 1 of 12 would push the ranges before it down
            digits = "0" * (_ENTRY_WIDTH - 4 if self.option.entries else 3)
            field.setFixedWidth(field.fontMetrics().horizontalAdvance(digits) + 36)
            field.valueChanged.connect(lambda number: self._enter(place, number))
        field.setAccessibleName(f"{self.option.title}: {name}" if name else self.option.title)
        field.setAccessibleDescription(self.option.explanation)
        return field

    def _entries_of(self, value: Any) -> list[Any]:
        if self.option.fraction:
            return list(Fraction(value).as_integer_ratio())
        return list(value) if self.option.entries else [value]

    def _show_entries(self, entries: list[Any]) -> None:
        self._entries, (least, most) = entries, self._bounds
        rises = int(self.option.rising or self.option.fraction)
        for place, (field, entry) in enumerate(zip(self.fields, entries, strict=False)):
            with QSignalBlocker(field):
                if isinstance(field, QComboBox):
                    field.setCurrentIndex(self.option.choices.index(entry))
                else:
                    field.setRange(least + rises * place, most - rises * (len(entries) - 1 - place))
                    field.setValue(entry)
        for place, cell in enumerate(self._cells):
            cell.setHidden(place >= len(entries))
        for button, limit in zip(self.buttons, (len(self.fields), 1), strict=False):
            button.setEnabled(len(entries) != limit)

    def _enter(self, place: int, entry: Any) -> None:
        """In a rising list or a fraction, a number pushes its neighbours along."""
        entries = [*self._entries[:place], entry, *self._entries[place + 1 :]]
        if self.option.rising or self.option.fraction:
            entries = [(min if at < place else max)(each, entry + at - place) for at, each in enumerate(entries)]
        self._show_entries(entries)
        self.value = str(Fraction(*entries)) if self.option.fraction else tuple(entries) if self._cells else entry
        self.edited.emit(self.value)

    def _add(self) -> None:
        self._enter(len(self._entries), min(self._entries[-1] + 1, self._bounds[1]))

    def _remove(self) -> None:
        self.edited.emit(tuple(self._entries[:-1]))


class HouseRulesForm(QWidget):
    """Every value that it can give is a legal one.

    It opens with the rules of section 8 and any that are changed, and `show_all` brings out the rest. Until then, a
    form that is not `explained` leaves out its headings and keeps its explanations in tooltips.
    """

    changed = Signal()

    def __init__(self, explained: bool = True, live: bool = False) -> None:
        """A `live` form reports a number as it is typed, unless that would push its neighbours along."""
        super().__init__()
        self._live = live
        self._topic: str | None = ""  # if only one is shown
        self.rows: dict[str, _OptionRow] = {}
        self.more = plain.button("More rules", lambda: self.show_all(not self._all))
        self.more.setAutoDefault(False)
        self._explained, self._all = explained, False
        self._built_for: object = None
        self._headings: dict[str, QWidget] = {}
        self._column = layouts.column()
        self.setLayout(layouts.column(self._column, layouts.row(self.more, None), spacing=8))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)

    def show_rules(
        self,
        rule_set: RuleSet,
        house_rules: Mapping[str, OptionValue],
        standard: Mapping[str, OptionValue] | None = None,
    ) -> None:
        """`standard` holds the options that count as standard in place of the rule set's own."""
        baseline = rule_set.chosen(standard or {})
        if self._built_for != (rule_set, baseline):
            self._built_for = rule_set, baseline
            self._build([_OptionRow(option, baseline[option.key]) for option in rule_set.options])
        for key, row in self.rows.items():
            row.show_value(house_rules.get(key, row.standard))
        if self._topic == "":
            self.show_all(self._all)
        else:
            self.show_topic(self._topic)

    def show_topic(self, topic: str | None) -> None:
        """Shows the options of one topic alone or, for None, those that differ. One that is being edited stays."""
        self._topic, turned = topic, topic != self._topic
        self.more.hide()
        self._column.setSpacing(14)
        for row in self.rows.values():
            in_use = not turned and row.isVisibleTo(self) and row.isAncestorOf(self.focusWidget() or self)
            plain.set_role(row.title, "strong")
            row.setVisible(row.option.topic == topic if topic else row.value != row.standard or in_use)
        self._follow_values()

    def show_all(self, shown: bool = True) -> None:
        self._all = shown
        self.more.setText("Fewer rules" if shown else "More rules")
        self._column.setSpacing(12 if shown or self._explained else 6)
        for row in self.rows.values():
            row.line.setVisible(shown or self._explained)
            plain.set_role(row.title, "strong" if shown or self._explained else "")
            row.setVisible(shown or row.option.rule == _NEWCOMERS_RULE or row.value != row.standard)
        self._follow_values()

    def values(self) -> dict[str, OptionValue | None]:
        """Gives every option as `load_scenario` takes them, with None where the standard holds or it does not apply."""
        return {
            key: row.value if self._applies(row.option) and row.value != row.standard else None
            for key, row in self.rows.items()
        }

    def _build(self, rows: list[_OptionRow]) -> None:
        layouts.empty(self._column)
        self.rows = {}
        for topic in TOPICS:
            self._headings[topic] = plain.label(topic, "caption")
            self._column.addWidget(self._headings[topic])
            for row in (row for row in rows if row.option.topic == topic):
                self.rows[row.option.key] = row
                for field in row.fields:
                    if self._live and isinstance(field, WholeBox):
                        field.setKeyboardTracking(not (row.option.rising or row.option.fraction))
                row.edited.connect(partial(self._take, row))
                self._column.addWidget(row)
        controls = (control for row in self.rows.values() for control in (*row.fields, *row.buttons, row.reset))
        for control, following in pairwise([self.more, *controls, self.more]):  # Qt would put new ones last of all
            self.setTabOrder(control, following)

    def _take(self, row: _OptionRow, value: Any) -> None:
        """A list that must be as long as this one is cut or carried on to match, or is reset with it."""
        row.show_value(value)
        twin: Any = self.rows.get(row.option.as_long_as or "")
        if twin and len(twin.value) != len(value):
            twin.show_value(twin.standard if value == row.standard else (*twin.value, twin.value[-1])[: len(value)])
            twin.setVisible(twin.isVisibleTo(self) or twin.value != twin.standard)
        self._follow_values()
        self.changed.emit()

    def _applies(self, option: Option) -> bool:
        return option.needs is None or self.rows[option.needs[0]].value == option.needs[1]

    def _follow_values(self) -> None:
        for row in self.rows.values():
            row.setEnabled(self._applies(row.option))
        topics = {row.option.topic for row in self.rows.values() if not row.isHidden()}
        for topic, heading in self._headings.items():
            heading.setVisible(topic in topics and not self._topic and (self._all or self._explained))
