"""The rules that are open: their draft, their undo history and their file."""

from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from navalgame.editing.rule_draft import RuleDraft
from navalgame.files import limits
from navalgame.files.kinds import FileKind
from navalgame.files.rule_files import RuleFile
from navalgame.ui.open_file import OpenFile
from navalgame.ui.widgets import plain


class _RuleEdit(QUndoCommand):
    def __init__(self, document: "RuleDocument", text: str, after: RuleDraft, run: object) -> None:
        super().__init__(plain.literal(text))
        self._document, self._before, self._after, self._run = document, document.draft, after, run

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _RuleEdit) or other._run != self._run:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)


class RuleDocument(OpenFile):
    opened = Signal()  # other rules altogether

    kind, most_bytes = FileKind.RULES, limits.RULES_BYTES

    def __init__(self, parent: QObject, draft: RuleDraft) -> None:
        super().__init__(parent, None)
        self.draft = draft

    @property
    def rules(self) -> RuleFile:
        return evolve(self.draft.rules, source=str(self.path or ""))

    def edit(self, text: str, draft: RuleDraft, run: object = None) -> None:
        """Adds a step of undo, named by `text`. Edits in a row with one `run`, such as typing, share a step."""
        if draft != self.draft:
            self.history.push(_RuleEdit(self, text, draft, run))

    def show(self, draft: RuleDraft) -> None:
        self.draft = draft
        self.changed.emit()

    def replace(self, draft: RuleDraft, path: Path | None, modified: bool = False, on_disk: str | None = None) -> None:
        super().replace(draft, path, modified, on_disk)
        self.opened.emit()

    def text(self) -> str:
        return self.draft.text()

    def kept(self) -> dict[str, object]:
        return {"source": self.draft.source, "rules": self.draft.rules.document()}
