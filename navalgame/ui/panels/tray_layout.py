"""Fits throws to the tray: the largest dice that will go, on as few pages as will do."""

import math
from collections.abc import Sequence

from attrs import Factory, define
from PySide6.QtCore import QPointF, QRectF

from navalgame.words.throws import DiceGroup, Die, Throw, ThrowRow, Words

PITCH = 1.3  # from one die to the next, in dice
CAPTION, VERDICT, TWO_LINES = 16, 21, 31
_LINES = {"caption": CAPTION, "modifiers": CAPTION - 2, "verdict": VERDICT}
_BETWEEN_THROWS = 7
_SIZES = (44, 40, 36, 33, 30, 27, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 5, 4, 3, 2)
_SMALLEST_SHARED = 18  # throws get pages of their own before their dice get smaller than this
_LARGEST_ALONE = 36


@define
class TrayLayout:
    height: float = 0
    dice: list[tuple[Die, str, QPointF, float]] = Factory(list)  # with its side, centre and size
    words: list[tuple[Words, QRectF]] = Factory(list)
    throws: list[tuple[Throw, QRectF]] = Factory(list)


def pages(throws: Sequence[Throw], width: float, height: float) -> list[list[Throw]]:
    found: list[list[Throw]] = []
    used = math.inf
    for throw in throws:
        need = sum(_row_height(row, width, _SMALLEST_SHARED) for row in throw.rows)
        used += _BETWEEN_THROWS + need
        if used > height:
            found.append([])
            used = need
        found[-1].append(throw)
    return found


def lay_out(throws: Sequence[Throw], width: float, height: float) -> TrayLayout:
    """Lays out one page. If even the smallest dice do not fit, its height is more than `height`."""
    rows = [row for throw in throws for row in throw.rows]
    room = height - _BETWEEN_THROWS * (len(throws) - 1)
    size = next((size for size in _SIZES if sum(_row_height(row, width, size) for row in rows) <= room), 0)
    size = size or _SMALLEST_SHARED
    layout = TrayLayout()
    for throw in throws:
        top = layout.height = layout.height + _BETWEEN_THROWS * bool(layout.throws)
        for row in throw.rows:
            _place_row(layout, row, width, size)
        layout.throws.append((throw, QRectF(0, top, width, layout.height - top)))
    return layout


def _die_size(dice: DiceGroup, size: float) -> float:
    return size if dice.share else min(max(size, 22), _LARGEST_ALONE)


def _widths(row: ThrowRow, width: float, size: float) -> list[float]:
    fixed = [_die_size(cell, size) * PITCH + 5 if isinstance(cell, DiceGroup) and not cell.share else 0 for cell in row]
    each = (width - sum(fixed)) / sum(cell.share for cell in row)
    return [own or cell.share * each for cell, own in zip(row, fixed, strict=True)]


def _across(width: float, size: float) -> int:
    return max(1, int(width / (size * PITCH)))


def _cell_height(cell: DiceGroup | Words, width: float, size: float) -> float:
    if isinstance(cell, Words):
        return _LINES[cell.kind] if cell.below is None else TWO_LINES
    size = _die_size(cell, size)
    return max(1, math.ceil(len(cell.dice) / _across(width, size))) * size * PITCH + 1


def _row_height(row: ThrowRow, width: float, size: float) -> float:
    return max(_cell_height(cell, own, size) for cell, own in zip(row, _widths(row, width, size), strict=True))


def _place_row(layout: TrayLayout, row: ThrowRow, width: float, size: float) -> None:
    left, height = 0.0, _row_height(row, width, size)
    for cell, own in zip(row, _widths(row, width, size), strict=True):
        top = layout.height + (height - _cell_height(cell, own, size)) / 2
        if isinstance(cell, Words):
            layout.words.append((cell, QRectF(left, top, own, _cell_height(cell, own, size))))
        else:
            edge = _die_size(cell, size)
            for number, die in enumerate(cell.dice):
                line, place = divmod(number, _across(own, edge))
                centre = QPointF(left + (place + 0.5) * edge * PITCH, top + 0.5 + (line + 0.5) * edge * PITCH)
                layout.dice.append((die, cell.side, centre, edge))
        left += own
    layout.height += height
