"""The bar over the editor, with its title and main buttons, and the line of advice under it."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy

from navalgame.ui.panels.panel import announce
from navalgame.ui.widgets import layouts, plain

_REMARK_MS = 7000


class _Line(QLabel):
    """One line of plain text that gives way, with an ellipsis, when room is short."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        plain.set_role(self, role)

    def show_text(self, text: str) -> None:
        self.setText(" ".join(text.split())[:400])

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


def button_for(action: QAction, text: str, role: str = "", tip: str = "") -> QPushButton:
    keys = action.shortcut().toString()
    button = plain.button(text, action.trigger, role, tip=f"{tip or text} ({keys})" if keys else tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setEnabled(action.isEnabled())
    action.enabledChanged.connect(button.setEnabled)
    return button


class TitleBar(QFrame):
    def __init__(self, back: QPushButton, *buttons: QPushButton) -> None:
        super().__init__()
        plain.set_role(self, "bar")
        self.title, self.facts = _Line("heading"), _Line("muted")
        words = layouts.column(self.title, self.facts, spacing=0)
        self.setLayout(layouts.row(back, (words, 1), *buttons, spacing=8, margins=(8, 7, 14, 8)))


class StatusLine(QFrame):
    """What to do next, or for a while what has just happened; and the cell under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        plain.set_role(self, "sunken")
        self.advice, self.place = _Line(), _Line("muted")
        self.place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._hint = ""
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._timer.timeout.connect(self._show_hint)
        self.setLayout(layouts.row((self.advice, 3), (self.place, 2), margins=(12, 4, 12, 5)))

    def hint(self, text: str) -> None:
        if text != self._hint:
            self._hint = text
            self._show_hint()

    def say(self, text: str) -> None:
        plain.set_role(self.advice, "strong")
        self.advice.show_text(text)
        announce(self, text)
        self._timer.start()

    def point(self, words: str, by_keys: bool) -> None:
        self.place.show_text(words)
        if by_keys:
            announce(self, words)

    def _show_hint(self) -> None:
        self._timer.stop()
        plain.set_role(self.advice, "")
        self.advice.show_text(self._hint)
