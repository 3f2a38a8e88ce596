"""Shorthand for rows, columns and scrolling panels."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from navalgame.ui.plain import set_role

Part = QWidget | QLayout | None  # None is room to spare
Margins = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: Part | tuple[Part, int], spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    """A part may be paired with its share of the room."""
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part | tuple[Part, int], spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def frame(layout: QLayout | None = None, role: str = "") -> QFrame:
    made = QFrame()
    set_role(made, role)
    if layout is not None:
        made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setWidget(frame(layout))
    return area


def empty(layout: QLayout) -> None:
    """Deletes the widgets in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(box: Box, parts: tuple[Part | tuple[Part, int], ...], spacing: int, margins: Margins) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for entry in parts:
        part, share = entry if isinstance(entry, tuple) else (entry, int(entry is None))
        if part is None:
            box.addStretch(share)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)
    return box
