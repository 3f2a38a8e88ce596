"""Asks for a roll made with real dice."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from navalgame.core.dice import OutOfDice
from navalgame.core.events import Rolled, StrikeBegan, VolleyLanded
from navalgame.core.machine import State
from navalgame.core.strikes import Pool
from navalgame.drawing.dice import paint_die
from navalgame.drawing.lettering import RIGHT, draw_text, sans
from navalgame.drawing.strokes import use
from navalgame.drawing.theme import BLACK, SideStyle, side_style, tint
from navalgame.queries.choices import strike_heading
from navalgame.ui.panels.floating import HEADING, PADDING, FloatingBox, is_plain
from navalgame.ui.panels.panel import announce, painting
from navalgame.ui.panels.sheet import Sheet
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets.plain import button
from navalgame.words.counting import counted
from navalgame.words.dice import is_shifted, pool_words, purpose_words, roller_name, with_modifiers
from navalgame.words.headlines import brief
from navalgame.words.log import Narrator

_WIDTH, _FACE, _BUTTON = 360, 46, 32
_KEYS = (
    Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Backspace, Qt.Key.Key_Delete,
    Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Space,
)  # fmt: skip


class FaceButton(QAbstractButton):
    def __init__(self, face: int, entry: "DiceEntry") -> None:
        super().__init__(entry)
        self.face = face
        self.setAccessibleName(f"Enter a {face}")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        entry = self.parentWidget()
        if isinstance(entry, DiceEntry) and (style := entry.side_style()):
            ring = entry.preferences.theme.accent if self.underMouse() else None
            size = self.height() * (0.72 if self.isDown() else 0.78)
            with painting(self) as painter:
                paint_die(painter, QRectF(self.rect()).center(), size, self.face, style, picked=ring)


class DiceEntry(FloatingBox):
    """Nothing counts until it is confirmed. It hides itself before it emits."""

    entered = Signal(object)
    cancelled = Signal()

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(preferences, "Your own dice", parent)
        self.faces: list[int] = []  # 0 where none has been entered
        self._at = 0  # the die that the next face is for; past the last when all are in
        self._asked: tuple[State, OutOfDice] | None = None
        self._words = self._context = self._rule = self._slip = ""
        self._sheet: Sheet | None = None
        self._felt, self._hint = QRectF(), QRectF()
        self._slots: list[QRectF] = []
        self.face_buttons = [FaceButton(face, self) for face in range(1, 7)]
        for each in self.face_buttons:
            each.clicked.connect(self._face_clicked)
        self.cancel = button("Cancel order", self._cancel, tip="Leave the game as it was before the order (Esc)")
        self.erase = button("Rub out", self._erase, tip="Take back the last face (Backspace)")
        self.confirm = button("Confirm", self._confirm, "primary", tip="Use these faces (Enter)")
        for other in (self.cancel, self.erase, self.confirm):
            other.setParent(self)
            other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def ask(self, state: State, need: OutOfDice, may_cancel: bool = True) -> None:
        self._asked, self.faces, self._at, self._slip = (state, need), [0] * need.count, 0, ""
        purpose = need.purpose
        roller = roller_name(state.scenario, state.position, purpose)
        pool, self._context, self._rule = _context(state, need)
        self._words = f"{roller} rolls {purpose_words(purpose, pool)}."
        if pool and is_shifted(pool):
            self._context += " Enter each die as it fell, with nothing added."
        self.cancel.setVisible(may_cancel)
        dice = counted(need.count, "more die" if purpose.extra else "die")
        heading = f"{brief(state.scenario.side(purpose.side).name)}: roll {dice}"
        self.setAccessibleName(f"{heading}. {self._words} {self._context}")
        self.open(heading, stay=self.dragged)  # the player's choice of place holds from roll to roll
        self._changed()
        self.setFocus()
        announce(self, f"{self.accessibleName()} Type each face, then press Enter.")

    def _press(self, key: str) -> None:
        if key not in "123456":
            self._changed(f"A die has no {key}: type 1 to 6")
        elif self._at == len(self.faces):
            self._changed("All are in: click a die to change it")
        else:
            self.faces[self._at] = int(key)
            blanks = [number for number, face in enumerate(self.faces) if not face]
            self._at = next(
                (number for number in blanks if number > self._at), blanks[0] if blanks else len(self.faces)
            )
            self._changed()

    def takes(self, event: QKeyEvent) -> bool:
        return is_plain(event) and (event.key() in _KEYS or event.text().isdigit())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if not self.takes(event):
            event.ignore()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._confirm()
        elif key == Qt.Key.Key_Escape:
            self._cancel()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._erase()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._at = max(0, min(len(self.faces) - 1, self._at + (1 if key == Qt.Key.Key_Right else -1)))
            self._changed()
        elif event.text().isdigit():
            self._press(event.text())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position() / self.scale
        self._at = next((number for number, slot in enumerate(self._slots) if slot.contains(point)), self._at)
        self._changed()

    def _face_clicked(self) -> None:
        if isinstance(sender := self.sender(), FaceButton):
            self._press(str(sender.face))
            self.setFocus()

    def _erase(self) -> None:
        if self._at == len(self.faces) or not self.faces[self._at]:
            self._at = max(0, self._at - 1)
        self.faces[self._at] = 0
        self._changed()

    def _confirm(self) -> None:
        if all(self.faces):
            self.dismiss()
            self.entered.emit(list(self.faces))
        else:
            self._changed(f"{counted(self.faces.count(0), 'die')} still to enter")

    def _cancel(self) -> None:
        if not self.cancel.isHidden():
            self.dismiss()
            self.cancelled.emit()

    def _changed(self, slip: str = "") -> None:
        self._slip = slip
        entered = [face for face in self.faces if face]
        self.confirm.setEnabled(all(self.faces))
        self.erase.setEnabled(bool(entered))
        self.setAccessibleDescription(f"{len(entered)} of {len(self.faces)} entered: {' '.join(map(str, entered))}")
        announce(self, slip or (self.accessibleDescription() if entered else ""))
        self.update()

    def rule_at(self, point: QPointF) -> str | None:
        link = self._hint.adjusted(self._hint.width() - 60, 0, 0, 0)
        return self._rule if link.contains(point / self.scale) else None

    def side_style(self) -> SideStyle | None:
        return self._asked and side_style(self._asked[0].scenario, self._asked[1].purpose.side, self.preferences.theme)

    def lay_out(self) -> tuple[float, float]:
        theme, inner = self.preferences.theme, _WIDTH - 2 * PADDING
        sheet = self._sheet = Sheet(theme, PADDING + 2, HEADING + 7, inner - 4)
        sheet.paragraph(self._words, sans(14, bold=True), theme.ink)
        sheet.paragraph(self._context, sans(12), theme.muted, most_lines=12)
        across = max(8, math.ceil(math.sqrt(len(self.faces) * 2.5)))
        pitch = (inner - 12) / across
        self._felt = QRectF(PADDING, sheet.y + 6, inner, pitch * math.ceil(len(self.faces) / across) + 12)
        left = self._felt.center().x() - pitch * min(across, len(self.faces)) / 2
        self._slots = [
            QRectF(left + pitch * (n % across), self._felt.top() + 6 + pitch * (n // across), pitch, pitch)
            for n in range(len(self.faces))
        ]
        self._hint = QRectF(PADDING + 2, self._felt.bottom() + 3, inner - 4, 20)
        y = self._hint.bottom()
        for number, face in enumerate(self.face_buttons):
            self._place(face, PADDING + number * inner / 6, y, inner / 6, _FACE)
        y += _FACE + 6
        for number, each in enumerate((self.cancel, self.erase, self.confirm)):
            self._place(each, PADDING + number * (inner + 6) / 3, y, (inner - 12) / 3, _BUTTON)
            each.setStyleSheet(f"font-size: {round(13 * self.scale)}px; padding: 0; min-width: 0; min-height: 0;")
        return _WIDTH, y + _BUTTON + PADDING

    def _place(self, widget: QWidget, x: float, y: float, width: float, height: float) -> None:
        widget.setGeometry(*(round(length * self.scale) for length in (x, y, width, height)))

    def paint_body(self, painter: QPainter) -> None:
        theme, style = self.preferences.theme, self.side_style()
        assert self._sheet is not None and style is not None
        self._sheet.paint(painter)
        use(painter, theme.felt, theme.felt_rim, 2)
        painter.drawRoundedRect(self._felt, 6, 6)
        for number, (face, slot) in enumerate(zip(self.faces, self._slots, strict=True)):
            size, ring = slot.width() * 0.78, theme.accent if number == self._at else None
            if face:
                paint_die(painter, slot.center(), size, face, style, picked=ring)
            else:
                inset = (slot.width() - size) / 2
                use(painter, tint(BLACK, 0.2), ring or tint(theme.on_felt, 0.35), 2.5 if ring else 1)
                painter.drawRoundedRect(slot.adjusted(inset, inset, -inset, -inset), size / 5, size / 5)
        hint = "Press Enter, or click a die to change it" if all(self.faces) else "Type or click the faces rolled"
        draw_text(painter, self._hint, self._slip or hint, sans(12), theme.danger if self._slip else theme.muted)
        draw_text(painter, self._hint, f"Rule {self._rule}", sans(12), theme.link, RIGHT)


def _context(state: State, need: OutOfDice) -> tuple[Pool | None, str, str]:
    """Gives the roll's pool and the words for its strike, if it belongs to one, and the roll's rule."""
    narrator, strike, landed = Narrator(state.scenario, state.rules), None, 0
    for event in need.events:
        if isinstance(event, StrikeBegan):
            strike, landed = event.strike, 0
        if isinstance(event, StrikeBegan | VolleyLanded):
            narrator.line(state.position, event)
        landed += isinstance(event, VolleyLanded)
    line = narrator.line(state.position, Rolled(need.purpose, ()))
    rule = line.rule if line else "2"
    if strike is None or (pool := narrator.pool(need.purpose)) is None:
        return None, "", rule
    volley, ship = strike.volleys[landed], state.position.ships[need.purpose.ship or ""].ship
    dice = pool_words(ship, state.rules.ratings, strike, volley, pool)
    if need.purpose.extra:
        dice = with_modifiers("each natural 6 adds a die", pool) if is_shifted(pool) else "each 6 adds a die"
    elif need.purpose.kind == "save" and volley.save_per_hit:
        dice = (
            with_modifiers("a die for each hit", pool) if volley.save_unlimited else f"a die for each hit, up to {dice}"
        )
    return pool, f"{strike_heading(state, strike)}: {dice}.", rule
