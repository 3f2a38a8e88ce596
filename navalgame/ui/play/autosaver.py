"""Keeps a game safe: its autosave, and its save by name."""

import re
from pathlib import Path

from PySide6.QtWidgets import QWidget

from navalgame.files import places
from navalgame.files.autosave import Autosave
from navalgame.files.saves import SAVE_SUFFIX
from navalgame.game import Game
from navalgame.ui.paths import ask_to_save, to_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import plain


class Autosaver:
    def __init__(
        self, game: Game, path: Path | None, autosave: bool, preferences: Preferences, parent: QWidget
    ) -> None:
        """`path` is the save or the autosave that the game came from."""
        self.path = path if path and path.parent != places.home("autosaves") else None
        self.autosave = Autosave(replacing=path) if autosave else None
        self._game, self._preferences, self._parent = game, preferences, parent
        self._failing = False
        self._unsaved = False  # by name

    def note_change(self) -> str | None:
        """Autosaves. The first failure of a run of them gives words for the player."""
        self._unsaved = True
        if self.autosave is None or not self._game.begun:
            return None
        try:
            self.autosave.write(self._game.saved)
        except OSError as error:
            told, self._failing = self._failing, True
            where = to_qt(self.autosave.path.parent)
            return None if told else f"The game cannot be autosaved in {where}: {_cause(error)}. Play can go on."
        self._failing = False
        return None

    def save(self) -> Path | None:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> Path | None:
        folder = next((path.parent for path in self._preferences.recent_files() if path.suffix == SAVE_SUFFIX), None)
        name = re.sub(r'[\\/:*?"<>|.\s\x00-\x1f]+', " ", self._game.scenario.title).strip()[:60] or "Battle"
        suggestion = self.path or (folder or Path.home()) / f"{name}{SAVE_SUFFIX}"
        path = ask_to_save(self._parent, "Save the game", suggestion, f"Saved games (*{SAVE_SUFFIX})")
        return self._write(path) if path else None

    def _write(self, path: Path) -> Path | None:
        try:
            self._game.save(path)
        except OSError as error:
            words = f"{to_qt(path)}: {_cause(error)}.\n\nAny earlier save is whole. Try Save as, with another folder."
            plain.warn(self._parent, "The game was not saved.", words)
            return None
        self.path, self._unsaved = path, False
        self._preferences.note_file(path)
        return path

    def may_close(self) -> bool:
        """Asks only if the game would be lost."""
        if not (self._failing and self._unsaved) or len(self._game.record.entries) < 2:
            return True
        self.note_change()
        if not self._failing:
            return True
        headline, words = "This game is not saved.", "It could not be autosaved, so its last orders would be lost."
        choice = plain.ask(self._parent, headline, words, ["Save as…", "Close without saving"])
        return choice == 1 or (choice == 0 and self.save_as() is not None)


def _cause(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]
