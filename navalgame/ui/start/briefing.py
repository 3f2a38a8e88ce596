"""A battle before it begins: its chart, its sides, its briefing and its house rules."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QSizePolicy, QWidget

from navalgame.core.scenario import OptionValue, Scenario
from navalgame.files.problems import BadFile
from navalgame.files.scenario_reader import examine, scenario_from
from navalgame.files.text import Document
from navalgame.game import Game
from navalgame.host.seats import Seats
from navalgame.rulesets import RULE_SETS
from navalgame.ui.opening import problems_of
from navalgame.ui.paths import to_qt
from navalgame.ui.screen import ScreenHolder
from navalgame.ui.start.forces import SideCard
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.house_rules import HouseRulesForm
from navalgame.ui.widgets.preview import ChartPreview
from navalgame.words.counting import counted
from navalgame.words.house_rules import in_force
from navalgame.words.prose import paragraphs

Overrides = dict[str, OptionValue | None]


class Briefing(QWidget):
    def __init__(self, holder: ScreenHolder) -> None:
        super().__init__()
        self._holder = holder
        self.scenario: Scenario | None = None
        self._document: Document = {}
        self._path: Path | None = None
        self._overrides: Overrides = {}
        self._chart = ChartPreview(holder.preferences)
        self.sides = [SideCard(holder, index) for index in (0, 1)]
        self._forces = layouts.frame(layouts.row(*((side, 1) for side in self.sides), spacing=10, margins=10), "sunken")
        self._forces.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        table = layouts.column((self._chart, 1), self._forces, spacing=0)
        notes = layouts.column((self._make_text(), 1), layouts.frame(role="rule"), self._make_controls(), spacing=0)
        self.setLayout(layouts.row((table, 21), (notes, 10), spacing=0))
        holder.preferences.changed.connect(self.show_sides)

    def _make_text(self) -> QWidget:
        self.title = plain.label(role="title", wrap=True)
        self.facts = plain.label(role="muted", wrap=True)
        self.text = plain.label(wrap=True)
        self._history = plain.label(wrap=True)
        for label in (self.text, self._history):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        caption = plain.label("What really happened", "caption", wrap=True)
        self._past = layouts.frame(layouts.column(caption, self._history, spacing=4, margins=(0, 8, 0, 0)))
        parts = self.title, self.facts, layouts.frame(role="rule"), self.text, self._past, None
        self._scroll = layouts.scrolling(layouts.column(*parts, margins=(18, 14, 14, 12)))
        self._scroll.setAccessibleName("Briefing")
        return self._scroll

    def _make_controls(self) -> QWidget:
        self.rules_in_force = plain.label(role="muted", wrap=True)
        self.house_rules = plain.button("House rules…", self._choose_house_rules)
        self.own_dice = QCheckBox("Use my own dice")
        self.own_dice.setToolTip(plain.tooltip("The game asks for each roll, and you enter the faces."))
        self.play = plain.button("&Play this battle", self.start, "primary")
        self.play.setMinimumHeight(42)
        self.edit = plain.button("Edit a copy", self._edit, "quiet", tip="Change the map, the ships or the briefing")
        self.lab = plain.button("Test in lab", self._test, "quiet", tip="Have the computer play it many times over")
        self.kit = plain.button("Print…", self._print, "quiet", tip="Map, counters and cards for the table")
        return layouts.frame(
            layouts.column(
                self.rules_in_force,
                layouts.flow(self.house_rules, self.own_dice, spacing=14),
                self.play,
                layouts.flow(self.edit, self.lab, self.kit, spacing=2),
                margins=(18, 10, 18, 8),
            )
        )

    def show_battle(self, document: Document, scenario: Scenario, path: Path | None, own: bool = False) -> None:
        """`own` is a file of the player's, which the editor may change. The same battle keeps its house rules."""
        same = self._overrides and (document, path) == (self._document, self._path)
        chosen = examine(document, self._overrides).scenario if same else None
        self._document, self._path, self._overrides = document, path, self._overrides if chosen else {}
        self.edit.setText("Edit a copy" if path and not own else "Edit")
        self._show(chosen or scenario)
        self._scroll.verticalScrollBar().setValue(0)

    def show_broken(self, error: BadFile, editable: Path | None = None) -> None:
        self._path = editable
        self._show(None)
        self.title.setText(to_qt(Path(error.source).name))
        self.facts.setText("This file cannot be used until it is put right.")
        self.text.setText(problems_of(error).replace("\n", "\n\n"))
        self.edit.setText("Edit")
        self.edit.setEnabled(editable is not None)

    def start(self) -> None:
        if self.scenario:
            seats = Seats(game := Game.unbegun(self.scenario))
            for side, card in zip(self.scenario.sides, self.sides, strict=True):
                seats.set_level(side.id, card.level)
            seats.own_dice = self.own_dice.isChecked()
            self._holder.play(game)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_forces()

    def _fit_forces(self) -> None:
        self._forces.setFixedHeight(min(self.height() * 3 // 5, self._holder.preferences.scaled(150) + 92))

    def _show(self, scenario: Scenario | None) -> None:
        self.scenario = scenario
        self._chart.show_chart(scenario)
        self._forces.setVisible(scenario is not None)
        self._past.setVisible(bool(scenario and scenario.history))
        for control in (self.house_rules, self.own_dice, self.play, self.edit, self.lab, self.kit):
            control.setEnabled(scenario is not None)
        changed = in_force(RULE_SETS[scenario.rules], scenario.options) if scenario else {}
        self.rules_in_force.setText(" · ".join(changed))
        self.rules_in_force.setVisible(bool(changed))
        if scenario:
            rules = f"{RULE_SETS[scenario.rules].name} rules · {counted(scenario.turns, 'turn')}"
            self.title.setText(scenario.title)
            self.facts.setText(f"{scenario.date}\n{rules}".strip())
            self.text.setText("\n\n".join(paragraphs(scenario.briefing)) or "This battle has no briefing.")
            self._history.setText("\n\n".join(paragraphs(scenario.history)))
            self.show_sides()

    def show_sides(self) -> None:
        self._fit_forces()
        for card in self.sides:
            if self.scenario:
                card.show_side(self.scenario)

    def _choose_house_rules(self) -> None:
        assert self.scenario
        dialog = HouseRulesDialog(self, self._document, self.scenario)
        dialog.accepted.connect(lambda: self._override(dialog.form.values()))
        dialog.open()

    def _override(self, overrides: Overrides) -> None:
        self._overrides = overrides
        self._show(scenario_from(self._document, self._path or "", overrides))

    def _as_chosen(self) -> Document:
        """The house rules chosen here are written into a copy of the battle's document."""
        if not self._overrides:
            return self._document
        given = {key: value for key, value in self._overrides.items() if value is not None}
        options = {key: list(value) if isinstance(value, tuple) else value for key, value in given.items()}
        return {key: value for key, value in self._document.items() if key.lower() != "options"} | {"options": options}

    def _edit(self) -> None:
        if self._path:
            self._holder.edit(self._path)
        else:
            self._holder.edit(document=self._as_chosen())

    def _test(self) -> None:
        assert self.scenario
        self._holder.lab(self._as_chosen(), str(self._path or self.scenario.title))

    def _print(self) -> None:
        from navalgame.ui.export.actions import export_kit

        assert self.scenario
        export_kit(self, self.scenario)


class HouseRulesDialog(layouts.Popup):
    """Refuses house rules that would break the scenario, as by leaving a ship less hull than it has damage."""

    def __init__(self, parent: QWidget, document: Document, scenario: Scenario) -> None:
        super().__init__(parent, "House rules")
        self._document, self._rule_set = document, RULE_SETS[scenario.rules]
        self.form = HouseRulesForm()
        self.form.show_rules(self._rule_set, scenario.options)
        self.form.changed.connect(self._check)
        self.trouble = plain.label(role="danger", wrap=True)
        self.trouble.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.addButton(plain.button("As in the scenario", self._restore), QDialogButtonBox.ButtonRole.ResetRole)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        plain.set_role(self.ok, "primary")
        heading = plain.label(f"House rules for {self._rule_set.name}", "heading")
        page = layouts.column(heading, self.form, None, spacing=14, margins=(20, 16, 20, 8))
        foot = layouts.column(self.trouble, buttons, margins=(20, 0, 20, 14))
        self.setLayout(layouts.column((layouts.scrolling(page), 1), foot))
        layouts.fit(self, page, 46 * self.fontMetrics().height() * 7 // 8, foot.sizeHint().height() + 24)

    def _restore(self) -> None:
        scenario = examine(self._document).scenario
        self.form.show_rules(self._rule_set, scenario.options if scenario else {})
        self._check()

    def _check(self) -> None:
        errors = [str(p) for p in examine(self._document, self.form.values()).problems if not p.warning]
        self.trouble.setText("\n".join(["These rules do not suit this battle:", *errors[:3]]))
        self.trouble.setVisible(bool(errors))
        self.ok.setEnabled(not errors)
