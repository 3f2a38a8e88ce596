"""Opening and saving a rule file."""

from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QMenu, QWidget

from navalgame.core.names import in_sentence
from navalgame.editing.naming import unused_file
from navalgame.editing.rule_draft import UNNAMED, RuleDraft, is_bundled
from navalgame.files import limits, places
from navalgame.files.fields import harmless
from navalgame.files.kinds import FileKind
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile, bundled_rules_folder, own_rules_folder
from navalgame.files.text import read_text
from navalgame.rulesets import RULE_SETS
from navalgame.ui.editor.dialogs import ask_text
from navalgame.ui.open_file import file_mark
from navalgame.ui.opening import tell_of
from navalgame.ui.paths import ask_to_open, to_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.rules.as_text import RuleTextDialog
from navalgame.ui.rules.document import RuleDocument
from navalgame.ui.rules.recovery import lost_rules
from navalgame.ui.safe_filing import SafeFiling
from navalgame.ui.screen import action
from navalgame.ui.widgets import plain
from navalgame.ui.widgets.rule_picker import RULE_FILES, listed_rules


def read_rule_text(path: Path) -> str:
    """Raises BadFile."""
    return read_text(path, limits.RULES_BYTES, FileKind.RULES)


class RuleFiling(SafeFiling[RuleDocument]):
    noun, kinds = "rule file", RULE_FILES
    before_closing, once_listed = "", "Any battle that it fits can now be played by it."

    def __init__(self, window: QWidget, document: RuleDocument, preferences: Preferences) -> None:
        super().__init__(window, document, preferences, own_rules_folder(), places.home("recovery", "rules"))
        self.starts = QMenu("Start &from", window)
        self.starts.aboutToShow.connect(self._list_starts)

    def new(self, rule_set: str) -> None:
        if self.may_discard():
            self._document.replace(RuleDraft(RuleFile(rule_set, UNNAMED)), None)

    def open(self) -> None:
        if path := ask_to_open(self._window, "Open a rule file", self._folder(), self.kinds):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if self.may_discard() and self.load(path):
            self.offer_recovery()

    def load(self, path: Path) -> bool:
        """A file with errors opens once the player has put them right. A bundled one opens as a copy."""
        mark = file_mark(path)
        try:
            text = read_rule_text(path)
        except BadFile as error:
            tell_of(self._window, error)
            return False
        try:
            draft = RuleDraft.parse(text, path)
        except BadFile:
            title = f"{in_sentence(to_qt(path.name))} cannot be opened as it is"
            if (mended := RuleTextDialog(self._window, title, text, path).ask()) is None:
                return False
            draft = mended
        if is_bundled(path):
            self._document.replace(draft.with_rules(name=harmless(f"{draft.rules.name} (copy)")), None)
        else:
            self._document.replace(draft, path, draft.source != text, mark)
            self._preferences.note_file(path)
        return True

    def take(self, rules: RuleFile, path: Path | None) -> None:
        """Opens rules that another screen hands over, with the comments of their file if they have one."""
        try:
            filed = RuleDraft.parse(read_rule_text(own := path or Path(rules.source)), own)
        except BadFile:
            self._document.replace(RuleDraft(evolve(rules, name=rules.name or UNNAMED)), None)
            return
        draft = evolve(filed, rules=evolve(rules, name=rules.name or filed.rules.name, source=str(own)))
        is_theirs = not is_bundled(own) and (path is not None or draft == filed)
        self._document.replace(draft, own if is_theirs else None, is_theirs and draft != filed)

    def edit_as_text(self) -> None:
        document = self._document
        dialog = RuleTextDialog(self._window, "The rules as text", document.text(), document.path or UNNAMED)
        if (draft := dialog.ask()) and draft.source != document.text():
            document.edit("Edit the text", draft)

    def offer_recovery(self, blank: bool = False) -> None:
        self._offer(lost_rules(), blank)

    def _title(self, draft: RuleDraft | None = None) -> str:
        return (draft or self._document.draft).rules.name

    def _name_it(self) -> bool:
        draft = self._document.draft
        if draft.rules.name != UNNAMED:
            return True
        name = ask_text(self._window, "Save the rules", "Their name", UNNAMED, verb="Save")
        if name and harmless(name):
            self._document.edit("Change the name", draft.with_rules(name=harmless(name)))
        return name is not None

    def _unused_file(self, folder: Path) -> Path:
        bundled = {path.stem for path in places.toml_files(bundled_rules_folder())}
        return unused_file(folder, self._title(), bundled | set(RULE_SETS), "rules")[1]

    def _list_starts(self) -> None:
        menu = self.starts
        menu.clear()
        for rule_set in RULE_SETS.values():
            menu.addAction(action(menu, f"Standard {rule_set.name}", partial(self.new, rule_set.id)))
        menu.addSeparator()
        for rules in listed_rules():
            path = Path(rules.source)
            title = f"{rules.name[:60]} ({'bundled' if is_bundled(path) else to_qt(path.name)})"
            menu.addAction(action(menu, plain.literal(title), partial(self.open_path, path)))
        menu.addSeparator()
        menu.addAction(action(menu, "Another rule file…", self.open))
