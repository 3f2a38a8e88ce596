"""Saving and closing in any editor, with every question that keeps work from being lost."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from navalgame.core.names import in_sentence
from navalgame.files.outputs import changed_since
from navalgame.files.problems import describe_os_error
from navalgame.ui.crash_copies import Abandoned, RecoveryCopy, discard
from navalgame.ui.open_file import OpenFile
from navalgame.ui.paths import ask_about_change, ask_to_save, to_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import plain

Opened = TypeVar("Opened", bound=OpenFile)


class SafeFiling(Generic[Opened]):
    noun: str  # such as "scenario"
    kinds: str  # the file dialog's filter
    before_closing: str  # follows the question about unsaved changes
    once_listed: str  # follows the news of a save in the player's own folder

    def __init__(self, window: QWidget, document: Opened, preferences: Preferences, home: Path, copies: Path) -> None:
        """`home` is the player's folder for such files, and `copies` the one for copies against a crash."""
        self._window, self._document, self._preferences, self._home = window, document, preferences, home
        self.copy = RecoveryCopy(document, copies)

    def _title(self, draft: Any = None) -> str:
        """Gives that of this draft, or else of the one that is open."""
        raise NotImplementedError

    def _unused_file(self, folder: Path) -> Path:
        raise NotImplementedError

    def _name_it(self) -> bool:
        """This comes before a first save, which it can call off."""
        return True

    def _prepare(self, path: Path) -> bool:
        """This comes before every save, which it can call off. Raises OSError."""
        return True

    def may_discard(self) -> bool:
        if not self._document.modified:
            return True
        headline = f"Save the changes to {in_sentence(self._title()[:80])}?"
        answer = plain.ask(self._window, headline, self.before_closing, ["Save", "Discard"])
        return answer == 1 or (answer == 0 and self.save())

    def save(self) -> bool:
        """New work goes to the player's own folder, where the game lists it."""
        document = self._document
        if document.path is None:
            return self._name_it() and self._write(self._unused_file(self._home))
        answer = ask_about_change(self._window, document.path) if changed_since(document.path, document.on_disk) else 1
        return self._write(document.path) if answer == 1 else answer == 0 and self.save_as()

    def save_as(self) -> bool:
        suggestion = self._document.path or self._unused_file(self._folder())
        path = ask_to_save(self._window, f"Save the {self.noun} as", suggestion, self.kinds, self._document.kind)
        return path is not None and self._write(path)

    def _offer(self, copies: Iterable[Abandoned], blank: bool) -> None:
        """Offers any lost work if the editor is blank, and else lost work on the file that is open."""
        document = self._document
        for lost in copies:
            if blank or (lost.path and document.path and lost.path == document.path.absolute()):
                when = time.strftime("%H:%M on %d %B", time.localtime(lost.modified))
                title = in_sentence(self._title(lost.draft)[:80])
                text = f"The editor stopped with unsaved changes to {title}, made at {when}."
                answer = plain.ask(self._window, "Recover your work?", text, ["Recover", "Discard it"], "Not now")
                if answer == 0:
                    document.replace(lost.draft, lost.path, modified=True, on_disk=lost.on_disk)
                if answer == 1 or (answer == 0 and self.copy.write()):
                    discard(lost.copy)
                if answer != 1:
                    return

    def _folder(self) -> Path:
        folder = self._document.path.parent if self._document.path else self._home
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return Path.home()
        return folder

    def _write(self, path: Path) -> bool:
        try:
            if not self._prepare(path):
                return False
            self._document.save(path)
        except OSError as error:
            cause = to_qt(describe_os_error(error, "save"))
            text = f"{cause}\n\nYour work is still here, and any earlier file is whole."
            answer = plain.ask(self._window, f"The {self.noun} was not saved.", text, ["Save elsewhere…"])
            return answer is not None and self.save_as()
        self.copy.write()
        self._preferences.note_file(path)
        listed = path.parent == self._home
        saved = f"Saved as {in_sentence(to_qt(path.name if listed else path))}."
        self._document.said.emit(f"{saved} {self.once_listed}" if listed else saved)
        return True
