"""Reads a Tiled map, .tmx or .tmj, and flattens its layers: in each cell the top tile wins."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from navalgame.core.scenario import Label
from navalgame.editing.tiled.layers import TiledLayer, layers_of, why_unseen
from navalgame.editing.tiled.layout import Frame, TiledLayout, TiledPlace, check_size
from navalgame.editing.tiled.map import TiledMap
from navalgame.editing.tiled.sources import Source, flag, number, parts, read_linked, read_source, whole, words
from navalgame.editing.tiled.tilesets import described_tiles
from navalgame.editing.tiled.unpacking import Unpacker
from navalgame.files.fields import shown
from navalgame.files.problems import BadFile
from navalgame.files.text import PathLike
from navalgame.grid.cells import Cell

_TILE_BITS = 0x0FFFFFFF  # the four above these flip and turn the picture
_LINKED = "tileset", "template"  # the files that a map may name


def read_tiled(path: PathLike, layers: Collection[str] = ()) -> TiledMap:
    """The tiles come from the layers named, or else from those that Tiled shows. Raises BadFile."""
    source = read_source(Path(path))
    if source.get("type", "map") != "map" or "orientation" not in source:
        kind = f"a Tiled {source['type']}, not a map" if source.get("type") in _LINKED else "not a Tiled map"
        raise BadFile(path, f"this is {kind}")
    try:
        return _Reader(source, Path(path)).read(layers)
    except ValueError as error:
        raise BadFile(path, str(error)) from None


class _Reader:
    def __init__(self, source: Source, path: Path) -> None:
        self.source, self.path, self.layout, self.layers = source, path, TiledLayout.of(source), layers_of(source)
        self.infinite = flag(source, "infinite", False)
        self.size = (0, 0) if self.infinite else check_size(whole(source, "width"), whole(source, "height"))
        self.unpacker = Unpacker()
        self.painted: dict[TiledPlace, int] = {}
        self.bounds = None if self.infinite else ((0, 0), (self.size[0] - 1, self.size[1] - 1))
        self.names: list[tuple[complex, str]] = []  # each at a pixel, as x + yj
        self.templates: dict[str, Source] = {}
        self.notes: list[str] = []

    def read(self, names: Collection[str]) -> TiledMap:
        chosen = self._chosen(names)
        for layer in self.layers:
            if layer.name in chosen:
                try:
                    self._read_layer(layer, f"layer {shown(layer.name)}")
                except ValueError as error:
                    raise ValueError(f"layer {shown(layer.name)}: {error}") from None
            elif not names or layer.kind != "tilelayer":
                self.notes.append(layer.unseen)
        if self.bounds is None:
            raise ValueError("this infinite map has no tiles on the layers that were read, so it has no size")
        frame = Frame.around(self.layout, *self.bounds)
        if frame.padding:
            self.notes.append(f"its stagger needs padding, which takes the default terrain: {frame.padding}")
        if not self.painted:
            self.notes.append("no layer that was read has any tiles, so every cell takes the default terrain")
        (width, height), tile_at = frame.size, {frame.cell(place): tile for place, tile in self.painted.items()}
        rows = [[tile_at.get(Cell(col, row), 0) for col in range(width)] for row in range(height)]
        taken = {layer.name: layer.name in chosen for layer in self.layers if layer.kind == "tilelayer"}
        ground, labels = next((layer.offset for layer in self.layers if taken.get(layer.name)), 0), []
        for pixel, text in self.names:
            at = frame.cell(self.layout.place_at(pixel - ground))
            if 0 <= at.col < width and 0 <= at.row < height:
                labels.append(Label(at, text))
            else:
                self.notes.append(f"the name {shown(text)} is off the map, and was left out")
        tiles, notes = described_tiles(self.source, self.path.parent, Counter(self.painted.values()))
        cells, notes = tuple(map(tuple, rows)), list(dict.fromkeys(self.notes + notes))
        return TiledMap(self.path, self.layout.grid, width, height, cells, tiles, labels, notes, taken)

    def _chosen(self, names: Collection[str]) -> set[str]:
        """Place names are read wherever Tiled shows them, whichever tile layers are named."""
        tiled = [layer for layer in self.layers if layer.kind == "tilelayer"]
        if self.infinite and tiled and not names and all(layer.unseen for layer in tiled):
            self.notes.append("every tile layer is hidden in Tiled, so all were read")
            names = [layer.name for layer in tiled]
        chosen = {layer.name for layer in self.layers if not layer.unseen and not (names and layer.kind == "tilelayer")}
        for name in names:
            key = " ".join(name.casefold().split())
            if not (found := {each.name for each in self.layers if key in (each.name.casefold(), *each.aliases)}):
                offered = ", ".join(shown(layer.name) for layer in tiled[:20]) or "none"
                raise ValueError(f"it has no layer {shown(name)}; its tile layers: {offered}")
            chosen |= found
        return chosen

    def _read_layer(self, layer: TiledLayer, place: str) -> None:
        if layer.kind == "tilelayer":
            self._read_tiles(layer.source)
            if abs(layer.offset.real) >= self.layout.tile[0] / 2 or abs(layer.offset.imag) >= self.layout.tile[1] / 2:
                self.notes.append(f"{place} is drawn with an offset, which was ignored")
        elif layer.kind != "objectgroup":
            self.notes.append(f"{place} holds no tiles, and was left out")
        elif others := sum(not self._read_name(each, layer.offset) for each in parts(layer.source, "objects")):
            self.notes.append(f"{place}: objects other than visible text and named points were left out ({others})")

    def _read_tiles(self, layer: Source) -> None:
        encoding, compression = words(layer, "encoding"), words(layer, "compression")
        chunks = parts(layer, "chunks")
        if not chunks and not (self.infinite and (not layer.get("data") or str(layer["data"]).isspace())):
            chunks = [{"width": self.size[0], "height": self.size[1]} | layer]
        for chunk in chunks:
            width, height = whole(chunk, "width"), whole(chunk, "height")
            numbers = self.unpacker.numbers(chunk.get("data"), encoding, compression)
            if len(numbers) != width * height or width < 1:
                raise ValueError(f"it has {len(numbers):,} tiles where {width} x {height} are needed")
            left, top = whole(chunk, "x", 0), whole(chunk, "y", 0)
            for row in range(height if any(numbers) else 0):
                line = enumerate(numbers[row * width : (row + 1) * width], left)
                if tiles := {x: tile for x, flagged in line if (tile := flagged & _TILE_BITS)}:
                    self._paint(top + row, tiles)

    def _paint(self, y: int, tiles: dict[int, int]) -> None:
        first, last = self.bounds or ((min(tiles), y), (min(tiles), y))
        first, last = (min(first[0], *tiles), min(first[1], y)), (max(last[0], *tiles), max(last[1], y))
        if self.infinite:
            check_size(last[0] - first[0] + 1, last[1] - first[1] + 1, " or more")
        elif (first, last) != self.bounds:
            raise ValueError(f"it has tiles outside the map, which is {self.size[0]} x {self.size[1]}")
        self.bounds = first, last
        self.painted |= {(x, y): tile for x, tile in tiles.items()}

    def _read_name(self, instance: Source, offset: complex) -> bool:
        """A named point becomes a place name, and so does text, at the centre of its box as that is turned."""
        mark = self._template_of(instance) | instance
        text = words(mark["text"], "text") if isinstance(mark.get("text"), dict) else ""
        if why_unseen(mark) or not (text or (flag(mark, "point", False) and words(mark, "name"))):
            return False
        x, y, width, height, degrees = (number(mark, key, 0) for key in ("x", "y", "width", "height", "rotation"))
        to_centre = complex(width, height) / 2 * 1j ** (degrees / 90) if text else 0
        self.names.append((offset + complex(x, y) + to_centre, text or words(mark, "name")))
        return True

    def _template_of(self, instance: Source) -> Source:
        if (name := words(instance, "template")) and name not in self.templates:
            try:
                self.templates[name] = {**read_linked(instance, "template", self.path.parent)[0]["object"]}
            except (ValueError, KeyError, TypeError):
                self.templates[name] = {}
                self.notes.append(f"the template {shown(name)} cannot be read, so a place name may be missing")
        return self.templates.get(name, {})
