"""Reads settings.ini as a player may have typed and saved it, and destroys nothing that it cannot read."""

import math
import re
import zlib
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QSettings

from navalgame.files.kinds import FileKind
from navalgame.files.problems import BadFile
from navalgame.files.text import decode, write_safely
from navalgame.ui.paths import to_qt

FORMAT = 1
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def open_settings(path: Path, parent: QObject) -> tuple[QSettings, list[str]]:
    """Gives the settings, and a sentence for the player if only a part of the file can be used."""
    data = b""
    with suppress(OSError, BadFile):
        data = path.read_bytes()
        if not data.isascii() or 0 in data:  # as the game never writes it; Qt reads only UTF-8
            write_safely(path, decode(data, path, FileKind.SETTINGS))
    store = QSettings(to_qt(path), QSettings.Format.IniFormat, parent)
    store.allKeys()  # Qt finds a bad line only when it reads that section
    other_format = str(store.value("format", FORMAT)) != str(FORMAT)
    if not other_format and store.status() != QSettings.Status.FormatError:
        return store, []
    copy = path.with_name(f"settings-{zlib.crc32(data):08x}.ini")
    with suppress(OSError):
        write_safely(copy, data)
    if other_format:
        store.clear()
    store.setValue("format", str(FORMAT))
    cause = "is in a format that this release does not read" if other_format else "has a line that is not name=value"
    return store, [f"It {cause}. The file as it was is kept as {copy.name}."]


def as_typed(stored: object) -> str:
    """Qt splits a value at its commas, and this joins it again."""
    return ",".join(map(str, stored)) if isinstance(stored, list) else str(stored)


def typed_value(text: str, kind: type) -> object:
    """Reads Dark, True, yes, 1,5 or 150%, quoted or not, as a value of this kind, or gives None."""
    text = re.sub("#.*", "", text).strip("\"'“”‘’ \t\xa0").lower()
    if kind is not float:
        return _SWITCH.get(text) if kind is bool else text
    with suppress(ValueError):
        number = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
        return number if math.isfinite(number) else None
    return None
