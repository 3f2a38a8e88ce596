"""Charts of a sweep: how a figure changes with the number swept, within its 95% interval."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from navalgame.drawing.axes import round_step
from navalgame.drawing.insignia import paint_emblem
from navalgame.drawing.lettering import CENTRE, RIGHT, sans, text_width
from navalgame.drawing.strokes import disc, line, pen, points, use
from navalgame.drawing.theme import SideStyle, tint
from navalgame.lab.comparison import Measure
from navalgame.lab.figures import Estimate
from navalgame.lab.findings import estimate_words, games_words
from navalgame.ui.lab.figure import LabFigure
from navalgame.words.counting import figure

_AXIS = 42  # the width of the figures up the side
_INSET = 22  # of the first and last values from the ends of the axis


class _Curve(NamedTuple):
    measure: Measure
    colour: str
    side: SideStyle | None
    estimates: dict[int, Estimate]  # by the trial's place, for those that have games


class _SweepFigure(LabFigure):
    keys: tuple[str, ...] = ()  # how the keys of its measures begin

    def least_height(self) -> float:
        return 190

    def description(self) -> str:
        curves = list(self._curves())
        return " ".join(self._words(curves, place).replace("\n", "; ") + "." for place in curves[0].estimates)

    def _curves(self) -> Iterator[_Curve]:
        experiment, theme = self.experiment, self.theme
        found = {place: experiment.estimates(place) for place, each in enumerate(experiment.summaries) if each.games}
        styles = {side.id: style for side, style in zip(self.scenario.sides, self.styles, strict=True)}
        for measure in experiment.measures:
            kind, _, whose = measure.key.partition(".")
            if kind in self.keys and (kind != "draws" or any(each[measure].value for each in found.values())):
                side, other = styles.get(whose), {"draws": self.neutral, "captured": theme.accent}.get(kind, theme.ink)
                estimates = {place: each[measure] for place, each in found.items()}
                yield _Curve(measure, side.text if side else other, side, estimates)

    def _words(self, curves: list[_Curve], place: int) -> str:
        figures = (
            "{}: {} ({})".format(c.measure.title, *estimate_words(c.measure, c.estimates[place])) for c in curves
        )
        games = games_words(self.experiment.summaries[place].games)
        return "\n".join((f"At {self.experiment.labels[place]}, in {games}", *figures))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        sweep, curves = self.experiment.sweep, list(self._curves())
        assert sweep
        plot = rect.adjusted(_AXIS + 6, 36, -4, -38)
        first, reach = sweep.values[0], (plot.width() - 2 * _INSET) / float(sweep.values[-1] - sweep.values[0])
        xs = [plot.left() + _INSET + float(value - first) * reach for value in sweep.values]
        self.legend(painter, QRectF(0, 0, rect.width(), 18), [(each.colour, each.measure.title) for each in curves])
        low, high = self._rule_up(painter, plot, curves)
        self._rule_across(painter, plot, xs)
        self.note(painter, QRectF(plot.left(), rect.bottom() - 16, plot.width(), 16), sweep.dial.title, CENTRE)
        if first <= sweep.dial.now <= sweep.values[-1]:
            x = xs[0] + float(sweep.dial.now - first) * reach
            (dashed := pen(self.theme.muted, 1)).setStyle(Qt.PenStyle.DotLine)
            painter.setPen(dashed)
            line(painter, x, plot.top(), x, plot.bottom())
            self.note(painter, QRectF(x - 30, plot.top() - 17, 60, 16), "as set", CENTRE)

        def at(place: int, value: float) -> tuple[float, float]:
            return xs[place], plot.bottom() - (value - low) / (high - low) * plot.height()

        for curve in reversed(curves):
            ends = [[at(place, each.interval[end]) for place, each in curve.estimates.items()] for end in (0, 1)]
            use(painter, tint(curve.colour, 0.16))
            painter.drawPolygon(points([*ends[0], *reversed(ends[1])]))
            middles = [at(place, each.value) for place, each in curve.estimates.items()]
            use(painter, None, curve.colour, 2)
            painter.drawPolyline(points(middles))
            for (x, y), (_, bottom), (_, top) in zip(middles, *ends, strict=True):
                use(painter, curve.colour, curve.colour, 1)
                line(painter, x, bottom, x, top)
                paint_emblem(painter, QPointF(x, y), 4.5, curve.side) if curve.side else disc(painter, x, y, 3)
        edges = [plot.left(), *((a + b) / 2 for a, b in pairwise(xs)), plot.right()]
        for place in curves[0].estimates:
            self.tip(
                QRectF(edges[place], 0, edges[place + 1] - edges[place], rect.height()), self._words(curves, place)
            )

    def _rule_up(self, painter: QPainter, plot: QRectF, curves: list[_Curve]) -> tuple[float, float]:
        """Returns the figures at the foot and the head of the plot. Shares always run from none to all."""
        shares, low, high, step = curves[0].measure.is_share, 0.0, 1.0, 0.25
        if not shares:
            ends = [end for curve in curves for each in curve.estimates.values() for end in each.interval]
            step = round_step(max(1.0, max(ends) - min(ends)) / max(2, min(6, plot.height() // 28)))
            low = step * math.floor(min(ends) / step)
            high = max(low + step, step * math.ceil(max(ends) / step))
        lines = round((high - low) / step)
        for number in range(lines + 1):
            y, value = plot.bottom() - plot.height() * number / lines, low + number * step
            use(painter, None, self.theme.line if not number or (shares and value == 0.5) else self.faint)
            line(painter, plot.left(), y, plot.right(), y)
            self.note(painter, QRectF(0, y - 8, _AXIS, 16), f"{value:.0%}" if shares else figure(value), RIGHT)
        return low, high

    def _rule_across(self, painter: QPainter, plot: QRectF, xs: list[float]) -> None:
        clear = -math.inf
        for x, label in zip(xs, self.experiment.labels, strict=True):
            half = text_width(label, sans(13, bold=True)) / 2 + 4
            if x - half >= clear:
                clear = x + half
                room = QRectF(x - half, plot.bottom() + 4, 2 * half, 16)
                self.write(painter, room, label, CENTRE, font=sans(13, bold=True))


class WinsCurves(_SweepFigure):
    heading = "Who wins, with 95% intervals"
    keys = "wins", "draws"

    def least_height(self) -> float:
        return 250


class LengthCurve(_SweepFigure):
    heading = "Mean turns played"
    keys = ("turns",)


class PointsCurves(_SweepFigure):
    heading = "Mean points scored"
    keys = ("points",)


class LossCurves(_SweepFigure):
    heading = "Mean losses"
    keys = "sunk", "captured"
