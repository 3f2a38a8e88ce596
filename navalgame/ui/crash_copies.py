"""Keeps a copy of unsaved work, so that it outlives a crash."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen
from PySide6.QtCore import QLockFile, QObject, QTimer

from navalgame.files.problems import describe_os_error
from navalgame.files.text import write_safely
from navalgame.ui.open_file import OpenFile
from navalgame.ui.paths import to_qt

_DELAY = 500  # ms from an edit to its copy


@frozen
class Abandoned:
    copy: Path
    draft: Any
    path: Path | None  # of the work's own file
    on_disk: str  # the mark of that file, as the editor last knew it
    modified: float


def abandoned_in(folder: Path, read: Callable[[dict[str, Any]], object]) -> list[Abandoned]:
    """Finds the copies whose editors are no longer running, the latest first. `read` gives a copy's draft."""
    found, copies = [], []
    with suppress(OSError):
        copies = list(folder.glob("*.json"))
    for copy in copies:
        lock = _lock_of(copy)
        if lock.tryLock(0) or lock.removeStaleLockFile():  # which the system refuses while the lock's owner runs
            lock.unlock()
            with suppress(OSError, ValueError, KeyError, TypeError):
                draft = read(kept := json.loads(copy.read_text(encoding="utf-8")))
                path = kept["path"] and Path(kept["path"])
                found.append(Abandoned(copy, draft, path, kept["on_disk"], copy.stat().st_mtime))
    return sorted(found, key=lambda each: each.modified, reverse=True)


def discard(copy: Path) -> None:
    with suppress(OSError):
        copy.unlink(missing_ok=True)


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(to_qt(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    return lock


class RecoveryCopy(QObject):
    """Each editor has a file of its own, locked for as long as it holds unsaved work."""

    def __init__(self, document: OpenFile, folder: Path) -> None:
        super().__init__(document)
        self._document = document
        self._copy = folder / f"{secrets.token_hex(6)}.json"
        self._lock = _lock_of(self._copy)
        self._failed = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.write)
        document.changed.connect(self._schedule)
        document.filing_changed.connect(self._schedule)

    def write(self) -> bool:
        """Writes the copy, and returns true if it is up to date, or there is nothing to keep."""
        document = self._document
        self._timer.stop()
        if not document.modified:
            discard(self._copy)
            self._lock.unlock()  # or a crash would leave the lock behind, with no copy to lead to it
            return True
        path = document.path and str(document.path.absolute())
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            kept = {"path": path, "on_disk": document.on_disk, **document.kept()}
            write_safely(self._copy, json.dumps(kept, default=str))
        except OSError as error:
            if not self._failed:
                document.said.emit(f"Save often: {describe_os_error(error, 'keep a copy against a crash')}")
            self._failed = True
            return False
        self._failed = False
        return True

    def close(self) -> None:
        self._timer.stop()
        self._document.changed.disconnect(self._schedule)
        self._document.filing_changed.disconnect(self._schedule)
        discard(self._copy)
        self._lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
