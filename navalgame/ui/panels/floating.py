"""Boxes that float over the board without blocking it, and where to put them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from navalgame.drawing.insignia import emblem
from navalgame.drawing.lettering import draw_text
from navalgame.drawing.strokes import placed, use
from navalgame.drawing.theme import BLACK, SideStyle, tint
from navalgame.ui.panels.panel import Panel, bold_to_fit, painting
from navalgame.ui.preferences import Preferences

HEADING, PADDING, SHADOW = 34, 10, 4
_CLEARANCE = 8
_MOST_OBSTACLES = 12  # whose edges are tried; all are avoided


def clear_place(size: QSize, area: QRect, avoid: Sequence[QRect], near: QPoint | None = None) -> QPoint:
    """Gives the corner for a box in `area` that covers least of `avoid` and is nearest `near` or the top right."""
    width, height = size.width(), size.height()
    left, top = area.left() + _CLEARANCE, area.top() + _CLEARANCE
    right, bottom = max(left, area.right() - _CLEARANCE - width), max(top, area.bottom() - _CLEARANCE - height)
    wanted = QPoint(right, top) if near is None else near - QPoint(width // 2, height // 2)
    spaced = [rect.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE) for rect in avoid if rect.isValid()]
    edges = spaced[:_MOST_OBSTACLES]
    xs = {left, right, wanted.x(), *(x for r in edges for x in (r.left() - width, r.right() + 1))}
    ys = {top, bottom, wanted.y(), *(y for r in edges for y in (r.top() - height, r.bottom() + 1))}
    obstacles = [(r.left(), r.top(), r.right() + 1, r.bottom() + 1) for r in spaced]

    def cost(place: tuple[int, int]) -> tuple[int, int]:
        x, y = place
        covered = sum(
            (min(x + width, x1) - max(x, x0)) * (min(y + height, y1) - max(y, y0))
            for x0, y0, x1, y1 in obstacles
            if x0 < x + width and x < x1 and y0 < y + height and y < y1
        )
        return covered, (x - wanted.x()) ** 2 + (y - wanted.y()) ** 2

    places = {(min(max(x, left), right), min(max(y, top), bottom)) for x in xs for y in ys}
    return QPoint(*min(sorted(places), key=cost))


def place_clear(box: QWidget, avoid: Sequence[QRect], near: QPoint | None = None) -> None:
    """`avoid` and `near` are in the pixels of the box's parent. A box that the player has dragged stays put."""
    parent = box.parentWidget()
    if parent is not None and not (isinstance(box, FloatingBox) and box.dragged):
        box.move(clear_place(box.size(), parent.rect(), avoid, near))


def shift_to_clear(box: QRect, ships: QRect, area: QRect) -> QPoint:
    """Gives the least pan that brings `ships` into view beside a box that has nowhere clear to go, if any does."""
    if not box.intersects(ships):
        return QPoint()
    box = box.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE)
    across = box.right() + 1 - ships.left(), box.left() - 1 - ships.right()
    down = box.bottom() + 1 - ships.top(), box.top() - 1 - ships.bottom()
    shifts = *(QPoint(dx, 0) for dx in across), *(QPoint(0, dy) for dy in down)
    in_view = (shift for shift in shifts if area.contains(ships.translated(shift)))
    return min(in_view, key=QPoint.manhattanLength, default=QPoint())


