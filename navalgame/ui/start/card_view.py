"""A ship's card as it stands before a battle."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from navalgame.core.scenario import Scenario
from navalgame.drawing.card import ShipCard
from navalgame.rulesets import unstarted
from navalgame.ui.screen import ScreenHolder

_WIDTH = 274


class DesignCardView(QWidget):
    """A click on a figure opens its rule."""

    def __init__(self, holder: ScreenHolder, scenario: Scenario, ship_id: str) -> None:
        super().__init__()
        state, preferences = unstarted(scenario), holder.preferences
        ship = state.position.ships[ship_id]
        card = ShipCard(state, ship, preferences.theme, preferences.scaled(_WIDTH), preferences.text_scale)
        self._holder, self._card = holder, card
        self.setFixedSize(round(card.width), card.height)
        self.setAccessibleName(card.description)
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._card.paint(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        linked = self._card.rule_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if linked else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if rule := self._card.rule_at(event.position()):
            self._holder.show_rule(rule)
