"""The house rules (rule 8)."""

from attrs import frozen

from navalgame.core.scenario import OptionValue


@frozen
class Option:
    """One house rule: a choice, a whole number within `bounds`, or a list of those as long as its default."""

    key: str
    title: str
    explanation: str
    default: OptionValue
    choices: tuple[OptionValue, ...] = ()
    bounds: tuple[int, int] = (0, 0)
    rising: bool = False
    needs: tuple[str, OptionValue] | None = None  # it applies only with another option at this value

    @property
    def allowed(self) -> str:
        """In words, for an error or a tooltip."""
        if self.choices:
            return ", ".join(str(choice).lower() for choice in self.choices)
        span = f"from {self.bounds[0]} to {self.bounds[1]:,}"
        if not isinstance(self.default, tuple):
            return f"a whole number {span}"
        rising = "rising " if self.rising else ""
        return f"a list of {len(self.default)} {rising}whole numbers {span}, such as {list(self.default)}"


def initiative(default: str) -> Option:
    explanation = "Whether the side that wins the initiative goes first, goes last, or chooses each turn."
    return Option("initiative", "Initiative", explanation, default, ("winner-first", "winner-last", "winner-chooses"))


MOVEMENT = Option(
    "movement",
    "Movement",
    "By ship, the sides take turns to move one ship each, which blunts the advantage of moving last.",
    "by-side",
    ("by-side", "by-ship"),
)
TURN_COST = Option(
    "turn_cost", "Cost of a turn", "At 1, each turn in a move ahead uses a point of speed.", 0, choices=(0, 1)
)
RAMMING = Option(
    "ramming",
    "Ramming",
    "At close range, rams have a phase of their own, and the target may evade or answer with its guns.",
    "movement",
    ("movement", "close-range"),
)
KNOTS_PER_CELL = Option(
    "knots_per_cell",
    "Knots to a cell",
    "A ship's speed is its knots divided by this, to the nearest.",
    4,
    bounds=(2, 8),
)
TONS_PER_POINT = Option(
    "tons_per_point",
    "Tons to a point",
    "Tons for each flotation point: up to 1,500 tons, and above that.",
    (100, 250),
    bounds=(1, 1_000_000_000),
)
RANGE_BANDS = Option(
    "range_bands",
    "Range bands",
    "The last range of point blank, effective and long fire.",
    (1, 4, 8),
    bounds=(1, 30),
    rising=True,
)
CRITICALS = Option(
    "criticals",
    "Critical hits",
    "What the hits left must exceed for a critical hit: the target's defence, or only its size; or none at all.",
    "defence",
    ("defence", "size", "off"),
)
GLANCING = Option(
    "glancing",
    "Glancing blows",
    "How the half damage of a glancing blow is rounded.",
    "round-down",
    ("round-down", "round-up"),
)
CORNER_FACING = Option(
    "corner_facing",
    "Corner facing",
    "On squares, a move may end with a half turn that swings the ship's arcs.",
    True,
    (True, False),
)
