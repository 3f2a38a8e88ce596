"""Starts Qt and runs the main window."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from navalgame.drawing.icon import app_icon
from navalgame.ui.faults import FaultReport
from navalgame.ui.paths import from_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.window import MainWindow

_ADVICE = "The game and the editor need a desktop. The other commands do not: see navalgame --help."


class Application(QApplication):
    file_given = Signal(object)  # macOS sends a double-clicked file as an event, where others give an argument

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_given.emit(from_qt(event.file()))
        return super().event(event)


def run_window(first_screen: Callable[[MainWindow], object]) -> int:
    """The window runs until it is closed, and the exit status is returned."""
    application = _start_qt()
    window = MainWindow(Preferences(application))
    application.file_given.connect(window.open_file_soon)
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


def _start_qt() -> Application:
    """Qt aborts the process if it cannot reach a display, so its last message is the one chance to leave cleanly."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(
                f"navalgame: cannot open a window: {_cause(said or [message])}.\n{_ADVICE}", file=sys.stderr, flush=True
            )
            os._exit(2)
        said.append(message)

    QApplication.setApplicationName("navalgame")
    QApplication.setDesktopFileName("navalgame")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    qInstallMessageHandler(listen)
    application = Application(["navalgame"])
    qInstallMessageHandler(None)
    application.setWindowIcon(app_icon())
    return application


def _cause(warnings: list[str]) -> str:
    heard, display = " ".join(warnings).lower(), os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display and ("xcb" in heard or "wayland" in heard):
        return "there is no display (DISPLAY and WAYLAND_DISPLAY are not set)"
    if "could not connect to display" in heard or "failed to create wl_display" in heard:
        return f"the display {display} does not answer"
    if "xcb-cursor" in heard:
        return "a system library that Qt needs is missing, most often libxcb-cursor0 (python3 run.py installs them)"
    return warnings[-1].strip().split("\n")[0].rstrip(".")
