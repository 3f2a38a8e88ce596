"""A position as a PNG or SVG file."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter

from navalgame.core.position import Position
from navalgame.core.scenario import Scenario
from navalgame.drawing.geometry import sheet
from navalgame.drawing.lettering import one_line
from navalgame.drawing.picture import paint_position, position_image
from navalgame.drawing.theme import LIGHT, Theme

WIDTHS = (200, 10_000)  # pixels
_USUAL_SCALE, _LEAST_SIDE, _GREATEST_SIDE = 0.8, 1200, 6000


def picture_size(scenario: Scenario, width: int | None = None) -> QSize:
    """80 pixels to a cell, more for a small map and fewer for a vast one, unless `width` is given."""
    size = sheet(scenario.chart).size()
    longest = max(size.width(), size.height())
    if width is None:
        return (size * min(max(_USUAL_SCALE, _LEAST_SIDE / longest), _GREATEST_SIDE / longest)).toSize()
    return (size * min(width / size.width(), 2 * WIDTHS[1] / longest)).toSize()


def png_of(scenario: Scenario, position: Position, theme: Theme = LIGHT, width: int | None = None) -> bytes:
    size = picture_size(scenario, width)
    return encoded(position_image(scenario, QSize(size.width(), size.height() + 1), position, theme), b"png")


def svg_of(scenario: Scenario, position: Position, theme: Theme = LIGHT, width: int | None = None) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    size, buffer = picture_size(scenario, width), QBuffer()
    area = QRectF(QPointF(), size.toSizeF())
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first version that can clip
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(area)
    generator.setTitle(one_line(scenario.title))
    generator.setDescription(f"Turn {position.turn}" if position.turn else "The forces as they start")
    with QPainter(generator) as painter:
        paint_position(painter, area, scenario, position, theme)
    return contents(buffer)


def encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    if not writer.write(image):
        raise OSError(f"the picture could not be made: {writer.errorString()}")
    return contents(buffer)


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())
