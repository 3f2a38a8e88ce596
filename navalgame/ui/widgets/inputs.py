"""Number boxes and wheel handling that take a player's input for what was meant."""

import math
import re
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

_NOTCH = 120  # eighths of a degree
_POINT = re.compile("[.,]")
_THOUSANDS = re.compile(r"[.,](?=\d{3}\b)")


class DecimalBox(QDoubleSpinBox):
    """A comma and a full stop are both the decimal point, whatever the locale. For no decimals, use `WholeBox`."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.setLocale(QLocale.c())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)


class WholeBox(QSpinBox):
    """A point may be typed, since refusing it would turn 1,5 into 15. That is read as 1, and 1,500 as 1500."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if _POINT.search(text) and not re.search(r"[^\d.,+-]", text.removesuffix(self.suffix())):
            return QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def fixup(self, text: str) -> str:
        return _POINT.split(_THOUSANDS.sub("", text))[0]


def commit_typing() -> None:
    """The field that has the focus hands over what is typed in it. Every menu command and button calls this first."""
    field = QApplication.focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    if isinstance(field, QAbstractSpinBox | QLineEdit):
        field.editingFinished.emit()


class WheelGuard(QObject):
    """Over a field that lacks the focus, the wheel scrolls the page. The application's style guards every field."""

    def guard(self, field: QWidget) -> None:
        if field.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        passed_on = event.type() == QEvent.Type.Wheel and isinstance(field, QWidget) and not field.hasFocus()
        if passed_on:
            event.ignore()
        return passed_on


class Notches:
    """Adds up a trackpad's small wheel events into whole notches."""

    def __init__(self) -> None:
        self._angle = 0

    def turned(self, event: QWheelEvent) -> int:
        """An event completes some notches, often none. Those away from the player count as positive."""
        angle = event.angleDelta().y() or event.angleDelta().x()
        self._angle = angle if angle * self._angle < 0 else self._angle + angle
        notches = math.trunc(self._angle / _NOTCH)
        self._angle -= notches * _NOTCH
        return notches
