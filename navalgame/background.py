"""The one way to run work in another process, where it cannot slow a window and can be stopped at any moment.

Nothing here waits or uses a thread: the caller collects the answers when it likes. Processes are spawned, as Windows
and the standalone program require, so the work is a module's function or a `partial` of one, and every request and
answer must pickle. `multiprocessing` is imported at first use, to keep it out of the launch.
"""

from __future__ import annotations

import math
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Q = TypeVar("Q")
A = TypeVar("A")


class WorkFailure(Exception):
    """This stands in for the answer to a request that failed. Its text is a clause that says why."""


class Worker(Generic[Q, A]):
    """A worker answers requests in order, in a process that is kept between them for the sake of its caches.

    A process that dies, or spends more than `limit` seconds on one request, is replaced. The request is tried once more
    before it fails.
    """

    def __init__(self, work: Callable[[Q], A], limit: float = math.inf) -> None:
        self.process: BaseProcess | None = None
        self.unanswered: deque[Q] = deque()
        self._work, self._limit = work, limit
        self._pipe: Any = None  # its type differs on Windows
        self._sent: int | None = None  # how many of the unanswered it has; None until it has loaded and can read them
        self._since = 0.0
        self._retrying = False

    def ask(self, requests: Iterable[Q]) -> None:
        """Queues the requests, which `collect` sends. Only small ones should be queued behind another."""
        if not self.unanswered:
            if self.process and not self.process.is_alive():
                self.stop()
            self._since = time.monotonic()
        self.unanswered += requests

    def collect(self) -> list[tuple[Q, A | WorkFailure]]:
        """Sends what is queued, and returns each request that has been answered, with its answer."""
        answers: list[tuple[Q, A | WorkFailure]] = []
        try:
            if self.unanswered and not self.process:
                self._start()
            while self.unanswered and self._pipe.poll():
                answer, self._since = self._pipe.recv(), time.monotonic()
                if self._sent is not None:
                    answers.append((self.unanswered.popleft(), answer))
                    self._retrying = False
                self._sent = (self._sent or 1) - 1
            while self._sent is not None and self._sent < len(self.unanswered):
                self._pipe.send(self.unanswered[self._sent])
                self._sent += 1
            if not self.unanswered or time.monotonic() - self._since <= self._limit:
                return answers
            cause = f"its process gave no answer in {self._limit:g} seconds"
        except (EOFError, OSError) as error:
            died = "its process was stopped from outside, or ran out of memory"
            cause = died if self.process else f"its process cannot be started: {error}"
        self._kill()
        if self._retrying:
            answers.append((self.unanswered.popleft(), WorkFailure(cause)))
        self._retrying = not self._retrying
        return answers

    def stop(self) -> None:
        """Ends the process now and drops the requests. The next request starts another."""
        self._kill()
        self.unanswered.clear()
        self._retrying = False

    def _start(self) -> None:
        import multiprocessing
        from multiprocessing import resource_tracker

        if sys.platform != "win32":
            resource_tracker.ensure_running()  # left to start itself, it would lift the hold on Ctrl-C
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs, interrupts_held():
            process = context.Process(target=_serve, args=(self._work, theirs), daemon=True)
            process.start()
            self.process, self._pipe, self._since = process, ours, time.monotonic()

    def _kill(self) -> None:
        process, pipe = self.process, self._pipe
        self.process = self._pipe = self._sent = None
        if process:
            process.kill()
            process.join()
            pipe.close()


def wait_for_any(workers: Iterable[Worker[Q, A]], seconds: float) -> None:
    """Waits until one of the workers has something to collect, or the time has passed."""
    from multiprocessing.connection import wait

    if pipes := [worker._pipe for worker in workers if worker.process and worker.unanswered]:
        wait(pipes, seconds)


def cores() -> int:
    """Returns the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def attempt(work: Callable[[Q], A], request: Q) -> A | WorkFailure:
    """Answers the request in this process, as a worker would."""
    try:
        return work(request)
    except Exception as error:
        return WorkFailure(f"{type(error).__name__}: {error}")


def _serve(work: Callable[[Q], A], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent deals with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send(None)  # it has loaded
        while True:
            pipe.send(attempt(work, pipe.recv()))


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C until the block ends. Workers started in it inherit the hold, which covers them as they load."""
    pressed = []
    with ExitStack() as held:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
            held.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            held.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)
