"""Readies the interpreter for a quick launch."""

import builtins
import gc
from importlib import import_module

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, launch stops hundreds of times to find no garbage


def load_qt() -> None:
    """Call before anything else imports Qt.

    PySide replaces `__import__` with a hook that reads the source of every module imported afterwards, to support
    `from __feature__ import ...`. Nothing here uses that, and the hook takes a tenth of the time of a launch.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
