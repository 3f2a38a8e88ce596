"""Shows how the dice have treated each side."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from navalgame.core.record import Record
from navalgame.drawing.dice import paint_die
from navalgame.drawing.insignia import paint_emblem
from navalgame.drawing.lettering import RIGHT, draw_centred, draw_text, sans, serif, text_width
from navalgame.drawing.strokes import line, pen, placed, use
from navalgame.drawing.theme import SideStyle, Theme, mix, side_style, tint
from navalgame.reports.luck import EXPLANATION, Luck, luck_of
from navalgame.ui.widgets import plain
from navalgame.ui.widgets.layouts import Popup, column, row

_WIDTH, _HEIGHT, _GAP = 320, 300, 14  # of one side's panel
_BARS = 100
_USUAL_TEXT = 13


class LuckView(QWidget):
    """The two sides' dice are drawn abreast, as large as the room allows."""

    def __init__(self, theme: Theme, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._theme = theme
        self._record: Record | None = None
        self.lucks: tuple[Luck, ...] = ()
        self.setAccessibleName("Luck")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_record(self, record: Record) -> None:
        self._record, self.lucks = record, luck_of(record)
        told = (f"{luck.side.called}: {luck.verdict}. {luck.dice_words} {luck.damage_words}" for luck in self.lucks)
        self.setAccessibleDescription(" ".join(told))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * _WIDTH + _GAP, _HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() * max(1, self.fontInfo().pixelSize() / _USUAL_TEXT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._record is None:
            return
        scale = min(self.width() / (2 * _WIDTH + _GAP), self.height() / _HEIGHT)
        left = (self.width() - (2 * _WIDTH + _GAP) * scale) / 2
        with QPainter(self) as painter:
            for number, luck in enumerate(self.lucks):
                with placed(painter, left + number * (_WIDTH + _GAP) * scale, 0, scale=scale):
                    self._paint_side(painter, luck, side_style(self._record.scenario, luck.side.id, self._theme))

    def _paint_side(self, painter: QPainter, luck: Luck, style: SideStyle) -> None:
        theme = self._theme
        use(painter, theme.raised, theme.line, 1)
        painter.drawRoundedRect(QRectF(0.5, 0.5, _WIDTH - 1, _HEIGHT - 1), 6, 6)
        paint_emblem(painter, QPointF(21, 23), 6, style)
        draw_text(painter, QRectF(34, 10, 170, 26), luck.side.name, serif(18, bold=True), style.text)
        draw_text(painter, QRectF(206, 10, 100, 26), luck.verdict, sans(13, bold=True), theme.ink, RIGHT)
        floor, most = 60 + _BARS, max(1, *luck.faces)
        dashed = pen(theme.muted, 1)
        dashed.setDashPattern([4, 4])
        painter.setPen(dashed)
        fair = floor - _BARS * luck.dice / 6 / most
        line(painter, 14, fair, _WIDTH - 14, fair)
        for face, times in enumerate(luck.faces, 1):
            x, height = (face - 0.5) * (_WIDTH - 28) / 6 + 14, _BARS * times / most
            painter.fillRect(QRectF(x - 14, floor - height - 18, 28, 18), tint(theme.raised))
            painter.fillRect(QRectF(x - 14, floor - height, 28, height), tint(style.text))
            draw_centred(painter, x, floor - height - 9, str(times), sans(12), theme.ink)
            paint_die(painter, QPointF(x, floor + 18), 22, face, style)
        self._paint_words(painter, 198, luck.dice_words)
        top = max(1, *(max(each.done, each.expected) for each in self.lucks))
        gauges = ("Done", luck.done, style.text), ("Expected", luck.expected, mix(theme.muted, theme.raised, 0.5))
        for y, (name, amount, colour) in zip((229, 248), gauges, strict=True):
            draw_text(painter, QRectF(14, y, 62, 13), name, sans(12), theme.muted)
            painter.fillRect(QRectF(78, y, max(1, (_WIDTH - 92) * amount / top), 13), tint(colour))
        self._paint_words(painter, 269, luck.damage_words)

    def _paint_words(self, painter: QPainter, top: float, text: str) -> None:
        size = next((size for size in (13, 12, 11) if text_width(text, sans(size)) <= _WIDTH - 28), 10)
        draw_text(painter, QRectF(14, top, _WIDTH - 28, 17), text, sans(size), self._theme.ink)


class LuckDialog(Popup):
    def __init__(self, parent: QWidget | None, record: Record, theme: Theme) -> None:
        super().__init__(parent, "Luck")
        self.view = LuckView(theme)
        self.view.show_record(record)
        note = plain.label(f"The dashed line is a fair share of each face. {EXPLANATION}", "muted", wrap=True)
        close = plain.button("Close", self.accept, "primary")
        self.setLayout(column((self.view, 1), note, row(None, close), spacing=12, margins=16))
        self.adjustSize()
