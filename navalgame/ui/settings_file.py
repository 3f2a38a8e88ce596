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

FORMAT = "1"
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class SettingsFile(QSettings):
    """Qt reads only UTF-8, and reads the file again whenever it writes, by when a player may have saved it afresh."""

    def __init__(self, path: Path, parent: QObject) -> None:
        data = _make_utf8(path)
        super().__init__(to_qt(path), QSettings.Format.IniFormat, parent)
        self._path = path
        self.troubles: list[str] = []  # sentences for the player, on each part that cannot be used
        self.allKeys()  # Qt finds a bad line only when it reads that section
        foreign = str(self.value("format", FORMAT)) != FORMAT
        if foreign or self.status() == QSettings.Status.FormatError:
            copy = path.with_name(f"settings-{zlib.crc32(data):08x}.ini")
            with suppress(OSError):
                write_safely(copy, data)
            if foreign:
                self.clear()
            self.setValue("format", FORMAT)
            why = "is in a format that this release does not read" if foreign else "has a line that is not name=value"
            self.troubles.append(f"It {why}. The file as it was is kept as {copy.name}.")

    def store(self, key: str, text: str) -> None:
        _make_utf8(self._path)
        self.setValue("format", FORMAT)
        self.setValue(key, text)

    def sync(self) -> None:
        _make_utf8(self._path)
        super().sync()


def _make_utf8(path: Path) -> bytes:
    """The file is written again if it is in another encoding. What it held is returned."""
    data = b""
    with suppress(OSError, BadFile):
        data = path.read_bytes()
        if (not data.isascii() or 0 in data) and (clean := decode(data, path, FileKind.SETTINGS).encode()) != data:
            write_safely(path, clean)
    return data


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
