"""Reads Tiled's files. One in XML is put into the shape of its JSON twin, so that the rest reads only one form."""

import json
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from navalgame.files import limits
from navalgame.files.fields import shown
from navalgame.files.kinds import FileKind
from navalgame.files.problems import BadFile
from navalgame.files.text import read_text

Source = dict[str, Any]
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = dict.fromkeys(_LAYERS, "layers") | {"property": "properties", "wangcolor": "colors"}
_IMAGE_KEYS = {"source": "image", "width": "imagewidth", "trans": "transparentcolor"}


def read_source(path: Path) -> Source:
    """The file may hold a map, a tileset or a template, whatever its ending. Raises BadFile."""
    text = read_text(path, limits.TILED_BYTES, FileKind.TILED)
    if (first := text.lstrip()[:1]) not in ("<", "{"):
        raise BadFile(path, "this is not a Tiled map, which is XML (.tmx) or JSON (.tmj)")
    if first == "<" and "<!ENTITY" in text:
        raise BadFile(path, "it declares XML entities, which Tiled never writes")
    try:
        return _from_xml(fromstring(text.lstrip())) if first == "<" else dict(json.loads(text))
    except ParseError as error:
        raise BadFile(path, f"line {error.position[0]}: not valid XML: {ErrorString(error.code)}") from None
    except json.JSONDecodeError as error:
        raise BadFile(path, f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise BadFile(path, "it is nested too deeply") from None
    except ValueError:
        raise BadFile(path, "it holds a number that is too long") from None


def read_linked(source: Source, key: str, folder: Path) -> tuple[Source, Path]:
    """The tileset or template that a key names comes with its own folder. Raises ValueError."""
    path = folder / str(source.get(key)).replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
        raise ValueError("there is no such file")
    return read_source(path), path.parent


def number(source: Source, key: str, default: float | None = None) -> float:
    """A key that is missing gives the default. Raises ValueError."""
    written: Any = default if source.get(key) is None else source[key]
    with suppress(ValueError, TypeError, OverflowError):
        if abs(float(written)) <= 2**32:
            return float(written)
    cause = "is missing" if written is None else f"must be a number of ordinary size, not {shown(written)}"
    raise ValueError(f"{key} {cause}")


def whole(source: Source, key: str, default: int | None = None) -> int:
    if (value := number(source, key, default)) % 1:
        raise ValueError(f"{key} must be a whole number, not {shown(value)}")
    return int(value)


def flag(source: Source, key: str, default: bool) -> bool:
    return source.get(key, default) not in (False, "0", "false")


def words(source: Source, key: str) -> str:
    """The text is put on one line, and made fit to be written to a file."""
    value = source.get(key)
    return " ".join(value.encode("utf-8", "replace").decode().split()) if isinstance(value, str) else ""


def parts(source: Source, key: str) -> list[Source]:
    found = source.get(key, [])
    if not isinstance(found, list) or not all(isinstance(part, dict) for part in found):
        raise ValueError(f"{key} must be a list of objects")
    return found


def _from_xml(element: Element) -> Source:
    source: Source = dict(element.attrib)
    if element.tag in (*_LAYERS, "map", "tileset", "template"):
        source["type"] = _LAYERS.get(element.tag, element.tag)
    if element.tag in ("data", "chunk") and element.find("chunk") is None:  # an element for each tile becomes CSV
        return source | {"data": ",".join(tile.get("gid", "0") for tile in element.iter("tile")) or element.text or ""}
    lists = defaultdict(list)
    for child in element:
        if child.tag == "image":
            source |= {key: child.get(attribute) for attribute, key in _IMAGE_KEYS.items()}
        elif child.tag in ("data", "properties", "terraintypes", "wangsets"):
            source |= _from_xml(child)
        elif child.tag in ("point", "text") or element.tag == "template":
            source[child.tag] = _from_xml(child) | ({"text": child.text} if child.tag == "text" else {})
        else:
            lists[_LISTS.get(child.tag, f"{child.tag}s")].append(_from_xml(child))
    return source | lists
