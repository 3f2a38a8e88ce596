"""Dialogs that make a whole map, or change its size. Each shows the result before it is taken."""

import secrets

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from navalgame.drawing.theme import Theme
from navalgame.editing.conversion import Converted, with_new_map
from navalgame.editing.draft import Draft
from navalgame.editing.resizing import Margins, resized
from navalgame.files import limits
from navalgame.generators.waters import WATERS, generate_rows
from navalgame.grid.cells import EDGES
from navalgame.grid.terrain import TERRAIN_NAMES, Terrain
from navalgame.ui.editor.battle_pages import GRID_NAMES
from navalgame.ui.editor.dialogs import Dialog
from navalgame.ui.editor.fields import ChoiceBox, Number, form
from navalgame.ui.editor.page import notes_words
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.preview import ChartPreview

TERRAIN_CHOICES = {terrain: name.capitalize() for terrain, name in TERRAIN_NAMES.items()}
_BLANKS = {"sea": ("Blank: all water", Terrain.DEEP), "land": ("Blank: all land", Terrain.LAND)}
_MOST_SEED = 99_999
_SETTLE = 120  # ms


class MapDialog(Dialog):
    """`draft` follows the fields, a moment after they change."""

    def __init__(self, parent: QWidget, title: str, verb: str, draft: Draft, theme: Theme) -> None:
        super().__init__(parent, title, verb)
        self.before = self.draft = draft
        self.preview = ChartPreview(theme, labels=False)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE)
        self._timer.timeout.connect(self.work_out)

    def changed(self, _: object = None) -> None:
        self._timer.start()

    def work_out(self) -> None:
        raise NotImplementedError

    def take(self, converted: Converted, remark: str) -> None:
        self.draft = converted.draft
        self.preview.show_chart(self.draft.scenario)
        notes = notes_words(converted).replace("\n\n", " ")
        self.say(notes or remark, "warning" if notes else "muted")

    def accept(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.work_out()
        if self.go.isEnabled():
            super().accept()


class NewMapDialog(MapDialog):
    def __init__(self, parent: QWidget, draft: Draft, theme: Theme) -> None:
        super().__init__(parent, "New map", "Use this map", draft, theme)
        chart, blanks = draft.chart, {key: title for key, (title, _) in _BLANKS.items()}
        self.waters = ChoiceBox("Waters", self.changed, WATERS | blanks)
        self.grid = ChoiceBox("Grid", self.changed, GRID_NAMES)
        self.columns = Number("Columns", self.changed, 1, limits.MAP_SIDE)
        self.rows = Number("Rows", self.changed, 1, limits.MAP_SIDE)
        self.seed = Number("Seed", self.changed, 0, _MOST_SEED)
        self.another = plain.button("Another", self._reseed, tip="Try another seed")
        self.another.setAutoDefault(False)
        self.waters.show_value("river")
        self.grid.show_value(chart.grid.name)
        self.columns.show_value(chart.width)
        self.rows.show_value(chart.height)
        self.seed.show_value(secrets.randbelow(_MOST_SEED))
        self.grid.setMinimumContentsLength(16)
        fields = layouts.column(form(self.waters, self.grid, self.columns, self.rows, self.seed), self.another, None)
        self.lay_out(layouts.row(fields, (self.preview, 1), spacing=14), 900, 520)
        self.work_out()

    def work_out(self) -> None:
        waters, grid = self.waters.chosen(), self.grid.chosen()
        width, height = int(self.columns.value()), int(self.rows.value())
        for field in (self.seed, self.another):
            field.setEnabled(waters in WATERS)
        if waters in WATERS:
            rows = generate_rows(waters, grid, width, height, round(self.seed.value()))
            remark = "Deep water always joins the west and east edges. The same seed gives the same map."
        else:
            rows, remark = (_BLANKS[waters][1] * width,) * height, "Paint it with the tools, or draw a river."
        self.take(with_new_map(self.before, grid, rows), remark)

    def _reseed(self) -> None:
        self.seed.show_value(secrets.randbelow(_MOST_SEED))
        self.work_out()


class ResizeDialog(MapDialog):
    def __init__(self, parent: QWidget, draft: Draft, theme: Theme) -> None:
        super().__init__(parent, "Resize the map", "Resize", draft, theme)
        most = limits.MAP_SIDE - 1
        self.edges = {edge: Number(edge.capitalize(), self.changed, -most, most) for edge in EDGES}
        self.fill = ChoiceBox("New cells", self.changed, {None: "Carry on the edge", **TERRAIN_CHOICES})
        self.fill.setMinimumContentsLength(14)
        compass = QGridLayout()
        compass.addWidget(self.preview, 1, 1)
        compass.setRowStretch(1, 1)
        compass.setColumnStretch(1, 1)
        for (edge, field), place in zip(self.edges.items(), ((0, 1), (1, 2), (2, 1), (1, 0)), strict=True):
            field.show_value(0)
            lay = layouts.row if place[1] == 1 else layouts.column
            compass.addLayout(lay(None, plain.label(edge.capitalize()), field, None, spacing=6), *place)
        advice = plain.label("Rows and columns to add at each edge. Below 0 removes them.", wrap=True)
        self.lay_out(layouts.column(layouts.row((advice, 1), form(self.fill)), (compass, 1), spacing=12), 860, 580)
        self.edges["north"].setFocus()
        self.edges["north"].selectAll()
        self.work_out()

    def work_out(self) -> None:
        margins = Margins(**{edge: round(field.value()) for edge, field in self.edges.items()})
        try:
            result = resized(self.before, margins, self.fill.chosen())
        except ValueError as error:
            self.say(f"It cannot be done: {error}.", "danger")
            return
        old, new = self.before.chart, result.draft.chart
        remark = f"From {old.width} × {old.height} to {new.width} × {new.height}."
        if result.padding:
            remark += (
                f" An odd number at that edge slides the map by half a hex, which takes one more {result.padding}."
            )
        cut_off = {f"{remark} Cut off, and so removed": list(result.cut_off)} if result.cut_off else {}
        self.take(Converted(result.draft, cut_off), remark)
