from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from navalgame.drawing.strokes import clipped, figure

SVG = "{http://www.w3.org/2000/svg}"


def test_an_svg_returns_to_the_outer_clip():
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(100, 100))
    with QPainter(generator) as painter, clipped(painter, QRectF(0, 0, 77, 77)):
        with clipped(painter, figure(((0, 0), (9, 0), (0, 9)))):
            painter.drawRect(0, 0, 5, 5)
        painter.drawEllipse(20, 20, 30, 30)
    root = ElementTree.fromstring(buffer.data().data())
    clips = {f"url(#{clip.get('id')})": clip[0].get("d") for clip in root.iter(f"{SVG}clipPath")}
    (group,) = [g for g in root.iter(f"{SVG}g") if g.get("clip-path") and list(g.iter(f"{SVG}circle"))]
    assert "77,77" in clips[group.get("clip-path")]
