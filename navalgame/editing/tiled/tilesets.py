"""Names and pictures for a map's tiles. They only help the player choose, so no fault here stops an import."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from navalgame.editing.tiled.map import Tile
from navalgame.editing.tiled.sources import Source, parts, read_source, whole, words
from navalgame.files.problems import BadFile
from navalgame.grid.terrain import Terrain

# The first that matches wins, so "shallow water" is shallows and "low land" is shore.
_HINTS = {
    Terrain.MINES: "mine minefield torpedo",
    Terrain.OBSTRUCTION: "obstruction obstacle boom piles wreck",
    Terrain.SHALLOWS: "shallow shoal reef ford sandbank",
    Terrain.SHORE: "shore beach sand coast marsh swamp low plain grass grassland desert field",
    Terrain.DEEP: "deep water sea ocean river lake channel",
    Terrain.LAND: "land high hill mountain cliff bluff forest wood rock town",
}


def described_tiles(source: Source, folder: Path, counts: Mapping[int, int]) -> tuple[list[Tile], list[str]]:
    """The tiles that are in use, in order, and a note on each tileset that could not be read."""
    tiles, notes = {tile: Tile(tile, counts[tile]) for tile in sorted(counts)}, []
    try:
        tilesets = sorted(parts(source, "tilesets"), key=lambda tileset: whole(tileset, "firstgid"))
    except ValueError as error:
        return list(tiles.values()), [f"the tilesets cannot be read ({error}), so tiles have only numbers"]
    waiting = list(tiles)
    for tileset in reversed(tilesets):
        first, used = whole(tileset, "firstgid"), []
        while waiting and waiting[-1] >= first:
            used.append(waiting.pop())
        try:
            if used:
                tiles |= _described(tileset, folder, first, {tile: counts[tile] for tile in used})
        except ValueError as error:
            why = error.problems[0] if isinstance(error, BadFile) else error
            name = words(tileset, "source") or words(tileset, "name")
            notes.append(f"the tileset {name!r} cannot be read ({why}), so its tiles have only numbers")
    return list(tiles.values()), notes


def _described(tileset: Source, folder: Path, first: int, counts: Mapping[int, int]) -> dict[int, Tile]:
    if "source" in tileset:
        path = _file(folder, tileset, "source")
        if path is None:
            raise ValueError("there is no such file")
        tileset, folder = read_source(path), path.parent
    entries = [] if isinstance(tileset.get("tiles"), dict) else parts(tileset, "tiles")  # a table before Tiled 1.2
    details = {whole(entry, "id"): entry for entry in entries}
    sheet, tiles = _file(folder, tileset, "image"), {}
    for tile, count in counts.items():
        detail = details.get(tile - first, {})
        name = _name(detail)
        if "image" in detail:
            image, rect = _file(folder, detail, "image"), _part_of_image(detail)
        else:
            rect = _place_on_sheet(tileset, tile - first)
            image = sheet if rect else None
        shown = name or f"{words(tileset, 'name') or 'tile'} {tile - first}"
        tiles[tile] = Tile(tile, count, shown, image, rect if image else None, _guess(name))
    return tiles


def _file(folder: Path, source: Source, key: str) -> Path | None:
    path = folder / str(source.get(key)).replace("\\", "/")
    return path if os.path.isfile(path) else None  # noqa: PTH113 - this one never raises


def _name(detail: Source) -> str:
    properties = {words(each, "name").lower(): words(each, "value") for each in parts(detail, "properties")}
    given = properties.get("terrain") or properties.get("name") or words(detail, "type") or words(detail, "class")
    return given or Path(words(detail, "image")).stem


def _guess(name: str) -> Terrain | None:
    found = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
    found |= {word.removesuffix("s") for word in found}
    return next((terrain for terrain, hints in _HINTS.items() if not found.isdisjoint(hints.split())), None)


def _part_of_image(detail: Source) -> tuple[int, int, int, int] | None:
    x, y, width, height = (whole(detail, key, 0) for key in ("x", "y", "width", "height"))
    return (x, y, width, height) if width > 0 and height > 0 else None


def _place_on_sheet(tileset: Source, index: int) -> tuple[int, int, int, int] | None:
    width, height, margin, gap = (whole(tileset, key, 0) for key in ("tilewidth", "tileheight", "margin", "spacing"))
    if min(width, height) < 1 or min(margin, gap) < 0 or index >= whole(tileset, "tilecount", index + 1):
        return None
    columns = whole(tileset, "columns", 0) or (whole(tileset, "imagewidth", 0) - margin + gap) // (width + gap)
    if columns < 1:
        return None
    row, col = divmod(index, columns)
    rect = margin + col * (width + gap), margin + row * (height + gap), width, height
    return rect if max(rect) < 2**30 else None
