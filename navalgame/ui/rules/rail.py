"""The column beside the rules: their name and notes, the list of topics, and the checks."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from navalgame.drawing.lettering import CENTRE, draw_text, sans
from navalgame.drawing.strokes import placed, use
from navalgame.editing.rule_draft import UNNAMED
from navalgame.files import limits
from navalgame.files.fields import Table, harmless
from navalgame.files.problems import Problem
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import TOPICS
from navalgame.ui.editor.fields import ChoiceBox, Prose, Text
from navalgame.ui.preferences import Preferences
from navalgame.ui.rules.document import RuleDocument
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised, counted, joined
from navalgame.words.house_rules import in_force

MODIFIERS, CHANGES = "Modifiers", "All that differs"
PAGES = MODIFIERS, *TOPICS, CHANGES


class _TopicButton(QPushButton):
    """A badge counts what differs under the topic."""

    def __init__(self, title: str, preferences: Preferences) -> None:
        super().__init__(title)
        self.count, self._preferences = 0, preferences
        self.setCheckable(True)
        plain.set_role(self, "topic")

    def show_count(self, count: int) -> None:
        self.count = count
        self.setAccessibleDescription(counted(count, "change"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, size = self._preferences.theme, self._preferences.scaled(18)
        if self.count:
            badge = QRectF(self.width() - size * 1.5 - 6, (self.height() - size) / 2, size * 1.5, size)
            with QPainter(self) as painter, placed(painter):
                use(painter, theme.accent)
                painter.drawRoundedRect(badge, size / 2, size / 2)
                draw_text(painter, badge, str(self.count), sans(size * 0.66, bold=True), theme.on_accent, CENTRE)


class RuleRail(QWidget):
    turned = Signal(str)  # to one of PAGES

    def __init__(self, document: RuleDocument, preferences: Preferences) -> None:
        super().__init__()
        self._document = document
        self.name = Text("Name of the rules", self._rename, UNNAMED)
        self.name.setMaxLength(limits.NAME)
        self.based_on = ChoiceBox("Based on", self._rebase, {each.id: each.name for each in RULE_SETS.values()})
        self.notes = Prose("Notes", self._note, "What they are for", 3)
        self.notes.setStyleSheet("QPlainTextEdit { background: palette(base) }")
        self.topics = {title: _TopicButton(title, preferences) for title in PAGES}
        group = QButtonGroup(self)
        for button in self.topics.values():
            group.addButton(button)
        group.buttonToggled.connect(lambda button, on: self.turned.emit(button.text()) if on else None)
        fields = {"Name": self.name, "Based on": self.based_on, "Notes": self.notes}
        name, based_on, notes = (layouts.column(plain.label(t, "caption"), f, spacing=2) for t, f in fields.items())
        topics = layouts.column(*self.topics.values(), spacing=1)
        self.setLayout(layouts.column(name, based_on, topics, (notes, 1), spacing=10, margins=(12, 10, 12, 10)))

    def refresh(self) -> None:
        rules = self._document.draft.rules
        rule_set = RULE_SETS[rules.based_on]
        if not self.name.hasFocus() or (harmless(self.name.text()) or UNNAMED) != rules.name:
            self.name.show_value(rules.name)
        self.based_on.show_value(rules.based_on)
        self.based_on.setToolTip(plain.tooltip(f"{rule_set.period}. {rule_set.summary}."))
        if _prose(self.notes.toPlainText()) != rules.notes.strip():
            self.notes.show_value(rules.notes)
        counts = Counter[str](option.topic for option in in_force(rule_set, rules.options).values())
        counts[MODIFIERS] = len(rules.modifiers)
        counts[CHANGES] = counts.total()
        has = {MODIFIERS, CHANGES, *(option.topic for option in rule_set.options)}
        for title, button in self.topics.items():
            button.show_count(counts[title])
            button.setVisible(title in has)
            if button.isChecked() and title not in has:
                self.topics[MODIFIERS].setChecked(True)

    def _rename(self, name: str | None) -> None:
        self._document.edit(
            "Change the name", self._document.draft.with_rules(name=harmless(name or "") or UNNAMED), "name"
        )

    def _note(self, notes: str | None) -> None:
        self._document.edit("Change the notes", self._document.draft.with_rules(notes=_prose(notes or "")), "notes")

    def _rebase(self, rule_set: str) -> None:
        was, name = self._document.draft, RULE_SETS[rule_set].name
        now = was.based_on(rule_set)
        self._document.edit(f"Base the rules on {name}", now)
        lost = [
            o.title
            for o in RULE_SETS[was.rules.based_on].options
            if o.key in {*was.rules.options} - {*now.rules.options}
        ]
        if lost:
            self._document.said.emit(f"Left out, as {name} cannot take them: {joined(lost)}. Undo brings them back.")


def _prose(text: str) -> str:
    """Gives the text as a file would be read."""
    return Table({"notes": text}, "", []).prose("notes").strip()


class RuleChecks(QWidget):
    """It lists every problem at once, and takes no room when there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.lines = plain.label(role="strong"), plain.label(wrap=True)
        self.lines.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._area = layouts.scrolling(
            layouts.column(self.verdict, self.lines, None, spacing=2, margins=(16, 6, 10, 6)), "notice"
        )
        self._area.setAccessibleName("Checks")
        self.setLayout(layouts.column(self._area))

    def show_problems(self, problems: Sequence[Problem]) -> None:
        warnings = sum(problem.warning for problem in problems)
        counts = [counted(n, word) for n, word in ((len(problems) - warnings, "error"), (warnings, "warning")) if n]
        self.verdict.setText(f"Checks: {joined(counts)}")
        ordered = sorted(problems, key=lambda problem: problem.warning)
        self.lines.setText("\n".join(f"{capitalised(str(each).removeprefix('warning: '))}." for each in ordered))
        self.setFixedHeight(self.fontMetrics().lineSpacing() * min(7, 1 + 2 * len(problems)) + 18)
        self.setVisible(bool(problems))
