"""The pictures of a Tiled map's tiles, and the terrain that their colours suggest."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QImageReader

from navalgame.editing.tiled.map import Tile
from navalgame.grid.terrain import Terrain
from navalgame.ui.paths import to_qt

_MOST_PIXELS = 4096 * 4096  # of a tileset's image; a larger one is not shown
_BLUES, _GREENS, _SANDS = range(170, 255), range(65, 170), range(25, 65)  # hues
_LEAST_SATURATION, _LEAST_SAND, _PALER = 35, 140, 40  # out of 255


def pictures_of(tiles: Iterable[Tile], size: int) -> dict[int, QImage]:
    """Each tile whose image can be read has its picture under its id."""
    read = cache(_read)
    cuts = ((tile.id, _cut(read(tile.image, tile.clear), tile.rect)) for tile in tiles if tile.image)
    return {tile: cut.scaled(size, size, Qt.AspectRatioMode.KeepAspectRatio) for tile, cut in cuts if cut.width()}


def terrains_by_colour(pictures: Mapping[int, QImage]) -> dict[int, Terrain]:
    """Blue is water, and shallow if clearly paler than the darkest; green is high ground, and sand is low shore."""
    smooth = Qt.TransformationMode.SmoothTransformation
    means = {tile: each.scaled(1, 1, mode=smooth).pixelColor(0, 0) for tile, each in pictures.items() if each.width()}
    colours = {tile: mean for tile, mean in means.items() if mean.saturation() >= _LEAST_SATURATION}
    darkest = min((colour.lightness() for colour in colours.values() if colour.hue() in _BLUES), default=0)
    terrains = {}
    for tile, colour in colours.items():
        if colour.hue() in _BLUES:
            terrains[tile] = Terrain.SHALLOWS if colour.lightness() >= darkest + _PALER else Terrain.DEEP
        elif colour.hue() in _SANDS and colour.lightness() >= _LEAST_SAND:
            terrains[tile] = Terrain.SHORE
        elif colour.hue() in _SANDS or colour.hue() in _GREENS:
            terrains[tile] = Terrain.LAND
    return terrains


def _read(path: Path, clear: str) -> QImage:
    reader = QImageReader(to_qt(path))
    fits = os.path.isfile(path) and 0 < reader.size().width() * reader.size().height() <= _MOST_PIXELS  # noqa: PTH113
    image = (reader.read() if fits else QImage()).convertToFormat(QImage.Format.Format_ARGB32)
    if image.width() and (colour := QColor(f"#{clear}")).isValid():
        image.setAlphaChannel(image.createMaskFromColor(colour.rgb(), Qt.MaskMode.MaskOutColor))
    return image


def _cut(sheet: QImage, rect: tuple[int, int, int, int] | None) -> QImage:
    if rect is None:
        return sheet
    inside = all(0 <= number <= _MOST_PIXELS for number in rect) and sheet.rect().contains(QRect(*rect))
    return sheet.copy(QRect(*rect)) if inside else QImage()
