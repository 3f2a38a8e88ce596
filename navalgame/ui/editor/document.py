"""The scenario that is open: its draft, its undo history, its file and the selected ship."""

import errno
from contextlib import suppress
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from navalgame.editing.draft import Draft
from navalgame.editing.forces import portable
from navalgame.files import limits
from navalgame.files.catalogue import Catalogue, load_catalogue
from navalgame.files.outputs import fingerprint
from navalgame.files.problems import BadFile
from navalgame.files.scenario_rules import RULE_FILE, rule_file_name
from navalgame.files.text import read_bytes, write_safely
from navalgame.ui.widgets import plain

_STEPS_KEPT = 1000
_KEEP = -1  # the selection as it is

Moment = tuple[Draft, int | None]  # with the number of the selected ship


class _Edit(QUndoCommand):
    def __init__(self, document: "EditorDocument", text: str, after: Moment, run: object) -> None:
        super().__init__(plain.literal(text))
        self._document, self._run = document, run
        self._before: Moment = _bare(document.draft), document.selected
        self._after: Moment = _bare(after[0]), after[1]
        self._fresh: Moment | None = after

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._run != self._run:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        draft, selected = self._fresh or (_bare(self._after[0]), self._after[1])
        self._fresh = None
        self._document.show(draft, selected)

    def undo(self) -> None:
        self._document.show(_bare(self._before[0]), self._before[1])


def _bare(draft: Draft) -> Draft:
    """Copies it without what has been worked out from it, which on a large map is many times its own size."""
    return evolve(draft)


def _named(draft: Draft) -> object:
    """Gives all that a draft has learnt from its rule file."""
    return draft.rule_file, [problem for problem in draft.reading.problems if problem.place.startswith(RULE_FILE)]


def file_mark(path: Path | None) -> str:
    """Gives the fingerprint of the file as it is now, which is empty if there is no file."""
    return (path and fingerprint(path)) or ""


def _line_ending(path: Path) -> str:
    """Gives that of the file which is there now, so that a save changes only the lines that were edited."""
    with suppress(BadFile):
        if path.is_file() and b"\r\n" in read_bytes(path, 4096).replace(b"\0", b""):
            return "\r\n"
    return "\n"


class EditorDocument(QObject):
    changed = Signal()  # the draft
    selection_changed = Signal()
    filing_changed = Signal()  # its path, or whether it is saved
    said = Signal(str)  # a line for the player

    def __init__(self, parent: QObject, draft: Draft, path: Path | None) -> None:
        super().__init__(parent)
        self.draft, self.path = draft, path
        self.selected: int | None = None
        self.catalogue: Catalogue = load_catalogue()
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_STEPS_KEPT)
        self.history.cleanChanged.connect(self.filing_changed)
        self.on_disk = file_mark(path)

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(self, text: str, draft: Draft, select: int | None = _KEEP, run: object = None) -> None:
        """Adds a step of undo, named by `text`. Edits in a row with one `run`, such as typing, share a step."""
        if (draft.document, draft.source, draft.folder) != (self.draft.document, self.draft.source, self.draft.folder):
            self.history.push(_Edit(self, text, (draft, self.selected if select == _KEEP else select), run))

    def show(self, draft: Draft, selected: int | None) -> None:
        """Only the history's commands call this. Everything else goes through `edit`."""
        self.draft = draft
        self.selected = selected if selected is not None and selected < len(draft.ships) else None
        self.changed.emit()

    def select(self, number: int | None) -> None:
        if number != self.selected:
            self.selected = number
            self.selection_changed.emit()

    def replace(self, draft: Draft, path: Path | None, modified: bool = False, on_disk: str | None = None) -> None:
        """Opens another scenario altogether. `on_disk` is the mark of its file, if that was read some time ago."""
        self.path, self.on_disk = path, file_mark(path) if on_disk is None else on_disk
        self.history.clear()
        if modified:
            self.history.resetClean()
        self.show(draft, None)
        self.filing_changed.emit()

    def reload_catalogue(self) -> None:
        self.catalogue = load_catalogue()
        self.show(_bare(self.draft), self.selected)

    def reload_rules(self) -> None:
        """Reads the draft's rule file again, which the rule editor or another program may have changed."""
        if rule_file_name(self.draft.document) and _named(fresh := _bare(self.draft)) != _named(self.draft):
            self.show(fresh, self.selected)

    def write_rules_in(self) -> None:
        self.edit("Write the rule file into the scenario", self.draft.with_rules_written())

    def save(self, path: Path) -> None:
        """Raises OSError, and then any earlier file is still whole."""
        written = portable(self.draft, self.catalogue).text().replace("\n", _line_ending(path))
        if len(written.encode("utf-8", "replace")) > limits.SCENARIO_BYTES:
            raise OSError(errno.EFBIG, "it is past the limit of 2 MB for a scenario; shorten its texts", str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_safely(path, written)
        self.path, self.on_disk = path, file_mark(path)
        self.history.setClean()
        if self.draft.folder != path.absolute().parent:
            self.show(evolve(self.draft, folder=path.absolute().parent), self.selected)
        self.filing_changed.emit()
