"""Asks the computer in a separate process, since a busy thread would slow every frame."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from navalgame.ui.play.worker import Answer, Request, serve

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_PATIENCE = 2.0  # seconds that a question waits behind one whose answer is no longer wanted


class Thinker(QObject):
    """Only the latest question is answered. The process is kept between questions, for the sake of its tables."""

    answered = Signal(object, object)  # the Question and its Answer

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.process: BaseProcess | None = None
        self._pipe: Connection | None = None
        self._wanted: Request | None = None
        self._sent: Request | None = None
        self._asked_at = 0.0
        self._listening = False  # the process will read a question at once, so sending one cannot block
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._poll)

    def ask(self, question: Request) -> None:
        if self.process is not None and not self.process.is_alive():
            self.stop()  # it died between questions, so nothing is lost
        self._wanted, self._asked_at = question, time.monotonic()
        self._timer.start()

    def forget(self) -> None:
        self._wanted = None

    def stop(self) -> None:
        self._timer.stop()
        process, pipe = self.process, self._pipe
        self.process = self._pipe = self._wanted = self._sent = None
        self._listening = False
        if process is not None and pipe is not None:
            process.kill()
            process.join()
            process.close()
            pipe.close()

    def _start(self) -> Connection:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=serve, args=(theirs,), daemon=True, name="navalgame computer")
            process.start()
        self.process, self._pipe = process, ours
        return ours

    def _poll(self) -> None:
        wanted, answer = self._wanted, None
        if wanted is None:
            self._timer.stop()
            return
        try:
            pipe = self._pipe or self._start()
            if pipe.poll():
                heard, self._listening = pipe.recv(), True
                answer = heard if self._sent is wanted else None
            if self._listening and answer is None:
                pipe.send(wanted)
                self._sent, self._listening = wanted, False
            elif self._sent and self._sent is not wanted and time.monotonic() > self._asked_at + _PATIENCE:
                self.stop()
                self.ask(wanted)
        except (EOFError, OSError) as error:
            self.stop()
            answer = Answer(None, f"its process stopped{f': {error}' if str(error) else ''}")
        if answer is not None:
            self._wanted = None
            self.answered.emit(wanted, answer)
