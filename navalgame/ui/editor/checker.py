"""Runs the checks of `navalgame check` after each edit, never in the way of the brush."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from navalgame.editing.draft import Draft, problems_in
from navalgame.files.problems import Problem
from navalgame.ui.editor.document import EditorDocument

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, Pool

_DELAY, _POLL = 120, 100  # ms
_MOST_CELLS_HERE = 900  # the waters of a larger map are searched in another process


class Checker(QObject):
    checked = Signal()

    def __init__(self, document: EditorDocument) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self.complete = False  # else it has only the errors that were quick to find
        self._document = document
        self._pool: Pool | None = None
        self._job: tuple[Draft, AsyncResult[list[Problem]]] | None = None
        self._delay = QTimer(self, singleShot=True, interval=_DELAY)
        self._delay.timeout.connect(self.check)
        self._poll = QTimer(self, interval=_POLL)
        self._poll.timeout.connect(self._collect)
        document.changed.connect(self._schedule)
        self._schedule()

    def check(self) -> None:
        draft = self._document.draft
        self._delay.stop()
        if draft.chart.width * draft.chart.height > _MOST_CELLS_HERE and self._send(draft):
            self._report(list(draft.reading.problems), complete=False)
        else:
            self._report(problems_in(draft.document), complete=True)

    def close(self) -> None:
        self._document.changed.disconnect(self._schedule)
        self._delay.stop()
        self._poll.stop()
        if self._pool:
            self._pool.terminate()

    def _schedule(self) -> None:
        self.complete = False
        self._delay.start()

    def _send(self, draft: Draft) -> bool:
        """One job at a time: when it ends, the latest draft goes next. False if no process can be started."""
        if self._job is None:
            import multiprocessing

            try:
                self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1)
            except OSError:
                return False
            self._job = draft, self._pool.apply_async(problems_in, (draft.document,))
            self._poll.start()
        return True

    def _collect(self) -> None:
        if self._job and self._job[1].ready():
            (draft, result), self._job = self._job, None
            self._poll.stop()
            if draft is self._document.draft:
                self._report(result.get(), complete=True)
            elif not self.complete:
                self._delay.start()

    def _report(self, problems: list[Problem], complete: bool) -> None:
        self.problems, self.complete = problems, complete
        self.checked.emit()
