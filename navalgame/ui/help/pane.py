"""The rulebook beside the map: searchable, and cut down to the rules in play."""

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QSizePolicy, QTextBrowser, QTextEdit

from navalgame.core.scenario import Scenario
from navalgame.rulesets import RULE_SETS, unstarted
from navalgame.ui.help.typesetting import typeset
from navalgame.ui.preferences import Preferences
from navalgame.ui.style import colours_of
from navalgame.ui.widgets import layouts, plain
from navalgame.words.headlines import brief
from navalgame.words.house_rules import in_force
from navalgame.words.own_rules import own_rules
from navalgame.words.rulebook import IN_FORCE, PREFACE, Section, numbers_for, sections

_OWN_KEYS = {
    Qt.Key[f"Key_{name}"] for name in ("Escape", "Return", "Enter", "Space", "Up", "Down", "PageUp", "PageDown")
}


class RulebookPane(QFrame):
    closed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.section = ""  # the last that was asked for
        self._preferences = preferences
        self._scenario: Scenario | None = None
        self._book: dict[str, Section] = {}
        self._visited: set[str] = set()  # outside the rules in play, but reached by a link
        self._set: object = None
        self._starts: dict[str, int] = {}
        self._matches: list[QTextCursor] = []
        self._match = 0
        self._pinned = False  # to `section`, until the player scrolls
        self.text = QTextBrowser(openLinks=False)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setAccessibleName("Rulebook")
        self.text.anchorClicked.connect(self._follow_link)
        self.text.verticalScrollBar().actionTriggered.connect(self._unpin)
        self.text.verticalScrollBar().valueChanged.connect(self._show_place)
        self.setLayout(layouts.column(self._make_heading(), (self.text, 1), self._make_key(), spacing=0))
        self.setMinimumWidth(280)
        self.setFocusProxy(self.text)
        preferences.changed.connect(self._typeset)

    def _make_heading(self) -> QFrame:
        self.heading = plain.label("Rulebook", "heading", wrap=True)
        self.house_rules = plain.label(role="muted", wrap=True)
        self.in_force = plain.button("Show", lambda: self.go_to(IN_FORCE), "quiet", tip="List the rules in force")
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rulebook")
        self.search.textChanged.connect(self._find)
        self.found = plain.label(role="muted")
        self.found.hide()
        self.contents = QComboBox(maxVisibleItems=24)
        self.contents.setAccessibleName("Go to a section")
        self.contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.contents.activated.connect(lambda place: self.go_to(self.contents.itemData(place)))
        self.everything = QCheckBox("All sets")
        self.everything.setToolTip("Show the rules of every rule set")
        self.everything.toggled.connect(self._write_book)
        close = plain.button("Close", self.closed.emit, "quiet", tip="Put the rulebook away (Esc)")
        rows = (
            layouts.row((self.heading, 1), close),
            layouts.row((self.house_rules, 1), self.in_force),
            layouts.row((self.search, 1), self.found),
            layouts.row((self.contents, 1), self.everything),
        )
        return layouts.frame(layouts.column(*rows, spacing=5, margins=(12, 6, 10, 9)), "sunken")

    def _make_key(self) -> QFrame:
        words = "[S] stated by the designer · [R] or unmarked: our ruling · [H] changed by a house rule"
        key = plain.label(words, "muted", wrap=True)
        return layouts.frame(layouts.column(key, margins=(12, 5, 8, 5)), "sunken")

    def follow(self, scenario: Scenario | None) -> None:
        """Shows the rules of this battle, or with none the whole book."""
        if self._starts and _rules_key(scenario) == _rules_key(self._scenario):
            return
        self._scenario = scenario
        self._visited.clear()
        self.everything.setVisible(scenario is not None)
        self.house_rules.setVisible(scenario is not None)
        self.heading.setText("Rulebook")
        self.in_force.setVisible(bool(scenario and own_rules(scenario)))
        if scenario:
            own = own_rules(scenario)
            self.heading.setText(f"Rules: {brief(scenario.rules_name, 40) or own.based_on}")
            changed = list(in_force(RULE_SETS[scenario.rules], scenario.options))
            few = not own.name and not own.modifiers and len(changed) <= 4
            words = f"House rules in force. {'; '.join(changed)}." if few else own.extent
            self.house_rules.setText(words if own else "No house rules.")
        self._write_book()

    def _write_book(self) -> None:
        self._book = sections(unstarted(self._scenario) if self._scenario else None, self.everything.isChecked())
        self._typeset()

    def go_to(self, section: str) -> None:
        """An unknown section leads to its chapter, or failing that to the start."""
        section = next(each for each in (section, section.partition(".")[0], PREFACE) if each in self._book)
        self.section, self._pinned = section, True
        if section not in self._numbers():
            self._visited |= {each.number for each in self._book.values() if section in (each.number, each.chapter)}
            self._typeset()
        self._highlight()
        self._return_to_pin()
        QTimer.singleShot(0, self, self._return_to_pin)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def event(self, event: QEvent) -> bool:
        """While the pane has the focus, its keys are not the screen's shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._matches:
            self._match += -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._show_match()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._return_to_pin)

    def _numbers(self) -> set[str]:
        if self._scenario is None or self.everything.isChecked():
            return set(self._book)
        return numbers_for(unstarted(self._scenario), self._book) | self._visited

    def _typeset(self) -> None:
        wanted = self._numbers(), self._book, self._preferences.theme, self._preferences.text_scale
        if wanted == self._set:
            return
        self._set, place = wanted, self.contents.currentData()
        self._matches = []
        self.text.setExtraSelections([])
        self._starts = typeset(self.text.document(), self._book, wanted[0], self._preferences)
        self.contents.clear()
        for number in self._starts:
            section = self._book[number]
            self.contents.addItem(section.heading if number == section.chapter else f"    {section.heading}", number)
        self._scroll_to(self._starts.get(self.section if self._pinned else place, 0))
        self._find(move=False)

    def _find(self, _: str = "", move: bool = True) -> None:
        words, document = self.search.text().strip(), self.text.document()
        self._matches, self._match = [], 0
        cursor = QTextCursor(document)
        while words and not (cursor := document.find(words, cursor)).isNull():
            self._matches.append(cursor)
        self.found.setVisible(bool(words))
        self._show_match(move)

    def _show_match(self, move: bool = True) -> None:
        self._match %= max(1, len(self._matches))
        self.found.setText(f"{self._match + 1} of {len(self._matches)}" if self._matches else "Not found")
        self._highlight()
        if self._matches and move:
            self._pinned = False
            self._scroll_to(self._matches[self._match].position(), self.text.viewport().height() // 3)

    def _highlight(self) -> None:
        theme = self._preferences.theme
        soft = colours_of(theme)["chosen"]
        marked = [(match, soft, theme.ink) for match in self._matches]
        marked += [(match, theme.accent, theme.on_accent) for match in self._matches[self._match : self._match + 1]]
        if self.section in self._starts:
            heading = QTextCursor(self.text.document().findBlock(self._starts[self.section]))
            heading.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            marked.insert(0, (heading, soft, theme.ink))
        selections = []
        for cursor, ground, ink in marked:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(QColor(ground))
            selection.format.setForeground(QColor(ink))
            selections.append(selection)
        self.text.setExtraSelections(selections)

    def _scroll_to(self, position: int, room_above: int = 10) -> None:
        document = self.text.document()
        document.documentLayout().blockBoundingRect(document.lastBlock())  # so that the scroll bar has its full range
        cursor = QTextCursor(document)
        cursor.setPosition(position)
        bar = self.text.verticalScrollBar()
        bar.setValue(bar.value() + self.text.cursorRect(cursor).top() - room_above)

    def _return_to_pin(self) -> None:
        if self._pinned and self.section in self._starts:
            self._scroll_to(self._starts[self.section])
            self.contents.setCurrentIndex(self.contents.findData(self.section))

    def _unpin(self) -> None:
        self._pinned = False

    def _show_place(self) -> None:
        top = self.text.cursorForPosition(self.text.viewport().rect().adjusted(20, 24, 0, 0).topLeft()).position()
        self.contents.setCurrentIndex(max(0, sum(start <= top for start in self._starts.values()) - 1))

    def _follow_link(self, link: QUrl) -> None:
        self.go_to(link.fragment())


def _rules_key(scenario: Scenario | None) -> object:
    return scenario and (scenario.rules, own_rules(scenario))
