"""Tells the player of an exception that nothing else caught, and keeps the program running."""

import sys
import time
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from navalgame.files import places
from navalgame.ui.paths import to_qt
from navalgame.ui.widgets import plain

_QUIET_SECONDS = 5
_LOG_BYTES = 1_000_000


class FaultReport(QObject):
    """`note` serves as `sys.excepthook`. A fault that recurs by itself, as in painting, is shown once."""

    _noted = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._last_seen: dict[object, float] = {}
        self._showing = False
        # Queued, since a dialog cannot open from inside a paint event or on another thread.
        self._noted.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def note(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        place = kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:])
        last, self._last_seen[place] = self._last_seen.get(place), time.monotonic()
        if last is not None and (self._showing or time.monotonic() - last < _QUIET_SECONDS):
            return
        details = "".join(traceback.format_exception(kind, error, trace)).encode(errors="replace").decode()
        if sys.stderr:
            print(details, file=sys.stderr)
        text = "Any battle in play keeps its autosave, up to the last order. You can go on, or restart and Continue."
        with suppress(OSError):
            text += f"\n\nThe details are in {_log(details)}"
        self._noted.emit(text, details)

    def _show(self, text: str, details: str) -> None:
        if not self._showing:
            self._showing = True
            try:
                plain.warn(self._window, "Something went wrong in the program.", text, details)
            finally:
                self._showing = False
                self._last_seen = dict.fromkeys(self._last_seen, time.monotonic())


def _log(details: str) -> str:
    path = places.home("faults.log")
    path.parent.mkdir(parents=True, exist_ok=True)
    full = path.exists() and path.stat().st_size > _LOG_BYTES
    with path.open("w" if full else "a", encoding="utf-8") as log:
        log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{details}\n")
    return to_qt(path)
