"""How the dice treated each side: the faces rolled, and the damage done against the damage expected."""

import math

from attrs import define, field

from navalgame.core.events import Damaged, Rolled, StrikeBegan
from navalgame.core.record import Record
from navalgame.core.scenario import Side
from navalgame.queries.chances import strike_odds
from navalgame.words.counting import counted

EXPLANATION = (
    "Expected damage is the exact average for each shot and blow as it was made, with its modifiers, the target's "
    "saves and any critical hit, up to the points that the target had left. Mines, fires and damage to a rammer are "
    "left out. Faces are counted as they fell."
)


@define
class Luck:
    """How the dice treated one side."""

    side: Side
    faces: list[int] = field(factory=lambda: [0] * 6)  # how often each came up, in rolls of every kind
    strikes: int = 0
    done: int = 0
    expected: float = 0.0
    variance: float = 0.0  # of the damage done

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def average(self) -> float | None:
        return sum(face * times for face, times in enumerate(self.faces, 1)) / self.dice if self.dice else None

    @property
    def deviations(self) -> float:
        """How many standard deviations the damage done lies above the damage expected."""
        return (self.done - self.expected) / math.sqrt(self.variance) if self.variance > 1e-9 else 0.0

    @property
    def verdict(self) -> str:
        if not self.strikes:
            return "No shot or blow"
        if abs(self.deviations) < 1:
            return "Ordinary luck"
        words = "lucky" if self.deviations > 0 else "unlucky"
        return words.capitalize() if abs(self.deviations) < 2 else f"Very {words}"

    @property
    def dice_words(self) -> str:
        if self.average is None:
            return "No dice rolled."
        return f"{counted(self.dice, 'die')} rolled, averaging {self.average:.2f} (3.50 is fair)."

    @property
    def damage_words(self) -> str:
        if not self.strikes:
            return "No damage attempted."
        return f"{self.done} damage in {counted(self.strikes, 'attack')}; {self.expected:.1f} expected."


def luck_of(record: Record) -> tuple[Luck, Luck]:
    """Gives each side's luck, in the scenario's order."""
    first, second = map(Luck, record.scenario.sides)
    by_side = {first.side.id: first, second.side.id: second}
    for _, event, before in record.walk():
        match event:
            case Rolled(purpose, faces):
                for face in faces:
                    by_side[purpose.side].faces[face - 1] += 1
            case StrikeBegan(strike) if strike.volleys:
                luck = by_side[before.ships[strike.attacker].side]
                odds = strike_odds(before.ships, strike)[strike.target]
                luck.strikes += 1
                luck.expected += (mean := odds.expected)
                luck.variance += math.fsum(chance * (amount - mean) ** 2 for amount, chance in odds.damage.items())
            case Damaged(amount=amount, cause=cause, by=str(by)) if cause != "recoil":
                by_side[before.ships[by].side].done += amount
    return first, second
