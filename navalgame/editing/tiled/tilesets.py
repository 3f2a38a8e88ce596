"""Names and pictures for a map's tiles. They only help the player choose, so no fault here stops an import."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from navalgame.editing.tiled.map import Tile
from navalgame.editing.tiled.sources import Source, parts, read_linked, whole, words
from navalgame.files.problems import BadFile
from navalgame.grid.terrain import Terrain

# The first that matches wins, so "shallow water" is shallows and "low land" is shore.
_HINTS = {
    Terrain.MINES: "mine minefield torpedo",
    Terrain.OBSTRUCTION: "obstruction obstacle boom piles wreck",
    Terrain.SHALLOWS: "shallow shoal reef ford sandbank",
    Terrain.SHORE: "shore beach bank sand coast marsh swamp low plain grass grassland desert field",
    Terrain.DEEP: "deep water sea ocean river lake channel",
    Terrain.LAND: "land island high hill mountain cliff bluff forest wood rock town",
}


def described_tiles(source: Source, folder: Path, counts: Mapping[int, int]) -> tuple[list[Tile], list[str]]:
    """The tiles in use come in order, with a note on each tileset that could not be read."""
    tiles, notes = {tile: Tile(tile, counts[tile]) for tile in sorted(counts)}, []
    try:
        tilesets = sorted(parts(source, "tilesets"), key=lambda tileset: whole(tileset, "firstgid"))
    except ValueError as error:
        return list(tiles.values()), [f"the tilesets cannot be read ({error}), so tiles have only numbers"]
    waiting = list(tiles.values())
    for tileset in reversed(tilesets):
        first = whole(tileset, "firstgid")
        start = bisect_left(waiting, first, key=lambda tile: tile.id)
        try:
            tiles |= {tile.id: tile for tile in _described(waiting[start:], tileset, folder, first)}
        except ValueError as error:
            why = error.problems[0] if isinstance(error, BadFile) else error
            name = words(tileset, "source") or words(tileset, "name")
            notes.append(f"the tileset {name!r} cannot be read ({why}), so its tiles have only numbers")
        del waiting[start:]
    return list(tiles.values()), notes


def _described(tiles: list[Tile], tileset: Source, folder: Path, first: int) -> Iterator[Tile]:
    if tiles and "source" in tileset:
        tileset, folder = read_linked(tileset, "source", folder)
    entries = [] if isinstance(tileset.get("tiles"), dict) else parts(tileset, "tiles")  # a table before Tiled 1.2
    details, terrains = {whole(entry, "id"): entry for entry in entries}, dict(_terrain_names(tileset, entries))
    for tile in tiles:
        detail = details.get(index := tile.id - first, {})
        properties = {words(each, "name").lower(): words(each, "value") for each in parts(detail, "properties")}
        names = [properties.get("terrain", ""), properties.get("name", ""), words(detail, "type")]
        names += [words(detail, "class"), terrains.get(index, ""), Path(words(detail, "image")).stem]
        name = next(filter(None, names), f"{words(tileset, 'name') or 'tile'} {index}")
        own = detail if "image" in detail else tileset
        x, y, width, height = (whole(detail, key, 0) for key in ("x", "y", "width", "height"))
        rect = _place_on_sheet(tileset, index) if own is tileset else (x, y, width, height) if width > 0 else None
        image = folder / str(own.get("image")).replace("\\", "/") if rect or own is detail else None
        guess, clear = next(filter(None, map(_guess, names)), None), words(own, "transparentcolor").lstrip("#")
        yield Tile(tile.id, tile.count, name, image, rect, guess, clear)


def _terrain_names(tileset: Source, entries: list[Source]) -> Iterator[tuple[int, str]]:
    """Each tile is paired with the terrain on most of its corners and edges. Before 1.5, Tiled counted those from 0."""
    sets = [(parts(tileset, "terrains"), 0, entries, "id", "terrain")]
    for wangset in parts(tileset, "wangsets"):
        sets.append((parts(wangset, "colors"), 1, parts(wangset, "wangtiles"), "tileid", "wangid"))
    for terrains, start, tiles, id_key, key in sets:
        names = {str(place): words(terrain, "name") for place, terrain in enumerate(terrains, start)}
        for tile in tiles:
            if marks := Counter(filter(None, map(names.get, re.findall(r"-?\w+", str(tile.get(key)))))):
                yield whole(tile, id_key), marks.most_common(1)[0][0]


def _guess(name: str) -> Terrain | None:
    found = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
    found |= {word.removesuffix("s") for word in found}
    return next((terrain for terrain, hints in _HINTS.items() if not found.isdisjoint(hints.split())), None)


def _place_on_sheet(tileset: Source, index: int) -> tuple[int, int, int, int] | None:
    width, height, margin, gap = (whole(tileset, key, 0) for key in ("tilewidth", "tileheight", "margin", "spacing"))
    if min(width, height) < 1 or min(margin, gap) < 0 or index >= whole(tileset, "tilecount", index + 1):
        return None
    columns = whole(tileset, "columns", 0) or (whole(tileset, "imagewidth", 0) - margin + gap) // (width + gap)
    row, col = divmod(index, max(1, columns))
    return (margin + col * (width + gap), margin + row * (height + gap), width, height) if columns > 0 else None
