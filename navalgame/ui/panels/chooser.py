"""The box in which a side chooses: respond, ignore or evade, a weapon, a ram's speed, who goes first."""

from collections.abc import Sequence
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from navalgame.core.machine import State
from navalgame.core.orders import Order
from navalgame.core.position import ShipState
from navalgame.drawing.lettering import CENTRE, RIGHT, draw_text, sans
from navalgame.drawing.strokes import use
from navalgame.drawing.theme import SideStyle, Theme, mix, side_style
from navalgame.queries.choices import Choice, Offer, done_offer, initiative_offer, reaction_offer, strike_offer
from navalgame.ui.panels.floating import HEADING, PADDING, FloatingBox, is_plain
from navalgame.ui.panels.panel import announce, painting
from navalgame.ui.panels.sheet import Sheet
from navalgame.ui.preferences import Preferences
from navalgame.words.counting import joined
from navalgame.words.dice import odds_words
from navalgame.words.headlines import brief

_WIDE, _NARROW, _CHART, _KEY = 450, 340, 104, 40
_FOOT = 22
_LETTERS = set(map(ord, ascii_uppercase)) - {ord("H")}  # which asks for a hint on the choice
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


class ChoiceButton(QAbstractButton):
    """A choice that is not open can be reached and read, and a click on it shows the rule that bars it."""

    def __init__(self, state: State, choice: Choice, parent: QWidget) -> None:
        super().__init__(parent)
        self.choice, self._state = choice, state
        self._sheet: Sheet | None = None
        self._scale = 1.0
        ships = state.position.ships
        self.odds_lines = {
            key: f"To {brief(ships[key].ship.label)}: {', '.join(odds_words(state, ships[key], odds))}"
            for key, odds in (choice.odds or {}).items()
        }
        self.setAccessibleName(f"{choice.title}, key {choice.keys[0]}" if choice.open else f"{choice.title}, not open")
        self.setAccessibleDescription(" ".join([choice.words, *(f"{line}." for line in self.odds_lines.values())]))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if choice.open else Qt.CursorShape.WhatsThisCursor)

    def lay_out(self, theme: Theme, width: float, scale: float) -> float:
        choice, state = self.choice, self._state
        sheet = self._sheet = Sheet(theme, _KEY, 5, width - _KEY - 8 - (_CHART + 4) * bool(choice.odds))
        self._scale = scale
        sheet.paragraph(choice.title, sans(15 if choice.open else 13, True), theme.ink if choice.open else theme.muted)
        sheet.paragraph(choice.words, sans(12, italic=not choice.open), theme.muted)
        if choice.odds and choice.charted:
            ship, chart = state.position.ships[choice.charted], Sheet(theme, width - _CHART - 6, 3, _CHART)
            colour = side_style(state.scenario, ship.side, theme).text
            chart.paragraph(f"To {brief(ship.ship.label)}", sans(10, bold=True), colour, 1)
            chart.chart(QRectF(chart.left, chart.y + 1, _CHART, 37), state, ship, choice.odds[ship.id].damage)
            sheet.add(chart.paint)
            sheet.y, sheet.width = max(sheet.y, 54), width - _KEY - 8
        for key, text in self.odds_lines.items():
            colour = side_style(state.scenario, state.position.ships[key].side, theme).text
            sheet.paragraph(text, sans(12, bold=True), colour)
        return sheet.y + 6

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_ENTER, Qt.Key.Key_Space) and not event.isAutoRepeat():
            self.click()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        assert self._sheet is not None
        theme, choice = self._sheet.theme, self.choice
        box = QRectF(0, 0, self.width() / self._scale, self.height() / self._scale).adjusted(1, 1, -1, -1)
        # Qt does not notice when a box is moved from under a pointer that lies still.
        hovered = self.underMouse() and self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        ground = mix(theme.raised, theme.accent, 0.08 * hovered) if choice.open and not self.isDown() else theme.sunken
        edge = theme.accent if self.hasFocus() or (hovered and choice.open) else theme.line if choice.open else None
        with painting(self, self._scale) as painter:
            use(painter, ground, edge, 2 if self.hasFocus() else 1)
            painter.drawRoundedRect(box, 6, 6)
            cap = QRectF(9, box.center().y() - 12, 24, 24)
            if choice.open:
                use(painter, theme.sunken, theme.muted, 1)
                painter.drawRoundedRect(cap, 4, 4)
            text = choice.keys[0] if choice.open else "–"
            draw_text(painter, cap, text, sans(14, bold=True), theme.ink if choice.open else theme.muted, CENTRE)
            self._sheet.paint(painter)


