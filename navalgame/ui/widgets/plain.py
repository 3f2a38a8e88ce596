"""Labels, tooltips, buttons and message boxes that show any text as it is. Left alone, Qt reads it as HTML.

A `role` picks a look from the application's style, and follows the theme and the text scale by itself:

- labels: "title", "heading", "caption" (small capitals over a group), "strong", "muted", "danger", "warning" and "good"
- buttons: "primary", "quiet", "tab" (a small one that sits on a line) and "topic" (one of a column of pages)
- frames: "card", "raised", "sunken", "notice", "bar" (dark, with light text) and "rule" (a thin line)
"""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton, QWidget

from navalgame.ui.widgets.inputs import commit_typing

_LINES_SHOWN = 12
_LINE_LENGTH = 400
_BOLD_ALLOWANCE = 12  # pixels


def escaped(text: str) -> str:
    """The text is made safe to put into rich text."""
    return html.escape(text).replace("\n", "<br>")


def tooltip(text: str) -> str:
    """The text is made safe for `setToolTip`, or for the tooltip role of a model."""
    return f"<qt>{escaped(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """The text is made safe for a button, a tab or a menu item, where & marks a shortcut and a tab starts one."""
    return " ".join(text.split()).replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False, parent: QWidget | None = None) -> QLabel:
    """It stays plain through later calls of `setText`."""
    made = QLabel(parent)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    set_role(made, role)
    return made


class ElidedLabel(QLabel):
    """One line fills the room given, or that of the text `widest`. A longer text is shrunk, and then cut short."""

    def __init__(self, role: str = "", widest: str = "", least_scale: float = 1.0) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._widest, self._least_scale = widest, least_scale
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._widest), self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, font = " ".join(self.text().split())[:_LINE_LENGTH], self.font()
        with QPainter(self) as painter:
            if (wanted := self.fontMetrics().horizontalAdvance(text)) > self.width():
                font.setPixelSize(int(self.fontInfo().pixelSize() * max(self._least_scale, self.width() / wanted)))
                painter.setFont(font)
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


def button(text: str, slot: Callable[[], object], role: str = "", *, tip: str = "") -> QPushButton:
    """`text` is the program's own and may mark a shortcut with &; pass a player's text through `literal`."""
    made = QPushButton(text)
    made.setToolTip(tooltip(tip))
    made.setAccessibleDescription(tip)
    made.clicked.connect(commit_typing)
    made.clicked.connect(lambda: slot())
    set_role(made, role)
    return made


def tell(parent: QWidget | None, headline: str, text: str = "") -> None:
    _show(_box(parent, QMessageBox.Icon.Information, headline, text))


def warn(parent: QWidget | None, headline: str, text: str = "", details: str = "") -> None:
    """`details`, such as a traceback, are folded away, as is the end of a long text."""
    _show(_box(parent, QMessageBox.Icon.Warning, headline, text, details))


def ask(
    parent: QWidget | None,
    headline: str,
    text: str,
    choices: Sequence[str],
    cancel: str = "Cancel",
    risky: bool = False,
) -> int | None:
    """The answer is a choice's index, or None to cancel. Enter takes the first choice, unless that is `risky`."""
    box = _box(parent, QMessageBox.Icon.Question, headline, text)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    box.setEscapeButton(way_out := box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(way_out if risky else buttons[0])
    set_role(box.defaultButton(), "primary")
    for each in buttons:  # or a short message squeezes them, since the style sheet sets their least width
        each.setStyleSheet(f"min-width: {each.fontMetrics().horizontalAdvance(each.text()) + _BOLD_ALLOWANCE}px")
    _show(box)
    return next((index for index, each in enumerate(buttons) if each is box.clickedButton()), None)


def _box(parent: QWidget | None, icon: QMessageBox.Icon, headline: str, text: str, details: str = "") -> QMessageBox:
    box = QMessageBox(parent)
    box.setIcon(icon)
    box.setWindowTitle("navalgame")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(headline)
    shown = "\n".join(line[:_LINE_LENGTH] for line in text.split("\n")[:_LINES_SHOWN])
    box.setInformativeText(shown if shown == text else f"{shown} …")
    box.setDetailedText(details or ("" if shown == text else text))
    for each in box.findChildren(QLabel):
        each.setTextFormat(Qt.TextFormat.PlainText)
    return box


def _show(box: QMessageBox) -> None:
    box.exec()
    box.deleteLater()
