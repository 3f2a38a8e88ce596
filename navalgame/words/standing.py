"""Where things stand, in words: the phase, whose turn it is, a ship's condition, the score and the result."""

from navalgame.core.machine import DecisionKind, State
from navalgame.core.parts.victory import Award, AwardReason
from navalgame.core.position import Critical, Ending, Phase, Position, Result, ShipState, Status
from navalgame.core.scenario import Scenario
from navalgame.words.counting import counted, figure

PHASE_NAMES: dict[Phase, str] = {
    "gunnery": "Gunnery",
    "initiative": "Initiative",
    "movement": "Movement",
    "close-range": "Close Range",
    "end": "End",
}
PHASE_RULES: dict[Phase, str] = {
    "gunnery": "2.3",
    "initiative": "2.1",
    "movement": "3.1",
    "close-range": "7.1",
    "end": "2.4",
}
STATUS_NAMES: dict[Status, str] = {
    "fit": "fit",
    "breaking-off": "breaking off",
    "crippled": "crippled",
    "sunk": "sunk",
    "exited": "exited",
    "withdrawn": "withdrawn",
}
CRITICAL_NAMES: dict[Critical, str] = {
    "funnel": "funnel hit",
    "steering": "steering hit",
    "gun": "gun hit",
    "fire": "fire",
    "holed": "holed",
    "boiler": "boiler hit",
}
ENDINGS: dict[Ending, str] = {
    "side-gone": "A side has no ship left on the map.",
    "none-fit": "Neither side has a ship fit to fight.",
    "last-turn": "The last turn has been played.",
    "conceded": "The battle was conceded.",
}
_DECISIONS: dict[DecisionKind, str] = {
    "initiative": "to choose who goes first",
    "move": "to move",
    "attack": "to attack at close range",
    "react": "to choose: evade, respond or ignore",
    "fire": "to fire",
}
_AWARDS: dict[AwardReason, str] = {
    "bonus": "Bonus for the scenario",
    "sunk": "{} sunk",
    "breaking-off": "{} breaking off (half value)",
    "crippled": "{} crippled (half value)",
    "withdrawn": "{} withdrew (half value)",
    "exited": "{} left by the exit edge",
    "free-passage": "{} has a free passage to the exit",
}


def turn_words(state: State) -> str:
    """Such as "Union to fire"; empty if there is no decision."""
    decision = state.decision
    return f"{state.scenario.side(decision.side).name} {_DECISIONS[decision.kind]}" if decision else ""


def condition_words(ship: ShipState) -> list[str]:
    """Everything that is amiss with a ship, apart from its damage."""
    if not ship.on_map:
        return ["destroyed" if ship.ship.fort else STATUS_NAMES[ship.status]]
    words = [
        STATUS_NAMES[ship.status] * (ship.status != "fit"),
        "doomed" * (ship.points_left <= 0),
        "half strength" * (ship.black == 1),
        "aground" * ship.aground,
        "on fire" * ship.on_fire,
        "cannot turn" * ship.steering_hit,
        counted(ship.funnel_hits, "funnel hit") * bool(ship.funnel_hits),
        f"{counted(len(ship.lost_guns), 'battery')} lost" * bool(ship.lost_guns),
        *(f"{CRITICAL_NAMES[hit]} to come" for hit in ship.waiting if hit not in ("holed", "boiler")),
        "loses its next shot" * bool(ship.engaged and ship.ship.guns),
    ]
    return [word for word in words if word]


def award_words(position: Position, award: Award) -> str:
    if award.ship is None:
        return _AWARDS[award.reason]
    ship = position.ships[award.ship].ship
    return ("{} destroyed" if ship.fort and award.reason == "sunk" else _AWARDS[award.reason]).format(ship.name)


def result_words(scenario: Scenario, result: Result) -> str:
    """Such as "Victory for Union, 12.5 points to 0."."""
    if result.winner is None:
        return f"A draw, at {counted(result.points[0], 'point')} each."
    index = scenario.side_index(result.winner)
    winner, loser = scenario.sides[index], scenario.sides[1 - index]
    if result.ending == "conceded":
        return f"Victory for {winner.name}: {loser.name} conceded."
    return f"Victory for {winner.name}, {counted(result.points[index], 'point')} to {figure(result.points[1 - index])}."
