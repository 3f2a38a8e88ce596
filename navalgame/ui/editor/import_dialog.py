"""Chooses the layers of a Tiled map, and gives each of their tiles its terrain."""

from functools import partial

from attrs import evolve
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QHeaderView, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from navalgame.drawing.geometry import sheet
from navalgame.drawing.picture import fitted
from navalgame.drawing.theme import Theme, tint
from navalgame.editing.conversion import with_imported_map
from navalgame.editing.draft import Draft
from navalgame.editing.tiled.map import TiledMap
from navalgame.editing.tiled.reader import read_tiled
from navalgame.files.problems import BadFile
from navalgame.grid.cells import Cell
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import TERRAIN_NAMES, Terrain
from navalgame.ui.board.marking import Area
from navalgame.ui.editor.fields import ChoiceBox, form
from navalgame.ui.editor.icons import terrain_icon
from navalgame.ui.editor.map_dialogs import TERRAIN_CHOICES, MapDialog
from navalgame.ui.editor.tile_pictures import pictures_of, terrains_by_colour
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised, counted

_PICTURE = 32
_NUMBER, _TILE, _CELLS, _TERRAIN = range(4)


class ImportDialog(MapDialog):
    """Tilesets can be large, so a terrain is given to all the selected tiles at once."""

    def __init__(self, parent: QWidget, draft: Draft, tiled: TiledMap, theme: Theme) -> None:
        super().__init__(parent, "Import a Tiled map", "Import", draft, theme)
        self._theme = theme
        self._icons = {terrain: terrain_icon(terrain, theme) for terrain in Terrain}
        self._given: dict[int, Terrain] = {}
        self._notes = plain.label(role="warning", wrap=True)
        self.default = ChoiceBox("Other tiles and empty cells", self._terrains_changed, TERRAIN_CHOICES)
        self.table = self._make_table()
        self.layers = {name: QCheckBox(plain.literal(name)) for name in tiled.layers}
        for name, box in self.layers.items():
            box.setChecked(tiled.layers[name])
            box.clicked.connect(self._read_layers)
        self.givers = {terrain: self._giver(key, terrain) for key, terrain in enumerate(TERRAIN_CHOICES, 1)}
        buttons = list(self.givers.values())
        left = layouts.column(
            plain.label("Select tiles, then click their terrain. Names and colours give a first guess.", wrap=True),
            (self.table, 1),
            *(layouts.row(*((button, 1) for button in buttons[n : n + 3]), spacing=6) for n in (0, 3)),
            form(self.default),
            spacing=6,
        )
        right = layouts.column((self.preview, 1), self._notes)
        if list(tiled.layers.values()) not in ([], [True]):
            boxes = layouts.scrolling(layouts.flow(plain.label("Layers", "strong"), *self.layers.values(), spacing=12))
            boxes.setMaximumHeight(3 * self.fontMetrics().height() + 4)
            right.insertWidget(0, boxes)
        self.lay_out(layouts.row((left, 2), (right, 3), spacing=14), 1080, 620)
        self.table.itemSelectionChanged.connect(self._mark_selected)
        self._show_map(tiled)
        self.work_out()

    def work_out(self) -> None:
        if self._fault:
            self.say(self._fault, "danger")
            return
        tiled, draft = self._tiled, self.before
        imported = Draft.of(tiled.document(self.terrains, self.default.chosen()))
        converted = with_imported_map(draft, tiled.grid, imported.chart.rows, imported.labels)
        if not draft.ships:
            first, second = (side.home for side in imported.scenario.sides)
            converted = evolve(converted, draft=converted.draft.with_side(0, home=first).with_side(1, home=second))
        unset = sum(tile.id not in self.terrains for tile in self._tiles)
        size = f"{tiled.width} × {tiled.height}, with {counted(len(self._tiles), 'tile')}"
        self.take(converted, f"{size}; {unset} of them not yet given a terrain." if unset else f"{size}.")

    def _read_layers(self) -> None:
        self._fault = "Tick the layer that holds the terrain."
        try:
            if ticked := [name for name, box in self.layers.items() if box.isChecked()]:
                self._show_map(read_tiled(self._tiled.path, ticked))
        except BadFile as error:
            self._fault = capitalised(f"{error.problems[0]}.")
        self.changed()

    def _show_map(self, tiled: TiledMap) -> None:
        self.table.setRowCount(0)
        self._tiled, self._tiles, self._fault = tiled, sorted(tiled.tiles, key=lambda tile: -tile.count), ""
        pictures = pictures_of(tiled.tiles, 2 * _PICTURE)
        self._guesses = terrains_by_colour(pictures) | {tile.id: tile.guess for tile in tiled.tiles if tile.guess}
        self.table.setRowCount(len(self._tiles))
        for row, tile in enumerate(self._tiles):
            icon = QIcon(picture := QPixmap.fromImage(pictures.get(tile.id, QImage())))
            icon.addPixmap(picture, QIcon.Mode.Selected)  # so that it is not tinted in a selected row
            self.table.setItem(row, _NUMBER, QTableWidgetItem(str(tile.id)))
            self.table.setItem(row, _TILE, QTableWidgetItem(icon, tile.name))
            self.table.setItem(row, _CELLS, QTableWidgetItem(f"{tile.count:,}"))
        self._notes.setText(" ".join(f"{capitalised(note).rstrip('.')}." for note in tiled.notes[:6]))
        self._terrains_changed()
        self.table.selectRow(0)

    def _make_table(self) -> QTableWidget:
        table = QTableWidget(0, 4)
        table.setAccessibleName("Tiles and their terrain")
        table.setHorizontalHeaderLabels(["No.", "Tile", "Cells", "Terrain"])
        table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setIconSize(QSize(_PICTURE, _PICTURE))
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(max(_PICTURE, self.fontMetrics().height()) + 6)
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, widest in ((_NUMBER, "0000"), (_CELLS, "00,000")):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, self.fontMetrics().horizontalAdvance(widest) + 14)
        return table

    def _giver(self, key: int, terrain: Terrain) -> QPushButton:
        button = plain.button(TERRAIN_CHOICES[terrain], partial(self._give, terrain), tip=f"Key {key}")
        button.setIcon(self._icons[terrain])
        button.setShortcut(str(key))
        button.setAutoDefault(False)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button

    def _give(self, terrain: Terrain) -> None:
        """The next tile is then selected, so that a list goes by at a click each."""
        rows = [index.row() for index in self.table.selectionModel().selectedRows()]
        self._given |= {self._tiles[row].id: terrain for row in rows}
        self._terrains_changed()
        if rows and max(rows) + 1 < len(self._tiles):
            self.table.selectRow(max(rows) + 1)

    def _mark_selected(self) -> None:
        """They are marked on the preview, since a tile's picture may be missing."""
        chosen = {self._tiles[index.row()].id for index in self.table.selectionModel().selectedRows()}
        rows = enumerate(self._tiled.cells)
        cells = (Cell(col, row) for row, tiles in rows for col, tile in enumerate(tiles) if tile in chosen)
        self.preview.show_overlay(partial(self._outline, Area(GRIDS[self._tiled.grid], cells)))

    def _outline(self, area: Area, painter: QPainter, rect: QRectF) -> None:
        painter.setTransform(fitted(sheet(self.draft.chart), rect))
        area.paint(painter, tint(self._theme.accent, 0.15), tint(self._theme.accent), 2)

    def _terrains_changed(self, _: object = None) -> None:
        self.terrains = self._guesses | self._given
        self.changed()
        for row, tile in enumerate(self._tiles):
            terrain = self.terrains.get(tile.id)
            item = QTableWidgetItem(self._icons[terrain], TERRAIN_CHOICES[terrain]) if terrain else None
            self.table.setItem(row, _TERRAIN, item or QTableWidgetItem(f"({TERRAIN_NAMES[self.default.chosen()]})"))
