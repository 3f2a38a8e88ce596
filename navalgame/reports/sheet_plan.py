"""Where a kit's map sheets meet, drawn over a small picture of the map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from navalgame.drawing.lettering import draw_centred, sans
from navalgame.drawing.strokes import disc, line, pen, placed, use
from navalgame.drawing.theme import Theme
from navalgame.reports.paper import OVERLAP, Tiling


def paint_sheet_plan(painter: QPainter, picture: QRectF, tiling: Tiling, theme: Theme) -> None:
    scale = picture.width() / tiling.whole[0]
    dashed = pen(theme.danger, 1)
    dashed.setDashPattern([6, 4])
    with placed(painter, picture.left(), picture.top()):
        for number in range(tiling.sheets if tiling.sheets > 1 else 0):
            row, col = divmod(number, tiling.across)
            x, y = ((along + bool(along) * OVERLAP / 2) * scale for along in tiling.corner(col, row))
            painter.setPen(dashed)
            if col and not row:
                line(painter, x, 0, x, picture.height())
            if row and not col:
                line(painter, 0, y, picture.width(), y)
            if min(tiling.window) * scale > 40:
                x, y = min(x + 11, picture.width() - 10), min(y + 11, picture.height() - 10)
                use(painter, theme.paper, theme.danger, 0.8)
                disc(painter, x, y, 9)
                draw_centred(painter, x, y, tiling.name(col, row), sans(10, bold=True), theme.danger)
