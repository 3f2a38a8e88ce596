"""The ship card, on screen."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.drawing.card import ShipCard
from navalgame.drawing.strokes import use
from navalgame.ui.panels.panel import Panel, painting
from navalgame.ui.preferences import Preferences

_MARGIN = 2


class CardView(Panel):
    """It is as tall as its card, so it belongs in a scroll area."""

    laid_out = Signal()

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(preferences, "Ship card", parent)
        self.ship: ShipState | None = None
        self._state: State | None = None
        self._card: ShipCard | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_ship(self, state: State, ship: ShipState | None) -> None:
        same_turn = self._state is not None and self._state.position.turn == state.position.turn
        if ship != self.ship or not same_turn:
            self._state, self.ship = state, ship
            self.restyle()

    def restyle(self) -> None:
        self._card = None
        if self._state and self.ship:
            width = max(120, self.width() - 2 * _MARGIN)
            self._card = ShipCard(self._state, self.ship, self.preferences.theme, width, self.preferences.text_scale)
            self.setMinimumHeight(self._card.height + 2 * _MARGIN)
        self.setAccessibleDescription(self._card.description if self._card else "")
        self.update()
        self.laid_out.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.restyle()

    def rule_at(self, point: QPointF) -> str | None:
        return self._card.rule_at(point - QPointF(_MARGIN, _MARGIN)) if self._card else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._state:
            self.rule_requested.emit(self._state.rules.guns.rule)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if self._card:
                self._card.paint(painter, _MARGIN, _MARGIN)
            if self.hasFocus():
                use(painter, None, self.preferences.theme.link, 1.5)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)
