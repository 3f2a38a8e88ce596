"""Shorthand for rows, columns, scrolling panels and dialogs."""

from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from navalgame.ui.widgets.plain import button, set_role

Part = QWidget | QLayout | None  # None is room to spare
Padding = int | tuple[int, int, int, int]
BoxLayout = TypeVar("BoxLayout", bound=QBoxLayout)


def row(*parts: Part | tuple[Part, int], spacing: int = 8, margins: Padding = 0) -> QHBoxLayout:
    """A part may be paired with its share of the room."""
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part | tuple[Part, int], spacing: int = 8, margins: Padding = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def frame(layout: QLayout | None = None, role: str = "") -> QFrame:
    made = QFrame()
    set_role(made, role)
    if layout is not None:
        made.setLayout(layout)
    return made


def flow(*widgets: QWidget, spacing: int = 8) -> QLayout:
    """The widgets stand in a row that wraps when it must."""
    layout = _Flow()
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


class Popup(QDialog):
    """This is a dialog that deletes itself when it is closed."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def close_row(self, margins: Padding = 0) -> QHBoxLayout:
        return row(None, button("Close", self.reject), margins=margins)


def fit(dialog: QWidget, page: QLayout, width: int, extra_height: int) -> None:
    """Sizes a dialog to show all of its scrolling page, as far as the screen allows."""
    room = dialog.screen().availableSize() - QSize(40, 70)
    dialog.ensurePolished()
    width = min(width, room.width())
    height = page.totalHeightForWidth(width) if page.hasHeightForWidth() else page.totalSizeHint().height()
    dialog.resize(width, min(height + extra_height, room.height()))


def scrolling(layout: QLayout, role: str = "") -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setWidget(frame(layout, role))
    return area


def empty(layout: QLayout) -> None:
    """Deletes the widgets in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(box: BoxLayout, parts: tuple[Part | tuple[Part, int], ...], spacing: int, margins: Padding) -> BoxLayout:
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


class _Flow(QLayout):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for rect in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items] or [QSize(0, 0)]
        return QSize(max(size.width() for size in sizes), max(size.height() for size in sizes))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        """The items of a line are given one height."""
        lines: list[list[QRect]] = []
        for item in self._items:
            size = item.sizeHint()
            left = lines[-1][-1].right() + 1 + self.spacing() if lines else 0
            if not lines or left + size.width() > width:
                lines.append([])
                left = 0
            lines[-1].append(QRect(left, 0, size.width(), size.height()))
        places, top = [], 0
        for line in lines:
            height = max(rect.height() for rect in line)
            places += [QRect(rect.left(), top, rect.width(), height) for rect in line]
            top += height + self.spacing()
        return places
