"""Points and the end of the battle (rule 2.5)."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from attrs import frozen

from navalgame.core.position import STATUSES, Ending, Position, Result, Status
from navalgame.core.scenario import Scenario, Side

AwardReason = Status | Literal["bonus", "free-passage"]


@frozen
class Award:
    reason: AwardReason
    points: float
    ship: str | None = None


@frozen
class Victory:
    beaten_share: Fraction = Fraction(1, 2)  # of her value, for an enemy that is unfit or has withdrawn
    rule: str = "2.5"

    def share(self, status: Status) -> float:
        """Gives the share of her value that a ship with this status gives the enemy."""
        facts = STATUSES[status]
        return 1 if facts.lost else float(self.beaten_share) if facts.beaten else 0

    def awards(self, scenario: Scenario, position: Position, side: Side) -> Iterator[Award]:
        """Gives what makes up a side's points as things stand."""
        if side.bonus:
            yield Award("bonus", side.bonus)
        free_passage = side.exit is not None and position.sides_in_battle <= {side.id}
        for ship in position.ships.values():
            if ship.side != side.id:
                if share := self.share(ship.status):
                    yield Award(ship.status, ship.ship.value * share, ship.id)
            elif ship.status == "exited":
                yield Award("exited", ship.ship.value, ship.id)
            elif free_passage and ship.fit and ship.on_map and not ship.ship.fort:
                yield Award("free-passage", ship.ship.value, ship.id)

    def points(self, scenario: Scenario, position: Position) -> tuple[float, float]:
        """Gives each side's points, in scenario order. They are added as decimals, so that 0.1 + 0.2 draws with 0.3."""
        one, other = (sum(Decimal(str(a.points)) for a in self.awards(scenario, position, s)) for s in scenario.sides)
        return float(one), float(other)

    def ending(self, scenario: Scenario, position: Position) -> Ending | None:
        """Says why the battle would end in an End phase in this position, if it would."""
        if len(position.sides_in_battle) < 2:
            return "side-gone"
        if not any(ship.fit and STATUSES[ship.status].in_battle for ship in position.ships.values()):
            return "none-fit"
        return "last-turn" if position.turn >= scenario.turns else None

    def result(self, scenario: Scenario, position: Position, why: Ending) -> Result:
        one, other = scores = self.points(scenario, position)
        return Result(None if one == other else scenario.sides[other > one].id, scores, why)
