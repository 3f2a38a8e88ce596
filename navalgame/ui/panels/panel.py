"""What the panels share: the preferences, and figures that lead to their rule."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from navalgame.drawing.lettering import sans, text_width
from navalgame.drawing.strokes import placed
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets.plain import tooltip


class Panel(QWidget):
    rule_requested = Signal(str)

    def __init__(self, preferences: Preferences, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self._pressed_rule: str | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        preferences.changed.connect(self.restyle)

    def restyle(self) -> None:
        """The theme or the text scale may have changed."""
        self.update()

    def rule_at(self, point: QPointF) -> str | None:
        """Gives the rulebook's section that a click here opens."""
        return None

    def tip_at(self, point: QPointF) -> str:
        return rule_tip(self.rule_at(point))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        QToolTip.showText(event.globalPos(), tooltip(self.tip_at(QPointF(event.pos()))), self)
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        linked = self.rule_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if linked else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_rule = self.rule_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        rule, self._pressed_rule = self._pressed_rule, None
        if rule and rule == self.rule_at(event.position()):
            self.rule_requested.emit(rule)


def claims_keys(event: QEvent, *keys: Qt.Key) -> bool:
    """Keeps these keys for the widget that has the focus, whatever shortcuts there are."""
    wanted = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in keys
    if wanted:
        event.accept()
    return wanted


def rule_tip(rule: str | None) -> str:
    return f"Click for rule {rule}" if rule else ""


@contextmanager
def painting(widget: QWidget, scale: float = 1) -> Iterator[QPainter]:
    with QPainter(widget) as painter, placed(painter, scale=scale):
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # even for a line that begins with an Arabic name
        yield painter


def bold_to_fit(text: str, rect: QRectF, *sizes: int, face: Callable[[float, bool], QFont] = sans) -> QFont:
    """Gives a bold font of the first size at which the text fits, or else of the last."""
    return face(next((size for size in sizes if text_width(text, face(size, True)) < rect.width()), sizes[-1]), True)


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say this, wherever the focus is."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
