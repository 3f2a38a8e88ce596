"""File names between Python and Qt, and the dialogs that ask for them.

Qt reads names as UTF-8 whatever the locale, while Python follows the locale, so each name is converted as it crosses.
"""

import os
import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from navalgame.files.text import PathLike
from navalgame.ui.widgets import plain


def to_qt(path: PathLike) -> str:
    """Also the form in which to show a name."""
    try:
        return os.fsencode(path).decode("utf-8")
    except UnicodeError:
        return os.fspath(path).encode("utf-8", "replace").decode()


def from_qt(name: str) -> Path:
    return Path(os.fsdecode(name.encode("utf-8", "replace")))


def ask_to_open(parent: QWidget | None, title: str, folder: Path, kinds: str) -> Path | None:
    """`kinds` is Qt's filter, such as "Scenarios (*.toml)"."""
    name, _ = QFileDialog.getOpenFileName(parent, title, to_qt(folder), kinds)
    return from_qt(name) if name else None


def ask_to_save(parent: QWidget | None, title: str, suggestion: Path, kinds: str) -> Path | None:
    """The name is given the suggestion's ending unless it has one of those in `kinds`. Nothing is replaced unasked."""
    endings, ending = re.findall(r"\*(\.\w+)", kinds), suggestion.suffix
    while path := _ask_for_name(parent, title, suggestion, kinds):
        if path.suffix.lower() not in endings:
            path = path.with_name(path.name.rstrip(". ") + ending)
        if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            return path
        answer = plain.ask(parent, f"{to_qt(path.name)} already exists.", "", ["Choose another name…", "Replace it"])
        if answer != 0:
            return path if answer else None
        suggestion = path
    return None


def _ask_for_name(parent: QWidget | None, title: str, suggestion: Path, kinds: str) -> Path | None:
    """Qt's own question would be about the name as it was typed, and not the file that will be written."""
    unasked = QFileDialog.Option.DontConfirmOverwrite
    name, _ = QFileDialog.getSaveFileName(parent, title, to_qt(suggestion), kinds, "", unasked)
    return from_qt(name) if name else None
