"""Gives each tile of a Tiled map its terrain."""

from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QHeaderView, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from navalgame.drawing.theme import Theme
from navalgame.grid.cells import Cell
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import TERRAIN_NAMES, Terrain
from navalgame.ui import layouts, plain
from navalgame.ui.board.marking import Area
from navalgame.ui.editor.fields import Choice, form
from navalgame.ui.editor.icons import terrain_icon
from navalgame.ui.editor.map_dialogs import TERRAIN_CHOICES, MapDialog
from navalgame.ui.paths import to_qt
from navalgame.words.counting import capitalised, counted
from navalgame.workshop.conversion import with_new_map
from navalgame.workshop.draft import Draft
from navalgame.workshop.tiled.map import Tile, TiledMap

_PICTURE = 32
_MOST_PIXELS = 4096 * 4096  # of a tileset's image; a larger one is not shown
_TILE, _CELLS, _TERRAIN = range(3)


class ImportDialog(MapDialog):
    """Tilesets can be large, so a terrain is given to all the selected tiles at once."""

    def __init__(self, parent: QWidget, draft: Draft, tiled: TiledMap, theme: Theme) -> None:
        super().__init__(parent, "Import a Tiled map", "Import", draft, theme)
        self._tiled = tiled
        self._tiles = sorted(tiled.tiles, key=lambda tile: -tile.count)
        self._icons = {terrain: terrain_icon(terrain, theme) for terrain in Terrain}
        self.terrains = {tile.id: tile.guess for tile in tiled.tiles if tile.guess}
        self.default = Choice("Other tiles and empty cells", self._default_changed, TERRAIN_CHOICES)
        self.table = self._make_table()
        self.givers = {terrain: self._giver(key, terrain) for key, terrain in enumerate(TERRAIN_CHOICES, 1)}
        buttons = list(self.givers.values())
        left = layouts.column(
            plain.label("Select tiles, then click their terrain."),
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
        converted = with_new_map(draft, tiled.grid, imported.chart.rows, imported.labels)
        if not draft.ships:
            first, second = (side.home for side in imported.scenario.sides)
            converted = evolve(converted, draft=converted.draft.with_side(0, home=first).with_side(1, home=second))
        unset = sum(tile.id not in self.terrains for tile in self._tiles)
        size = f"{tiled.width} × {tiled.height}, with {counted(len(self._tiles), 'tile')}"
        self.take(converted, f"{size}; {unset} of them not yet given a terrain." if unset else f"{size}.")

    def _make_table(self) -> QTableWidget:
        table, sheets = QTableWidget(len(self._tiles), 3), dict[Path, QImage]()
        table.setAccessibleName("Tiles and their terrain")
        table.setHorizontalHeaderLabels(["Tile", "Cells", "Terrain"])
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
        header.setSectionResizeMode(_CELLS, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(_CELLS, self.fontMetrics().horizontalAdvance("00,000") + 18)
        for row, tile in enumerate(self._tiles):
            table.setItem(row, _TILE, QTableWidgetItem(_picture(tile, sheets), f"{tile.id}  {tile.name}"))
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


def _picture(tile: Tile, sheets: dict[Path, QImage]) -> QIcon:
    if tile.image is None:
        return QIcon()
    if tile.image not in sheets:
        reader = QImageReader(to_qt(tile.image))
        fits = tile.image.is_file() and 0 < reader.size().width() * reader.size().height() <= _MOST_PIXELS
        sheets[tile.image] = reader.read() if fits else QImage()
    image = sheets[tile.image]
    if tile.rect and not image.isNull():
        inside = all(0 <= number <= _MOST_PIXELS for number in tile.rect) and image.rect().contains(QRect(*tile.rect))
        image = image.copy(QRect(*tile.rect)) if inside else QImage()
    if image.isNull():
        return QIcon()
    pixmap = QPixmap.fromImage(image.scaled(2 * _PICTURE, 2 * _PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
