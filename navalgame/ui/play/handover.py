"""Keys left over from one part of a phase, stray or held, must give no order in the next."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QWidget

from navalgame.ui.play.boxes import Boxes
from navalgame.ui.play.controls import ENTER
from navalgame.ui.play.session import Session
from navalgame.ui.widgets.keys import latin_key

_CONFIRMING = *ENTER, Qt.Key.Key_Space


class Handover(QObject):
    """At the start of a side's part, Space is stale: it can ask whether the side is done, but cannot answer.

    If the decision has passed from one person to another, Enter and the key that passed it are stale too, except that
    Enter answers that question. A click or any other key shows that the player has taken over, and ends all this.
    """

    stopped = Signal()  # a stale key

    def __init__(self, session: Session, boxes: Boxes, board: QWidget) -> None:
        super().__init__(board)
        self.stale: set[int] = set()
        self._session, self._boxes, self._board = session, boxes, board
        self._part: tuple[str | None, int, str | None] | None = None  # the side, the turn and the phase
        self._last_key = 0
        session.rested.connect(self._note_part)
        board.installEventFilter(self)

    def _note_part(self) -> None:
        side, position, people = self._session.host.deciding, self._session.view.position, self._session.seats.people
        was, self._part = self._part, (side, position.turn, position.phase)
        if was and was != self._part:
            passed = side != was[0] and was[0] in people and side in people
            self.stale = {*_CONFIRMING, self._last_key} if passed else {Qt.Key.Key_Space}
        window: QWindow | None = self._board.window().windowHandle()
        if window:
            window.installEventFilter(self)  # it hears of every click and key before any widget or shortcut does

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.MouseButtonPress, QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        self._session.deliver()  # input that has queued up behind an order belongs to the next decision
        if not self._session.persons_turn or (isinstance(event, QKeyEvent) and self._typing()):
            return False
        if not isinstance(event, QKeyEvent):
            self.stale, self._last_key = set(), 0
            return False
        key = ord(latin) if (latin := latin_key(event)) else event.key()
        if event.isAutoRepeat():
            stop = key in _CONFIRMING or key in self.stale
        elif stop := self._is_stray(key):
            self.stopped.emit()
        else:
            self._last_key = 0 if event.modifiers() & Qt.KeyboardModifier.ControlModifier else key
            if key not in self.stale:
                self.stale = set()
        if stop:
            event.accept()
        return stop

    def _is_stray(self, key: int) -> bool:
        offer = self._boxes.chooser.offer if self._boxes.asking else None
        asked_if_done = bool(offer and offer.may_cancel)
        return key in self.stale and not (key in ENTER if asked_if_done else key == Qt.Key.Key_Space)

    def _typing(self) -> bool:
        focus = self._board.window().focusWidget()
        return bool(focus and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled))
