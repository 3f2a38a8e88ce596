"""Reads a Tiled map, .tmx or .tmj, and flattens its layers: in each cell the top tile wins."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from navalgame.core.scenario import Label
from navalgame.editing.tiled.layout import Frame, TiledLayout, TiledPlace, check_size
from navalgame.editing.tiled.map import TiledMap
from navalgame.editing.tiled.sources import Source, flag, number, parts, read_source, whole, words
from navalgame.editing.tiled.tilesets import described_tiles
from navalgame.editing.tiled.unpacking import Unpacker
from navalgame.files.fields import shown
from navalgame.files.problems import BadFile, Problem
from navalgame.files.text import PathLike

_TILE_BITS = 0x0FFFFFFF  # the four above these flip and turn the picture
_DEEPEST_GROUP = 50

Offset = tuple[float, float]  # in pixels


def read_tiled(path: PathLike) -> TiledMap:
    """Raises BadFile."""
    path = Path(path)
    source = read_source(path)
    if source.get("type", "map") != "map" or "orientation" not in source:
        kind = "a Tiled tileset, not a map" if source.get("type") == "tileset" else "not a Tiled map"
        raise BadFile(path, f"this is {kind}")
    reader = None
    try:
        reader = _Reader(source)
        return reader.read(path)
    except ValueError as error:
        raise BadFile(path, [Problem(reader.place if reader else "", str(error))]) from None


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.layout = TiledLayout.of(source)
        self.infinite = flag(source, "infinite", False)
        self.size = (0, 0) if self.infinite else (whole(source, "width"), whole(source, "height"))
        if not self.infinite:
            check_size(*self.size)
        self.place = ""  # that is being read, for an error
        self.unpacker = Unpacker()
        self.painted: dict[TiledPlace, int] = {}
        self.bounds: tuple[TiledPlace, TiledPlace] | None = None  # of what is painted
        self.names: list[tuple[TiledPlace, str]] = []
        self.notes: list[str] = []

    def read(self, path: Path) -> TiledMap:
        for layer, offset in self._visible(self.source, (0, 0), 0):
            self._read_layer(layer, offset)
        self.place = ""
        bounds = self.bounds if self.infinite else ((0, 0), (self.size[0] - 1, self.size[1] - 1))
        if bounds is None:
            raise ValueError("this infinite map has no tiles on a visible layer, so it has no size")
        frame = Frame.around(self.layout, *bounds)
        if frame.padding:
            self.notes.append(f"its stagger needs padding, which takes the default terrain: {frame.padding}")
        if not self.painted:
            self.notes.append("no visible layer has any tiles, so every cell takes the default terrain")
        (width, height), cells = frame.size, [[0] * frame.size[0] for _ in range(frame.size[1])]
        for place, tile in self.painted.items():
            col, row = frame.cell(place)
            cells[row][col] = tile
        labels = []
        for place, text in self.names:
            at = frame.cell(place)
            if 0 <= at.col < width and 0 <= at.row < height:
                labels.append(Label(at, text))
            else:
                self.notes.append(f"the name {shown(text)} is off the map, and was left out")
        tiles, notes = described_tiles(self.source, path.parent, Counter(self.painted.values()))
        title = words({"stem": path.stem.replace("_", " ")}, "stem")
        rows, remarks = tuple(map(tuple, cells)), tuple(dict.fromkeys(self.notes + notes))
        return TiledMap(title[:1].upper() + title[1:], self.layout.grid, rows, tuple(tiles), tuple(labels), remarks)

    def _visible(self, group: Source, offset: Offset, depth: int) -> Iterator[tuple[Source, Offset]]:
        """From the bottom up."""
        if depth > _DEEPEST_GROUP:
            raise ValueError(f"its groups are nested more than {_DEEPEST_GROUP} deep")
        for layer in parts(group, "layers"):
            self.place = f"layer {shown(words(layer, 'name'))}"
            moved = offset[0] + number(layer, "offsetx", 0), offset[1] + number(layer, "offsety", 0)
            if not flag(layer, "visible", True):
                self.notes.append(f"{self.place} is hidden in Tiled, and was left out")
            elif layer.get("type") == "group":
                yield from self._visible(layer, moved, depth + 1)
            else:
                yield layer, moved

    def _read_layer(self, layer: Source, offset: Offset) -> None:
        kind = layer.get("type", "tilelayer")
        if kind == "objectgroup":
            self._read_names(layer, offset)
        elif kind != "tilelayer":
            self.notes.append(f"{self.place} holds no tiles, and was left out")
        else:
            if any(abs(shift) >= size / 2 for shift, size in zip(offset, self.layout.tile, strict=True)):
                self.notes.append(f"{self.place} is drawn with an offset, which was ignored")
            self._read_tiles(layer)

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
        elif min(first) < 0 or last[0] >= self.size[0] or last[1] >= self.size[1]:
            raise ValueError(f"it has tiles outside the map, which is {self.size[0]} x {self.size[1]}")
        self.bounds = first, last
        self.painted |= {(x, y): tile for x, tile in tiles.items()}

    def _read_names(self, layer: Source, offset: Offset) -> None:
        """Text objects and named points become place names."""
        others = 0
        for each in parts(layer, "objects"):
            text = words(each["text"], "text") if isinstance(each.get("text"), dict) else ""
            text = text or (words(each, "name") if flag(each, "point", False) else "")
            if text and flag(each, "visible", True):
                x = offset[0] + number(each, "x", 0) + number(each, "width", 0) / 2
                y = offset[1] + number(each, "y", 0) + number(each, "height", 0) / 2
                self.names.append((self.layout.place_at(x, y), text))
            else:
                others += 1
        if others:
            self.notes.append(f"{self.place}: objects other than text and named points were left out ({others})")
