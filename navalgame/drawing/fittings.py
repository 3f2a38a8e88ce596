"""The parts from which ships are drawn, seen from above. The bow is toward +x, and starboard toward +y."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from navalgame.core.scenario import Gun
from navalgame.drawing.strokes import clipped, disc, figure, line, pen, placed, use
from navalgame.drawing.theme import mix, tint

TAR, SOOT = "#1d1b19", "#0c0c0d"
DECK, TEAK, WHITEWASH, CANVAS = "#dcbf8a", "#cdb487", "#f6f0e0", "#fbf6e6"
IRON, STEEL, BUFF = "#5f666d", "#a9b1b7", "#d9a441"

_PLANKS_FROM = 0.8  # pixels to a chart unit

Housing = Literal["open", "port", "round", "gunhouse"]


@frozen
class Hull:
    length: float  # from the middle to either end
    beam: float  # from the keel to either side
    entry: float = 0.6  # the share of `length` over which the bow narrows
    run: float = 0.45  # and the stern
    counter: float = 0.55  # how full the stern is: 0 is as sharp as the bow

    def path(self, inset: float = 0) -> QPainterPath:
        bow, stern, beam = self.length - inset * 1.9, inset * 1.1 - self.length, self.beam - inset
        shoulder, quarter = self.length * (1 - self.entry), -self.length * (1 - self.run)
        path = QPainterPath(QPointF(bow, 0))
        fine, full = bow - (bow - shoulder) * 0.2, bow - (bow - shoulder) * 0.52
        tuck, hip = stern + (quarter - stern) * max(0, 0.2 - self.counter * 0.4), (stern + quarter) / 2
        width = beam * (0.55 + self.counter * 0.4)
        path.cubicTo(fine, beam * 0.55, full, beam, shoulder, beam)
        path.lineTo(quarter, beam)
        path.cubicTo(hip, beam, tuck, width, stern, 0)
        path.cubicTo(tuck, -width, hip, -beam, quarter, -beam)
        path.lineTo(shoulder, -beam)
        path.cubicTo(full, -beam, fine, -beam * 0.55, bow, 0)
        path.closeSubpath()
        return path


def spread_out(count: int, first: float, last: float) -> list[float]:
    """Gives places evenly spaced from `first` to `last`; one alone stands midway."""
    return [first + (last - first) * (n / (count - 1) if count > 1 else 0.5) for n in range(count)]


def deck(painter: QPainter, hull: Hull, colour: str, plated: bool = False) -> None:
    inside = hull.path(2.6)
    use(painter, colour, tint(TAR, 0.75), 0.6)
    painter.drawPath(inside)
    if abs(painter.deviceTransform().determinant()) < _PLANKS_FROM**2:
        return
    with clipped(painter, inside):
        painter.setPen(pen(tint(TAR, 0.2), 0.35))
        for y in range(-12, 13, 4 if plated else 2):
            line(painter, -hull.length, y, hull.length, y)
        for x in range(-42, 43, 7) if plated else ():
            line(painter, x, -hull.beam, x, hull.beam)


def house(painter: QPainter, aft: float, fore: float, half: float, colour: str, rounding: float = 1.5) -> None:
    """Draws a deckhouse on the centre line."""
    rect = QRectF(aft, -half, fore - aft, 2 * half)
    use(painter, tint(TAR, 0.25))
    painter.drawRoundedRect(rect.adjusted(-0.9, -0.9, 0.9, 0.9), rounding + 0.9, rounding + 0.9)
    use(painter, colour, TAR, 0.6)
    painter.drawRoundedRect(rect, rounding, rounding)


def funnel(painter: QPainter, x: float, y: float, radius: float, colour: str = "#3a3a3c", oval: float = 1) -> None:
    use(painter, colour, TAR, 0.6)
    painter.drawEllipse(QPointF(x, y), radius * oval, radius)
    use(painter, SOOT)
    painter.drawEllipse(QPointF(x, y), radius * oval - 1.1, radius - 1.1)


def mast(painter: QPainter, x: float, yard: float) -> None:
    use(painter, CANVAS, TAR, 0.8)
    line(painter, x, -yard, x, yard)
    disc(painter, x, 0, 1.3)


def square_rig(painter: QPainter, x: float, yard: float, belly: float) -> None:
    """Draws a braced yard, with its sail drawing as far as `belly`."""
    with placed(painter, x, 0, 12):
        sail = QPainterPath(QPointF(0, -yard))
        sail.cubicTo(belly, -yard * 0.6, belly, yard * 0.6, 0, yard)
        use(painter, CANVAS, tint(TAR, 0.8), 0.55)
        painter.drawPath(sail)
        use(painter, "#6b4a26", "#3d2a14", 1.2)
        line(painter, 0, -yard - 1, 0, yard + 1)
        disc(painter, -0.6, 0, 1.5)


def boat(painter: QPainter, x: float, y: float, length: float = 4) -> None:
    with placed(painter, x, y):
        use(painter, WHITEWASH, TAR, 0.45)
        painter.drawPath(Hull(length, length * 0.36, 0.9, 0.8, 0.3).path())


def paddles(painter: QPainter, rect: QRectF, colour: str, floats: int) -> None:
    use(painter, colour, TAR, 0.7)
    painter.drawRoundedRect(rect, 1.6, 1.6)
    painter.setPen(pen(tint(TAR, 0.65), 0.6, flat=True))
    for share in spread_out(floats + 2, -1, 1)[1:-1]:
        x = rect.center().x() + rect.width() / 2 * share * (1.3 - 0.3 * share * share)
        line(painter, x, rect.top(), x, rect.bottom())


def _barrel(painter: QPainter, breech: float, muzzle: float, y: float, bore: float, colour: str) -> None:
    use(painter, colour, tint(WHITEWASH, 0.55), 0.35)
    painter.drawPath(
        figure(((breech, y - bore), (muzzle, y - bore * 0.62), (muzzle, y + bore * 0.62), (breech, y + bore)))
    )


def mounting(painter: QPainter, housing: Housing, guns: Sequence[tuple[Gun, bool]], size: float = 1) -> None:
    """Draws guns that share a mounting at the origin, trained along +x. Each comes with whether it is lost."""
    weight = min(4, max(gun.heft for gun, _ in guns))
    lost = all(gone for _, gone in guns)
    barrels = min(2, len(guns)) if housing == "round" else 2 if housing == "gunhouse" and weight > 2 else 1
    bore, reach = 0.85 + 0.22 * weight, 5.5 + weight + 1.5 * any(gun.rifle for gun, _ in guns)
    with placed(painter, scale=size):
        if housing in ("open", "port"):
            if housing == "open":
                use(painter, None, tint(TAR, 0.55), 0.5)
                disc(painter, 0, 0, 4.4)
                use(painter, "#7a5228", TAR, 0.4)
                painter.drawRect(QRectF(-3.4, -2.1, 6, 4.2))
            _barrel(painter, -2.4, 1 if lost else reach, 0, bore, "#a2301c" if lost else SOOT)
            return
        for y in spread_out(barrels, -2.3, 2.3):
            _barrel(painter, 0, 8.5 if lost else (12.5 if housing == "round" else 14), y, 1.3, SOOT)
        top = "#5b2a20" if lost else "#3b4046" if housing == "round" else STEEL
        use(painter, top, TAR, 0.7)
        if housing == "round":
            disc(painter, 0, 0, 7.4)
            use(painter, mix(top, WHITEWASH, 0.42), mix(top, WHITEWASH, 0.7), 0.5)
            disc(painter, 0, 0, 5.6)
            painter.setPen(pen(tint(TAR, 0.5), 0.45))
            for x, half in ((-3.6, 3.7), (-1.2, 5), (1.2, 5), (3.6, 3.7)):
                line(painter, x, -half, x, half)
        else:
            half_plan = ((5.2, 3.4), (1.5, 5.2), (-3.6, 5.2), (-6, 2.8))
            painter.drawPath(figure((*half_plan, *((x, -y) for x, y in reversed(half_plan)))))
            use(painter, tint(WHITEWASH, 0.45))
            painter.drawRect(QRectF(-3.6, -3, 5.4, 6))
