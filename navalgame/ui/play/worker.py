"""What runs in the computer's own process. It imports no Qt, and is given states, which hold no dice."""

from __future__ import annotations

import signal
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from navalgame.core.machine import State
from navalgame.core.orders import Order

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class Request(NamedTuple):
    state: State
    level: str
    seed: int
    explain: bool = False


class Answer(NamedTuple):
    order: Order | None  # None if it failed
    words: str = ""  # its reason, or what went wrong


def serve(pipe: Connection) -> None:
    """Says that it is ready, then answers until the window goes."""
    from navalgame.computer import Player

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            question: Request = pipe.recv()
            try:
                player = Player(question.level, question.seed)
                answer = (
                    Answer(*player.advise(question.state))
                    if question.explain
                    else Answer(player.decide(question.state))
                )
            except Exception as error:
                answer = Answer(None, f"{type(error).__name__}: {error}")
            pipe.send(answer)
