"""The designer's fields for each kind of rating. They read and write the keys of a scenario's ship."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from navalgame.core.rules import Ratings
from navalgame.core.scenario import GRADES, WEAPON_KINDS, Ship
from navalgame.editing.draft import changed
from navalgame.files import limits
from navalgame.files.text import Document
from navalgame.grid.arcs import MOUNT_NAMES
from navalgame.ui.editor.fields import ChoiceBox, Entered, Number, Tick, form
from navalgame.ui.widgets import layouts, plain
from navalgame.words.ratings import WEAPON_NAMES

Change = Callable[..., object]  # takes the keys that have changed; None removes one
Field = Number | ChoiceBox | Tick

_GRADES = {grade: grade.capitalize() for grade in GRADES}
_PROTECTIONS = {"none": "None", "light": "Light: timber, cotton", "medium": "Medium: tinclad", "heavy": "Heavy: plate"}
_WEIGHTS = {"H": "Heavy", "M": "Medium", "L": "Light"}
_SPEEDS: dict[object, str] = {0: "0"} | {
    speed: str(speed) for n in range(1, limits.SPEED + 1) for speed in ([f"{n}/{n - 1}", n] if n > 1 else [n])
}
_FIRST_GUNS: dict[Ratings, Document] = {
    "riverine": {"weight": "M"},
    "ironclad": {"factor": 2, "penetration": 2},
    "marker": {"dice": 2, "range": 4, "grade": "normal"},
}
_GUN_FIELDS: dict[Ratings, dict[str, Callable[[Entered], Field]]] = {
    "riverine": {"weight": lambda to: ChoiceBox("Weight", to, _WEIGHTS), "rifle": partial(Tick, "Rifle")},
    "ironclad": {
        "factor": lambda to: Number("Factor", to, 1, limits.DICE),
        "penetration": lambda to: Number("Penetration", to, 0, limits.DICE),
    },
    "marker": {
        "dice": lambda to: Number("Dice", to, 1, limits.DICE),
        "range": lambda to: Number("Range", to, 1, limits.RANGE),
        "grade": lambda to: ChoiceBox("Grade", to, _GRADES),
    },
}


class HullForm(QWidget):
    """Everything but the guns."""

    def __init__(self, kind: Ratings, change: Change) -> None:
        super().__init__()
        self._change, self._kind = change, kind
        self._keys: Document = {}
        self.fields: dict[str, Field] = {}
        self.weapons: dict[str, dict[str, Field]] = {}
        page = layouts.column(spacing=6)
        self.setLayout(page)
        if kind == "riverine":
            self._number("tons", "Tons", 1, 120_000, unset="not given").setSingleStep(50)
            self._number("knots", "Knots", 0, 66, decimals=1, unset="not given")
            self.fields["protection"] = ChoiceBox("Protection", self._setter("protection"), _PROTECTIONS)
        elif kind == "ironclad":
            self._number("size", "Size", 1, 5)
            self._number("speed", "Speed", 0, limits.SPEED)
            self._number("armour", "Armour", 0, 5)
        else:
            self._number("hull", "Hull", 1, limits.HULL)
            self.fields["speed"] = ChoiceBox("Speed", self._setter("speed"), _SPEEDS)
            self.fields["dice"] = Number("Armour dice", partial(self._armour, "dice"), 0, limits.DICE)
            self.fields["grade"] = ChoiceBox("Armour grade", partial(self._armour, "grade"), _GRADES)
        fields = form(*self.fields.values())
        page.addLayout(fields)
        if kind == "marker":
            page.addSpacing(6)
            page.addLayout(self._weapons_grid())
            return
        self.fields["ram"] = Tick("Fitted as a ram", self._setter("ram"))
        fields.addRow("", self.fields["ram"])
        overrides = [self._number("hull", "Hull", 1, limits.HULL, unset="auto")]
        overrides.append(self._number("critical", "Critical", 0, limits.HULL, unset="auto"))
        if kind == "riverine":
            overrides.append(self._number("speed", "Speed", 0, limits.SPEED, unset="auto"))
            overrides.append(self._number("size", "Size", 1, 5, unset="auto"))
        page.addSpacing(6)
        page.addWidget(plain.label("To overrule what is worked out", "caption"))
        page.addLayout(layouts.row((form(*overrides[::2]), 1), (form(*overrides[1::2]), 1), spacing=12))

    def show_ratings(self, keys: Document, ship: Ship) -> None:
        self._keys = keys
        values = keys | (keys.get("armour", {"dice": 0}) if self._kind == "marker" else {})
        values = {"protection": "none", "grade": "normal", "armour": 0} | values
        usual = {"hull": ship.hull, "critical": ship.critical, "speed": ship.speed[0], "size": ship.size}
        for key, field in self.fields.items():
            if isinstance(field, ChoiceBox) and key == "speed":
                field.offer(_SPEEDS | {values.get(key, 0): str(values.get(key, 0))})
            if isinstance(field, Number):
                field.usual = usual.get(key)
            field.show_value(values.get(key))
            field.setEnabled(not ship.fort or key not in ("knots", "speed", "ram"))
        carried = {weapon.kind: weapon for weapon in ship.close}
        for kind in WEAPON_KINDS if self.weapons else ():
            weapon = carried.get(kind)
            values = {"dice": weapon.dice, "grade": weapon.grade, "shots": weapon.shots} if weapon else {"shots": 1}
            for key, field in self.weapons[kind].items():
                field.show_value(values.get(key, "normal" if key == "grade" else None))
                field.setEnabled(not ship.fort and (weapon is not None or key == "dice"))

    def _setter(self, key: str) -> Entered:
        return lambda value: self._change(**{key: value})

    def _number(self, key: str, name: str, least: int, most: int, **how: Any) -> Number:
        field = self.fields[key] = Number(name, self._setter(key), least, most, **how)
        return field

    def _armour(self, key: str, value: object) -> None:
        self._change(armour=self._keys.get("armour", {"dice": 0}) | {key: value})

    def _weapons_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for column, title in enumerate(("Close", "Dice", "Grade", "Shots")):
            grid.addWidget(plain.label(title, "caption"), 0, column)
        for row, kind in enumerate(WEAPON_KINDS, 1):
            name, to = WEAPON_NAMES[kind].capitalize(), partial(self._weapon, kind)
            fields = self.weapons[kind] = {
                "dice": Number(f"{name} dice", partial(to, "dice"), 1, limits.DICE, unset="–"),
                "grade": ChoiceBox(f"{name} grade", partial(to, "grade"), _GRADES),
            }
            if kind in ("spar", "torpedo"):
                fields["shots"] = Number(f"{name} shots", partial(to, "shots"), 0, limits.SHOTS)
            for column, widget in enumerate((plain.label(name), *fields.values())):
                grid.addWidget(widget, row, column)
        grid.setColumnStretch(2, 1)
        return grid

    def _weapon(self, kind: str, key: str, value: object) -> None:
        weapons = {weapon["weapon"]: weapon for weapon in self._keys.get("close", [])}
        weapons[kind] = changed(weapons.get(kind, {"weapon": kind}), {key: value})
        self._change(close=[weapon for weapon in weapons.values() if "dice" in weapon] or None)


class GunList(QWidget):
    """A row for each gun. A new gun is like the last one."""

    def __init__(self, kind: Ratings, change: Change) -> None:
        super().__init__()
        self._kind, self._change = kind, change
        self._guns: list[Document] = []
        self.rows: list[dict[str, Field]] = []
        self._grid = QGridLayout(self)
        self._grid.setSpacing(4)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._lay_out()

    def show_ratings(self, keys: Document) -> None:
        before, self._guns = self._guns, [self._read(gun) for gun in keys.get("guns", [])]
        if [gun["mount"] for gun in before] != [gun["mount"] for gun in self._guns]:
            self._lay_out()
        for gun, fields in zip(self._guns, self.rows, strict=True):
            for key, field in fields.items():
                field.show_value(gun.get(key))

    def add(self, mount: str) -> None:
        if len(self._guns) < limits.GUNS:
            self._write([*self._guns, (self._guns[-1] if self._guns else _FIRST_GUNS[self._kind]) | {"mount": mount}])

    def remove_from(self, mount: str) -> None:
        if places := [place for place, gun in enumerate(self._guns) if gun["mount"] == mount]:
            self._remove(places[-1])

    def _remove(self, place: int, _: bool = False) -> None:
        self._write(self._guns[:place] + self._guns[place + 1 :])

    def _set(self, place: int, key: str, value: object) -> None:
        self._write([gun | {key: value} if number == place else gun for number, gun in enumerate(self._guns)])

    def _read(self, gun: Any) -> Document:
        if isinstance(gun, str):
            mount, weight, *rifle = gun.split()
            return {"mount": mount, "weight": weight, "rifle": bool(rifle)}
        return _FIRST_GUNS[self._kind] | dict(gun)

    def _write(self, guns: list[Document]) -> None:
        if self._kind == "riverine":
            written: list[object] = [f"{g['mount']} {g['weight']}{' R' * bool(g.get('rifle'))}" for g in guns]
        else:
            written = [{"mount": gun["mount"]} | gun for gun in guns]
        self._change(guns=written or None)

    def _lay_out(self) -> None:
        layouts.empty(self._grid)
        makers, self.rows = _GUN_FIELDS[self._kind], []
        titles = ("Guns", *(key if key != "rifle" else "" for key in makers)) if self._guns else ("No guns yet",)
        for column, title in enumerate(titles):
            self._grid.addWidget(plain.label(title, "caption"), 0, column)
        for place, gun in enumerate(self._guns):
            mount = MOUNT_NAMES[gun["mount"]].capitalize()
            self.rows.append({key: make(partial(self._set, place, key)) for key, make in makers.items()})
            remove = QToolButton()
            remove.setText("×")
            remove.setAccessibleName(f"Remove gun {place + 1}, {mount}")
            remove.setToolTip("Remove this gun")
            remove.clicked.connect(partial(self._remove, place))
            for column, widget in enumerate((plain.label(mount), *self.rows[-1].values(), remove)):
                self._grid.addWidget(widget, place + 1, column)
                widget.setAccessibleDescription(f"Gun {place + 1}, {mount}")
        self._grid.setColumnStretch(1 if self._kind == "riverine" else len(makers), 1)
