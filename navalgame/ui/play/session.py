"""Runs a game in the window: takes orders from people and the computer, asks for dice, and has the events animated."""

from collections import deque
from collections.abc import Callable, Sequence
from zlib import crc32

from attrs import Factory, define
from PySide6.QtCore import QObject, QTimer, Signal

from navalgame.core.dice import OutOfDice, SeededDice
from navalgame.core.events import Event
from navalgame.core.machine import question as open_question
from navalgame.core.orders import IllegalOrder, Order
from navalgame.core.position import Position
from navalgame.core.record import after
from navalgame.game import Game
from navalgame.mechanics.play import play
from navalgame.ui.board.animator import Animator
from navalgame.ui.play.thinker import Thinker
from navalgame.ui.play.worker import Answer, Request
from navalgame.ui.preferences import Preferences

LEVEL_NAMES = {"ensign": "Ensign", "captain": "Captain", "admiral": "Admiral", "random": "Random"}
_HINT_LEVEL, _STAND_IN = "admiral", "ensign"


@define
class _Unrolled:
    """An order that waits for dice rolled by hand. The game is untouched until it has them all."""

    order: Order | None  # None for the opening
    faces: list[int] = Factory(list)
    shown: int = 0  # of its events
    need: OutOfDice | None = None


class Session(QObject):
    recorded = Signal()  # the record or the settings have changed
    stirred = Signal()  # the board is about to show something other than the game's state
    rested = Signal()  # it shows the state again, or who is to decide has changed
    dice_needed = Signal(object, object, bool)  # the state so far, the OutOfDice, and whether it can be cancelled
    refused = Signal(object)
    advised = Signal(object, str)  # an order and its reason
    unadvised = Signal(str)  # why there is no hint
    troubled = Signal(str)

    def __init__(self, game: Game, animator: Animator, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.script: Callable[[Game], str] | None = None  # gives the computer's orders in its stead
        self.places: deque[tuple[int, int]] = deque()  # in the record, of each event still to be animated
        self.paused = False
        self.hinting = False
        self.missed = False  # some of the computer's latest orders were not animated
        self.thinker = Thinker(self)
        self.thinker.answered.connect(self._answered)
        self._animator, self._preferences = animator, preferences
        self._unrolled: _Unrolled | None = None
        self._question: Request | None = None
        self._decided: Order | None = None  # by the computer, and not yet given
        self._showing = self._awake = self._hurried = self._failed = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._play_computer)
        animator.finished.connect(self._come_to_rest)
        animator.skipped.connect(self._hurry)

    def level_of(self, side: str | None) -> str | None:
        """None for a person. A save may hold anything in its settings."""
        players = self.game.settings.get("players")
        level = players.get(side) if isinstance(players, dict) else None
        return level if isinstance(level, str) and level in LEVEL_NAMES else None

    @property
    def people(self) -> list[str]:
        return [side.id for side in self.game.scenario.sides if self.level_of(side.id) is None]

    @property
    def own_dice(self) -> bool:
        return self.game.settings.get("own_dice") is True

    @property
    def awaits_dice(self) -> bool:
        return self._unrolled is not None

    @property
    def at_rest(self) -> bool:
        return self.game.begun and not self._showing and not self.awaits_dice

    @property
    def computers_turn(self) -> bool:
        decision = self.game.state.decision
        return decision is not None and self.level_of(decision.side) is not None

    @property
    def persons_turn(self) -> bool:
        return self.at_rest and self.game.state.decision is not None and not self.computers_turn

    @property
    def can_undo(self) -> bool:
        return self.why_no_undo() is None

    def why_no_undo(self) -> str | None:
        if self.awaits_dice:
            return "an order is waiting for its dice"
        reason = self.game.why_no_undo()
        return reason or (self.level_of(self.game.record.entries[-1].side) and "the last order was the computer's")

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo() and not self.awaits_dice

    def wake(self) -> None:
        """The screen has come into view."""
        self._awake = True
        if self.game.begun or self.awaits_dice:
            self._think()
            if self.at_rest:
                self._come_to_rest()
        else:
            self._enact(_Unrolled(None))

    def sleep(self) -> None:
        self._awake = False
        self._pause.stop()
        self._animator.skip()

    def shut_down(self) -> None:
        self._awake = False
        self._pause.stop()
        self._animator.stop()
        self.thinker.stop()

    def give(self, order: Order) -> None:
        """A person's order."""
        if self.persons_turn:
            self._hurried = self.missed = False
            self._enact(_Unrolled(order))

    def add_faces(self, faces: Sequence[int]) -> None:
        if self._unrolled:
            self._unrolled.faces += faces
            self._enact(self._unrolled)

    def cancel_dice(self) -> None:
        """The computer would give the same order again at once, so it is paused."""
        if self._unrolled and self._unrolled.order:
            self._unrolled = None
            self.paused |= self.computers_turn
            self._come_to_rest()

    def undo(self) -> None:
        if self.can_undo:
            self._halt()
            self.game.undo()
            self._changed()

    def redo(self) -> None:
        if self.can_redo:
            self._halt()
            before, entry = self.game.state.position, self.game.redo()
            self.recorded.emit()
            self._think()
            self._animate(before, entry.events, len(self.game.record.entries) - 1)

    def show_again(self, start: int) -> None:
        """Animates the record's entries from this one on."""
        entries = self.game.record.entries
        if self.at_rest and start < len(entries):
            self._pause.stop()
            self.places += [(n, place) for n in range(start, len(entries)) for place in range(len(entries[n].events))]
            self._stir()
            events = [event for entry in entries[start:] for event in entry.events]
            self._animator.play(self.game.record.position_after(start), events)

    def set_level(self, side: str, level: str | None) -> None:
        levels = {each.id: self.level_of(each.id) for each in self.game.scenario.sides} | {side: level}
        self.game.settings["players"] = {each: its for each, its in levels.items() if its}
        self._forget()
        self._changed()

    def set_own_dice(self, own: bool) -> None:
        """An order that is waiting for its dice starts again with the game's."""
        self.game.settings["own_dice"] = own
        self.recorded.emit()
        if not own and self._unrolled:
            self._halt()
            self._enact(_Unrolled(self._unrolled.order))

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._pause.stop()
        self._changed()

    def _hurry(self) -> None:
        """To skip one of the computer's orders skips the rest, up to a person's next decision."""
        entries = self.game.record.entries
        if self._awake and self.people and entries and self.level_of(entries[-1].side):
            self._hurried = self.missed = True

    def ask_for_hint(self) -> None:
        if self.persons_turn and not self.hinting:
            self.hinting = True
            self._ask(_HINT_LEVEL, explain=True)

    def _halt(self) -> None:
        self._animator.stop()
        self.places.clear()
        self._showing = False
        self._forget()

    def _forget(self) -> None:
        self._question = self._decided = None
        self.hinting = False
        self.thinker.forget()
        self._pause.stop()

    def _changed(self) -> None:
        self.recorded.emit()
        self._think()
        if self.at_rest:
            self._come_to_rest()

    def _enact(self, unrolled: _Unrolled) -> None:
        game, before, number = self.game, self.game.state.position, len(self.game.record.entries)
        faces = unrolled.faces if self.own_dice else None
        try:
            events = (game.begin(faces) if unrolled.order is None else game.enact(unrolled.order, faces)).events
            self._unrolled = None
        except OutOfDice as need:
            if faces is None:
                raise
            self._unrolled, unrolled.need, events = unrolled, need, need.events
        except IllegalOrder as refusal:
            self.refused.emit(refusal)
            return
        self._forget()
        if self._unrolled is None:
            self.recorded.emit()
            self._think()
        shown, unrolled.shown = unrolled.shown, len(events)
        self._animate(after(before, events[:shown]), events[shown:], number, shown)

    def _animate(self, before: Position, events: Sequence[Event], entry: int, first: int = 0) -> None:
        self.places += [(entry, first + place) for place in range(len(events))]
        self._stir()
        self._animator.play(before, events, at_once=self._hurried or not self._awake)

    def _stir(self) -> None:
        self._showing = True
        self.stirred.emit()

    def _come_to_rest(self) -> None:
        self._showing = False
        if self._unrolled and self._unrolled.need:
            state, need = self.game.state, self._unrolled.need
            self._hurried = False
            self.dice_needed.emit(state.at(after(state.position, need.events)), need, self._unrolled.order is not None)
            return
        self._hurried &= self.computers_turn
        self._think()
        self.rested.emit()
        if self.at_rest and self.computers_turn and self._awake and not self.paused:
            self._pause.start(0 if self._hurried else round(1000 * self._preferences.computer_pace))

    def _think(self) -> None:
        """The computer thinks while the last order is still being shown."""
        if self.computers_turn and not (self._question or self._decided or self.script or self.awaits_dice):
            assert self.game.state.decision is not None
            self._ask(self.level_of(self.game.state.decision.side) or _STAND_IN, explain=False)

    def _ask(self, level: str, explain: bool) -> None:
        # A digest of the game's seed: the same game is played the same way, and the dice stay unknown.
        self._question = Request(self.game.state, level, crc32(str(self.game.saved.seed).encode()), explain)
        self.thinker.ask(self._question)

    def _answered(self, question: Request, answer: Answer) -> None:
        if question is not self._question:
            return
        self._question, self.hinting = None, False
        if question.explain and answer.order:
            self.advised.emit(answer.order, answer.words)
        elif question.explain:
            self.unadvised.emit(f"There is no hint, because the computer failed ({answer.words}).")
        else:
            self._decided = answer.order or self._stand_in(answer.words)
            if not self._pause.isActive():
                self._play_computer()

    def _stand_in(self, trouble: str) -> Order:
        """An order from a quick level in this process, or failing that any that is legal."""
        from navalgame.computer import Player

        if not self._failed:
            self._failed = True
            self.troubled.emit(f"The computer failed ({trouble}). A simpler one stands in, and the game goes on.")
        try:
            order = Player(_STAND_IN, 0).decide(self.game.state)
        except Exception:
            order = None
        return order if order and self._allows(order) else next(open_question(self.game.state).legal(self.game.state))

    def _allows(self, order: Order) -> bool:
        try:
            play(self.game.state, order, SeededDice(0))
        except IllegalOrder:
            return False
        return True

    def _play_computer(self) -> None:
        if not (self.at_rest and self.computers_turn and self._awake) or self.paused:
            return
        order = self.game.parse(self.script(self.game)) if self.script else self._decided
        if order is not None:
            self.missed |= not self._animator.speed
            self._enact(_Unrolled(order if self._allows(order) else self._stand_in(f"it gave the order “{order}”")))
