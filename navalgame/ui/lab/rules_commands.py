"""What can be done with the lab's rules besides testing them: edit them, save them, and play by them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QPushButton

from navalgame.core.names import in_sentence
from navalgame.files.problems import BadFile, describe_os_error
from navalgame.game import Game
from navalgame.host.seats import Seats
from navalgame.lab.findings import without_measures
from navalgame.lab.subject import plays_alike
from navalgame.ui.lab.keeping import already_kept, keep
from navalgame.ui.lab.plan import PlanForm
from navalgame.ui.lab.rules_form import RulesChoice, RulesForm
from navalgame.ui.paths import to_qt
from navalgame.ui.screen import Screen, action
from navalgame.ui.widgets import plain


class RulesCommands(QObject):
    said = Signal(str)

    def __init__(self, screen: Screen, form: PlanForm, measured: Callable[[], str]) -> None:
        """`measured` says what rules B were found to do, if they have just been compared."""
        super().__init__(screen)
        self._screen, self._form, self._measured = screen, form, measured
        self.save_action = action(screen, "Save rules &B", self._save, "Ctrl+Shift+S")
        self.save = plain.button("Save rules B", self._save, tip="Keep them as a rule file of your own")
        self.play, self.sides = QPushButton("Play by rules B"), QMenu(screen)
        self.play.setMenu(self.sides)
        self.sides.aboutToShow.connect(self._offer_sides)
        for rules in form.rules:
            rules.editor_wanted.connect(partial(self._edit, rules))

    def refresh(self, running: bool) -> None:
        compares, sound = self._form.compare.isChecked(), False
        with suppress(ValueError):
            sound = compares and not running and bool(self._form.under(1))
        for control in (self.save, self.play, self.save_action):
            control.setVisible(compares)
            control.setEnabled(sound)

    def _edit(self, form: RulesForm) -> None:
        """The rule editor is given the picked file only if that holds all the rules in force."""
        rules, file, path, scenario = form.rules, form.choice.file, None, self._form.scenario
        if file and file.source and plays_alike(file, rules):
            rules, path = file, Path(file.source)
        with suppress(BadFile):
            scenario = self._form.subject.under(rules)
        self._screen.holder.edit_rules(rules, path, scenario, form.take_edited, self._form.subject.document)

    def _save(self) -> None:
        first, second = self._form.rules
        try:
            rules = self._form.subject.as_file(second.rules)
            if kept := already_kept(rules):
                self.said.emit(f"Rules B are already in a rule file: {in_sentence(kept.name)}.")
                return
            kept = keep(
                evolve(rules, notes=f"{without_measures(rules.notes)}\n\n{self._measured()}".strip()), first.rules
            )
        except (BadFile, OSError) as error:
            why = describe_os_error(error, "write") if isinstance(error, OSError) else str(error)
            plain.warn(self._screen, "Rules B were not saved.", to_qt(why))
            return
        whole = evolve(second.rules, name=kept.name, notes=kept.notes)
        second.show_choice(RulesChoice(kept, whole, whole))
        words = f"Saved among your rule files, as {in_sentence(to_qt(Path(kept.source).name))}."
        with suppress(BadFile):
            if not plays_alike(self._form.subject.with_file(kept), whole):
                words += " This battle adds its own modifiers to any rule file."
        self.said.emit(words)

    def _offer_sides(self) -> None:
        """The computer takes the other side, at the level that it has there in the lab."""
        self.sides.clear()
        for place, side in enumerate(self._form.under(1).sides):
            words = f"As {side.called}, against the computer ({self._form.level(1 - place)})"
            self.sides.addAction(action(self.sides, plain.literal(words), partial(self._play, 1 - place)))
        self.sides.addAction(action(self.sides, "As both sides", self._play))

    def _play(self, *computer: int) -> None:
        game = Game.unbegun(self._form.under(1))
        for place in computer:
            Seats(game).set_level(game.scenario.sides[place].id, self._form.level(place))
        self._screen.holder.play(game)
