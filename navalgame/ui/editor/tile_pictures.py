"""The pictures of a Tiled map's tiles, and the terrain that their colours suggest."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QImageReader

from navalgame.editing.tiled.map import Tile
from navalgame.grid.terrain import Terrain
from navalgame.ui.paths import to_qt

_MOST_PIXELS = 4096 * 4096  # of a tileset's image; a larger one is not shown
_BLUES, _GREENS, _SANDS = range(170, 255), range(65, 170), range(25, 65)  # hues
_LEAST_SATURATION, _LEAST_SAND, _PALER = 35, 140, 40  # out of 255


def pictures_of(tiles: Iterable[Tile], size: int) -> dict[int, QImage]:
    """By id, for those whose image can be read."""
    sheets, pictures = dict[Path, QImage](), {}
    for tile in tiles:
        if tile.image is not None:
            if tile.image not in sheets:
                sheets[tile.image] = _read(tile.image)
            if not (image := _cut(sheets[tile.image], tile.rect)).isNull():
                pictures[tile.id] = image.scaled(size, size, Qt.AspectRatioMode.KeepAspectRatio)
    return pictures


def terrains_by_colour(pictures: Mapping[int, QImage]) -> dict[int, Terrain]:
    """Blue is water, and shallow if clearly paler than the darkest; green is high ground, and sand is low shore."""
    smooth = Qt.TransformationMode.SmoothTransformation
    means = {
        tile: image.scaled(1, 1, mode=smooth).pixelColor(0, 0) for tile, image in pictures.items() if image.width()
    }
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


def _read(path: Path) -> QImage:
    reader = QImageReader(to_qt(path))
    fits = path.is_file() and 0 < reader.size().width() * reader.size().height() <= _MOST_PIXELS
    return reader.read() if fits else QImage()


def _cut(sheet: QImage, rect: tuple[int, int, int, int] | None) -> QImage:
    if rect is None:
        return sheet
    inside = all(0 <= number <= _MOST_PIXELS for number in rect) and sheet.rect().contains(QRect(*rect))
    return sheet.copy(QRect(*rect)) if inside else QImage()
