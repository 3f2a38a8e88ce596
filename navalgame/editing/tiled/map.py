"""A Tiled map, flattened onto one of our grids and waiting for each tile's terrain."""

from collections.abc import Mapping
from pathlib import Path

from attrs import frozen

from navalgame.core.scenario import Label
from navalgame.files.scenario_reader import SCENARIO_FORMAT
from navalgame.files.text import Document
from navalgame.grid.terrain import NAVIGABLE, Terrain

TERRAIN_WORDS = {terrain.name.lower(): terrain for terrain in Terrain}


@frozen
class Tile:
    id: int  # Tiled's global id, without flag bits
    count: int  # of the cells where it is on top
    name: str = ""
    image: Path | None = None  # which may be missing
    rect: tuple[int, int, int, int] | None = None  # its x, y, width and height in the image; None for all of it
    guess: Terrain | None = None  # from its names
    clear: str = ""  # the colour of its image that stands for nothing, such as "ff00ff"


@frozen
class TiledMap:
    path: Path
    grid: str
    width: int
    height: int
    cells: tuple[tuple[int, ...], ...]  # rows of tile ids; 0 where there is none
    tiles: list[Tile]
    labels: list[Label]
    notes: list[str]  # what was left out or added
    layers: Mapping[str, bool]  # whether each tile layer was read, from the bottom up

    @property
    def empty_cells(self) -> int:
        """The count takes in any padding."""
        return sum(row.count(0) for row in self.cells)

    def document(self, terrains: Mapping[int, Terrain], default: Terrain = Terrain.DEEP) -> Document:
        """The draft lacks only ships. The sides' homes are opposite edges that the water reaches."""
        rows = ["".join(terrains.get(tile, default) for tile in row) for row in self.cells]
        edges = {"west": [row[0] for row in rows], "east": [row[-1] for row in rows]}
        edges |= {"north": list(rows[0]), "south": list(rows[-1])}
        wet = [edge for edge, signs in edges.items() if not NAVIGABLE.isdisjoint(signs)]
        opposite = [pair for pair in (["west", "east"], ["north", "south"]) if set(pair) <= set(wet)]
        homes = opposite[0] if opposite else (wet * 2 or ["west", "east"])[:2]
        labels = {"labels": [{"at": str(label.at), "text": label.text} for label in self.labels]} if self.labels else {}
        sides = zip(("blue", "red"), homes, strict=True)
        title = " ".join(self.path.stem.replace("_", " ").encode(errors="replace").decode().split())
        return {
            "format": SCENARIO_FORMAT,
            "title": title[:1].upper() + title[1:],
            "rules": "riverine",
            "map": {"grid": self.grid, "rows": "".join(f"{row}\n" for row in rows), **labels},
            "sides": [{"id": side, "name": side.title(), "home": home} for side, home in sides],
        }
