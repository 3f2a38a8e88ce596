"""The log. However long the game, it holds only the lines near those in view, and fetches more as it is scrolled."""

from bisect import bisect_left
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QToolTip, QWidget

from navalgame.core.events import Event
from navalgame.core.position import Position
from navalgame.core.record import Entry, Record, after
from navalgame.drawing.lettering import one_line, sans
from navalgame.drawing.strokes import use
from navalgame.drawing.theme import side_style
from navalgame.ui.panels.panel import announce, painting, rule_tip
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets.plain import tooltip
from navalgame.words.log import LogLine, Narrator, event_lines

_BATCH = 24  # entries fetched at a time
_MOST_LINES = 600
_END = QTextCursor.MoveOperation.End


class LogView(QTextEdit):
    """In play it follows the game and a line leads to its rule. With `browsing`, a line leads to its moment."""

    rule_requested = Signal(str)
    line_chosen = Signal(object)

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.browsing = False
        self.lines: list[LogLine] = []  # one for each paragraph
        self._record: Record | None = None
        self._narrator: Narrator | None = None
        self._first = 0
        self._held: list[Entry] = []  # the entries from `_first` on whose lines are all here
        self._marked: tuple[int, int] | None = None
        self._following = True
        self._busy = False
        self._formats: dict[tuple[str, str | None], tuple[QTextBlockFormat, QTextCharFormat]] = {}
        self.setAccessibleName("Log")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.document().setDocumentMargin(5)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        self._range_changed()
        self.cursorPositionChanged.connect(self.viewport().update)
        preferences.changed.connect(self._restyle)

    def set_record(self, record: Record) -> None:
        self._record, self._narrator = record, Narrator(record.scenario)
        self._formats.clear()
        self._show_around(len(record.entries))

    def sync(self) -> None:
        """Follows the record through orders, undo and redo, and drops lines of an order that was never completed."""
        if self._record is None:
            return
        entries = self._record.entries
        while self._held and (self._last > len(entries) or self._held[-1] is not entries[self._last - 1]):
            self._held.pop()
        self._following = self._following or self._last != len(entries)
        if not self._held or len(entries) - self._last > 4 * _BATCH or len(self.lines) > _MOST_LINES * self._slack:
            self._show_around(len(entries))
        else:
            self._fetch_later(len(entries))
        self._keep_to_end()

    def play_event(self, before: Position, event: Event, entry: int, place: int) -> None:
        """Tells an event as it is shown on the board. It need not be in the record yet."""
        if self._record is None or self._narrator is None:
            return
        if self.browsing:
            self.mark(entry, place)
        elif not self._first <= entry <= max(self._last, self.lines[-1].entry if self.lines else 0) + _BATCH:
            self._show_around(entry, entry)
        if line := self._narrator.line(before, event, entry, place):
            announce(self, line.text)
            if not self.browsing:
                del self._held[max(0, entry - self._first) :]
                self._following = True
                self._replace_from(self._index(entry, place), [line])
                self._keep_to_end()

    def mark(self, entry: int, place: int | None = None) -> None:
        """Picks out an entry's lines, or those up to one of its events, and brings them into view."""
        assert self._record is not None
        self._marked, self._following = (entry, 1 << 30 if place is None else place), False
        room_before = self._first == 0 or entry - self._first >= _BATCH // 2
        room_after = self._last == len(self._record.entries) or self._last - entry > _BATCH // 2
        if not (room_before and room_after):
            self._show_around(entry)
        self._show_mark()

    def line_at(self, point: QPoint) -> LogLine | None:
        cursor = self.cursorForPosition(point)
        below = point.y() > self.cursorRect(cursor).bottom() + 4
        return None if below or not self.lines else self.lines[cursor.blockNumber()]

    @property
    def _last(self) -> int:
        return self._first + len(self._held)

    @property
    def _slack(self) -> int:
        return 1 if self._following else 100

    def _index(self, entry: int, place: int = 0) -> int:
        return bisect_left(self.lines, (entry, place), key=lambda line: (line.entry, line.event))

    def _told(self, start: int, stop: int) -> list[LogLine]:
        assert self._record is not None
        record, lines = self._record, list[LogLine]()
        position = record.position_after(start)
        for number in range(start, stop):
            lines += event_lines(record.scenario, position, record.entries[number].events, number)
            position = after(position, record.entries[number].events)
        return lines

    def _show_around(self, entry: int, stop: int | None = None) -> None:
        assert self._record is not None
        entries = self._record.entries
        stop = min(len(entries), entry + _BATCH if stop is None else stop)
        self._first = max(0, min(entry - _BATCH, stop - 2 * _BATCH))
        self._held = list(entries[self._first : stop])
        self._replace_from(0, self._told(self._first, stop))
        self._keep_to_end()

    def _fetch_later(self, stop: int) -> None:
        assert self._record is not None
        start = self._index(self._last)
        lines = self._told(self._last, stop)
        self._held += self._record.entries[self._last : stop]
        if lines != self.lines[start:]:
            self._replace_from(start, lines)

    def _fetch_earlier(self) -> None:
        assert self._record is not None
        first = max(0, self._first - _BATCH)
        lines, bar = self._told(first, self._first), self.verticalScrollBar()
        self._held[:0] = self._record.entries[first : self._first]
        self._first, height, value = first, self.document().size().height(), bar.value()
        self._busy = True
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for line in lines:
            cursor.insertText(one_line(line.text), self._format(line)[1])
            cursor.setBlockFormat(self._format(line)[0])
            cursor.insertBlock()
        self.lines[:0] = lines
        if len(self.lines) > len(lines):
            cursor.setBlockFormat(self._format(self.lines[len(lines)])[0])
        cursor.endEditBlock()
        bar.setValue(value + round(self.document().size().height() - height))
        self._busy = False

    def _replace_from(self, index: int, lines: Iterable[LogLine]) -> None:
        self._busy = True
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if index < len(self.lines):
            cursor.setPosition(max(0, self.document().findBlockByNumber(index).position() - 1))
            cursor.movePosition(_END, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self.lines[index:]
        cursor.movePosition(_END)
        for line in lines:
            block, letters = self._format(line)
            if self.lines:
                cursor.insertBlock(block)
            else:
                cursor.setBlockFormat(block)
            cursor.insertText(one_line(line.text), letters)
            self.lines.append(line)
        cursor.endEditBlock()
        self._busy = False

    def _format(self, line: LogLine) -> tuple[QTextBlockFormat, QTextCharFormat]:
        assert self._record is not None
        key = line.kind, line.side
        if key not in self._formats:
            theme, scaled = self.preferences.theme, self.preferences.scaled
            block, letters = QTextBlockFormat(), QTextCharFormat()
            heading, roll = line.kind in ("turn", "result"), line.kind == "roll"
            block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            block.setTopMargin(scaled(8 if heading else 4 if line.kind == "action" else 1))
            block.setLeftMargin(scaled(0 if heading or line.kind == "action" else 11))
            letters.setFont(sans(scaled(14 if heading else 12 if roll else 13), heading or line.kind == "outcome"))
            side = line.side and side_style(self._record.scenario, line.side, theme).text
            letters.setForeground(QColor(theme.muted if roll else side or theme.ink))
            self._formats[key] = block, letters
        return self._formats[key]

    def _restyle(self) -> None:
        self._formats.clear()
        self._replace_from(0, list(self.lines))
        self._keep_to_end()
        self._show_mark()

    def _marked_lines(self) -> tuple[int, int]:
        if self._marked is None:
            return 0, 0
        return self._index(self._marked[0]), self._index(self._marked[0], self._marked[1] + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (start, stop) = self.preferences.theme, self._marked_lines()
        with painting(self.viewport()) as painter:
            if stop > start:
                use(painter, theme.raised, theme.accent, 1.5)
                painter.drawRoundedRect(self._band(start, stop - 1), 4, 4)
            if self.hasFocus():
                use(painter, None, theme.link, 1.5)
                painter.drawRoundedRect(self._band(*[self.textCursor().blockNumber()] * 2).adjusted(1, 1, -1, -1), 3, 3)
        super().paintEvent(event)

    def _band(self, first: int, last: int) -> QRectF:
        """Gives a rectangle round these lines, in the viewport."""
        document = self.document()
        top, bottom = (
            document.documentLayout().blockBoundingRect(document.findBlockByNumber(n)) for n in (first, last)
        )
        band = QRectF(1, top.top() - 2, self.viewport().width() - 2, bottom.bottom() - top.top() + 4)
        return band.translated(0, -self.verticalScrollBar().value())

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The keys start from the line in hand, or else from the latest."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason) and self.lines:
            number = (self._marked_lines()[1] or len(self.lines)) - 1
            self.setTextCursor(QTextCursor(self.document().findBlockByNumber(number)))
        super().focusInEvent(event)

    def _show_mark(self) -> None:
        if self._marked is None or not self.lines:
            return
        start, stop = self._marked_lines()
        self.viewport().update()
        layout, bar, height = self.document().documentLayout(), self.verticalScrollBar(), self.viewport().height()
        self._busy = True
        self.document().size()  # finishes the layout, and so sets the scroll bar's range
        bottom = layout.blockBoundingRect(self.document().findBlockByNumber(max(0, stop - 1))).bottom()
        top = layout.blockBoundingRect(self.document().findBlockByNumber(min(start, len(self.lines) - 1))).top()
        if top < bar.value() or bottom > bar.value() + height:
            bar.setValue(round(max((top + bottom - height) / 2, bottom + 4 - height)))
        self._busy = False

    def _range_changed(self) -> None:
        """The bar keeps its room, so that lines never wrap anew, but shows only when there is something to scroll."""
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)
        self._keep_to_end()

    def _keep_to_end(self) -> None:
        if self._following:
            busy, self._busy = self._busy, True
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
            self._busy = busy

    def _scrolled(self, value: int) -> None:
        if self._busy or self._record is None:
            return
        at_end = value == self.verticalScrollBar().maximum()
        self._following = at_end and not self.browsing
        told_all = not self.lines or self.lines[-1].entry < self._last
        if at_end and told_all and self._last < len(self._record.entries):
            self._following = False
            self._fetch_later(min(len(self._record.entries), self._last + _BATCH))
        elif value == 0 and self._first and not at_end:
            self._fetch_earlier()

    def _choose(self, line: LogLine | None, for_rule: bool) -> None:
        if line and self.browsing and not for_rule:
            self.line_chosen.emit(line)
        elif line:
            self.rule_requested.emit(line.rule)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._busy = True
        super().resizeEvent(event)
        self._busy = False
        self._keep_to_end()
        self._show_mark()

    def showEvent(self, event: QShowEvent) -> None:
        self._busy = True
        super().showEvent(event)  # which scrolls to the text cursor, at the end
        self._busy = False
        self._show_mark()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        line = self.line_at(event.pos())
        tip = line and (f"Click to go here; Shift+click for rule {line.rule}" if self.browsing else rule_tip(line.rule))
        QToolTip.showText(event.globalPos(), tooltip(tip or ""), self)
        return True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.button() == Qt.MouseButton.LeftButton and (shift or not self.textCursor().hasSelection()):
            line = self.line_at(event.position().toPoint())
            self._busy = True
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self._busy = False
            self._choose(line, shift)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.lines:
            line = self.lines[self.textCursor().blockNumber()]
            self._choose(line, bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
            return
        if key in (Qt.Key.Key_Home, Qt.Key.Key_End) and modifiers == Qt.KeyboardModifier.ControlModifier:
            self._following = False
            if self._record:
                self._show_around(0 if key == Qt.Key.Key_Home else len(self._record.entries))
        elif key == Qt.Key.Key_Up and self._first and self.textCursor().blockNumber() == 0:
            self._fetch_earlier()
        super().keyPressEvent(event)
