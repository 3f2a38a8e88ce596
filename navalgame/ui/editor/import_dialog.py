"""Gives each tile of a Tiled map its terrain."""

from functools import partial

from attrs import evolve
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QHeaderView, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from navalgame.drawing.theme import Theme
from navalgame.editing.conversion import with_imported_map
from navalgame.editing.draft import Draft
from navalgame.editing.tiled.map import TiledMap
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
        self._tiled = tiled
        self._tiles = sorted(tiled.tiles, key=lambda tile: -tile.count)
        self._icons = {terrain: terrain_icon(terrain, theme) for terrain in Terrain}
        self._pictures = pictures_of(tiled.tiles, 2 * _PICTURE)
        self.terrains = terrains_by_colour(self._pictures) | {tile.id: tile.guess for tile in tiled.tiles if tile.guess}
        guessed = "Terrain is guessed from names and colours. " * bool(self.terrains)
        self.default = ChoiceBox("Other tiles and empty cells", self._default_changed, TERRAIN_CHOICES)
        self.table = self._make_table()
        self.givers = {terrain: self._giver(key, terrain) for key, terrain in enumerate(TERRAIN_CHOICES, 1)}
        buttons = list(self.givers.values())
        left = layouts.column(
            plain.label(f"{guessed}Select tiles, then click their terrain.", wrap=True),
            (self.table, 1),
            *(layouts.row(*((button, 1) for button in buttons[n : n + 3]), spacing=6) for n in (0, 3)),
            form(self.default),
            spacing=6,
        )
        notes = plain.label(
            " ".join(f"{capitalised(note).rstrip('.')}." for note in tiled.notes[:6]), "warning", wrap=True
        )
        right = layouts.column((self.preview, 1), *[notes] * bool(tiled.notes))
        self.lay_out(layouts.row((left, 2), (right, 3), spacing=14), 1080, 620)
        self._show_terrains()
        self.table.itemSelectionChanged.connect(self._mark_selected)
        self.table.selectRow(0)
        self.work_out()

    def work_out(self) -> None:
        tiled, draft = self._tiled, self.before
        imported = Draft.of(tiled.document(self.terrains, self.default.chosen()))
        converted = with_imported_map(draft, tiled.grid, imported.chart.rows, imported.labels)
        if not draft.ships:
            first, second = (side.home for side in imported.scenario.sides)
            converted = evolve(converted, draft=converted.draft.with_side(0, home=first).with_side(1, home=second))
        unset = sum(tile.id not in self.terrains for tile in self._tiles)
        size = f"{tiled.width} × {tiled.height}, with {counted(len(self._tiles), 'tile')}"
        self.take(converted, f"{size}; {unset} of them not yet given a terrain." if unset else f"{size}.")

    def _make_table(self) -> QTableWidget:
        table = QTableWidget(len(self._tiles), 4)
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
        for row, tile in enumerate(self._tiles):
            table.setItem(row, _NUMBER, QTableWidgetItem(str(tile.id)))
            table.setItem(row, _TILE, QTableWidgetItem(_icon(self._pictures.get(tile.id)), tile.name))
            table.setItem(row, _CELLS, QTableWidgetItem(f"{tile.count:,}"))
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
        self.terrains |= {self._tiles[row].id: terrain for row in rows}
        self._show_terrains()
        if rows and max(rows) + 1 < len(self._tiles):
            self.table.selectRow(max(rows) + 1)
        self.changed()

    def _mark_selected(self) -> None:
        """On the preview, since a tile's picture may be missing."""
        chosen = {self._tiles[index.row()].id for index in self.table.selectionModel().selectedRows()}
        rows = enumerate(self._tiled.cells)
        cells = (Cell(col, row) for row, tiles in rows for col, tile in enumerate(tiles) if tile in chosen)
        self.preview.mark(Area(GRIDS[self._tiled.grid], cells))

    def _default_changed(self, _: Terrain) -> None:
        self._show_terrains()
        self.changed()

    def _show_terrains(self) -> None:
        for row, tile in enumerate(self._tiles):
            terrain = self.terrains.get(tile.id)
            item = QTableWidgetItem(self._icons[terrain], TERRAIN_CHOICES[terrain]) if terrain else None
            self.table.setItem(row, _TERRAIN, item or QTableWidgetItem(f"({TERRAIN_NAMES[self.default.chosen()]})"))


def _icon(picture: QImage | None) -> QIcon:
    """It is not tinted when its row is selected."""
    icon = QIcon()
    if picture is not None:
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            icon.addPixmap(QPixmap.fromImage(picture), mode)
    return icon
