"""Everything that the dice of a shot or a blow may depend on, as one value."""

from typing import Literal, NamedTuple

from navalgame.core.scenario import Ship
from navalgame.grid.arcs import Arcs

Circumstance = Literal["aspect", "moved", "turn", "condition"]


class Situation(NamedTuple):
    """The parts are told nothing else, so a table of dice or odds that is keyed on this can never be stale.

    `Rules.situation` makes one. It leaves None in each circumstance that the rules do not heed, so that tables stay
    small and a part cannot read one without having said so.
    """

    attacker: Ship
    target: Ship
    range: int
    arcs: Arcs  # of the attacker, in which the target lies
    black: int = 0  # the attacker's black markers
    silent_guns: tuple[int, ...] = ()  # places in the attacker's guns: those lost, and those used up by split fire
    on_beam: bool | None = None  # "aspect": the attacker lies in the target's port or starboard arc
    attacker_moved: int | None = None  # "moved": cells entered ahead since the latest Movement phase began
    target_moved: int | None = None
    turn: int | None = None
    attacker_condition: tuple[str, ...] = ()  # "condition": such words as "aground", where they are true and heeded
    target_condition: tuple[str, ...] = ()

    @property
    def plain(self) -> "Situation":
        """This is the situation with none of the circumstances that only modifiers ask about."""
        return Situation(self.attacker, self.target, self.range, self.arcs, self.black, self.silent_guns)
