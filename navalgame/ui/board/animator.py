"""Plays events on the board one after another, and tells the dice tray and the log as each begins and ends."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWindow

from navalgame.core import events as e
from navalgame.core.position import Position, ShipState
from navalgame.core.strikes import Strike
from navalgame.drawing.geometry import CELL, angle, centre
from navalgame.drawing.strokes import placed, polar
from navalgame.grid.cells import Cell
from navalgame.ui.board import effects
from navalgame.ui.board.effects import Effect
from navalgame.ui.board.marking import ring, thread
from navalgame.ui.board.parts import Layer, Pose
from navalgame.ui.board.view import BoardView
from navalgame.words.standing import CRITICAL_NAMES

Motion = Callable[[float], Pose]

_STEP_MS, _TURN_MS, _ROLL_MS, _LINGER_MS = 190, 110, 750, 1100
_RED, _AMBER, _SLATE = "#b3261a", "#f2c14e", "#41505c"
_STATUS_WORDS = {"breaking-off": "Breaks off", "crippled": "Crippled", "fit": "Black marker"}
_CONTACT_WORDS = {"miss": "Evaded", "glancing": "Glancing blow", "full": "Full blow"}
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_AltGr)
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class _Beat(NamedTuple):
    """How one event looks. Times are milliseconds at the usual speed."""

    length: float = 0
    ship: str | None = None
    motion: Motion | None = None


class Animator(QObject):
    event_began = Signal(object, object, int)  # the event, the position before it, and its milliseconds; 0 if skipped
    event_ended = Signal(object, object)  # the event, and the position after it
    skipped = Signal()
    finished = Signal()

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.speed = 1.0  # 0 plays everything at once
        self.follow = True  # brings the action into view
        self.skips_on_input = True
        self._board = board
        self._stage = _Stage(board)
        board.layers.append(self._stage)
        self._queue: deque[tuple[e.Event, Position]] = deque()
        self._current: tuple[e.Event, Position, _Beat, float] | None = None  # and when it began
        self._playing = False
        self._watched: list[QObject] = []
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._playing

    def play(self, position: Position, events: Iterable[e.Event], at_once: bool = False) -> None:
        """After any that are playing. `position` is the one before the first event."""
        for event in events:
            self._queue.append((event, position))
            position = event.apply(position)
        self._playing = True
        if at_once or not self.speed:
            self._run_out()
            return
        self._watch(True)
        if not self._timer.isActive():
            self._clock.start()
            self._timer.start()
        self.advance(0)

    def skip(self) -> None:
        """To the end, with every signal."""
        if self._playing:
            self.skipped.emit()
            self._run_out()

    def stop(self) -> None:
        """Drops all that is left, with no signal."""
        self._queue.clear()
        if self._current and self._current[2].ship:
            self._board.poses.pop(self._current[2].ship, None)
        self._current, self._playing = None, False
        self._stage.clear()
        self._watch(False)
        self._timer.stop()
        self._board.update()

    def advance(self, milliseconds: float) -> None:
        """Moves the animation on. Its own timer calls this."""
        stage = self._stage
        stage.now += milliseconds * (self.speed or math.inf)
        if not self.speed:
            stage.now = 0
            self._run_out()
        while self._playing:
            if self._current is None and not self._queue:
                self._finish()
                break
            event, before, beat, began = self._current or self._begin(animated=True)
            if self._current is None:  # stopped or skipped by a listener
                break
            if stage.now < began + beat.length:
                if beat.ship and beat.motion:
                    self._board.poses[beat.ship] = beat.motion((stage.now - began) / beat.length)
                break
            self._end(event, before, beat)
        if not stage.prune() and not self._playing:
            self._timer.stop()
        self._board.update()

    def _tick(self) -> None:
        self.advance(min(self._clock.restart(), 100))

    def _begin(self, animated: bool) -> tuple[e.Event, Position, _Beat, float]:
        event, before = self._queue.popleft()
        self._board.set_position(before)
        beat = self._stage.direct(event, before, self.follow) if animated else _Beat()
        current = self._current = event, before, beat, self._stage.now
        self.event_began.emit(event, before, round(beat.length / self.speed) if animated else 0)
        return current

    def _end(self, event: e.Event, before: Position, beat: _Beat) -> None:
        self._current = None
        self._board.poses.pop(beat.ship or "", None)
        self._board.set_position(after := event.apply(before))
        self.event_ended.emit(event, after)

    def _run_out(self) -> None:
        while self._playing and (self._current or self._queue):
            event, before, beat, _ = self._current or self._begin(animated=False)
            if self._current is not None:
                self._end(event, before, beat)
        self._stage.clear()
        self._board.update()
        if self._playing:
            self._finish()

    def _finish(self) -> None:
        self._playing = False
        self._stage.engaged = None
        self._watch(False)
        self.finished.emit()

    def _watch(self, on: bool) -> None:
        """The window hears of every click and key before any widget or shortcut does."""
        for watched in self._watched:
            watched.removeEventFilter(self)
        window: QWindow | None = self._board.window().windowHandle()
        self._watched = [self._board, *([window] if window else [])] if on else []
        for watched in self._watched:
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self.skips_on_input and self._playing and self._board.isVisible()):
            return False
        kind = event.type()
        if isinstance(event, QMouseEvent):
            pressed = kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
            if pressed and event.button() == Qt.MouseButton.LeftButton:
                at = self._board.mapFromGlobal(event.globalPosition())
                self._board.click_spent = self._board.rect().contains(at.toPoint())
                self.skip()
        elif isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease and event.key() not in _MODIFIER_KEYS:
            # A plain key does nothing else, lest Space should also end a side's turn.
            if event.modifiers() & _COMMAND or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12:
                self.skip()
            else:
                event.accept()
                if kind == QEvent.Type.KeyPress:
                    self.skip()
                return True
        return False


class _Stage(Layer):
    """Chooses each event's motion and effects, and paints the effects, which may outlast their event."""

    def __init__(self, board: BoardView) -> None:
        self.now = 0.0
        self.engaged: tuple[ShipState, ShipState] | None = None  # the attacker and its target
        self._board = board
        self._weapon = "guns"
        self._effects: list[tuple[Effect, float, float]] = []  # with when each starts and how long it lasts

    def clear(self) -> None:
        self._effects.clear()
        self.engaged = None

    def prune(self) -> bool:
        """True if any effect is left."""
        self._effects = [each for each in self._effects if self.now < each[1] + each[2]]
        return bool(self._effects)

    def paint_under(self, painter: QPainter) -> None:
        if self.engaged:
            board = self._board
            thread(painter, [centre(board.grid, ship.at) for ship in self.engaged], board.theme.chart.foam, 2, True)
            ring(painter, board.grid, self.engaged[0].at, board.theme.accent)
            ring(painter, board.grid, self.engaged[1].at, board.theme.chart.danger)

    def paint_over(self, painter: QPainter) -> None:
        for effect, start, length in self._effects:
            if 0 <= (age := (self.now - start) / length) < 1:
                with placed(painter):
                    effect(painter, age)

    def direct(self, event: e.Event, before: Position, follow: bool) -> _Beat:
        if follow:
            self._board.reveal(_scene(event, before))
        match event:
            case e.Moved(ship) if event.track:
                self.engaged = None
                return self._steam(before.ships[ship], event)
            case e.LeftMap(ship):
                start = self._pose(before.ships[ship])
                away = QPointF(*polar(1.3 * CELL, start.angle))
                return _Beat(450, ship, lambda t: Pose(start.point + away * t, start.angle, 1 - t * t))
            case e.Rolled():
                return _Beat(_ROLL_MS)
            case e.InitiativeWon():
                return _Beat(450)
            case e.PhaseBegan():
                self.engaged = None
            case e.AttackDeclared(ship, target):
                self.engaged = before.ships[ship], before.ships[target]
                return _Beat(350)
            case e.StrikeBegan(strike):
                return self._strike(strike, before)
            case e.EvasionSettled(_, target, contact):
                self._say(before.ships[target], _CONTACT_WORDS[contact], _AMBER)
                start = self._pose(before.ships[target])
                swerve = {"miss": 36, "glancing": 21, "full": 9}[contact]
                return _Beat(700, target, lambda t: Pose(start.point, start.angle + swerve * math.sin(math.pi * t)))
            case e.VolleyLanded():
                return self._land(event, before)
        ship_id = getattr(event, "ship", None)
        return self._befall(event, before.ships[ship_id]) if isinstance(ship_id, str) else _Beat()

    def _befall(self, event: e.Event, ship: ShipState) -> _Beat:
        start = self._pose(ship)
        match event:
            case e.Damaged(amount=amount, cause=cause):
                if cause in ("mine", "torpedo", "spar"):
                    self._add(effects.waterspout(start.point), 1000)
                self._add(effects.burst(start.point, amount), 900)
                self._say(ship, f"−{amount}", _RED)
                return _Beat(550, ship.id, _shudder(start))
            case e.CriticalHit(hit=hit):
                self._say(ship, f"Critical: {CRITICAL_NAMES[hit]}", _AMBER)
                return _Beat(650)
            case e.Grounded():
                self._add(effects.ripples(start.point, muddy=True), 900)
                self._say(ship, "Aground", _AMBER)
                return _Beat(550, ship.id, _shudder(start))
            case e.Refloated() | e.FireWentOut():
                self._add(effects.ripples(start.point), 800)
                self._say(ship, "Afloat" if isinstance(event, e.Refloated) else "Fire out", _SLATE)
                return _Beat(450)
            case e.DamageTookEffect(status="sunk"):
                self.engaged = None
                self._add(effects.burst(start.point, 6) if ship.ship.fort else effects.ripples(start.point), 1500)
                self._say(ship, "Destroyed" if ship.ship.fort else "Sunk", _RED)
                heel = 0 if ship.ship.fort else 24
                return _Beat(1100, ship.id, lambda t: Pose(start.point, start.angle + heel * t, 1 - t))
            case e.DamageTookEffect(status=status) if status in _STATUS_WORDS:
                self._say(ship, _STATUS_WORDS[status], _AMBER)
                return _Beat(550)
        return _Beat()

    def _steam(self, ship: ShipState, moved: e.Moved) -> _Beat:
        grid = self._board.grid
        poses = [self._pose(ship), *(Pose(centre(grid, cell), angle(grid, facing)) for cell, facing in moved.track)]
        times = [0, *accumulate(_STEP_MS if step in "FB" else _TURN_MS for step in moved.steps)]

        def motion(share: float) -> Pose:
            now = times[-1] * (share + share * share * (3 - 2 * share)) / 2
            for (start, end), (a, b) in zip(pairwise(times), pairwise(poses), strict=True):
                if now <= end:
                    part, turn = (now - start) / (end - start), (b.angle - a.angle + 180) % 360 - 180
                    return Pose(a.point + (b.point - a.point) * part, a.angle + turn * part)
            return poses[-1]

        length = min(times[-1], 1200) + 80
        stops = [b.point for a, b in pairwise(poses) if a.point != b.point]
        if stops:
            stops[-1] -= (stops[-1] - [poses[0].point, *stops][-2]) * 0.45
            self._add(effects.wake([poses[0].point, *stops]), _LINGER_MS, length)
        return _Beat(length, ship.id, motion)

    def _strike(self, strike: Strike, before: Position) -> _Beat:
        ship, target = self.engaged = before.ships[strike.attacker], before.ships[strike.target]
        self._weapon = strike.weapon
        start, end = self._pose(ship), self._pose(target).point
        if strike.weapon == "torpedo":
            self._add(effects.torpedo_run(start.point, end), 650)
            return _Beat(650)
        if strike.weapon in ("guns", "light"):
            guns, flight = sum(len(volley.guns) for volley in strike.volleys), 260 + 25 * min(strike.range, 10)
            self._add(effects.gun_smoke(start.point, end, guns), 1600)
            self._add(effects.shot_in_flight(start.point, end, guns), flight)
            return _Beat(flight)
        lunge = (end - start.point) * 0.36
        self._add(effects.ripples((start.point + end) / 2), 800, 200)
        return _Beat(
            560, ship.id, lambda t: Pose(start.point + lunge * min((t / 0.4) ** 2, (1 - t) / 0.6), start.angle)
        )

    def _land(self, landed: e.VolleyLanded, before: Position) -> _Beat:
        target = before.ships[landed.target]
        if self._weapon in ("guns", "light", "torpedo"):
            self._add(effects.splashes(self._pose(target).point, 2 if landed.damage else 4, before.dice_used), 900)
        if landed.damage or landed.recoil:
            return _Beat(250)
        self._say(target, "No damage" if landed.hits else "Miss", _SLATE)
        return _Beat(600)

    def _pose(self, ship: ShipState) -> Pose:
        return Pose(centre(self._board.grid, ship.at), angle(self._board.grid, ship.facing))

    def _add(self, effect: Effect, length: float, delay: float = 0) -> None:
        self._effects.append((effect, self.now + delay, length))

    def _say(self, ship: ShipState, text: str, ground: str) -> None:
        self._add(effects.caption(self._pose(ship).point, text, ground, 15 * self._board.text_scale), _LINGER_MS)


def _shudder(start: Pose) -> Motion:
    return lambda t: Pose(start.point + QPointF(5, 2) * (math.sin(t * 28) * (1 - t) ** 2), start.angle)


def _scene(event: e.Event, before: Position) -> list[Cell]:
    """The cells that must be in view for the event to be understood."""
    ships = before.ships
    match event:
        case e.Moved(ship) if event.track:
            return [ships[ship].at, *(cell for cell, _ in event.track)]
        case e.StrikeBegan(Strike(ship, target)) | e.AttackDeclared(ship, target):
            return [ships[ship].at, ships[target].at]
        case e.Damaged(ship) | e.DamageTookEffect(ship) | e.LeftMap(ship) | e.Refloated(ship):
            return [ships[ship].at]
    return []
