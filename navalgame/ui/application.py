"""Starts Qt and runs the main window."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from navalgame.drawing.icon import app_icon
from navalgame.ui.faults import FaultReport
from navalgame.ui.preferences import Preferences
from navalgame.ui.window import MainWindow

_NO_DISPLAY = (
    "navalgame: cannot open a window: {}.\n"
    "The game and the editor need a desktop. The other commands do not: see navalgame --help."
)
_NONE_NAMED = "there is no display (DISPLAY and WAYLAND_DISPLAY are not set)"
_NO_DISPLAY_STATUS = 2


def run_window(first_screen: Callable[[MainWindow], object]) -> int:
    """Returns the exit status."""
    if _has_no_desktop():
        print(_NO_DISPLAY.format(_NONE_NAMED), file=sys.stderr)
        return _NO_DISPLAY_STATUS
    application = _start_qt()
    window = MainWindow(Preferences(application))
    sys.excepthook = FaultReport(window).note
    try:
        first_screen(window)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    if not window.screens:
        window.home()
    window.show()
    # Python's own handler cannot run while Qt waits for events. Every order is already in the autosave.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()


def _has_no_desktop() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return sys.platform not in ("win32", "darwin") and not named


def _start_qt() -> QApplication:
    """Qt aborts the process if it cannot reach a display, so its last message is the one chance to leave cleanly."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_NO_DISPLAY.format(_cause(said, message)), file=sys.stderr, flush=True)
            os._exit(_NO_DISPLAY_STATUS)
        said.append(message)

    QApplication.setApplicationName("navalgame")
    QApplication.setDesktopFileName("navalgame")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    qInstallMessageHandler(listen)
    application = QApplication(["navalgame"])
    qInstallMessageHandler(None)
    application.setWindowIcon(app_icon())
    return application


def _cause(warnings: list[str], last_words: str) -> str:
    heard = " ".join(warnings).lower()
    if "could not connect to display" in heard or "failed to create wl_display" in heard:
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        return f"the display {display} does not answer" if display else _NONE_NAMED
    if "xcb-cursor" in heard:
        return "a system library that Qt needs is missing, most often libxcb-cursor0 (python3 run.py installs them)"
    return (warnings[-1] if warnings else last_words).strip().split("\n")[0].rstrip(".")
