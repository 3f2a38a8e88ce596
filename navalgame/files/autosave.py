"""Autosaves: a journal for each game in play, to which every order is added as it is given.

Every turn of a game is in its journal, so a player can go back to any of them.
"""

import os
import secrets
import time
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from attrs import frozen

from navalgame.core.record import Entry
from navalgame.files import places
from navalgame.files.journal import entry_line, unsealed
from navalgame.files.saves import SAVE_SUFFIX, SavedGame, header_line, last_line, turn_after
from navalgame.files.text import write_safely

GAMES_KEPT = 50


@frozen
class Autosaved:
    """Enough about an autosave to list it."""

    path: Path
    title: str
    turn: int
    orders: int
    finished: bool
    modified: float  # seconds since the epoch


@frozen
class _Written:
    entry: Entry
    turn: int
    end: int  # the file's size with this entry's line


class Autosave:
    """Keeps one game's journal up to date. Each has a file of its own, so two copies of the program never share one."""

    def __init__(self, replacing: Path | None = None) -> None:
        """`replacing` is the autosave that this game was resumed from. It goes once the new one is written."""
        self.path = places.home("autosaves", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}{SAVE_SUFFIX}")
        self._replacing = replacing if replacing and replacing.parent == self.path.parent else None
        self._header: object = None
        self._written: list[_Written] = []

    def write(self, game: SavedGame) -> None:
        """Call after each order, undo or change of settings. After an OSError the next call makes up for it."""
        header = game.record, game.seed, game.settings
        try:
            if header != self._header or not self._written or self._size() != self._written[-1].end:
                self._rewrite(game)
                self._header = game.record, game.seed, deepcopy(game.settings)
            else:
                self._update(game)
        except OSError:
            self._header = None
            raise

    def _size(self) -> int | None:
        with suppress(FileNotFoundError):
            return self.path.stat().st_size
        return None

    def _lines(self, game: SavedGame, start: int) -> bytes:
        """The lines of the entries not yet written, to go at byte `start`."""
        lines, turn = [], self._written[-1].turn if self._written else 0
        for number in range(len(self._written), len(game.record.entries)):
            entry = game.record.entries[number]
            turn = turn_after(entry, turn)
            lines.append(entry_line(number, turn, entry))
            start += len(lines[-1])
            self._written.append(_Written(entry, turn, start))
        return b"".join(lines)

    def _rewrite(self, game: SavedGame) -> None:
        self._written = []
        header = header_line(game, whole=False)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_safely(self.path, header + self._lines(game, len(header)))
        with suppress(OSError):
            if self._replacing:
                self._replacing.unlink(missing_ok=True)
                self._replacing = None
            self._clear_out()

    def _update(self, game: SavedGame) -> None:
        entries, written = game.record.entries, self._written
        while len(written) > 1 and (len(written) > len(entries) or written[-1].entry is not entries[len(written) - 1]):
            written.pop()
        kept = written[-1].end
        with self.path.open("r+b") as file:
            file.truncate(kept)
            file.seek(kept)
            file.write(self._lines(game, kept))
            file.flush()
            os.fsync(file.fileno())

    def _clear_out(self) -> None:
        """Past `GAMES_KEPT`, games with no orders go first, then finished ones, and the oldest of each first."""
        if len(_paths()) > GAMES_KEPT:
            others = [saved for saved in autosaves() if saved.path != self.path]
            others.sort(key=lambda saved: (saved.orders == 0, saved.finished))
            for saved in others[GAMES_KEPT - 1 :]:
                saved.path.unlink(missing_ok=True)


def autosaves() -> list[Autosaved]:
    """Those that can be read, the latest first."""
    found = []
    for path in _paths():
        with suppress(OSError, ValueError, KeyError, TypeError):
            found.append(_summary(path))
    return sorted(found, key=lambda saved: saved.modified, reverse=True)


def _paths() -> list[Path]:
    with suppress(OSError):
        return list(places.home("autosaves").glob(f"*{SAVE_SUFFIX}"))
    return []


def _summary(path: Path) -> Autosaved:
    with path.open(encoding="utf-8") as file:
        title = unsealed(file.readline())["scenario"]["title"]
    last = {"turn": 1, "n": 0, "decision": True}
    with suppress(ValueError):
        last |= unsealed(last_line(path))
    return Autosaved(path, title, last["turn"], last["n"], last["decision"] is None, path.stat().st_mtime)
