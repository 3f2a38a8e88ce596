"""The boxes that float over the board. It keeps them off the ships concerned, and gives them their keys."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from navalgame.grid.cells import Cell
from navalgame.ui.board.view import BoardView
from navalgame.ui.panels.chooser import Chooser
from navalgame.ui.panels.dice_entry import DiceEntry
from navalgame.ui.panels.floating import place_clear
from navalgame.ui.panels.odds_box import OddsBox
from navalgame.ui.play.notice import Notice
from navalgame.ui.preferences import Preferences

_WEIGHT = 6  # covering a ship concerned is as bad as covering this many others
_MOST_AVOIDED = 40


class Boxes(QObject):
    def __init__(self, screen: QWidget, board: BoardView, preferences: Preferences) -> None:
        super().__init__(screen)
        self._screen, self._board = screen, board
        self.odds = OddsBox(preferences, board)
        self.chooser = Chooser(preferences, board)
        self.dice = DiceEntry(preferences, board)
        self.notice = Notice(board)  # about the decision in hand
        self.trouble = Notice(board)  # stays until it is put away
        self._concerned: Sequence[Cell] = ()
        board.view_changed.connect(self._keep_clear)
        board.installEventFilter(self)
        screen.installEventFilter(self)

    @property
    def asking(self) -> Chooser | DiceEntry | None:
        return next((box for box in (self.dice, self.chooser) if not box.isHidden()), None)

    def dismiss(self) -> None:
        self.chooser.dismiss()
        self.dice.dismiss()
        self.odds.hide()
        self.notice.hide()

    def place(self, box: QWidget, concerned: Sequence[Cell]) -> None:
        board, self._concerned = self._board, concerned
        area = board.rect()
        chief = self._rects(concerned)
        others = [rect for cell in board.position.occupied if area.intersects(rect := board.rect_of(cell).toRect())]
        others += [rect.toRect() for rect in board.fleet.label_rects().values() if area.intersects(rect.toRect())]
        boxes = self.odds, self.chooser, self.dice, self.notice, self.trouble
        chief += [each.geometry() for each in boxes if each is not box and not each.isHidden()]
        near = None
        if isinstance(box, Notice):
            near = QPoint(area.center().x(), area.bottom() if box is self.notice else 0)
        elif concerned:
            near = board.point_of(concerned[-1]).toPoint()
            others.sort(key=lambda rect: (rect.center() - near).manhattanLength())
        place_clear(box, chief + others[:_MOST_AVOIDED] + chief * _WEIGHT, near)

    def _rects(self, cells: Sequence[Cell]) -> list[QRect]:
        """Round each cell and its label, and along the line from the first to the last."""
        board, labels = self._board, self._board.fleet.label_rects()
        rects = [board.rect_of(cell) for cell in cells]
        ships = [board.position.occupied[cell] for cell in cells if cell in board.position.occupied]
        rects += [labels[ship.id] for ship in ships if ship.id in labels]
        if len(cells) == 2:
            run = board.point_of(cells[1]) - board.point_of(cells[0])
            rects += [rects[0].translated(run * share) for share in (0.25, 0.5, 0.75)]
        return [rect.toRect() for rect in rects]

    def _keep_clear(self) -> None:
        """As the view moves, a box stays where it is unless it would cover a ship concerned."""
        for box in (self.odds, self.chooser, self.dice):
            if not box.isHidden():
                ships = (self._board.rect_of(cell).toRect() for cell in self._concerned)
                if any(map(box.geometry().intersects, ships)):
                    self.place(box, self._concerned)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._board:
            for notice in (self.notice, self.trouble):
                if not notice.isHidden():
                    notice.fit()
                    self.place(notice, self._concerned)
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress) or not isinstance(event, QKeyEvent):
            return False
        box, focus = self.asking, self._screen.window().focusWidget()
        if kind == QEvent.Type.ShortcutOverride:
            on_button = isinstance(focus, QAbstractButton) and event.key() == Qt.Key.Key_Space
            if on_button or (box and box.takes(event)):
                event.accept()
                return True
        elif box and box.takes(event):
            if focus is not box and not box.isAncestorOf(focus or self._board):
                box.setFocus()
            QApplication.sendEvent(box, event)
            return True
        return False