class FloatingBox(Panel):
    """A box is paper under a heading in a side's colour, by which it is dragged. Its layout is in units of `scale`."""

    def __init__(self, preferences: Preferences, name: str, parent: QWidget | None = None) -> None:
        super().__init__(preferences, name, parent)
        self.heading = ""
        self.scale = 1.0
        self.dragged = False
        self._grip: QPoint | None = None
        if parent is not None:
            parent.installEventFilter(self)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()

    def side_style(self) -> SideStyle | None:
        return None

    def lay_out(self) -> tuple[float, float]:
        """Arranges what the box holds for the present `scale`, and returns its width and height in those units."""
        raise NotImplementedError

    def takes(self, event: QKeyEvent) -> bool:
        """Says whether the key is the box's, even where the window has it as a shortcut."""
        return False

    def open(self, heading: str, stay: bool = False) -> None:
        self.heading, self.dragged = heading, stay
        self._fit()
        if self.isHidden():
            place_clear(self, [])
        self._move_within(self.pos())
        self.show()
        self.raise_()
        self.update()

    def dismiss(self) -> None:
        """Hides it, and gives any focus that it had back to the board."""
        parent, focus = self.parentWidget(), self.window().focusWidget()
        if parent is not None and focus is not None and (focus is self or self.isAncestorOf(focus)):
            parent.setFocus()
        self.hide()

    def restyle(self) -> None:
        if not self.isHidden():
            self._fit()
            self._move_within(self.pos())
            self.update()

    def _fit(self) -> None:
        """Large text is held back as far as is needed for the box to fit its parent."""
        parent, self.scale = self.parentWidget(), self.preferences.text_scale
        width, height = self.lay_out()
        if parent is not None:
            fitting = min(
                max(parent.width() * 0.6, min(width, parent.width() - 20)) / width, (parent.height() - 20) / height
            )
            if fitting < self.scale:
                self.scale = max(0.6, fitting)
                width, height = self.lay_out()
        self.resize(round(width * self.scale) + SHADOW, round(height * self.scale) + SHADOW)

    def _move_within(self, corner: QPoint) -> None:
        if (parent := self.parentWidget()) is not None:
            x, y = min(corner.x(), parent.width() - self.width()), min(corner.y(), parent.height() - self.height())
            self.move(max(0, x), max(0, y))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.restyle()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self.takes(event):
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._grip = event.position().toPoint() if event.position().y() < HEADING * self.scale else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.position().y() < HEADING * self.scale:
            self.setCursor(Qt.CursorShape.SizeAllCursor)
        if self._grip is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged = True
            self._move_within(self.pos() + event.position().toPoint() - self._grip)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, style = self.preferences.theme, self.side_style()
        box = QRectF(0, 0, (self.width() - SHADOW) / self.scale, (self.height() - SHADOW) / self.scale)
        box.adjust(0.5, 0.5, -0.5, -0.5)
        fill, ink = (style.fill, style.on_fill) if style else (theme.bar_raised, theme.on_bar)
        with painting(self, self.scale) as painter:
            head = paint_paper(painter, box, HEADING, theme.paper, fill, self.scale)
            if style:
                with placed(painter, PADDING + 7, HEADING / 2):
                    use(painter, ink)
                    painter.drawPath(emblem(5, style))
            head.adjust(PADDING + (20 if style else 2), 0, -PADDING, 0)
            draw_text(painter, head, self.heading, bold_to_fit(self.heading, head, 15, 14, 13, 12), ink)
            self.paint_body(painter)

    def paint_body(self, painter: QPainter) -> None:
        """Paints what lies under the heading, in units of `scale`."""


def paint_paper(painter: QPainter, box: QRectF, heading: float, paper: str, fill: str, scale: float) -> QRectF:
    """Paints a box's shadow, its paper and the band of its heading, and gives that band."""
    use(painter, tint(BLACK, 0.25))
    painter.drawRoundedRect(box.translated(2.5 / scale, SHADOW / scale), 9, 9)
    use(painter, paper, fill, 1)
    painter.drawRoundedRect(box, 8, 8)
    head = QRectF(box.left(), box.top(), box.width(), min(box.height(), heading))
    use(painter, fill)
    painter.drawRoundedRect(head, 8, 8)
    painter.drawRect(head.adjusted(0, 12, 0, 0))
    return head


def is_plain(event: QKeyEvent) -> bool:
    """Says whether the key was pressed with no modifier but Shift."""
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return not event.modifiers() & held
