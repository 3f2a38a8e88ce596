"""Writes a plain document as TOML, laid out as a person would write it."""

import datetime
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_WIDTH = 100
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_UNFIT_FOR_LITERAL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]|'''|'\Z")


def tidy_toml(document: Mapping[str, Any]) -> str:
    """A scenario or catalogue as text that `tomllib` reads back as the same document. None is left out."""
    return "\n".join(_table_lines(document, ())).lstrip("\n") + "\n"


def value_text(value: object) -> str:
    """A value as it stands after `key = `. Text with line breaks, and a long list, take several lines."""
    if isinstance(value, str) and "\n" in value and not _UNFIT_FOR_LITERAL.search(value):
        return f"'''\n{value}'''"
    text = inline_text(value)
    if isinstance(value, list | tuple) and len(text) > _WIDTH - 10:
        return "[\n" + "".join(f"    {inline_text(item)},\n" for item in value) + "]"
    return text


def inline_text(value: object) -> str:
    """A value on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{_key_text(key)} = {inline_text(item)}" for key, item in value.items() if item is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline_text, value)) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    raise TypeError(f"TOML cannot hold {value!r}")


def has_heading(value: object, depth: int) -> bool:
    """Whether a value, in a table `depth` below the top, is written under [headings] of its own."""
    if isinstance(value, Mapping):
        return depth == 0 or any(isinstance(item, list | tuple | Mapping) for item in value.values())
    if depth or not isinstance(value, list | tuple):
        return False
    return bool(value) and all(isinstance(item, Mapping) for item in value)


def _key_text(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline_text(key)


def _table_lines(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    headed = {key: value for key, value in table.items() if has_heading(value, len(path))}
    for key, value in table.items():
        if key not in headed and value is not None:
            yield f"{_key_text(key)} = {value_text(value)}"
    for key, value in headed.items():
        name = ".".join(map(_key_text, (*path, key)))
        for each in [value] if isinstance(value, Mapping) else value:
            yield f"\n[{name}]" if each is value else f"\n[[{name}]]"
            yield from _table_lines(each, (*path, key))
