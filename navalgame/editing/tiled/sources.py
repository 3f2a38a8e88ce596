"""Reads Tiled's files. One in XML is put into the shape of its JSON twin, so that the rest reads only one form."""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from navalgame.files import limits
from navalgame.files.fields import as_number, shown
from navalgame.files.problems import BadFile, Problem
from navalgame.files.text import read_text

Source = dict[str, Any]
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def read_source(path: Path) -> Source:
    """A map or a tileset, whatever its file's ending. Raises BadFile."""
    text = read_text(path, limits.TILED_BYTES, "a Tiled map")
    first = text.lstrip()[:1]
    if first not in ("<", "{"):
        raise BadFile(path, "this is not a Tiled map, which is XML (.tmx) or JSON (.tmj)")
    if first == "<" and "<!ENTITY" in text:
        raise BadFile(path, "it declares XML entities, which Tiled never writes")
    try:
        source: Source = _from_xml(fromstring(text.lstrip())) if first == "<" else json.loads(text)
    except ParseError as error:
        cause = re.sub(r": line \d+.*", "", str(error))
        raise BadFile(path, [Problem(f"line {error.position[0]}", f"not valid XML: {cause}")]) from None
    except json.JSONDecodeError as error:
        raise BadFile(path, [Problem(f"line {error.lineno}", f"not valid JSON: {error.msg}")]) from None
    except RecursionError:
        raise BadFile(path, "it is nested too deeply") from None
    except ValueError:
        raise BadFile(path, "it holds a number that is too long") from None
    return source


def number(source: Source, key: str, default: float | None = None) -> float:
    """Raises ValueError."""
    if source.get(key) is None:
        if default is None:
            raise ValueError(f"{key} is missing")
        return default
    written = source[key]
    if isinstance(written, str) and re.fullmatch(r"-?[0-9.]+e[+-]?[0-9]+", written):  # as Tiled writes tiny offsets
        written = float(written)
    try:
        value = as_number(written)
    except ValueError as error:
        raise ValueError(f"{key} {error}") from None
    if abs(value) > 2**32:
        raise ValueError(f"{key} is {shown(value)}, which is too large")
    return value


def whole(source: Source, key: str, default: int | None = None) -> int:
    value = number(source, key, default)
    if not isinstance(value, int):
        raise ValueError(f"{key} must be a whole number, not {shown(value)}")
    return value


def flag(source: Source, key: str, default: bool) -> bool:
    return source.get(key, default) not in (False, "0", "false")


def words(source: Source, key: str) -> str:
    """On one line, and fit to be written to a file."""
    value = source.get(key)
    return " ".join(value.encode("utf-8", "replace").decode().split()) if isinstance(value, str) else ""


def parts(source: Source, key: str) -> list[Source]:
    found = source.get(key, [])
    if not isinstance(found, list) or not all(isinstance(part, dict) for part in found):
        raise ValueError(f"{key} must be a list of objects")
    return found


def _from_xml(root: Element) -> Source:
    if root.tag == "tileset":
        return _tileset(root)
    layers, tilesets = _layers(root), [_tileset(tileset) for tileset in root.findall("tileset")]
    return {**root.attrib, "type": root.tag, "layers": layers, "tilesets": tilesets}


def _layers(parent: Element) -> list[Source]:
    layers = []
    for element in parent:
        if element.tag in _LAYERS:
            layer: Source = {**element.attrib, "type": _LAYERS[element.tag], "layers": _layers(element)}
            layer["objects"] = [_object(each) for each in element.findall("object")]
            if (data := element.find("data")) is not None:
                chunks = [{**chunk.attrib, "data": _tiles(chunk)} for chunk in data.findall("chunk")]
                layer |= {**data.attrib, "chunks": chunks} if chunks else {**data.attrib, "data": _tiles(data)}
            layers.append(layer)
    return layers


def _tiles(data: Element) -> str:
    """The oldest encoding, an element for each tile, comes out as CSV."""
    return ",".join(tile.get("gid", "0") for tile in data.findall("tile")) or data.text or ""


def _object(element: Element) -> Source:
    text = element.findtext("text")
    return {**element.attrib, "point": element.find("point") is not None, "text": text and {"text": text}}


def _tileset(element: Element) -> Source:
    tiles = [{**tile.attrib, **_image(tile), "properties": _properties(tile)} for tile in element.findall("tile")]
    return {**element.attrib, **_image(element), "type": "tileset", "tiles": tiles}


def _image(parent: Element) -> Source:
    image = parent.find("image")
    if image is None:
        return {}
    return {"image": image.get("source"), "imagewidth": image.get("width"), "imageheight": image.get("height")}


def _properties(parent: Element) -> list[Source]:
    return [dict(each.attrib) for each in parent.findall("properties/property")]
