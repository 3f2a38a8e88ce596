"""A die."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from navalgame.drawing.strokes import disc, line, pen, placed, use
from navalgame.drawing.theme import BLACK, WHITE, SideStyle, mix, tint

_CORNERS, _SLANT = ((-1, -1), (1, -1), (-1, 1), (1, 1)), ((-1, 1), (1, -1))
_PIPS = ((), ((0, 0),), _SLANT, (*_SLANT, (0, 0)), _CORNERS, (*_CORNERS, (0, 0)), (*_CORNERS, (-1, 0), (1, 0)))


def paint_die(
    painter: QPainter,
    at: QPointF,
    size: float,
    face: int,
    style: SideStyle,
    *,
    rotation: float = 0,
    picked: str | None = None,
    dimmed: bool = False,
    struck: bool = False,
) -> None:
    """Draws a die about `at`; face 0 is blank. `picked` is the colour of a ring round it, and `struck` cancels it."""
    body = QRectF(-50, -50, 100, 100)
    opacity = painter.opacity() * (0.5 if dimmed else 1)
    if not style.outline_only:
        with placed(painter, at.x() + size * 0.04, at.y() + size * 0.08, rotation, size / 100):
            use(painter, tint(BLACK, 0.15 if dimmed else 0.32))
            painter.drawRoundedRect(body, 22, 22)
    with placed(painter, at.x(), at.y(), rotation, size / 100):
        painter.setOpacity(opacity)
        if picked:
            use(painter, None, picked, 9)
            painter.drawRoundedRect(body.adjusted(-6, -6, 6, 6), 25, 25)
        if style.outline_only:
            use(painter, WHITE, style.fill, 5)
        else:
            sheen = QLinearGradient(-40, -50, 40, 50)
            sheen.setColorAt(0, tint(mix(style.fill, WHITE, 0.16)))
            sheen.setColorAt(1, tint(mix(style.fill, BLACK, 0.12)))
            painter.setBrush(sheen)
            painter.setPen(pen(mix(style.fill, WHITE, 0.45), 3))
        painter.drawRoundedRect(body, 20, 20)
        use(painter, style.text if style.outline_only else style.on_fill)
        for x, y in _PIPS[face]:
            disc(painter, x * 25, y * 26, 13 if face == 1 else 9.5)
        for colour, width in ((BLACK, 17), (WHITE, 9)) if struck else ():
            painter.setPen(pen(colour, width))
            line(painter, -52, 52, 52, -52)
