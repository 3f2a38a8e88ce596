"""Paragraphs and charts laid out from top to bottom, to be painted later."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.drawing.lettering import draw_text, wrap
from navalgame.drawing.spread import paint_spread
from navalgame.drawing.theme import Theme
from navalgame.queries.chances import Spread


class Sheet:
    def __init__(self, theme: Theme, left: float, top: float, width: float) -> None:
        self.theme, self.left, self.y, self.width = theme, left, top, width
        self._strokes: list[Callable[[QPainter], None]] = []

    def add(self, stroke: Callable[[QPainter], None]) -> None:
        self._strokes.append(stroke)

    def paragraph(self, text: str, font: QFont, colour: str, most_lines: int = 4) -> None:
        lines, leading = wrap(text, font, self.width), round(font.pixelSize() * 1.3)
        for words in [*lines[: most_lines - 1], " ".join(lines[most_lines - 1 :])][: len(lines)]:
            rect = QRectF(self.left, self.y, self.width, leading)
            self.add(partial(draw_text, rect=rect, text=words, font=font, colour=colour))
            self.y += leading

    def chart(self, rect: QRectF, state: State, ship: ShipState, damage: Spread) -> None:
        """Charts the damage to a ship, picking out the amounts that would put her out of the fight."""
        worse = (
            amount
            for amount in sorted(damage)
            if amount and state.rules.hulls.condition(ship._replace(damage=ship.damage + amount))[0] != ship.status
        )
        unfit, sunk = next(worse, None), ship.points_left or None
        self.add(partial(paint_spread, rect=rect, spread=damage, theme=self.theme, unfit_from=unfit, sunk_from=sunk))

    def paint(self, painter: QPainter) -> None:
        for stroke in self._strokes:
            stroke(painter)
