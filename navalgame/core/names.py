"""How a name that a player chose, of a ship, side, place or battle, goes into a sentence."""

import re
import unicodedata
from functools import lru_cache

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_LINE_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]+")
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})  # Unicode's bidirectional classes


def bare(name: str) -> str:
    """Gives a name on one line and without direction marks, to stand alone as a label."""
    return _LINE_BREAKS.sub(" ", _DIRECTION_MARKS.sub("", name))


def is_right_to_left(name: str) -> bool:
    """Says whether any of it is in a script such as Arabic or Hebrew."""
    return not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name))


@lru_cache(maxsize=4096)
def in_sentence(name: str) -> str:
    """Gives a name that cannot turn round the words and figures beside it. A plain Latin name is unchanged.

    A right-to-left name is set in Unicode's isolate, after a left-to-right mark: Qt's text documents take a line's
    direction from its first letter even when that is isolated.
    """
    name = bare(name)
    if not is_right_to_left(name):
        return name
    return f"\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
