"""The modifiers, each a sentence that is built from menus."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from navalgame.core.modifier import MOST_ADD, MOST_DICE, Modifier
from navalgame.files import limits
from navalgame.files.fields import harmless
from navalgame.ui.editor.fields import Number, Text
from navalgame.ui.rules.clauses import Clause, ClauseLine, clauses_of, list_conditions, sized_choice
from navalgame.ui.rules.document import RuleDocument
from navalgame.ui.screen import action
from navalgame.ui.widgets import layouts, plain
from navalgame.words.modifiers import ROLL_WORDS, modifier_sentence

_NEW = Modifier("New modifier", "guns", 1)
_IDEAS = (
    Modifier("Veteran gunners", "guns", add=1, attacker=("veteran",)),
    Modifier("Steady platform", "guns", 1, attacker_moved=(0, 0), attacker=("not fort",)),
    Modifier("Fast target", "guns", -1, target_moved=(3, limits.SPEED)),
    Modifier("Morning mist", "guns", add=-1, range=(3, limits.RANGE), turns=(1, 3)),
    Modifier("Earthworks", "guns-save", 2, target=("fort",)),
    Modifier("Sitting duck", "close", 2, target=("aground",)),
)
_INVITATION = "A modifier adds dice to a roll, or adds to what each die shows, whenever all of its conditions hold."


class _Change(Number):
    """It shows its sign, since it is added to something."""

    def textFromValue(self, value: float) -> str:
        return f"{value:+}" if value else "0"


class ModifierCard(QFrame):
    edited = Signal(object, object)  # the new modifier, and the field that is being typed in, if any
    copied, removed, wanted_in_example = Signal(), Signal(), Signal()

    def __init__(self) -> None:
        super().__init__()
        plain.set_role(self, "card")
        self.modifier = _NEW
        self.lines: list[ClauseLine] = []
        self._traits: set[str] = set()
        self.name = Text("Modifier's name", self._rename, _NEW.name)
        self.name.setMaxLength(limits.NAME)
        self.name.setStyleSheet("font-weight: bold")
        self.dice = _Change("Dice added", partial(self._enter, "dice"), -MOST_DICE, MOST_DICE)
        self.add = _Change("Added to each die", partial(self._enter, "add"), -MOST_ADD, MOST_ADD)
        self.add.setToolTip(plain.tooltip("At +1 a 3 is read as a 4. Only a natural 6 adds a die."))
        self.roll = sized_choice("Roll", partial(self._enter, "roll"), dict(ROLL_WORDS))
        self.roll.setToolTip(plain.tooltip("Close range covers rams, torpedoes and every other close-range weapon."))
        self.condition = QPushButton("Add a condition  ")
        self.condition.setMenu(conditions := QMenu(self))
        conditions.aboutToShow.connect(lambda: list_conditions(conditions, self.modifier, self._traits, self._take))
        self.copy, self.remove = (
            plain.button("Copy", self.copied.emit, "quiet"),
            plain.button("Remove", self.removed.emit, "quiet"),
        )
        self.verdict = plain.label(wrap=True)
        self.show_case = plain.button(
            "Show a case", self.wanted_in_example.emit, "tab", tip="Set the example so that it applies"
        )
        self._dice_word, self._lines = plain.label(), layouts.column(spacing=6)
        words = self.dice, self._dice_word, self.add, plain.label("on each die"), self.roll
        self.setLayout(
            layouts.column(
                layouts.row((self.name, 1), self.copy, self.remove, spacing=2),
                layouts.flow(*words, spacing=6),
                self._lines,
                layouts.row(self.condition, None),
                layouts.frame(role="rule"),
                layouts.row((self.verdict, 1), self.show_case),
                spacing=7,
                margins=(12, 10, 10, 8),
            )
        )

    @property
    def controls(self) -> list[QWidget]:
        clauses = (control for line in self.lines for control in (*line.fields, line.remove))
        return [
            self.name,
            self.dice,
            self.add,
            self.roll,
            *clauses,
            self.condition,
            self.show_case,
            self.copy,
            self.remove,
        ]

    def show_modifier(self, modifier: Modifier, traits: set[str]) -> bool:
        """Says whether its lines have changed."""
        if (modifier, traits) == (self.modifier, self._traits) and self._dice_word.text():
            return False
        self.modifier, self._traits = modifier, traits
        if not self.name.hasFocus() or (harmless(self.name.text()) or _NEW.name) != modifier.name:
            self.name.show_value(modifier.name)
        for field, value in ((self.dice, modifier.dice), (self.add, modifier.add), (self.roll, modifier.roll)):
            field.show_value(value)
        self._dice_word.setText("die and" if abs(modifier.dice) == 1 else "dice and")
        self.setAccessibleName(f"{modifier.name}: {modifier_sentence(modifier)}")
        clauses = clauses_of(modifier)
        if rebuilt := clauses != [line.clause for line in self.lines]:
            if any(line.isAncestorOf(self.focusWidget() or self) for line in self.lines):
                self.condition.setFocus()
            layouts.empty(self._lines)
            self.lines = [ClauseLine(each, not n, partial(self._enter_clause, each)) for n, each in enumerate(clauses)]
            for line in self.lines:
                self._lines.addWidget(line)
        for line in self.lines:
            line.show_clause(modifier, traits)
        return rebuilt

    def show_verdict(self, why_not: str | None) -> None:
        self.verdict.setText(f"Not in the example: {why_not}." if why_not else "✓ It applies in the example.")
        plain.set_role(self.verdict, "muted" if why_not else "good")
        self.show_case.setVisible(bool(why_not))

    def _rename(self, name: str | None) -> None:
        self._enter("name", harmless(name or "") or _NEW.name)

    def _enter(self, key: str, value: Any) -> None:
        self.edited.emit(evolve(self.modifier, **{key: value}), None if key == "roll" else key)

    def _enter_clause(self, clause: Clause, value: Any) -> None:
        is_span = isinstance(value, tuple) and clause.key != "weapon"
        self.edited.emit(clause.changed(self.modifier, value), clause if is_span else None)

    def _take(self, modifier: Modifier) -> None:
        before = [line.clause for line in self.lines]
        self.edited.emit(modifier, None)
        for line in self.lines:
            if line.clause not in before:
                line.show()
                line.fields[0].setFocus()
                if isinstance(line.fields[0], Number):
                    line.fields[0].selectAll()


class ModifiersPage(QWidget):
    touched = Signal(object)  # the modifier that the player has just added or changed
    wanted_in_example = Signal(object)
    added = Signal(object)  # a card

    def __init__(self, document: RuleDocument) -> None:
        super().__init__()
        self._document = document
        self.cards: list[ModifierCard] = []
        self.add = plain.button("&Add a modifier", self.add_modifier)
        self.ideas = QPushButton("Ideas  ")
        self.ideas.setMenu(ideas := QMenu(self, toolTipsVisible=True))
        examples = layouts.column(plain.label("Or start from an idea", "caption"), spacing=6, margins=(0, 10, 0, 0))
        self._examples = layouts.frame(examples)
        for idea in _IDEAS:
            take = plain.button("Add", partial(self.add_modifier, idea), "quiet")
            take.setAccessibleName(f"Add {idea.name}")
            words = plain.label(idea.name, "strong"), plain.label(modifier_sentence(idea), "muted", wrap=True)
            line = layouts.row((layouts.column(*words, spacing=1), 1), take, margins=(12, 7, 8, 7))
            examples.addWidget(layouts.frame(line, "card"))
            ideas.addAction(item := action(ideas, idea.name, partial(self.add_modifier, idea)))
            item.setToolTip(plain.tooltip(modifier_sentence(idea)))
        self.invitation = plain.label(_INVITATION, "muted", wrap=True)
        self._cards = layouts.column(spacing=10)
        head = layouts.row((plain.label("Modifiers", "heading"), 1), self.ideas, self.add, spacing=6)
        self.setLayout(layouts.column(head, self.invitation, self._examples, self._cards, spacing=8))

    def refresh(self, traits: Iterable[str]) -> None:
        modifiers = self._document.draft.rules.modifiers
        known, reshaped = {*traits, *(word for each in modifiers for word in each.words)}, False
        while len(self.cards) > len(modifiers):
            card = self.cards.pop()
            if card.isAncestorOf(self.focusWidget() or self):
                self.add.setFocus()
            card.hide()
            card.deleteLater()
        for place in range(len(self.cards), len(modifiers)):
            self.cards.append(self._new_card(place))
            reshaped = True
        full = len(modifiers) >= limits.MODIFIERS
        for card, modifier in zip(self.cards, modifiers, strict=True):
            reshaped |= card.show_modifier(modifier, known)
            card.copy.setEnabled(not full)
        for button in (self.add, self.ideas):
            button.setEnabled(not full)
        self._examples.setVisible(not modifiers)
        self.ideas.setVisible(bool(modifiers))
        plain.set_role(self.add, "" if modifiers else "primary")
        self.invitation.setText(f"A rule file holds up to {limits.MODIFIERS} modifiers." if full else _INVITATION)
        for pair in pairwise([self.add, *(each for card in self.cards for each in card.controls)]) if reshaped else ():
            self.setTabOrder(*pair)

    def show_verdicts(self, why_not: Callable[[Modifier], str | None]) -> None:
        for card in self.cards:
            card.show_verdict(why_not(card.modifier))

    def add_modifier(self, model: Modifier = _NEW, place: int | None = None) -> None:
        draft = self._document.draft
        if len(self.cards) < limits.MODIFIERS:
            place = len(self.cards) if place is None else place
            modifier = evolve(model, name=draft.unused_name(model.name))
            self._document.edit("Add a modifier", draft.with_modifiers(place, place, modifier))
            self.touched.emit(modifier)
            self.added.emit(card := self.cards[place])
            card.name.setFocus()
            card.name.selectAll()

    def _new_card(self, place: int) -> ModifierCard:
        card = ModifierCard()
        card.edited.connect(partial(self._edit, place))
        card.copied.connect(lambda: self.add_modifier(card.modifier, place + 1))
        card.removed.connect(partial(self._remove, place))
        card.wanted_in_example.connect(lambda: self.wanted_in_example.emit(card.modifier))
        self._cards.addWidget(card)
        card.show()
        return card

    def _edit(self, place: int, modifier: Modifier, field: object) -> None:
        draft = self._document.draft.with_modifiers(place, place + 1, modifier)
        self._document.edit("Change a modifier", draft, field and (place, field))
        if field != "name":
            self.touched.emit(modifier)

    def _remove(self, place: int) -> None:
        self._document.edit("Remove a modifier", self._document.draft.with_modifiers(place, place + 1))
