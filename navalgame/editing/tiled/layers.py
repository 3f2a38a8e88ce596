"""A Tiled map's layers, taken out of their groups, and the names by which a player chooses among them."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from navalgame.editing.tiled.sources import Source, flag, number, parts, words
from navalgame.files.fields import shown

_DEEPEST_GROUP = 50


@frozen
class TiledLayer:
    source: Source
    kind: str = "group"
    name: str = ""  # with a number, if it has none of its own or shares it
    aliases: frozenset[str] = frozenset()  # its plain name and those of the groups that show it, case-folded
    offset: complex = 0  # in pixels, as x + yj
    unseen: str = ""  # a note on what hides it


def why_unseen(part: Source) -> str:
    """This says why Tiled does not draw a layer, a group or an object, and is empty if it does."""
    clear = number(part, "opacity", 1) <= 0 or re.fullmatch("#00.{6}", words(part, "tintcolor"))
    return "is hidden" if not flag(part, "visible", True) else "is wholly transparent" if clear else ""


def layers_of(source: Source) -> list[TiledLayer]:
    """They come from the bottom up. Raises ValueError."""
    layers = list(_within(TiledLayer(source), 0))
    uses = Counter(["", *(alias for layer in layers for alias in layer.aliases)])
    return [
        evolve(layer, name=f"{layer.name} #{place}".strip()) if uses[layer.name.casefold()] > 1 else layer
        for place, layer in enumerate(layers, 1)
    ]


def _within(group: TiledLayer, depth: int) -> Iterator[TiledLayer]:
    if depth > _DEEPEST_GROUP:
        raise ValueError(f"its groups are nested more than {_DEEPEST_GROUP} deep")
    for source in parts(group.source, "layers"):
        name, kind = words(source, "name"), words(source, "type") or "tilelayer"
        try:
            why, offset = why_unseen(source), complex(number(source, "offsetx", 0), number(source, "offsety", 0))
        except ValueError as error:
            raise ValueError(f"layer {shown(name)}: {error}") from None
        unseen = group.unseen or (why and f"layer {shown(name)} {why} in Tiled, and was left out")
        aliases = frozenset({name.casefold(), *(() if why else group.aliases)})
        layer = TiledLayer(source, kind, name, aliases, group.offset + offset, unseen)
        yield from _within(layer, depth + 1) if kind == "group" else [layer]
