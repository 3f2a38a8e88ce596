"""A modifier's conditions, each as a line of its sentence."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve, frozen
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QWidget

from navalgame.core.modifier import NOT, RULE_WORDS, Modifier, Span
from navalgame.core.scenario import WEAPON_KINDS
from navalgame.files import limits
from navalgame.files.modifiers import ship_word
from navalgame.ui.editor.dialogs import ask_text
from navalgame.ui.editor.fields import ChoiceBox, Entered, Number
from navalgame.ui.screen import action
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised
from navalgame.words.modifiers import ANGLE_WORDS, WEAPON_WORDS, ship_words

_ANOTHER = "Another trait…"
_LEADS = {  # in the order of the sentence
    "aspect": "the attacker is",
    "range": "the range is",
    "weapon": "the weapon is",
    "attacker": "the attacker is",
    "target": "the target is",
    "attacker_moved": "the attacker has moved",
    "target_moved": "the target has moved",
    "turns": "the turn is",
}
_WORDED = "attacker", "target"
_FIRST_SPANS = {"range": (1, 3), "attacker_moved": (0, 0), "target_moved": (3, limits.SPEED), "turns": (1, 3)}


@frozen
class Clause:
    """A condition, or one word of a condition about a ship."""

    key: str
    place: int = 0

    def value(self, modifier: Modifier) -> Any:
        value = getattr(modifier, self.key)
        return value[self.place] if self.key in _WORDED else value

    def changed(self, modifier: Modifier, value: Any) -> Modifier:
        """None takes the clause away."""
        if self.key in _WORDED:
            words = getattr(modifier, self.key)
            value = tuple(dict.fromkeys(filter(None, (*words[: self.place], value, *words[self.place + 1 :]))))
        elif self.key == "weapon":
            value = value or ()
        return evolve(modifier, **{self.key: value})


def clauses_of(modifier: Modifier) -> list[Clause]:
    values = ((key, value) for key in _LEADS if (value := getattr(modifier, key)))
    return [Clause(key, place) for key, value in values for place in range(len(value) if key in _WORDED else 1)]


def list_conditions(menu: QMenu, modifier: Modifier, traits: Iterable[str], add: Callable[[Modifier], object]) -> None:
    """Fills the menu with each condition that the modifier can still be given."""

    def offer(within: QMenu, text: str, clause: Clause, value: object) -> None:
        def choose() -> None:
            if chosen := value or _ask_for_trait(menu.parentWidget() or menu):
                add(clause.changed(modifier, chosen))

        within.addAction(action(within, plain.literal(text), choose))

    menu.clear()
    for key, lead in _LEADS.items():
        given, lead = getattr(modifier, key), capitalised(lead)
        if key in _WORDED and len(given) < limits.TRAITS:
            words = menu.addMenu(lead)
            for word, text in _word_choices(traits).items():
                if word not in given:
                    offer(words, text, Clause(key, len(given)), word)
        elif key == "aspect" and not given:
            for angle, text in ANGLE_WORDS.items():
                offer(menu, f"{lead} {text}", Clause(key), angle)
        elif not given:
            offer(menu, f"{lead}…", Clause(key), _FIRST_SPANS.get(key, WEAPON_KINDS[:1]))
            menu.actions()[-1].setEnabled(key != "weapon" or modifier.roll.startswith("close"))


def _word_choices(traits: Iterable[str]) -> dict[str, str]:
    words = [*RULE_WORDS, *sorted(set(traits) - set(RULE_WORDS))]
    return {word: ship_words(word) for word in (*words, *(NOT + word for word in words))} | {"": _ANOTHER}


def _ask_for_trait(parent: QWidget) -> str | None:
    prompt, typed = "A word from a ship's traits, such as veteran", ""
    while typed := ask_text(parent, "Another trait", prompt, typed) or "":
        try:
            return ship_word(typed)
        except ValueError:
            prompt = "One trait, without commas, such as veteran"
    return None


def sized_choice(name: str, entered: Entered, choices: dict[Any, str]) -> ChoiceBox:
    """Makes a menu that is as wide as its words, to stand in a sentence."""
    box = ChoiceBox(name, entered, choices)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return box


class ClauseLine(QWidget):
    """`entered` is given the clause's new value, or None when it is removed."""

    def __init__(self, clause: Clause, first: bool, entered: Entered) -> None:
        super().__init__()
        self.clause, self._entered = clause, entered
        self._value: Any = None
        self._meant: Span = 0, 0
        key, lead = clause.key, _LEADS[clause.key]
        self.fields: list[Any]
        if key in _FIRST_SPANS:
            self.fields = [
                Number(f"{capitalised(lead)} at {end}", partial(self._enter_end, place), 0, limits.SPAN)
                for place, end in enumerate(("least", "most"))
            ]
            for field in self.fields:
                field.setFixedWidth(field.fontMetrics().horizontalAdvance("000") + 36)
                field.editingFinished.connect(self._settle)
            parts = [self.fields[0], plain.label("to"), self.fields[1]]
            parts += [plain.label("cells ahead")] if key.endswith("moved") else []
        elif key == "weapon":
            parts = self.fields = [QCheckBox(kind) for kind in WEAPON_KINDS]
            for field, kind in zip(self.fields, WEAPON_KINDS, strict=True):
                field.setToolTip(capitalised(WEAPON_WORDS[kind]))
                field.clicked.connect(self._enter_weapons)
        else:
            choices: dict[Any, str] = ANGLE_WORDS if key == "aspect" else {}
            parts = self.fields = [sized_choice(capitalised(lead), self._enter_choice, choices)]
            self.fields[0].setMaximumWidth(self.fontMetrics().averageCharWidth() * 44)
        joint = plain.label("when" if first else "and", "strong")
        joint.setMinimumWidth(joint.fontMetrics().horizontalAdvance("when") + 6)
        self.remove = plain.button("×", partial(entered, None), "tab", tip="Remove this condition")
        self.remove.setAccessibleName(f"Remove the condition: {lead}")
        words = layouts.flow(joint, plain.label(lead), *parts, spacing=6)
        self.setLayout(layouts.row((words, 1), self.remove, spacing=2))

    def show_clause(self, modifier: Modifier, traits: Iterable[str]) -> None:
        value, key = self.clause.value(modifier), self.clause.key
        if key in _FIRST_SPANS:
            self._meant = self._meant if value == self._value else value
            for field, end in zip(self.fields, value, strict=True):
                field.show_value(end)
        elif key == "weapon":
            for field, kind in zip(self.fields, WEAPON_KINDS, strict=True):
                field.setChecked(kind in value)
        else:
            if key in _WORDED:
                self.fields[0].offer(_word_choices(traits))
            self.fields[0].show_value(value)
        self._value = value

    def _enter_end(self, place: int, number: int) -> None:
        """One end pushes the other along, but lets it back while the typing goes on, as from 1 to 12."""
        least, most = self._meant
        self._value = (min(least, number), number) if place else (number, max(most, number))
        self._entered(self._value)

    def _settle(self) -> None:
        self._meant = self._value

    def _enter_weapons(self) -> None:
        self._entered(tuple(kind for kind, box in zip(WEAPON_KINDS, self.fields, strict=True) if box.isChecked()))

    def _enter_choice(self, value: str) -> None:
        value = value or _ask_for_trait(self) or self._value
        self.fields[0].show_value(self._value)
        self._entered(value)
