"""What the player has chosen, and what the window remembers between runs."""

import json
import math
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication

from navalgame.drawing.theme import DARK, LIGHT, Theme
from navalgame.files import places
from navalgame.ui.paths import to_qt

FORMAT = 1
RECENT_FILES_KEPT = 10
THEME_NAMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}

T = TypeVar("T")


class _Choice(Generic[T]):
    """A preference. A stored value that is not allowed reads as the default."""

    def __init__(self, default: T, *, among: tuple[T, ...] = (), between: tuple[T, T] | None = None) -> None:
        self._default, self._among, self._between = default, among, between

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = f"preferences/{name}"

    def __get__(self, preferences: "Preferences", owner: type) -> T:
        value = preferences.recall(self._key, self._default)
        return value if self._allows(value) else self._default

    def __set__(self, preferences: "Preferences", value: T) -> None:
        if not self._allows(value):
            raise ValueError(f"{self._key} cannot be {value!r}")
        if value != preferences.recall(self._key, self._default):
            preferences.remember(self._key, value)
            preferences.changed.emit()

    def _allows(self, value: Any) -> bool:
        if self._between:
            return bool(self._between[0] <= value <= self._between[1])
        return not self._among or value in self._among


class Preferences(QObject):
    """Set an attribute to change it. If the settings cannot be read or written, they last for this run only."""

    changed = Signal()  # any of the choices below, or the system's colour scheme

    theme_name = _Choice("system", among=tuple(THEME_NAMES))
    text_scale = _Choice(1.0, between=(0.8, 2.0))
    motion_speed = _Choice(1.0, between=(0.0, 4.0))  # as chosen; animations go by `animation_speed`
    reduced_motion = _Choice(False)
    computer_pace = _Choice(0.5, between=(0.0, 3.0))  # seconds between the computer's orders
    cell_names = _Choice(True)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._store = QSettings(to_qt(places.home("settings.ini")), QSettings.Format.IniFormat, self)
        self._values: dict[str, Any] = {}
        if self._store.status() == QSettings.Status.FormatError or self.recall("format", FORMAT) != FORMAT:
            self._store.clear()
            self._values.clear()
        if QGuiApplication.instance():
            QGuiApplication.styleHints().colorSchemeChanged.connect(self._scheme_changed)

    @property
    def theme(self) -> Theme:
        if self.theme_name == "system":
            return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        return DARK if self.theme_name == "dark" else LIGHT

    @property
    def animation_speed(self) -> float:
        """1 is normal, 2 is twice as fast, and 0 is no animation at all."""
        return 0.0 if self.reduced_motion else self.motion_speed

    @animation_speed.setter
    def animation_speed(self, speed: float) -> None:
        self.motion_speed = speed

    def duration(self, milliseconds: float) -> int:
        """How long an animation of this normal length is to take."""
        return round(milliseconds / self.animation_speed) if self.animation_speed else 0

    def scaled(self, pixels: float) -> int:
        """A size that must grow with the text."""
        return round(pixels * self.text_scale)

    def recall(self, key: str, default: T) -> T:
        """What was remembered, if it is of the default's type. What a list or a dict holds is not checked."""
        if key not in self._values:
            try:
                self._values[key] = json.loads(cast(str, self._store.value(key)))
            except (TypeError, ValueError, RecursionError, RuntimeError):
                self._values[key] = None
        value = self._values[key]
        if isinstance(default, float) and type(value) is int and abs(value) < 2**53:
            value = float(value)
        if type(value) is not type(default) or (isinstance(value, float) and not math.isfinite(value)):
            return default
        return value

    def remember(self, key: str, value: object) -> None:
        """Any JSON value, under a key such as "editor/tool"."""
        text = json.dumps(value)
        self._values[key] = json.loads(text)
        self._store.setValue("format", str(FORMAT))
        self._store.setValue(key, text)

    def recall_layout(self, key: str) -> QByteArray:
        """For `restoreState` or `restoreGeometry`, which ignore it if it is empty or damaged."""
        return QByteArray.fromBase64(self.recall(key, "").encode("ascii", "ignore"))

    def remember_layout(self, key: str, state: QByteArray) -> None:
        self.remember(key, bytes(state.toBase64().data()).decode())

    def recent_files(self) -> list[Path]:
        """The latest first."""
        names: list[object] = self.recall("recent_files", [])
        return [Path(name) for name in names if isinstance(name, str) and name and "\0" not in name]

    def note_file(self, path: Path) -> None:
        """Call when the player has opened or saved a game or a scenario."""
        paths = dict.fromkeys([path.absolute(), *self.recent_files()])
        self.remember("recent_files", [str(each) for each in paths][:RECENT_FILES_KEPT])

    def forget_files(self) -> None:
        self.remember("recent_files", [])

    def flush(self) -> None:
        self._store.sync()

    def _scheme_changed(self) -> None:
        if self.theme_name == "system":
            self.changed.emit()
