"""One side of a battle: who plays it, what it must do, and its ships."""

from collections import Counter

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFrame, QLabel, QSizePolicy

from navalgame.core.scenario import Scenario, Ship, Side
from navalgame.drawing.counters import paint_portrait
from navalgame.drawing.insignia import paint_emblem
from navalgame.drawing.lettering import CENTRE, draw_text, sans, text_width
from navalgame.drawing.strokes import placed, use
from navalgame.drawing.theme import SideStyle, side_style
from navalgame.host.seats import LEVEL_NAMES
from navalgame.ui.screen import ScreenHolder
from navalgame.ui.start.card_view import DesignCardView
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import counted, figure, holding, joined
from navalgame.words.headlines import brief

PERSON = ""
_PLAYERS = {
    PERSON: "Someone at this computer. One person may play both sides.",
    "ensign": "Sensible but rash: a beginner can beat it.",
    "captain": "Knows the odds, and weighs what you can do next.",
    "admiral": "Looks ahead, and handles its ships as a fleet.",
}
_SHIP_LENGTH = 62


def player_words(level: str | None) -> str:
    return f"Computer: {LEVEL_NAMES[level]}" if level else "Person"


def objective_words(side: Side) -> str:
    """A side that has no objective of its own is told what it scores for (rule 2.5)."""
    if side.objective:
        return side.objective
    leaving = f", and take fit ships off the {side.exit} edge" if side.exit else ""
    return f"Sink the enemy or put them out of the fight{leaving}."


def strength_words(scenario: Scenario, side: Side) -> str:
    ships = [ship for ship in scenario.ships if ship.side == side.id]
    kinds = joined([counted(n, kind) for kind, n in Counter("fort" if s.fort else "ship" for s in ships).items()])
    extras = holding({f"exit {side.exit}": side.exit, f"bonus {figure(side.bonus)}": side.bonus})
    return " · ".join([f"{kinds} worth {figure(sum(ship.value for ship in ships))}", f"home {side.home}", *extras])


class SideCard(QFrame):
    """The choice of player is remembered for the first side and for the second."""

    def __init__(self, holder: ScreenHolder, index: int) -> None:
        super().__init__()
        self._holder, self._index = holder, index
        self._emblem, self._name = QLabel(), plain.label(role="heading")
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.objective, self._strength = plain.label(wrap=True), plain.label(role="muted", wrap=True)
        self.player = QComboBox()
        self.player.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for place, (level, explanation) in enumerate(_PLAYERS.items()):
            self.player.addItem(player_words(level), level)
            self.player.setItemData(place, explanation, Qt.ItemDataRole.ToolTipRole)
        self.player.currentIndexChanged.connect(self._remember_player)
        self.ships: list[ShipTile] = []
        self._ships = layouts.flow(spacing=2)
        body = layouts.scrolling(layouts.column(self.objective, self._ships, self._strength, None, spacing=4), "raised")
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        plain.set_role(self, "card")
        heading = layouts.row(self._emblem, (self._name, 1), spacing=6)
        self.setLayout(layouts.column(heading, self.player, (body, 1), spacing=5, margins=(12, 6, 12, 6)))

    @property
    def level(self) -> str:
        """A side that the computer does not play gives PERSON."""
        return str(self.player.currentData())

    def show_side(self, scenario: Scenario) -> None:
        side, preferences = scenario.sides[self._index], self._holder.preferences
        style = side_style(scenario, side.id, preferences.theme)
        self._name.setText(brief(side.name))
        self._name.setStyleSheet(f"color: {style.text}")
        self._emblem.setPixmap(self._emblem_of(style))
        self.objective.setText(objective_words(side))
        self._strength.setText(strength_words(scenario, side))
        self.player.setAccessibleName(f"Who plays {side.called}")
        level = preferences.recall(f"start/player{self._index}", "ensign" if self._index else PERSON)
        self.player.setCurrentIndex(max(0, self.player.findData(level)))
        layouts.empty(self._ships)
        self.ships = [ShipTile(self._holder, scenario, ship, style) for ship in scenario.ships if ship.side == side.id]
        for tile in self.ships:
            self._ships.addWidget(tile)

    def _emblem_of(self, style: SideStyle) -> QPixmap:
        pixmap = QPixmap(QSize(16, 16) * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_emblem(painter, QPointF(8, 8), 6, style)
        return pixmap

    def _remember_player(self) -> None:
        self._holder.preferences.remember(f"start/player{self._index}", self.level)


class ShipTile(QAbstractButton):
    """A ship is shown over its name, and a click shows its card."""

    def __init__(self, holder: ScreenHolder, scenario: Scenario, ship: Ship, style: SideStyle) -> None:
        super().__init__()
        self._holder, self._scenario, self._ship, self._style = holder, scenario, ship, style
        self._font = sans(holder.preferences.scaled(12))
        width = max(_SHIP_LENGTH, min(text_width(ship.label, self._font), holder.preferences.scaled(110)))
        self.setFixedSize(round(width) + 6, 29 + self._font.pixelSize() * 4 // 3)
        self.setAccessibleName(ship.name)
        self.setToolTip(plain.tooltip(f"{ship.called}, worth {counted(ship.value, 'point')}\nClick for its card"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._show_card)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rect = self._holder.preferences.theme, QRectF(self.rect())
        with QPainter(self) as painter, placed(painter):
            if self.underMouse():
                use(painter, theme.sunken)
                painter.drawRoundedRect(rect, 4, 4)
            length = 32 if self._ship.fort else _SHIP_LENGTH
            paint_portrait(painter, QPointF(rect.center().x(), 15), length, self._ship, self._style)
            draw_text(painter, rect.adjusted(0, 28, 0, 0), self._ship.label, self._font, theme.ink, CENTRE)

    def _show_card(self) -> None:
        popup = layouts.frame(
            layouts.column(DesignCardView(self._holder, self._scenario, self._ship.id), margins=12), "card"
        )
        popup.setParent(self, Qt.WindowType.Popup)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.adjustSize()
        corner, room = self.mapToGlobal(self.rect().topLeft()), self.screen().availableGeometry()
        popup.move(min(corner.x(), room.right() - popup.width()), max(room.top(), corner.y() - popup.height() - 4))
        popup.show()
