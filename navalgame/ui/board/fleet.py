"""Paints the ships on the board: wrecks, counters, labels, and markers at the edge for those out of view."""

import math
from collections.abc import Container, Mapping

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from navalgame.core.position import Position, ShipState
from navalgame.drawing.chart import ChartArt
from navalgame.drawing.counters import REACH, CounterCache
from navalgame.drawing.geometry import angle, centre
from navalgame.drawing.insignia import emblem
from navalgame.drawing.labels import TEXT_SIZE, paint_leader, place_labels, stamp_label
from navalgame.drawing.lettering import draw_centred, sans
from navalgame.drawing.strokes import figure, placed, use
from navalgame.drawing.theme import WHITE, side_style
from navalgame.ui.board.camera import Camera
from navalgame.ui.board.parts import Pose

_LABELS_FROM = 0.2  # pixels to a chart unit
_MARKER_INSET, _MARKER_SPACING, _MARKER_RADIUS = 22, 64, 10


class Fleet:
    def __init__(self, art: ChartArt, position: Position, camera: Camera) -> None:
        self.text_size = TEXT_SIZE
        self._camera = camera
        self._counters = CounterCache()
        self._scale = camera.scale  # of the cached counters and labels; they are stretched during a zoom
        self._layout: object = None
        self._labels: dict[str, QRectF] = {}  # about each counter's centre
        self._markers: list[tuple[QPointF, ShipState]] = []
        self.set(art, position)

    def set(self, art: ChartArt, position: Position) -> None:
        scenario, grid = art.scenario, art.scenario.chart.grid
        self._art = art
        self.styles = {side.id: side_style(scenario, side.id, art.theme) for side in scenario.sides}
        self._first_style = self.styles[scenario.sides[0].id]
        angles = {facing: angle(grid, facing) for facing in {ship.facing for ship in position.ships.values()}}
        ships = [(ship, Pose(centre(grid, ship.at), angles[ship.facing])) for ship in position.ships.values()]
        self._afloat = [(ship, pose) for ship, pose in ships if ship.on_map]
        self._wrecks = [(ship, pose) for ship, pose in ships if ship.status == "sunk"]
        self._checked: tuple[float, float] | None = None  # the scale and text size at which the labels were placed

    def paint_wrecks(self, painter: QPainter) -> None:
        camera = self._camera
        if not camera.zooming:
            self._scale = camera.scale
        with placed(painter, scale=camera.scale / self._scale):
            for ship, pose in self._in_view(self._wrecks, REACH):
                at = camera.origin * (self._scale / camera.scale) + pose.point * self._scale
                self._counters.paint_wreck(painter, at, pose.angle, self.styles[ship.side], self._scale)

    def paint_counters(self, painter: QPainter, poses: Mapping[str, Pose], acted: Container[str]) -> None:
        camera, labels = self._camera, self._placed()
        shown = self._in_view(self._afloat, REACH)
        for ship, pose in shown:
            if ship.id in labels and ship.id not in poses:
                at = camera.origin + pose.point * camera.scale
                paint_leader(painter, labels[ship.id].translated(at), at, self.styles[ship.side], camera.scale)
        for ship, pose in shown:
            if ship.id not in poses:
                self.stamp(painter, ship, pose, ship.id in acted)
        for ship, _ in self._afloat if poses else ():
            if ship.id in poses:
                self.stamp(painter, ship, poses[ship.id])

    def stamp(self, painter: QPainter, ship: ShipState, pose: Pose, acted: bool = False) -> None:
        camera, style = self._camera, self.styles.get(ship.side, self._first_style)
        at = camera.origin + pose.point * camera.scale
        if pose.opacity == 1 and camera.scale == self._scale:
            self._counters.paint(painter, at, pose.angle, ship, style, self._scale, acted=acted)
            return
        stretch = camera.scale / self._scale
        with placed(painter, scale=stretch):
            painter.setOpacity(pose.opacity)
            self._counters.paint(painter, at / stretch, pose.angle, ship, style, self._scale, acted=acted)

    def paint_labels(self, painter: QPainter, poses: Mapping[str, Pose]) -> None:
        camera, labels = self._camera, self._placed()
        for ship, pose in self._in_view(self._afloat, REACH + 200 / camera.scale) if labels else ():
            if (rect := labels.get(ship.id)) is not None:
                pose = poses.get(ship.id, pose)
                at = camera.origin + pose.point * camera.scale + rect.center() * (camera.scale / self._scale - 1)
                painter.setOpacity(pose.opacity)
                stamp_label(painter, rect.translated(at), ship, self.styles[ship.side], self.text_size)
        painter.setOpacity(1)

    def label_rects(self) -> dict[str, QRectF]:
        """In the board's pixels."""
        camera, labels = self._camera, self._placed()
        ships = ((ship.id, camera.origin + pose.point * camera.scale) for ship, pose in self._afloat)
        return {ship_id: labels[ship_id].translated(at) for ship_id, at in ships if ship_id in labels}

    def paint_markers(self, painter: QPainter, viewer: str | None) -> None:
        """One for each stretch of the edge beyond which there are enemies of `viewer`, with their number."""
        camera, view = self._camera, self._camera.view
        half_x, half_y = camera.middle.x() - _MARKER_INSET, camera.middle.y() - _MARKER_INSET
        groups: dict[tuple[str, int, int], list[tuple[float, float, float, ShipState]]] = {}
        middle_x, middle_y = view.center().x(), view.center().y()
        for ship, pose in self._afloat if min(half_x, half_y) > 0 else ():
            if ship.side != viewer and not view.contains(pose.point):
                dx, dy = pose.point.x() - middle_x, pose.point.y() - middle_y
                far = max(abs(dx) / half_x, abs(dy) / half_y)
                key = ship.side, round(dx / far / _MARKER_SPACING), round(dy / far / _MARKER_SPACING)
                groups.setdefault(key, []).append((far, dx / far, dy / far, ship))
        self._markers = []
        for group in groups.values():
            _, dx, dy, ship = min(group, key=lambda each: each[0])
            at, style = camera.middle + QPointF(dx, dy), self.styles[ship.side]
            self._markers.append((at, ship))
            with placed(painter, at.x(), at.y()):
                use(painter, style.fill, WHITE, 1)
                with placed(painter, angle=math.degrees(math.atan2(dy, dx))):
                    painter.drawPath(figure(((21, 0), (12, 7), (12, -7))))
                painter.drawPath(emblem(_MARKER_RADIUS, style))
                if len(group) > 1:
                    draw_centred(painter, 0, 0, str(len(group)), sans(11, bold=True), style.on_fill)

    def marker_at(self, pixel: QPointF) -> ShipState | None:
        """The nearest of the ships that the marker stands for."""
        return next((ship for at, ship in self._markers if (at - pixel).manhattanLength() < 2 * _MARKER_RADIUS), None)

    def _in_view(self, ships: list[tuple[ShipState, Pose]], beyond: float) -> list[tuple[ShipState, Pose]]:
        contains = self._camera.view.adjusted(-beyond, -beyond, beyond, beyond).contains
        return [each for each in ships if contains(each[1].point)]

    def _placed(self) -> dict[str, QRectF]:
        scale = self._scale
        if self._checked == (scale, self.text_size):
            return self._labels
        self._checked = scale, self.text_size
        layout = scale, self.text_size, self._art, [(ship.id, ship.ship.label, ship.at) for ship, _ in self._afloat]
        if layout != self._layout:
            self._layout = layout
            ships = [(ship, pose.point * scale) for ship, pose in self._afloat if scale >= _LABELS_FROM]
            sheet, *names = (
                QRectF(rect.topLeft() * scale, rect.size() * scale)
                for rect in (self._art.sheet, *self._art.place_name_rects())
            )
            places = place_labels(ships, scale, names, sheet, self.text_size)
            self._labels = {ship.id: places[ship.id].translated(-at) for ship, at in ships if ship.id in places}
        return self._labels
