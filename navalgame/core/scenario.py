"""A battle as it starts, with every rating worked out. The same values serve every rule set."""

from collections.abc import Mapping
from typing import Literal, get_args

from attrs import field, frozen

from navalgame.core.modifier import Modifier
from navalgame.core.names import in_sentence
from navalgame.grid.arcs import Mount
from navalgame.grid.cells import Cell, Edge, Facing
from navalgame.grid.chart import Chart

Grade = Literal["inferior", "normal", "superior"]
GRADES: tuple[Grade, ...] = get_args(Grade)
Weight = Literal["L", "M", "H"]
WEIGHTS: tuple[Weight, ...] = get_args(Weight)
PROTECTIONS = "none", "light", "medium", "heavy"
WeaponKind = Literal["ram", "spar", "torpedo", "light"]
WEAPON_KINDS: tuple[WeaponKind, ...] = get_args(WeaponKind)
Silhouette = Literal[
    "monitor",
    "casemate",
    "sidewheeler",
    "sternwheeler",
    "masted",
    "steamer",
    "turret-ram",
    "launch",
    "destroyer",
    "cruiser",
    "battleship",
    "merchantman",
    "fort",
]
SILHOUETTES: tuple[Silhouette, ...] = get_args(Silhouette)
OptionValue = str | int | bool | tuple[int, ...] | tuple[str, ...]


@frozen
class Gun:
    """A gun or battery on a ship's diagram."""

    mount: Mount
    dice: int = 0  # marker sets; in Ironclads, the gun factor
    weight: Weight | None = None  # River War
    rifle: bool = False  # River War
    penetration: int = 0  # Ironclads
    range: int = 0  # marker sets
    grade: Grade = "normal"  # marker sets

    @property
    def heft(self) -> int:
        """How large the gun is, from 1 up, for drawing it. The rules say what it rolls."""
        return 1 + WEIGHTS.index(self.weight) if self.weight else self.dice


@frozen
class Weapon:
    """A close-range weapon of the marker sets."""

    kind: WeaponKind
    dice: int
    grade: Grade = "normal"
    shots: int | None = None  # None if it never runs out


@frozen(cache_hash=True)
class Ship:
    """A ship or fort as the scenario lists it. What happens to it in play is a `ShipState`."""

    id: str
    name: str
    side: str
    at: Cell
    facing: Facing
    hull: int
    speed: tuple[int, int]  # on odd turns and on even turns (rule 6.2)
    value: float
    short_name: str = ""  # for its label on the map
    type: str = ""
    silhouette: Silhouette | None = None  # None: drawn according to `type`
    deep_draught: bool = False
    fort: bool = False
    damage: int = 0
    aground: bool = False
    guns: tuple[Gun, ...] = ()
    armour: int = 0  # dice; in River War, its place in PROTECTIONS
    armour_grade: Grade = "normal"  # marker sets
    close: tuple[Weapon, ...] = ()  # marker sets
    size: int = 0  # flotation sets
    ram: bool = False  # flotation sets
    critical: int = 0  # flotation sets: it breaks off with fewer points left than this
    tons: float | None = None  # River War
    knots: float | None = None  # River War
    traits: tuple[str, ...] = ()  # words that modifiers may ask about (rule 10.3)

    @property
    def armed(self) -> bool:
        """Whether she is rated with any weapon, even one that is now lost or spent (rule 10.5)."""
        return bool(self.guns or self.close or self.ram)

    @property
    def label(self) -> str:
        return self.short_name or self.name

    @property
    def called(self) -> str:
        """Her name as it goes into a sentence."""
        return in_sentence(self.name)


@frozen
class Side:
    id: str
    name: str
    home: Edge
    exit: Edge | None = None
    bonus: float = 0
    colour: str | None = None  # "#rrggbb"; None leaves it to the theme
    objective: str = ""

    @property
    def called(self) -> str:
        """The side's name as it goes into a sentence."""
        return in_sentence(self.name)


@frozen
class Label:
    at: Cell
    text: str


@frozen(cache_hash=True)
class Scenario:
    title: str
    rules: str  # the id of a rule set
    chart: Chart
    sides: tuple[Side, Side]
    ships: tuple[Ship, ...]
    turns: int = 30
    options: Mapping[str, OptionValue] = field(factory=dict, hash=False)  # only the house rules that it sets
    labels: tuple[Label, ...] = ()
    date: str = ""
    briefing: str = ""
    history: str = ""
    modifiers: tuple[Modifier, ...] = ()  # with `options`, these include those of any rule file
    rules_name: str = ""  # of the rule file, if its rules came from one
    rules_notes: str = ""

    def side(self, side_id: str) -> Side:
        return self.sides[self.side_index(side_id)]

    def side_index(self, side_id: str) -> int:
        return 0 if side_id == self.sides[0].id else 1

    def enemy_of(self, side_id: str) -> str:
        return self.sides[1 - self.side_index(side_id)].id
