"""The screen on which a battle is played: the board, with the panels round it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from navalgame.core.dice import OutOfDice
from navalgame.core.events import Event, PhaseBegan, Reacted
from navalgame.core.machine import State, question
from navalgame.core.orders import Done, IllegalOrder, Move, Order
from navalgame.core.position import Position
from navalgame.core.scenario import Scenario
from navalgame.game import Game
from navalgame.grid.cells import Cell
from navalgame.grid.terrain import TERRAIN_NAMES
from navalgame.mechanics.taking_turns import TakeTurns
from navalgame.ui.board.animator import Animator
from navalgame.ui.board.view import BoardView
from navalgame.ui.panels.column import SideColumn
from navalgame.ui.panels.panel import announce
from navalgame.ui.panels.top_bar import TopBar
from navalgame.ui.paths import to_qt
from navalgame.ui.play import framing, guidance
from navalgame.ui.play.aiming import CloseRange, Gunnery
from navalgame.ui.play.autosaver import Autosaver
from navalgame.ui.play.boxes import Boxes
from navalgame.ui.play.commands import KEYS, Commands
from navalgame.ui.play.controls import Controls, InputMode
from navalgame.ui.play.pointers import Pointers
from navalgame.ui.play.session import Session
from navalgame.ui.play.steering import Steering
from navalgame.ui.play.strips import PromptLine
from navalgame.ui.replay.moments import since_last_decision
from navalgame.ui.screen import Menus, Screen, ScreenHolder
from navalgame.ui.widgets.layouts import column, row
from navalgame.words.counting import capitalised

if TYPE_CHECKING:
    from navalgame.ui.panels.result import ResultPanel

_STATIONS: dict[str, type[InputMode]] = {"move": Steering, "fire": Gunnery, "attack": CloseRange}
_WARM_UP_MS, _HOVER_MS, _PICK_MS = 150, 110, 40
_SURVEYING = 0.004  # seconds at a time


class PlayScreen(Screen):
    settled = Signal()  # the board shows the game's state, after the opening, an order, undo or redo
    picked = Signal(str)  # a ship's id
    refused = Signal(str)

    def __init__(self, host: ScreenHolder, game: Game, path: Path | None = None, autosave: bool = True) -> None:
        """`path` is the save or autosave that the game came from. Play starts when the screen is first shown."""
        super().__init__(host)
        preferences = host.preferences
        self.game = game
        self.shows_result = True
        self.result: ResultPanel | None = None
        self.board = BoardView(preferences.theme)
        self.animator = Animator(self.board)
        self.session = Session(game, self.animator, preferences, self)
        self.keeping = Autosaver(game, path, autosave, preferences, self)
        self._restyle()
        self.board.set_scenario(game.scenario, game.state.position)
        self.bridge = Controls(self.board, game.state)
        self.pointers = Pointers(self.board)
        self.board.layers.append(self.pointers)
        self.top_bar = TopBar(preferences)
        self.column = SideColumn(preferences)
        self.boxes = Boxes(self, self.bridge, preferences)
        self.line = PromptLine()
        self.commands = Commands(self)
        self.strip = self.commands.strip()
        self._refusal_rule: str | None = None
        self._hovered_ship: str | None = None
        self._opened = False
        self._start = QTimer(self, singleShot=True, interval=0)
        self._card = QTimer(self, singleShot=True)
        self._middle = column((self.board, 1), self.strip, spacing=0)
        self.setLayout(column(self.top_bar, (row((self._middle, 1), self.column, spacing=0), 1), self.line, spacing=0))
        self.setFocusProxy(self.board)
        self.column.set_game(game.record)
        self.column.show_state(game.state)
        self.top_bar.show_state(game.state)
        self._connect()
        self._stir()

    def _connect(self) -> None:
        session, bridge, boxes = self.session, self.bridge, self.boxes
        self.host.preferences.changed.connect(self._restyle)
        self._start.timeout.connect(self._wake)
        self._card.timeout.connect(self._show_card)
        self.animator.hook = self._show_event
        self.animator.event_ended.connect(self._show_position)
        self.animator.settled_at_once.connect(self.column.skip)
        self.board.hovered.connect(self._hover)
        session.recorded.connect(self._autosave)
        session.stirred.connect(self._stir)
        session.rested.connect(self._rest)
        session.dice_needed.connect(self._ask_dice)
        session.refused.connect(self._refuse)
        session.advised.connect(self._advise)
        session.unadvised.connect(self.tell)
        session.unadvised.connect(self._guide)
        session.troubled.connect(self._trouble)
        bridge.ordered.connect(session.give)
        bridge.offered.connect(self._offer)
        bridge.offer_withdrawn.connect(boxes.chooser.dismiss)
        bridge.refused.connect(self._refuse)
        bridge.picked.connect(self._pick)
        bridge.changed.connect(self._guide)
        boxes.chooser.chosen.connect(session.give)
        boxes.chooser.cancelled.connect(bridge.pick_again)
        boxes.dice.entered.connect(session.add_faces)
        boxes.dice.cancelled.connect(session.cancel_dice)
        self.column.ship_chosen.connect(self._choose_ship)
        self.top_bar.undo.clicked.connect(self.undo)
        self.top_bar.redo.clicked.connect(session.redo)
        self.top_bar.done.clicked.connect(self.done)
        for panel in (self.top_bar, self.column, boxes.chooser, boxes.dice):
            panel.rule_requested.connect(self.show_rule)

    @property
    def opponent(self) -> Callable[[Game], str] | None:
        """If set, it gives the computer's orders."""
        return self.session.script

    @opponent.setter
    def opponent(self, script: Callable[[Game], str] | None) -> None:
        self.session.script = script

    def add_banner(self, widget: QWidget) -> None:
        """Above the board."""
        self._middle.insertWidget(0, widget)

    def set_pointers(self, cells: Iterable[Cell]) -> None:
        self.pointers.point_at(cells)

    def title(self) -> str:
        saved_as = f" ({to_qt(self.keeping.path.name)})" if self.keeping.path else ""
        return self.game.scenario.title + saved_as

    def menus(self) -> Menus:
        return self.commands.menus()

    def keys(self) -> Sequence[tuple[str, str]]:
        return KEYS

    def scenario_in_view(self) -> Scenario:
        return self.game.scenario

    def rule_in_view(self) -> str:
        refused = self._refusal_rule if not self.boxes.notice.isHidden() else None
        offer = self.boxes.chooser.offer if not self.boxes.chooser.isHidden() else None
        return refused or (offer.rule if offer else guidance.rule_now(self.game.state, self.bridge.station.preview))

    def may_close(self) -> bool:
        return self.keeping.may_close()

    def shut_down(self) -> None:
        self._start.stop()
        self.session.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._opened:
            self.board.camera.keep(lambda: framing.open_on_ships(self.board, guidance.viewer(self.session)))
        if not event.spontaneous():
            self._start.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._start.stop()
            self.session.sleep()

    def _wake(self) -> None:
        if not self._opened:
            self._opened = True
            self._autosave()
            self.board.setFocus()
            QTimer.singleShot(_WARM_UP_MS, self, self._warm_up)
        self.session.wake()

    def _warm_up(self) -> None:
        """Builds the chart's graph between frames, while the player takes in the position."""
        deadline = time.perf_counter() + _SURVEYING
        while not self.game.scenario.chart.survey():
            if time.perf_counter() > deadline:
                QTimer.singleShot(1, self, self._warm_up)
                return

    def _restyle(self) -> None:
        preferences = self.host.preferences
        speed = self.animator.speed = preferences.animation_speed
        self.board.set_look(preferences.theme, preferences.text_scale, preferences.cell_names, smooth=bool(speed))

    def done(self) -> None:
        """Warns first if a ship could still fire or attack, or if none has moved."""
        state, ships = self.game.state, self.bridge.station.to_act
        if not ships or state.decision is None:
            return
        step = question(state)
        assert isinstance(step, TakeTurns)
        if refusal := step.activity.why_not_done(state, state.decision.side):
            self._refuse(refusal)
        elif state.decision.kind == "move" and any(
            ship.moved for ship in state.position.ships.values() if ship.side == state.decision.side
        ):
            self.session.give(Done())
        else:
            self.board.break_off()
            self.bridge.offering = True
            self.boxes.chooser.ask_done(state, ships)
            self._place_chooser([ship.at for ship in ships[:6]])

    def undo(self) -> None:
        if reason := self.session.why_no_undo():
            self.tell(f"Nothing can be undone: {reason}.")
            return
        order = self.game.parse(self.game.record.entries[-1].order or "")
        self.session.undo()
        if isinstance(order, Move):
            self._choose_ship(order.ship)

    def save(self, rename: bool) -> None:
        self.tell_saved(self.keeping.save_as() if rename else self.keeping.save())
        self.title_changed.emit()

    def hint(self) -> None:
        self.session.ask_for_hint()
        self._guide()

    def recap(self) -> None:
        """Plays again what has happened since the player's last decision, and leaves its tracks on the chart."""
        start = since_last_decision(self.game.record, guidance.viewer(self.session))
        if start == len(self.game.record.entries):
            self.tell("The other side has given no order since your last decision.")
        elif self.session.at_rest:
            self.top_bar.show_state(self.game.state, "Recap")
        self.session.show_again(start)
        self.pointers.trace(self.game.record, start)

    def tell(self, text: str) -> None:
        self._notify(text, self.board.theme.line)

    def tell_saved(self, path: Path | None) -> None:
        if path:
            self.tell(f"Saved as {to_qt(path)}")

    def _notify(
        self, text: str, edge: str, action: tuple[str, Callable[[], object]] | None = None, stays: bool = False
    ) -> None:
        self._refusal_rule = None
        self.boxes.notice.tell(text, self.board.theme, edge, action, stays)
        self.boxes.place(self.boxes.notice, self.bridge.station.concerned())

    def _refuse(self, refusal: IllegalOrder) -> None:
        text, rule = f"{capitalised(refusal.named)}.", refusal.rule
        self._notify(
            text, self.board.theme.danger, (f"Rule {rule} (F1)", partial(self.show_rule, rule)) if rule else None
        )
        self._refusal_rule = rule
        self.refused.emit(text)

    def _trouble(self, text: str) -> None:
        self.boxes.trouble.tell(text, self.board.theme, self.board.theme.warning, stays=True)
        self.boxes.place(self.boxes.trouble, self.bridge.station.concerned())
        self._guide()

    def _advise(self, order: Order, reason: str) -> None:
        self.bridge.station.suggest(order)
        deed = "End the phase" if isinstance(order, Done) else "Do so"
        self._notify(reason, self.board.theme.accent, (deed, partial(self.session.give, order)), stays=True)
        self._guide()

    def show_rule(self, section: str) -> None:
        self.host.show_rule(section)

    def _autosave(self) -> None:
        if trouble := self.keeping.note_change():
            self._trouble(trouble)

    def _stir(self) -> None:
        self.boxes.dismiss()
        self.pointers.clear_traces()
        self.pointers.engaged, self.board.acted = None, frozenset()
        if self.result:
            self.result.hide()
        self.bridge.take_over(self.game.state, InputMode, settled=False)

    def _show_event(self, event: Event, before: Position) -> int:
        if actor := guidance.actor(event):
            self.column.show_ship(actor)
        return self.column.play_event(self.game.state.at(before), event, *self.session.places.popleft())

    def _show_position(self, event: Event, position: Position) -> None:
        if isinstance(event, PhaseBegan | Reacted) and self.session.places:
            self.top_bar.show_state(State(self.game.scenario, self.game.rules, position))  # nobody is to decide yet
        else:
            self.top_bar.show_position(position)

    def _rest(self) -> None:
        state, session, board = self.game.state, self.session, self.board
        decision = state.decision
        self.boxes.dismiss()
        board.set_position(state.position)
        board.viewer = guidance.viewer(session)
        board.acted = guidance.acted(state)
        self.column.show_state(state)
        self.top_bar.show_state(state, guidance.headline(session))
        attack = decision and decision.progress.attack
        ships = state.position.ships
        self.pointers.engaged = (ships[attack.ship].at, ships[attack.target].at) if attack else None
        kind = decision.kind if decision and session.persons_turn else ""
        self.bridge.take_over(state, _STATIONS.get(kind, InputMode))
        if kind == "react" and self.pointers.engaged:
            board.camera.reveal(board.around(self.pointers.engaged, 1.2), glide=False)
            self.boxes.chooser.ask_reaction(state)
            self._place_chooser(self.pointers.engaged)
        elif kind == "initiative":
            self.boxes.chooser.ask_initiative(state)
            self._place_chooser([])
        elif to_act := self.bridge.station.to_act:
            framing.find_ships(board, to_act, self.bridge.ship)
            if board.pointer and not self.bridge.by_keyboard:
                self.bridge.station.hover(board.pointer)
        if kind and session.missed:
            self.pointers.trace(self.game.record, since_last_decision(self.game.record, board.viewer))
        if attack:
            self.column.show_ship(attack.target)
        self._show_result(state)
        self.settled.emit()

    def _show_result(self, state: State) -> None:
        if state.position.result and self.shows_result:
            self.result = self.result or self.commands.result_panel()
            self.result.show_result(state)
        elif self.result and not self.result.isHidden():
            self.result.hide()
            self.board.setFocus()

    def _ask_dice(self, state: State, need: OutOfDice, may_cancel: bool) -> None:
        self.boxes.dice.ask(state, need, may_cancel)
        self.boxes.place(self.boxes.dice, guidance.rollers(state, need))
        self.boxes.make_room(self.boxes.dice)
        self.bridge.refresh()

    def _offer(self, orders: list[Order]) -> None:
        self.boxes.chooser.ask_among(self.game.state, orders)
        self._place_chooser(self.bridge.station.concerned())

    def _place_chooser(self, cells: Sequence[Cell]) -> None:
        self.boxes.odds.hide()
        self.boxes.notice.hide()
        self.boxes.place(self.boxes.chooser, cells)
        self.boxes.make_room(self.boxes.chooser)
        self._guide()

    def _choose_ship(self, ship_id: str) -> None:
        self.bridge.select(ship_id)
        self.board.reveal([self.board.position.ships[ship_id].at], beyond=1.5)

    def _pick(self, ship_id: str) -> None:
        if ship_id:
            self._hovered_ship = None
            self._card.start(_PICK_MS)
            if self._refusal_rule:
                self.boxes.notice.hide()
            announce(self.board, guidance.ship_words(self.bridge.ship))
            self.picked.emit(ship_id)

    def _hover(self, cell: Cell | None) -> None:
        chart = self.game.scenario.chart
        self.line.place.setText(f"{cell}  {TERRAIN_NAMES[chart.terrain(cell)]}" if cell else "")
        ship = self.board.position.ship_at(cell) if cell else None
        self._hovered_ship = ship.id if ship else None
        self._card.start(_HOVER_MS)

    def _show_card(self) -> None:
        """A moment late, so that the board answers first, and a pointer passing over ships shuffles no cards."""
        if shown := self._hovered_ship or self.bridge.selected:
            self.column.show_ship(shown)

    def _guide(self) -> None:
        """Brings the prompt and the odds into line with the gesture in hand."""
        station = self.bridge.station
        self.line.say(guidance.prompt(self.session, station, self.boxes))
        self.board.setAccessibleDescription(guidance.ship_words(self.bridge.ship))
        self.boxes.show_odds(station.state, None if self.bridge.offering else station.preview, station.concerned())
