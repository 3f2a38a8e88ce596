"""Keys that work in any keyboard layout, and their names on this machine."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox

# What each key is on a US keyboard: by its virtual key on a Mac, and elsewhere by its scan code.
_MAC_KEYS = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM."))
_PC_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_PC_KEYS = {code: key for first, row in _PC_ROWS.items() for code, key in enumerate(row, first)}
_GREEK = 0x370  # the first letter in Unicode after the Latin ones and their accents
_SIGNS = {"Q": ";:/", "W": "'"}  # which the Greek and Hebrew layouts have in place of these letters


def key_name(keys: str) -> str:
    """Keys such as "Ctrl+W" are spelt as this machine spells them, which is ⌘W on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_modifier(modifier: str, gesture: str) -> str:
    """A gesture such as "click" with a key such as "Ctrl" held is spelt as this machine spells it."""
    return key_name(f"{modifier}+A").removesuffix("A") + gesture


def latin_key(event: QKeyEvent, platform: str = sys.platform) -> str | None:
    """A letter of another alphabet gives the US key in its place. Any other key gives None, as on AZERTY."""
    if platform == "darwin":
        key = _MAC_KEYS.get(event.nativeVirtualKey())
    else:
        key = _PC_KEYS.get(event.nativeScanCode() - (0 if platform == "win32" else 8))
    if key is None or not 0 < event.key() <= sys.maxunicode:
        return None
    typed = chr(event.key())
    foreign = (
        unicodedata.category(typed)[0] in "LM" and ord(typed) >= _GREEK and "LATIN" not in unicodedata.name(typed, "")
    )
    return key if foreign or typed in _SIGNS.get(key, "") else None


class LatinKeys(QObject):
    """Every shortcut and widget in a watched window hears a Russian or Greek key as the Latin one in its place."""

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or (key := latin_key(event)) is None:
            return False
        held, focus = event.modifiers(), QApplication.focusWidget()
        control, alt = (
            bool(held & each) for each in (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)
        )
        command = control != alt and (control or sys.platform != "darwin")  # AltGr and Option type characters
        if focus and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) and not command:
            return False
        if event.type() != QEvent.Type.ShortcutOverride:  # Qt offers the new key press to the shortcuts itself
            searching = isinstance(focus, QAbstractItemView | QComboBox)
            text = "" if command else event.text() if searching else key.lower()
            QApplication.sendEvent(window, QKeyEvent(event.type(), ord(key), held, text, event.isAutoRepeat()))
        event.accept()
        return True
