"""Work that a screen has done in another process, since a busy thread would slow every frame."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from navalgame.background import Worker, WorkFailure


class Errand(QObject):
    """Only the latest request is answered. The process starts with the first, and ends with `stop` or the parent.

    A request waits `patience` seconds behind one whose answer is no longer wanted, and then gets a new process.
    """

    answered = Signal(object, object)  # the request and its answer
    failed = Signal(object, str)  # the request, and a clause that says why

    def __init__(self, parent: QObject, work: Callable[[Any], object], limit: float = 120, patience: float = 2) -> None:
        super().__init__(parent)
        self.worker = worker = Worker(work, limit)
        self._patience = patience
        self._unsent: list[object] = []  # the latest request, until the worker is free for it
        self._asked_at = 0.0
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._collect)
        self.destroyed.connect(lambda: worker.stop())

    @property
    def busy(self) -> bool:
        """It is true while an answer is awaited."""
        return self._timer.isActive()

    def ask(self, request: object) -> None:
        self._unsent, self._asked_at = [request], time.monotonic()
        self._timer.start()

    def forget(self) -> None:
        """Drops the request, and keeps the process."""
        self._timer.stop()

    def stop(self) -> None:
        self._timer.stop()
        self.worker.stop()

    def _collect(self) -> None:
        worker = self.worker
        if self._unsent and worker.unanswered:
            worker.collect()
            if worker.unanswered and time.monotonic() - self._asked_at < self._patience:
                return
            if worker.unanswered:
                worker.stop()
        worker.ask(self._unsent)
        self._unsent = []
        for request, answer in worker.collect():
            self._timer.stop()
            if isinstance(answer, WorkFailure):
                self.failed.emit(request, str(answer))
            else:
                self.answered.emit(request, answer)
