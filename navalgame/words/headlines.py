"""Words for places with little room, where a long name must not crowd out what is said of it."""

from navalgame.core.position import Position, ShipState
from navalgame.core.scenario import Scenario
from navalgame.words.standing import ENDINGS, condition_words

_MOST_LETTERS = 22


def brief(name: str) -> str:
    return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 1].rstrip()}…"


def worst_words(ship: ShipState) -> str:
    """The gravest thing that is amiss with a ship, if anything is."""
    amiss = condition_words(ship)
    return "doomed" if "doomed" in amiss else next(iter(amiss), "").replace("loses its next shot", "loses a shot")


def verdict_words(scenario: Scenario, winner: str | None) -> str:
    return f"Victory for {scenario.side(winner).name}" if winner else "A draw"


def ending_words(scenario: Scenario, end: Position) -> str:
    """Why the battle ended (rule 2.5), naming the side at fault."""
    assert end.result is not None
    if end.result.ending == "conceded" and end.result.winner:
        return f"{brief(scenario.side(scenario.enemy_of(end.result.winner)).name)} conceded."
    if end.result.ending != "side-gone":
        return ENDINGS[end.result.ending]
    present = {ship.side for ship in end.on_map}
    gone = [brief(side.name) for side in scenario.sides if side.id not in present]
    return f"{gone[0]} has no ship left on the map." if len(gone) == 1 else "Neither side has a ship left on the map."
