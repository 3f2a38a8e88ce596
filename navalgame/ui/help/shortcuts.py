"""The shortcut sheet, made from the menus of the screen that is showing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFormLayout, QLayout, QMenu, QWidget

from navalgame.ui.preferences import Preferences
from navalgame.ui.screen import Menus
from navalgame.ui.widgets import layouts, plain

Shortcuts = Sequence[tuple[str, str]]  # the keys, and what they do
_SMALL_KEYS = {",": "Comma", ".": "Full stop"}
_RARE_KEY = re.compile("F1[3-9]|F20|Save|Undo|Redo|Cut|Copy|Paste|Print|Zoom.*")  # that few keyboards have


def shortcuts_in(items: Iterable[QAction | None]) -> Iterator[tuple[str, str]]:
    for item in filter(None, items):
        if isinstance(menu := item.menu(), QMenu):
            yield from shortcuts_in(menu.actions())
        elif item.shortcuts() and item.isVisible():
            names = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in item.shortcuts())
            keys = [_SMALL_KEYS.get(name, name) for name in names if not _RARE_KEY.fullmatch(name)]
            yield " or ".join(keys[:2]), _unmarked(item.text()).rstrip("…")


def _unmarked(text: str) -> str:
    return re.sub("&(.)", r"\1", text)


class ShortcutSheet(layouts.Popup):
    def __init__(self, parent: QWidget, preferences: Preferences, menus: Menus, keys: Shortcuts) -> None:
        super().__init__(parent, "Keys and mouse")
        self._key_width = preferences.scaled(150)
        groups = {"On this screen": keys} | {_unmarked(t): list(shortcuts_in(items)) for t, items in menus.items()}
        columns: tuple[list[QLayout], ...] = ([], [])
        lengths = [0, 0]
        for title, shortcuts in groups.items():
            if shortcuts:
                shorter = lengths.index(min(lengths))
                columns[shorter].append(self._group(title, shortcuts))
                lengths[shorter] += 2 + sum(1 + len(what) // 44 for _, what in shortcuts)
        parts = ((layouts.column(*column, None, spacing=14), 1) for column in columns)
        page = layouts.row(*parts, spacing=24, margins=(20, 16, 20, 6))
        buttons = self.close_row(margins=(20, 0, 20, 12))
        self.setLayout(layouts.column((layouts.scrolling(page), 1), buttons))
        layouts.fit(self, page, preferences.scaled(980), buttons.sizeHint().height() + 12)

    def _group(self, title: str, shortcuts: Shortcuts) -> QLayout:
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=3)
        for keys, what in shortcuts:
            name, meaning = plain.label(keys, "strong", wrap=True), plain.label(what, wrap=True)
            name.setFixedWidth(self._key_width)
            for label in (name, meaning):
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
            form.addRow(name, meaning)
        return layouts.column(plain.label(title, "caption"), layouts.frame(role="rule"), form, spacing=4)
