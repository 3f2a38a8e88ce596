"""Cells, facings and edges, and their names (rule 1.1)."""

import re
from typing import Literal, NamedTuple, get_args

Facing = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Edge = Literal["north", "east", "south", "west"]

COMPASS: tuple[Facing, ...] = get_args(Facing)
EDGES: tuple[Edge, ...] = get_args(Edge)

_NAME = re.compile(r"([A-Za-z]{1,3}) ?([0-9]{1,4})")


class Cell(NamedTuple):
    """A column and a row, counted from 0 at the top left."""

    col: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.col)}{self.row + 1}"


def column_name(col: int) -> str:
    """A for column 0, Z for 25, AA for 26."""
    name = ""
    while col >= 0:
        col, letter = divmod(col, 26)
        name = chr(ord("A") + letter) + name
        col -= 1
    return name


def parse_cell(name: str) -> Cell:
    """The cell called `name`, in any letter case. Raises ValueError if that is no cell's name."""
    match = _NAME.fullmatch(name.strip())
    if not match or int(match[2]) == 0:
        raise ValueError(f"{name!r} is not a cell: give a column letter and a row number, such as C12")
    col = 0
    for letter in match[1].upper():
        col = col * 26 + ord(letter) - ord("A") + 1
    return Cell(col - 1, int(match[2]) - 1)
