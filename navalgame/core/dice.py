"""The one way in for dice: seeded, scripted or entered by hand.

Dice are a numbered sequence of faces, and a position knows how many it has used. Reading them changes nothing, so an
order that is refused or abandoned half way leaves the dice as they were.
"""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from navalgame.core.events import Event, Purpose

_MOST_IN_A_ROW = 10_000  # dice for ties and sixes; 999 turns with nothing but initiative take about 2,400


class BadDice(ValueError):
    """The dice that were supplied cannot play an order. It has changed nothing."""


class OutOfDice(BadDice):
    """An order needs more dice than were supplied. It has changed nothing, and can be played again with more."""

    def __init__(self, count: int, purpose: Purpose, supplied: int) -> None:
        roller = purpose.ship or purpose.side
        super().__init__(
            f"too few dice: all {supplied} are used, and {roller}'s {purpose.kind} roll needs {count} more"
        )
        self.count = count
        self.purpose = purpose
        self.events: tuple[Event, ...] = ()  # what the order had done up to this roll

    def __reduce__(self) -> tuple[object, ...]:
        return ValueError, self.args


class Dice(Protocol):
    def faces(self, start: int, count: int, purpose: Purpose) -> tuple[int, ...]:
        """Gives `count` faces, of which the first is number `start` of the game."""


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"navalgame {seed}")
        self._faces = bytearray()

    def faces(self, start: int, count: int, purpose: Purpose) -> tuple[int, ...]:
        while len(self._faces) < start + count:
            # random() is the one method whose sequence Python promises to keep.
            self._faces.append(int(self._random.random() * 6) + 1)
        return tuple(self._faces[start : start + count])


class ScriptedDice:
    """Faces from any iterable, read as needed. Dice rolled by hand are a script that grows after each `OutOfDice`."""

    def __init__(self, faces: Iterable[int], start: int = 0) -> None:
        """`start` is how many dice the game has already used."""
        self._source = iter(faces)
        self._start = start
        self._faces: list[int] = []
        self._settled = 0  # the dice up to the latest roll that cannot call for itself again

    def faces(self, start: int, count: int, purpose: Purpose) -> tuple[int, ...]:
        start -= self._start
        if not purpose.extra and purpose.kind != "initiative":
            self._settled = start + count
        elif start - self._settled > _MOST_IN_A_ROW:
            endless = "sixes that each add a die" if purpose.extra else "ties for the initiative"
            raise BadDice(f"the dice never settle: {_MOST_IN_A_ROW:,} in a row have gone on {endless}")
        while (lacking := start + count - len(self._faces)) > 0:
            try:
                self._faces.append(next(self._source))
            except StopIteration:
                raise OutOfDice(lacking, purpose, len(self._faces)) from None
        faces = self._faces[start : start + count]
        for number, face in enumerate(faces, start + 1):
            if isinstance(face, bool) or face not in (1, 2, 3, 4, 5, 6):
                raise BadDice(f"die {number} is {face!r}, but a face is a whole number from 1 to 6")
        return tuple(map(int, faces))
