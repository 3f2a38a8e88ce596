"""Readies the interpreter for a quick launch."""

import builtins
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, launch stops hundreds of times to find no garbage


@contextmanager
def loading_qt() -> Iterator[None]:
    """Surrounds the first imports of Qt and of the window. What they make lasts for good, so it is never collected.

    PySide replaces `__import__` with a hook that reads the source of every module imported afterwards, to support
    `from __feature__ import ...`. Nothing here uses that, and the hook takes a tenth of the time of a launch.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    plain_import, first = builtins.__import__, "PySide6" not in sys.modules
    gc.disable()
    try:
        import_module("PySide6.QtCore")
        builtins.__import__ = plain_import
        yield
        if first:
            gc.freeze()
    finally:
        gc.enable()