class Chooser(FloatingBox):
    """It hides itself before it emits."""

    chosen = Signal(object)
    cancelled = Signal()

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(preferences, "Choice", parent)
        self.offer: Offer | None = None
        self.buttons: list[ChoiceButton] = []
        self._state: State | None = None
        self._sheet: Sheet | None = None
        self._foot = QRectF()
        self.slip = ""  # why the last key chose nothing
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def ask_reaction(self, state: State) -> None:
        self.ask(state, reaction_offer(state))

    def ask_initiative(self, state: State) -> None:
        self.ask(state, initiative_offer(state))

    def ask_among(self, state: State, orders: Sequence[Order]) -> None:
        self.ask(state, strike_offer(state, orders))

    def ask_done(self, state: State, ships: Sequence[ShipState]) -> None:
        self.ask(state, done_offer(state, ships))

    def ask(self, state: State, offer: Offer) -> None:
        """A choice that the player did not call up has no default, so that a stray Space or Enter makes none."""
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self._state, self.offer, self.slip = state, offer, ""
        self.buttons = [ChoiceButton(state, choice, self) for choice in offer.choices]
        for button in self.buttons:
            button.clicked.connect(self._clicked)
            button.show()
        self.setAccessibleName(offer.heading)
        self.setAccessibleDescription(offer.words)
        self.open(offer.heading)
        (self.buttons[0] if offer.may_cancel else self).setFocus()
        announce(self, ". ".join([offer.heading, *(button.accessibleName() for button in self.buttons)]))

    def _press(self, letter: str) -> None:
        """Makes the choice that has this key, or says why none can be made."""
        asked = [button for button in self.buttons if letter in button.choice.keys]
        if choice := next((button.choice for button in asked if button.choice.open), None):
            self._choose(choice)
            return
        if asked:
            self.slip = f"{asked[0].choice.title} is not open. {asked[0].choice.words}"
            asked[0].setFocus()
        else:
            keys = [button.choice.keys[0] for button in self.buttons if button.choice.open]
            self.slip = f"No choice here has the key {letter}. Press {joined(keys, 'or')}."
        self.restyle()
        announce(self, self.slip)

    def takes(self, event: QKeyEvent) -> bool:
        keys = *_ENTER, Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape
        return is_plain(event) and (event.key() in keys or event.key() in _LETTERS)

    def _clicked(self) -> None:
        button = self.sender()
        if isinstance(button, ChoiceButton) and not self.isHidden():
            if button.choice.open:
                self._choose(button.choice)
            else:
                self.rule_requested.emit(button.choice.rule)

    def _choose(self, choice: Choice | None) -> None:
        self.dismiss()
        if choice is None or choice.order is None:
            self.cancelled.emit()
        else:
            self.chosen.emit(choice.order)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.takes(event):
            event.ignore()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            at = next((n for n, button in enumerate(self.buttons) if button is self.focusWidget()), min(0, -step))
            self.buttons[(at + step) % len(self.buttons)].setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            if self.offer and self.offer.may_cancel:
                self._choose(None)
        elif event.key() in _LETTERS and not event.isAutoRepeat():
            self._press(chr(event.key()))

    def _on_cancel(self, point: QPointF) -> bool:
        inner = point / self.scale
        return bool(self.offer and self.offer.may_cancel and self._foot.contains(inner) and inner.x() < 110)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self._on_cancel(event.position()):
            self._choose(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._on_cancel(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def rule_at(self, point: QPointF) -> str | None:
        link = self._foot.adjusted(self._foot.width() - 70, 0, 0, 0)
        return self.offer.rule if self.offer and link.contains(point / self.scale) else None

    def side_style(self) -> SideStyle | None:
        assert self._state is not None and self.offer is not None
        return side_style(self._state.scenario, self.offer.side, self.preferences.theme)

    def lay_out(self) -> tuple[float, float]:
        assert self.offer is not None
        theme, scale = self.preferences.theme, self.scale
        width = _WIDE if any(choice.odds for choice in self.offer.choices) else _NARROW
        inner = width - 2 * PADDING
        sheet = self._sheet = Sheet(theme, PADDING + 2, HEADING + 6, inner - 4)
        sheet.paragraph(self.offer.words, sans(12), theme.ink, 5)
        y = sheet.y + 4
        for button in self.buttons:
            height = button.lay_out(theme, inner, scale)
            button.setGeometry(*(round(length * scale) for length in (PADDING, y, inner, height)))
            y += height + 3
        sheet.y = y
        sheet.paragraph(self.slip, sans(12, bold=True), theme.danger)
        self._foot = QRectF(PADDING + 2, sheet.y - 2, inner - 4, _FOOT)
        return width, sheet.y + _FOOT

    def paint_body(self, painter: QPainter) -> None:
        assert self._sheet is not None and self.offer is not None
        theme = self.preferences.theme
        self._sheet.paint(painter)
        if self.offer.may_cancel:
            draw_text(painter, self._foot, "Cancel (Esc)", sans(12, bold=True), theme.link)
        else:
            draw_text(painter, self._foot, "Click a choice, or press its key", sans(12), theme.muted)
        draw_text(painter, self._foot, f"Rule {self.offer.rule}", sans(12), theme.link, RIGHT)
