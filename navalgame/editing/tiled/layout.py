"""Where Tiled puts its cells, and which of ours each becomes."""

import re

from attrs import frozen

from navalgame.editing.tiled.sources import Source, whole, words
from navalgame.files import limits
from navalgame.files.fields import shown
from navalgame.grid.cells import Cell

TiledPlace = tuple[int, int]  # Tiled's x and y; either may be negative on an infinite map
_ISOMETRIC = {"isometric": "an isometric map", "staggered": "a staggered isometric map"}


@frozen
class TiledLayout:
    grid: str
    axis: int | None  # of the stagger: 0 for x, which has flat tops, and 1 for y; None for squares
    shifted: int  # the parity of the columns that sit lower, or of the rows that sit to the right
    tile: TiledPlace  # in pixels
    pitch: int  # in pixels, from one staggered line to the next
    side: int

    @classmethod
    def of(cls, source: Source) -> "TiledLayout":
        """This lays out a map as the Tiled that saved it did, in whole pixels. Raises ValueError."""
        orientation = source.get("orientation")
        if orientation not in ("orthogonal", "hexagonal"):
            kind = _ISOMETRIC.get(str(orientation), f"a map whose orientation is {shown(orientation)}")
            raise ValueError(f"this is {kind}; only hexagonal and orthogonal (square) maps can be imported")
        tile = max(2, whole(source, "tilewidth", 32)), max(2, whole(source, "tileheight", 32))
        if orientation == "orthogonal":
            return cls("square", None, 1, tile, 0, 0)
        stagger = words(source, "staggeraxis").lower() or "y", words(source, "staggerindex").lower() or "odd"
        if stagger[0] not in ("x", "y") or stagger[1] not in ("even", "odd"):
            raise ValueError(f"staggeraxis must be x or y and staggerindex odd or even, not {shown(' '.join(stagger))}")
        axis, index = int(stagger[0] == "y"), int(stagger[1] == "odd")
        release = [int(part) for part in re.findall("[0-9]{1,9}", words(source, "tiledversion"))]
        length = tile[axis] if release >= [1, 10, 1] else tile[axis] & ~1  # until then, it was first made even
        side = min(max(0, whole(source, "hexsidelength", 0)), length)
        return cls(("hex", "hex-pointy")[axis], axis, index, tile, (length - side) // 2 + side, side)

    def place_at(self, pixel: complex) -> TiledPlace:
        """This finds the cell whose centre is nearest to a pixel, given as x + yj."""
        x, y = pixel.real, pixel.imag
        if self.axis is None:
            return int(x // self.tile[0]), int(y // self.tile[1])
        (across, down), height = (y, x) if self.axis else (x, y), self.tile[1 - self.axis] & ~1  # as if tops were flat
        nearest = []
        for line in (int(across // self.pitch) - 1, int(across // self.pitch)):
            row, within = divmod(down - height / 2 * (line % 2 == self.shifted), height)
            gap = (across - (line + 1) * self.pitch + self.side / 2) ** 2 + (within - height / 2) ** 2
            nearest.append((gap, line, int(row)))
        _, line, row = min(nearest)
        return (line, row) if self.axis == 0 else (row, line)


@frozen
class Frame:
    """The part of Tiled's plane that becomes the map. On our grids it is always the odd lines that are shifted.

    Where Tiled's are the even ones, a line of padding goes before them. If the map has no room for that, they
    slide a whole cell along instead, which leaves the others half a cell ahead.
    """

    origin: TiledPlace
    size: TiledPlace
    slide: TiledPlace = (0, 0)  # of the even columns down, or the even rows right
    padding: str = ""  # in words

    @classmethod
    def around(cls, layout: TiledLayout, first: TiledPlace, last: TiledPlace) -> "Frame":
        """The frame takes in both corners. Raises ValueError if it is too large."""
        (x, y), (width, height) = first, check_size(last[0] - first[0] + 1, last[1] - first[1] + 1)
        if layout.axis is None or first[layout.axis] % 2 != layout.shifted:
            return cls(first, (width, height))
        east, south = 1 - layout.axis, layout.axis  # the way that the staggered lines follow each other
        line, edge = ("column", "west") if east else ("row", "north")
        padded = cls((x - east, y - south), (width + east, height + south), (0, 0), f"a {line} at the {edge} edge")
        slid = cls(first, (width + south, height + east), (south, east), f"one cell in each {line}")
        frame = padded if max(padded.size) <= limits.MAP_SIDE else slid
        check_size(*frame.size, " with the padding that its stagger needs")
        return frame

    def cell(self, place: TiledPlace) -> Cell:
        col, row = place[0] - self.origin[0], place[1] - self.origin[1]
        return Cell(col + self.slide[0] * (row % 2 == 0), row + self.slide[1] * (col % 2 == 0))


def check_size(width: int, height: int, remark: str = "") -> TiledPlace:
    if max(width, height) > (most := limits.MAP_SIDE):
        raise ValueError(f"the map is {width} x {height} cells{remark}, past the limit of {most} x {most}")
    if min(width, height) < 1:
        raise ValueError(f"the map is {width} x {height} cells, but needs at least one each way")
    return width, height
