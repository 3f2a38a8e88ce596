"""Starts as much of Qt as painting needs, with or without a display."""

import sys

from PySide6.QtGui import QGuiApplication


def ensure_qt() -> None:
    """Fonts need an application. Windows and macOS always have a platform of their own, and find their fonts by it."""
    if QGuiApplication.instance() is None:
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QGuiApplication(["navalgame", *platform])
