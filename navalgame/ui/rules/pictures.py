"""The worked example's pictures: the two ships, the dice that they roll, and the odds before and after."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from navalgame.core.strikes import Pool
from navalgame.drawing import geometry
from navalgame.drawing.counters import paint_counter
from navalgame.drawing.dice import paint_die
from navalgame.drawing.lettering import draw_centred, draw_text, sans, text_width
from navalgame.drawing.spread import spread_bars
from navalgame.drawing.strokes import clipped, pen, placed, use
from navalgame.drawing.theme import Theme, mix, side_style, tint
from navalgame.queries.example import Worked
from navalgame.ui.preferences import Preferences
from navalgame.words.counting import counted
from navalgame.words.dice import faces_words, percent

_TITLES = "Before", "After"
_ROLLS = "hit", "save"
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_DRAWN = 60  # dice in a row
_COUNTER = 100  # a counter's width, in the chart's units


class _ExamplePicture(QWidget):
    usual_height: int

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._cases: tuple[Worked, ...] = ()

    def show_cases(self, before: Worked, after: Worked) -> None:
        self._cases = before, after
        self.setMinimumHeight(self._preferences.scaled(self.usual_height))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._cases:
            with QPainter(self) as painter, placed(painter):
                self._paint(painter, QRectF(self.rect()), self._preferences.theme, self._preferences.scaled(12))

    def _paint(self, painter: QPainter, rect: QRectF, theme: Theme, text: int) -> None:
        raise NotImplementedError


class SeaPicture(_ExamplePicture):
    usual_height = 80

    def _paint(self, painter: QPainter, rect: QRectF, theme: Theme, text: int) -> None:
        case = self._cases[1]
        scenario, ships = case.state.scenario, (case.attacker, case.target)
        grid = scenario.chart.grid
        start, end = (geometry.centre(grid, ship.at) for ship in ships)
        if start == end:
            start, end = start - QPointF(_COUNTER * 0.3, 0), end + QPointF(_COUNTER * 0.3, 0)
        apart, middle = end - start, (start + end) / 2
        room = rect.width() - rect.height(), rect.height()
        scale = min(room[0] / (abs(apart.x()) + _COUNTER), room[1] / (abs(apart.y()) + _COUNTER * 1.12))
        water = QPainterPath()
        water.addRoundedRect(rect, 6, 6)
        painter.fillPath(water, tint(theme.chart.deep))
        origin = rect.center() - middle * scale
        with clipped(painter, water), placed(painter, origin.x(), origin.y(), scale=scale):
            seen = QRectF(-origin / scale, rect.size() / scale)
            use(painter, None, tint(theme.chart.grid, 0.18), 1 / scale)
            for cell in geometry.cells_in(scenario.chart, seen):
                painter.drawPolygon(geometry.polygon(grid, cell))
            aim = pen(theme.chart.danger if case.strike else theme.chart.water_text, 2 / scale, flat=True)
            aim.setDashPattern([3, 2])
            painter.setPen(aim)
            painter.drawLine(start, end)
            for ship, at in zip(ships, (start, end), strict=True):
                style, size = side_style(scenario, ship.side, theme), max(1, 0.5 / scale)
                paint_counter(painter, at, geometry.angle(grid, ship.facing), ship, style, size=size)


class DicePicture(_ExamplePicture):
    """Each die shows the lowest face that counts. Those that the new rules add have a ring."""

    usual_height = 98

    def _paint(self, painter: QPainter, rect: QRectF, theme: Theme, text: int) -> None:
        use(painter, theme.felt, theme.felt_rim, 3)
        painter.drawRoundedRect(rect.adjusted(1.5, 1.5, -1.5, -1.5), 7, 7)
        inside = rect.adjusted(12, 6, -12, -6)
        left, height, gap = inside.left() + text * 5, inside.height() / 2, text
        most = [max(sum(pool.dice for pool in _pools(case, roll)) for case in self._cases) for roll in _ROLLS]
        room = inside.right() - left - gap
        least = [max(text_width(_caption(case, roll), sans(text)) for case in self._cases) + 2 for roll in _ROLLS]
        hit_room = max(min(least[0], room / 2), min(room - least[1], max(least[0], room * most[0] / max(1, sum(most)))))
        lettering = sans(text * max(0.7, min(1, hit_room / least[0], (room - hit_room) / least[1])))
        columns = (left, hit_room), (left + hit_room + gap, room - hit_room)
        pitch = min(
            text * 1.8, *(width / min(_MOST_DRAWN, dice or 1) for (_, width), dice in zip(columns, most, strict=True))
        )
        for row, case in enumerate(self._cases):
            line = QRectF(inside.left(), inside.top() + row * height, inside.width(), height)
            draw_text(painter, line, _TITLES[row], sans(text + 1, bold=True), theme.on_felt)
            if case.strike is None:
                line.setLeft(left)
                draw_text(painter, line, "No attack can be made", sans(text, italic=True), theme.on_felt_muted)
                continue
            for ship, roll, (start, width) in zip((case.attacker, case.target), _ROLLS, columns, strict=True):
                style, pools = side_style(case.state.scenario, ship.side, theme), _pools(case, roll)
                words = QRectF(start, line.top(), width, text * 1.5)
                draw_text(painter, words, _caption(case, roll), lettering, theme.on_felt_muted)
                known, size = sum(pool.dice for pool in _pools(self._cases[0], roll)), max(text * 0.9, pitch * 0.8)
                faces = [_lowest_face(pool) for pool in pools for _ in range(pool.dice)]
                for n, face in enumerate(faces[:_MOST_DRAWN]):
                    at = QPointF(start + size / 2 + n * pitch, line.top() + text * 2.4)
                    paint_die(painter, at, size, face, style, picked=theme.accent if n >= known else None)


def _pools(case: Worked, roll: str) -> list[Pool]:
    return [getattr(volley, roll) for volley in case.strike.volleys] if case.strike else []


def _lowest_face(pool: Pool) -> int:
    return next((face for face, score in enumerate(pool.scores, 1) if score), 0)


def _caption(case: Worked, roll: str) -> str:
    """Gives words such as "To hit: 7 dice on 4+" or "To save: up to 2 on 5+"."""
    pools = [pool for pool in _pools(case, roll) if pool.dice]
    if not case.strike or not pools:
        return f"To {roll}: no dice"
    number, volley = sum(pool.dice for pool in pools), case.strike.volleys[0]
    dice = counted(number, "die")
    if roll == "save" and volley.save_per_hit:
        dice = "one a hit" if volley.save_unlimited else f"up to {number}"
    return f"To {roll}: {dice} on {' or '.join(dict.fromkeys(faces_words(pool.scores) for pool in pools))}"


class OddsPicture(_ExamplePicture):
    """Pairs of bars give the chance of each amount of damage to the target."""

    usual_height = 104

    def bars(self, most: int) -> list[tuple[str, list[float]]]:
        spreads = [case.odds[case.target.id].damage if case.odds else {0: 1.0} for case in self._cases]
        either = {amount: max(spread.get(amount, 0) for spread in spreads) for each in spreads for amount in each}
        bars = spread_bars(either, most)
        stops = [*(start for start, *_ in bars[1:]), math.inf]
        return [
            (caption, [math.fsum(p for amount, p in spread.items() if start <= amount < stop) for spread in spreads])
            for (start, caption, _), stop in zip(bars, stops, strict=True)
        ]

    def _paint(self, painter: QPainter, rect: QRectF, theme: Theme, text: int) -> None:
        colours, small = (mix(theme.muted, theme.paper, 0.45), theme.link), sans(text - 2)
        right = rect.right()
        for title, colour in reversed(list(zip(_TITLES, colours, strict=True))):
            draw_text(
                painter, QRectF(rect.left(), 0, right - rect.left(), text * 1.4), title, sans(text), theme.ink, _RIGHT
            )
            right -= text_width(title, sans(text)) + text * 1.2
            painter.fillRect(QRectF(right, text * 0.3, text * 0.8, text * 0.8), tint(colour))
            right -= text
        draw_text(
            painter, QRectF(0, 0, right, text * 1.4), "Chance of each amount of damage, in %", sans(text), theme.muted
        )
        bars = self.bars(max(3, int(rect.width() / (text * 3.3))))
        pitch, floor = min(rect.width() / len(bars), text * 5), rect.bottom() - text * 1.4
        room, tallest = floor - text * 2.9, max(max(chances) for _, chances in bars)
        for n, (caption, chances) in enumerate(bars):
            middle = rect.left() + (n + 0.5) * pitch
            draw_centred(painter, middle, floor + text * 0.8, caption, sans(text - 1, bold=True), theme.ink)
            for side, chance in enumerate(chances):
                if chance:
                    height = max(1, room * chance / tallest)
                    bar = QRectF(middle + (side - 1) * pitch * 0.42, floor - height, pitch * 0.42 - 1, height)
                    painter.fillRect(bar, tint(colours[side]))
                    words = percent(chance).removesuffix("%")
                    draw_centred(
                        painter,
                        bar.center().x(),
                        bar.top() - text * 0.6,
                        words,
                        small,
                        theme.ink if side else theme.muted,
                    )
        painter.fillRect(QRectF(rect.left(), floor, rect.width(), 1), tint(theme.line))
