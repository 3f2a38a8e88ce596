"""Points and the end of the battle (rule 2.5)."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from attrs import frozen

from navalgame.core.position import Ending, Position, Result
from navalgame.core.scenario import Scenario, Side

AwardReason = Literal["bonus", "sunk", "breaking-off", "crippled", "withdrawn", "exited", "free-passage"]


@frozen
class Award:
    reason: AwardReason
    points: float
    ship: str | None = None


def awards(scenario: Scenario, position: Position, side: Side) -> Iterator[Award]:
    """What makes up a side's points as things stand."""
    if side.bonus:
        yield Award("bonus", side.bonus)
    free_passage = side.exit is not None and not position.enemies(side.id)
    for ship in position.ships.values():
        status, value = ship.status, ship.ship.value
        if ship.side != side.id:
            if status != "fit" and status != "exited":
                yield Award(status, value if status == "sunk" else value / 2, ship.id)
        elif status == "exited":
            yield Award("exited", value, ship.id)
        elif status == "fit" and free_passage and not ship.ship.fort:
            yield Award("free-passage", value, ship.id)


def points(scenario: Scenario, position: Position) -> tuple[float, float]:
    """Of each side, in scenario order. They are added as decimals, so that 0.1 + 0.2 draws with 0.3."""
    one, other = (sum(Decimal(str(a.points)) for a in awards(scenario, position, side)) for side in scenario.sides)
    return float(one), float(other)


def ending(scenario: Scenario, position: Position) -> Ending | None:
    """Why the battle would end in an End phase in this position, if it would."""
    on_map = position.occupied.values()
    if len({ship.ship.side for ship in on_map}) < 2:
        return "side-gone"
    if all(ship.status != "fit" for ship in on_map):
        return "none-fit"
    return "last-turn" if position.turn >= scenario.turns else None


def result(scenario: Scenario, position: Position, why: Ending) -> Result:
    one, other = scores = points(scenario, position)
    return Result(None if one == other else scenario.sides[other > one].id, scores, why)
