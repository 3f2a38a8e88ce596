"""Plays trials in spawned processes. The caller collects the games when it likes, so a window needs no thread."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, Any

from navalgame.lab.outcome import Outcome
from navalgame.lab.trial import Trial

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess
    from multiprocessing.sharedctypes import Synchronized

Finished = tuple[int, Outcome]  # with its trial's place
_MOST_WORKERS = 60  # Windows cannot wait on more
_MOST_COLLECTING = 0.02  # seconds in one call


class LabFailure(Exception):
    """A game or a worker failed. The games already collected are sound."""


def cores() -> int:
    """That this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """They start at once, and each takes the next game that is waiting. Always `stop` them."""

    def __init__(self, trials: Sequence[Trial], jobs: int | None = None) -> None:
        """The trials have equal numbers of games. Raises LabFailure."""
        self._left = sum(trial.games for trial in trials)
        self._processes: list[BaseProcess] = []
        self._pipes: list[Any] = []  # their type differs on Windows
        context = multiprocessing.get_context("spawn")
        try:
            self._taken: Synchronized[int] | None = context.Value("q", 0)
            with interrupts_held():
                for _ in range(min(jobs or cores(), 4 * cores(), self._left, _MOST_WORKERS)):
                    ours, theirs = context.Pipe(duplex=False)
                    self._pipes.append(ours)
                    with theirs:
                        process = context.Process(target=_work, args=(trials, self._taken, theirs), daemon=True)
                        process.start()
                    self._processes.append(process)
        except BaseException as error:
            self.stop()
            if isinstance(error, OSError):
                raise LabFailure(f"the lab cannot start its workers: {error.strerror or error}") from None
            raise

    @property
    def finished(self) -> bool:
        return not self._left

    def collect(self, patience: float = 0) -> Iterator[Finished]:
        """The games finished since the last call, waiting up to `patience` seconds for the first. Raises LabFailure."""
        ready = wait(self._pipes, patience) if self._pipes else []
        until = time.monotonic() + _MOST_COLLECTING
        while ready:
            for pipe in [pipe for pipe in self._pipes if pipe in ready]:
                try:
                    message: Finished | LabFailure | None = pipe.recv()
                except (EOFError, OSError):
                    raise LabFailure("a worker was stopped from outside, or ran out of memory") from None
                if isinstance(message, LabFailure):
                    raise message
                if message is None:
                    self._pipes.remove(pipe)
                    pipe.close()
                else:
                    self._left -= 1
                    yield message
            ready = wait(self._pipes, 0) if self._pipes and time.monotonic() < until else []

    def stop(self) -> None:
        """Ends every worker now, in mid-game if need be."""
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for pipe in self._pipes:
            pipe.close()
        self._processes, self._pipes, self._left, self._taken = [], [], 0, None


def play_trials(trials: Sequence[Trial], jobs: int | None = None) -> Generator[Finished, None, None]:
    """Each game as it finishes. One job needs no other process. Closing the generator stops the workers."""
    if (jobs or cores()) == 1:
        yield from (_play(trials, task) for task in range(len(trials) * trials[0].games))
        return
    workers = Workers(trials, jobs)
    try:
        while not workers.finished:
            yield from workers.collect(0.2)
    finally:
        workers.stop()


def play_trial(trial: Trial, jobs: int | None = None) -> list[Outcome]:
    """In order of number."""
    return sorted((outcome for _, outcome in play_trials([trial], jobs)), key=lambda outcome: outcome.number)


def _play(trials: Sequence[Trial], task: int) -> Finished:
    """Trials take turns, so that a comparison that is stopped early still has its pairs."""
    earlier, place = divmod(task, len(trials))
    try:
        return place, trials[place].play(earlier + 1)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise LabFailure(f"game {earlier + 1} of seed {trials[place].seed} failed ({cause})") from error


def _work(trials: Sequence[Trial], taken: Synchronized[int], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent deals with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(OSError):  # the parent has gone
        try:
            while (task := _take(taken)) < len(trials) * trials[0].games:
                pipe.send(_play(trials, task))
            pipe.send(None)
        except LabFailure as failure:
            pipe.send(failure)


def _take(taken: Synchronized[int]) -> int:
    with taken.get_lock():
        taken.value += 1
        return taken.value - 1


def _end_with_parent() -> None:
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
