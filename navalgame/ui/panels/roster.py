"""Both fleets at a glance: who is hurt, who is gone, and who can still act."""

from collections.abc import Collection
from itertools import zip_longest

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFrame,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.drawing.counters import paint_portrait
from navalgame.drawing.insignia import paint_emblem
from navalgame.drawing.lettering import LEFT, RIGHT, draw_text, sans, text_width
from navalgame.drawing.marks import paint_white_flag
from navalgame.drawing.strokes import line, placed, use
from navalgame.drawing.theme import mix, side_style, tint
from navalgame.ui.panels.panel import claims_keys
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets.plain import tooltip
from navalgame.words.counting import holding
from navalgame.words.headlines import worst_words
from navalgame.words.standing import condition_words

ROW, STRIP = 34, 40  # heights
_SHIP = Qt.ItemDataRole.UserRole


class Roster(QTableWidget):
    """A column of names for each side or, where room is short, one strip of silhouettes."""

    ship_chosen = Signal(str)

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.compact = False
        self.to_act: frozenset[str] = frozenset()
        self._state: State | None = None
        self._larger_fleet = 0
        self._shown: str | None = None
        self._items: dict[str, QTableWidgetItem] = {}
        self._told: dict[str, tuple[ShipState, bool]] = {}
        self._portraits: dict[tuple[str, bool], QPixmap] = {}
        self.setAccessibleName("Fleets")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTableWidget { background: transparent; border: none; padding: 0; }")
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
        self.setItemDelegate(_Delegate(self))
        self.itemClicked.connect(self._choose)
        preferences.changed.connect(self._restyle)

    @property
    def full_height(self) -> int:
        """The height at which every name is in view."""
        return self.preferences.scaled(ROW) * self._larger_fleet

    def show_state(self, state: State, to_act: Collection[str]) -> None:
        fresh = self._state is None or self._state.scenario is not state.scenario
        self._state, self.to_act = state, frozenset(to_act)
        if fresh:
            self._restyle()
        self._describe()

    def show_ship(self, ship_id: str | None) -> None:
        self._shown = ship_id
        if ship_id in self._items:
            self.scrollToItem(self._items[ship_id])
        self.viewport().update()

    def set_compact(self, compact: bool) -> None:
        if compact != self.compact:
            self.compact = compact
            self._arrange()

    def _restyle(self) -> None:
        self._portraits.clear()
        self._arrange()

    def _arrange(self) -> None:
        if self._state is None:
            return
        scenario, current = self._state.scenario, self.currentItem()
        current_id = current.data(_SHIP) if current else None
        fleets = [[ship.id for ship in scenario.ships if ship.side == side.id] for side in scenario.sides]
        self._larger_fleet = max(map(len, fleets))
        rows = [(*fleets[0], *fleets[1])] if self.compact else list(zip_longest(*fleets, fillvalue=""))
        self.clear()
        self._items.clear()
        self._told.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(rows[0]) if rows else 0)
        for row, ids in enumerate(rows):
            for column, ship_id in enumerate(ids):
                item = QTableWidgetItem()
                item.setFlags(Qt.ItemFlag.ItemIsEnabled if ship_id else Qt.ItemFlag.NoItemFlags)
                self.setItem(row, column, item)
                if ship_id:
                    item.setData(_SHIP, ship_id)
                    self._items[ship_id] = item
        if current_id in self._items:
            self.setCurrentItem(self._items[current_id])
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if self.compact else policy.ScrollBarAsNeeded)
        self._size_cells()
        self._describe()

    def _size_cells(self) -> None:
        scaled, width = self.preferences.scaled, self.viewport().width() // max(1, self.columnCount())
        self.horizontalHeader().setDefaultSectionSize(max(17, min(width, scaled(40))) if self.compact else width)
        self.verticalHeader().setDefaultSectionSize(STRIP if self.compact else scaled(ROW))

    def _describe(self) -> None:
        assert self._state is not None
        for ship_id, ship in self._state.position.ships.items():
            if self._told.get(ship_id) != (ship, ship_id in self.to_act):
                self._told[ship_id] = ship, ship_id in self.to_act
                words = {self._state.scenario.side(ship.side).called: True}
                words[f"{ship.points_left} of {ship.ship.hull} left"] = ship.on_map
                words |= dict.fromkeys(condition_words(ship), True) | {"can still act": ship_id in self.to_act}
                text = f"{ship.ship.called}: {', '.join(holding(words))}"
                self._items[ship_id].setText(text)
                self._items[ship_id].setToolTip(tooltip(text))

    def _choose(self, item: QTableWidgetItem | None) -> None:
        if item and item.data(_SHIP):
            self.ship_chosen.emit(item.data(_SHIP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.compact:
            QApplication.sendEvent(self.horizontalScrollBar(), event)
        else:
            super().wheelEvent(event)

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, Qt.Key.Key_Left, Qt.Key.Key_Right) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentItem())
        elif event.text():  # letters are the window's keys, and not a search
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paint_ship(self, painter: QPainter, rect: QRectF, ship_id: str, hovered: bool, focused: bool) -> None:
        assert self._state is not None
        ship, theme = self._state.position.ships[ship_id], self.preferences.theme
        scale = 1 if self.compact else min(self.preferences.text_scale, rect.width() / 130)
        box = QRectF(0, 0, rect.width() / scale, rect.height() / scale).adjusted(1, 1.5, -1.5, -1.5)
        acts = ship_id in self.to_act
        ground = mix(theme.raised, theme.accent, 0.08 if theme.dark else 0.22) if acts else None
        ground = ground or (theme.sunken if hovered else None)
        shown = ship_id == self._shown
        edge = theme.link if focused else theme.accent if acts else theme.ink if shown else None
        with placed(painter, rect.left(), rect.top(), scale=scale):
            use(painter, ground, edge, 2.6 if focused or (shown and acts) else 1.2)
            painter.drawRoundedRect(box, 4, 4)
            centre = QPointF(box.center().x(), 17) if self.compact else QPointF(22, box.center().y())
            painter.setOpacity(1 if ship.on_map else 0.35)
            portrait = self._portrait(ship)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(QRectF(centre.x() - 20, centre.y() - 20, 40, 40), portrait, QRectF(portrait.rect()))
            painter.setOpacity(1)
            if ship.status == "sunk":
                use(painter, None, theme.danger, 2)
                line(painter, centre.x() - 6, centre.y() - 6, centre.x() + 6, centre.y() + 6)
                line(painter, centre.x() - 6, centre.y() + 6, centre.x() + 6, centre.y() - 6)
            elif ship.status == "captured":
                paint_white_flag(painter, centre.x(), centre.y() - 2, 1.05)
            if self.compact:
                self._paint_hull(painter, QRectF(box.left() + 2, box.bottom() - 6, box.width() - 4, 3), ship)
            else:
                self._paint_name(painter, box.adjusted(43, 0, -4, 0), ship)

    def _paint_name(self, painter: QPainter, box: QRectF, ship: ShipState) -> None:
        assert self._state is not None
        theme = self.preferences.theme
        style = side_style(self._state.scenario, ship.side, theme)
        upper = QRectF(box.left() + 10, box.center().y() - 14, box.width() - 10, 15)
        lower = QRectF(box.left(), box.center().y() + 1, box.width(), 13)
        paint_emblem(painter, QPointF(box.left() + 3.5, upper.center().y()), 3, style)
        draw_text(painter, upper, ship.ship.label, sans(12, bold=True), style.text if ship.on_map else theme.muted)
        amiss = worst_words(ship)
        note = amiss or f"{ship.points_left}/{ship.ship.hull}"
        colour = theme.danger if amiss and ship.on_map else theme.muted
        draw_text(painter, lower, note, sans(11), colour, RIGHT if ship.on_map else LEFT)
        room = lower.width() - max(31, text_width(note, sans(11))) - 4
        if room > 10:
            self._paint_hull(painter, QRectF(lower.left(), lower.center().y() - 2, room, 4), ship)

    def _paint_hull(self, painter: QPainter, bar: QRectF, ship: ShipState) -> None:
        assert self._state is not None
        theme = self.preferences.theme
        if ship.on_map:
            painter.fillRect(bar, tint(theme.line))
            bar.setWidth(bar.width() * ship.points_left / ship.ship.hull)
            painter.fillRect(bar, tint(side_style(self._state.scenario, ship.side, theme).text))

    def _portrait(self, ship: ShipState) -> QPixmap:
        assert self._state is not None
        key = ship.id, self.compact
        if key not in self._portraits:
            pixels = round(60 * self.devicePixelRatioF() * self.preferences.text_scale)
            pixmap = self._portraits[key] = QPixmap(pixels, pixels)
            pixmap.fill(Qt.GlobalColor.transparent)
            style = side_style(self._state.scenario, ship.side, self.preferences.theme)
            with QPainter(pixmap) as painter:
                length, angle = (0.68, -90) if self.compact else (0.92, 0)
                length = 0.5 if ship.ship.fort else length
                paint_portrait(painter, QRectF(pixmap.rect()).center(), pixels * length, ship.ship, style, angle)
        return self._portraits[key]


class _Delegate(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        roster = self.parent()
        if isinstance(roster, Roster) and (ship_id := index.data(_SHIP)):
            hovered = QStyle.StateFlag.State_MouseOver in option.state
            focused = QStyle.StateFlag.State_HasFocus in option.state
            roster.paint_ship(painter, QRectF(option.rect), ship_id, hovered, focused)
