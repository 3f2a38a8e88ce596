"""A rule file as text: for comments, and for mending what a file got wrong."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from navalgame.editing.rule_draft import RuleDraft
from navalgame.files.problems import BadFile
from navalgame.files.text import PathLike
from navalgame.ui.editor.dialogs import SourceDialog
from navalgame.ui.widgets import layouts
from navalgame.words.counting import capitalised, counted

_PAUSE = 250  # ms from a key to the check
_MOST_LISTED = 300


class RuleTextDialog(SourceDialog):
    """It lists every error under the text, as the player types."""

    def __init__(self, parent: QWidget, title: str, text: str, name: PathLike) -> None:
        super().__init__(parent, title, text)
        self._name = name
        self._draft: RuleDraft | None = None
        self.text.setAccessibleName("The rules as text")
        self.errors = QListWidget()
        self.errors.setWordWrap(True)
        self.errors.setSpacing(2)
        self.errors.setAccessibleName("Errors")
        self.errors.itemClicked.connect(self._go_to)
        self.lay_out(layouts.column((self.text, 5), (self.errors, 2)), 820, 620)
        checking = QTimer(self, singleShot=True, interval=_PAUSE)
        checking.timeout.connect(self._check)
        self.text.textChanged.connect(checking.start)
        self._check()

    def ask(self) -> RuleDraft | None:
        return self._draft if self.run() else None

    def accept(self) -> None:
        self._check()
        if self._draft:
            super().accept()

    def _check(self) -> None:
        self.errors.clear()
        try:
            self._draft = RuleDraft.parse(self.text.document().toRawText().replace("\u2029", "\n"), self._name)
            self.say("Comments, which start with #, are kept when you save.")
        except BadFile as error:
            self._draft = None
            self.errors.addItems([capitalised(str(problem)) for problem in error.problems[:_MOST_LISTED]])
            self.say(f"{counted(len(error.problems), 'error')} to put right.", "warning")
        self.errors.setHidden(self._draft is not None)

    def _go_to(self, item: QListWidgetItem) -> None:
        if (line := item.text().partition(":")[0].removeprefix("Line ")).isdigit():
            self.text.setTextCursor(QTextCursor(self.text.document().findBlockByNumber(int(line) - 1)))
        self.text.setFocus()
