"""The fields that set up the worked example."""

from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from navalgame.core.scenario import Scenario
from navalgame.files import limits
from navalgame.grid.arcs import ARC_NAMES
from navalgame.queries.example import ROLES, Example, aimed, weapons_of
from navalgame.ui.editor.fields import ChoiceBox, Number
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised
from navalgame.words.modifiers import ship_words
from navalgame.words.ratings import WEAPON_NAMES

_SITUATION = "weapon", "arc", "range", "aspect", "attacker_moved", "target_moved", "turn"


class ExampleForm(QWidget):
    """It shows only the circumstances that matter to the weapon or to a modifier."""

    entered = Signal(object)  # an Example

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Scenario, Example] | None = None
        self.ticks: dict[tuple[str, str], QCheckBox] = {}
        choices: dict[str, tuple[str, dict[Any, str]]] = {
            "attacker": ("Attacker", {}),
            "target": ("Target", {}),
            "weapon": ("Weapon", {}),
            "arc": ("Firing arc", {arc: capitalised(name) for arc, name in ARC_NAMES.items()}),
            "aspect": ("Aspect", {"beam": "Beam", "end-on": "End-on"}),
        }
        numbers = {
            "range": ("Range", 1, limits.RANGE),
            "attacker_moved": ("Attacker moved", 0, limits.SPEED),
            "target_moved": ("Target moved", 0, limits.SPEED),
            "turn": ("Turn", 1, limits.TURNS),
        }
        self.fields: dict[str, Any] = {
            **{key: ChoiceBox(name, partial(self._enter, key), each) for key, (name, each) in choices.items()},
            **{key: Number(name, partial(self._enter, key), low, high) for key, (name, low, high) in numbers.items()},
        }
        self._cells = {
            key: layouts.frame(layouts.column(plain.label(field.accessibleName(), "muted"), field, spacing=1))
            for key, field in self.fields.items()
        }
        for key in ("weapon", "arc", "aspect"):
            self.fields[key].setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.fields["aspect"].setToolTip("How the target lies, seen from the attacker")
        self.fields["arc"].setToolTip("The attacker's arc in which the target lies")
        cells = self._cells
        self.swap = plain.button("⇄", self._swap, "quiet", tip="Change places")
        self.swap.setAccessibleName("Change places")
        self._ticks = layouts.flow(spacing=8)
        self.setLayout(
            layouts.column(
                layouts.row((cells["attacker"], 1), layouts.column(None, self.swap), (cells["target"], 1), spacing=2),
                layouts.flow(*(cells[key] for key in _SITUATION), spacing=8),
                self._ticks,
                spacing=4,
            )
        )
        for pair in pairwise([*(self.fields[key] for key in (*ROLES, *_SITUATION)), self.swap]):
            self.setTabOrder(*pair)

    def show_example(self, scenario: Scenario, example: Example) -> None:
        self._shown, ships = (scenario, example), {ship.id: ship for ship in scenario.ships}
        attacker, guns, modifiers = ships[example.attacker], example.weapon == "guns", scenario.modifiers
        self.fields["attacker"].offer({ship.id: ship.name for ship in scenario.ships})
        self.fields["target"].offer({ship.id: ship.name for ship in scenario.ships if ship.side != attacker.side})
        self.fields["weapon"].offer({each: capitalised(WEAPON_NAMES[each]) for each in weapons_of(scenario, attacker)})
        for key, field in self.fields.items():
            field.show_value(getattr(example, key))
        matters = {
            "arc": guns,
            "range": guns,
            "attacker_moved": not guns or any(each.attacker_moved for each in modifiers),
            "target_moved": any(each.target_moved for each in modifiers),
            "turn": any(each.turns for each in modifiers),
        }
        for key, shown in matters.items():
            self._cells[key].setVisible(shown)
        asked = {
            (role, word.removeprefix("not ")) for each in modifiers for role in ROLES for word in getattr(each, role)
        }
        asked |= {(role, word) for role in ROLES for word in getattr(example, f"{role}_is")}
        self._offer_ticks(sorted(pair for pair in asked if pair[1] != "fort"))
        for (role, word), tick in self.ticks.items():
            own = word in ships[getattr(example, role)].traits
            tick.setChecked(own or word in getattr(example, f"{role}_is"))
            tick.setEnabled(not own)

    def _offer_ticks(self, asked: list[tuple[str, str]]) -> None:
        if asked != list(self.ticks):
            layouts.empty(self._ticks)
            self.ticks = {
                (r, w): QCheckBox(plain.literal(f"{capitalised(r)} is {ship_words(w[:30])}")) for r, w in asked
            }
            for (role, word), tick in self.ticks.items():
                tick.clicked.connect(partial(self._toggle, role, word))
                self._ticks.addWidget(tick)

    def _toggle(self, role: str, word: str, *_: object) -> None:
        assert self._shown
        self._enter(f"{role}_is", getattr(self._shown[1], f"{role}_is") ^ {word})

    def _swap(self) -> None:
        if self._shown:
            scenario, example = self._shown
            self.entered.emit(aimed(scenario, evolve(example, attacker=example.target, target=example.attacker)))

    def _enter(self, key: str, value: Any) -> None:
        if self._shown:
            scenario, was = self._shown
            example, sides = evolve(was, **{key: value}), {ship.id: ship.side for ship in scenario.ships}
            if sides[example.attacker] == sides[example.target]:
                example = evolve(example, target=was.attacker)
            self.entered.emit(aimed(scenario, example) if key == "attacker" else example)
