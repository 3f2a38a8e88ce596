"""File names between Python and Qt, and the dialogs that ask for them.

Qt reads names as UTF-8 whatever the locale, while Python follows the locale, so each name is converted as it crosses.
"""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from navalgame.files.text import PathLike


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
    """A name typed without a suffix gets the suggestion's, before the player is asked about replacing a file."""
    dialog = QFileDialog(parent, title, to_qt(suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return from_qt(names[0]) if names else None
