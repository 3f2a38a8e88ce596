"""Runs the checks of `navalgame check` after each edit, never in the way of the brush."""

from PySide6.QtCore import QObject, QTimer, Signal

from navalgame.editing.draft import problems_in
from navalgame.files.problems import Problem
from navalgame.ui.editor.document import EditorDocument
from navalgame.ui.errand import Errand

_DELAY = 120  # ms
_MOST_CELLS_HERE = 900  # the waters of a larger map are searched in another process


class Checker(QObject):
    checked = Signal()

    def __init__(self, document: EditorDocument) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self.complete = False  # else it has only the errors that were quick to find
        self._document = document
        self.errand = Errand(self, problems_in)
        self.errand.answered.connect(lambda _, problems: self._report(problems))
        self.errand.failed.connect(lambda asked, _: self._report(problems_in(asked)))
        self._delay = QTimer(self, singleShot=True, interval=_DELAY)
        self._delay.timeout.connect(self.check)
        document.changed.connect(self._schedule)
        self._schedule()

    def check(self) -> None:
        draft = self._document.draft
        self._delay.stop()
        if draft.chart.width * draft.chart.height > _MOST_CELLS_HERE:
            self.errand.ask((draft.document, draft.folder))
            self._report(list(draft.reading.problems), complete=False)
        else:
            self._report(problems_in((draft.document, draft.folder)))

    def close(self) -> None:
        self._document.changed.disconnect(self._schedule)
        self._delay.stop()
        self.errand.stop()

    def _schedule(self) -> None:
        self.complete = False
        self.errand.forget()
        self._delay.start()

    def _report(self, problems: list[Problem], complete: bool = True) -> None:
        self.problems, self.complete = problems, complete
        self.checked.emit()
