"""What the play screen tells the player: whose turn it is, what to do next, and which rule applies."""

from navalgame.core import events as e
from navalgame.core.dice import OutOfDice
from navalgame.core.machine import State
from navalgame.core.orders import Move, Order
from navalgame.core.position import ShipState
from navalgame.grid.cells import Cell
from navalgame.ui.play.boxes import Boxes
from navalgame.ui.play.controls import InputMode
from navalgame.ui.play.session import LEVEL_NAMES, Session
from navalgame.words.standing import PHASE_RULES, condition_words, result_words, turn_words

_SKIP = "A click or any key skips the animation."


def viewer(session: Session) -> str:
    """The side of the person at the screen."""
    state, people = session.game.state, session.people
    deciding = state.decision.side if state.decision else state.position.first
    return people[0] if len(people) == 1 else deciding


def acted(state: State) -> frozenset[str]:
    """The ships that have had their turn in this phase."""
    ships, phase = state.position.ships.values(), state.position.phase if state.decision else None
    return frozenset(s.id for s in ships if (s.moved and phase == "movement") or (s.fired and phase == "gunnery"))


def actor(event: e.Event) -> str | None:
    """The ship whose card is worth seeing as this event is shown."""
    if isinstance(event, e.StrikeBegan):
        return event.strike.target
    return event.ship if isinstance(event, e.Moved | e.Damaged) else None


def rollers(state: State, need: OutOfDice) -> list[Cell]:
    strikes = [event.strike for event in need.events if isinstance(event, e.StrikeBegan)]
    ids = [strikes[-1].attacker, strikes[-1].target] if strikes else [need.purpose.ship]
    return [state.position.ships[ship].at for ship in ids if ship]


def headline(session: Session) -> str:
    state = session.game.state
    if not state.decision or not session.computers_turn or not session.paused:
        return ""
    return f"{state.scenario.side(state.decision.side).name} is paused"


def prompt(session: Session, station: InputMode, boxes: Boxes) -> str:
    state = session.game.state
    if not boxes.dice.isHidden():
        return "Roll your dice, type or click each face, then press Enter."
    if not session.at_rest:
        entries = session.game.record.entries
        side_id = entries[-1].side if entries and not session.awaits_dice else None
        return _computer_words(session, side_id) if side_id and session.level_of(side_id) else _SKIP
    if state.decision is None:
        assert state.position.result is not None
        return f"{result_words(state.scenario, state.position.result)} The Battle menu has the replay."
    side = state.scenario.side(state.decision.side)
    if session.computers_turn:
        if session.paused:
            return f"The computer is paused. Press P to let it go on for {side.name}."
        return _computer_words(session, side.id)
    if session.hinting:
        return "The computer is thinking of a hint…"
    if not boxes.chooser.isHidden():
        if boxes.chooser.offer and boxes.chooser.offer.may_cancel:
            return "Click a choice or press its key. Esc goes back."
        return f"{turn_words(state)}. Click a choice or press its key. F1 shows the rule."
    return station.prompt()


def _computer_words(session: Session, side: str) -> str:
    level, name = LEVEL_NAMES[session.level_of(side) or ""], session.game.scenario.side(side).name
    return f"The computer ({level}) is giving {name}'s orders. {_SKIP}"


def rule_now(state: State, preview: Order | None) -> str:
    if state.decision is None:
        return "2.5"
    if state.decision.kind == "fire":
        return state.rules.guns.rule if preview else "2.3"
    return state.rules.blows.rule if isinstance(preview, Move) else PHASE_RULES[state.decision.progress.phase]


def ship_words(ship: ShipState | None) -> str:
    """For a screen reader."""
    if ship is None:
        return "No ship is picked."
    place = f"{ship.ship.name} at {ship.at}, facing {ship.facing}"
    return ", ".join([place, f"{ship.points_left} of {ship.ship.hull} points left", *condition_words(ship)])
