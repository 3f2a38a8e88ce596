"""Which part of the chart the board shows, and gliding from one view to the next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QVariantAnimation, Signal

LARGEST_SCALE = 2.6
_LARGEST_FIT = 1.7
_GLIDE_MS = 170
_REVEALED_BEYOND = 70  # pixels
_SLACK = 0.75  # of the view, that may lie beyond the sheet


class Camera(QObject):
    """A chart point `p` is at the pixel `origin + p * scale`."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scale = 1.0
        self.origin = QPointF()
        self.smooth = True
        self._framing: Callable[[], None] | None = partial(self.fit, glide=False)
        self.sheet = QRectF(0, 0, 1, 1)
        self.size = QSizeF(1, 1)
        self.ratio = 1.0
        self._start = self._goal = self.scale, self.origin
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._advance)

    @property
    def zooming(self) -> bool:
        return self.scale != self._goal[0]

    @property
    def view(self) -> QRectF:
        """The part of the chart that is in view, in chart units."""
        return QRectF(-self.origin / self.scale, self.size / self.scale)

    @property
    def middle(self) -> QPointF:
        return QPointF(self.size.width() / 2, self.size.height() / 2)

    def frame(self, sheet: QRectF, size: QSizeF, ratio: float) -> None:
        """Keeps the view for a new sheet or a new size of board."""
        if (sheet, size, ratio) == (self.sheet, self.size, self.ratio):
            return
        before = self.middle
        self.sheet, self.size, self.ratio = sheet, size.expandedTo(QSizeF(1, 1)), ratio
        if self._framing:
            self.keep(self._framing)
        else:
            self._go(self._goal[0], self._goal[1] + self.middle - before, glide=False)

    def keep(self, framing: Callable[[], None]) -> None:
        """Sets the view by calling `framing`: now, and at each new size of board until it is zoomed or panned."""
        framing()
        self._framing = framing

    def fit(self, glide: bool = True) -> None:
        self.show(self.sheet, _LARGEST_FIT, glide)
        self._framing = partial(self.fit, glide=False)

    def show(self, rect: QRectF, largest: float, glide: bool = True) -> None:
        """Shows the rectangle as large as fits, up to the scale `largest`."""
        scale = min(self.scale_for(rect), largest)
        self._framing = None
        self._go(scale, self._filled(scale, self.middle - rect.center() * scale), glide)

    def zoom(self, factor: float, about: QPointF) -> None:
        scale, origin = self._goal
        wanted = min(max(scale * factor, min(self.scale_for(self.sheet) * 0.8, 0.5)), LARGEST_SCALE)
        self._framing = None
        self._go(wanted, about - (about - origin) * (wanted / scale), glide=True)

    def pan(self, by: QPointF, glide: bool = False) -> None:
        self._framing = None
        self._go(self._goal[0], self._goal[1] + by, glide)

    def centre_on(self, point: QPointF) -> None:
        scale = self._goal[0]
        self._go(scale, self._filled(scale, self.middle - point * scale), glide=True)

    def reveal(self, rect: QRectF, glide: bool = True) -> None:
        """Moves no further than it must, and zooms out only if it cannot fit."""
        scale, origin = self._goal
        view, rect = QRectF(-origin / scale, self.size / scale), rect.intersected(self.sheet)
        if rect.isEmpty() or view.adjusted(-1, -1, 1, 1).contains(rect):
            return
        if self.scale_for(rect) < scale or not view.intersects(rect):
            self.show(rect, scale, glide)
            return
        spare = min(_REVEALED_BEYOND / scale, (view.width() - rect.width()) / 2, (view.height() - rect.height()) / 2)
        rect = rect.adjusted(-spare, -spare, spare, spare).intersected(self.sheet)
        east = max(0, rect.right() - view.right()) - max(0, view.left() - rect.left())
        south = max(0, rect.bottom() - view.bottom()) - max(0, view.top() - rect.top())
        self.pan(-QPointF(east, south) * scale, glide)

    def scale_for(self, rect: QRectF) -> float:
        return min(self.size.width() / rect.width(), self.size.height() / rect.height())

    def _filled(self, scale: float, origin: QPointF) -> QPointF:
        """Gives the nearest origin at which no more of the desk is in view than must be."""
        return self._held(scale, origin, 0)

    def _held(self, scale: float, origin: QPointF, slack: float) -> QPointF:
        def held(at: float, low: float, high: float, room: float) -> float:
            least, most = room * (1 - slack) - high * scale, room * slack - low * scale
            return min(max(at, least), most) if least <= most else (least + most) / 2

        sheet = self.sheet
        return QPointF(
            held(origin.x(), sheet.left(), sheet.right(), self.size.width()),
            held(origin.y(), sheet.top(), sheet.bottom(), self.size.height()),
        )

    def _go(self, scale: float, origin: QPointF, glide: bool) -> None:
        self._glide.stop()
        self._start, self._goal = (self.scale, self.origin), (scale, self._held(scale, origin, _SLACK))
        if glide and self.smooth:
            self._glide.start()
        else:
            self._advance(1.0)

    def _advance(self, share: float) -> None:
        (scale, origin), (goal_scale, goal_origin) = self._start, self._goal
        self.scale = goal_scale if share >= 1 else scale + (goal_scale - scale) * share
        origin = (origin + (goal_origin - origin) * share) * self.ratio
        self.origin = QPointF(round(origin.x()), round(origin.y())) / self.ratio  # whole device pixels keep tiles sharp
        self.moved.emit()
