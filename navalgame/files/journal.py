"""The lines of a save: JSON objects, each sealed with a checksum so that damage is noticed."""

import json
import zlib
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from navalgame.core import events
from navalgame.core.events import Event
from navalgame.core.machine import Decision
from navalgame.core.record import Entry
from navalgame.files.text import Document
from navalgame.grid.cells import Cell, parse_cell

if TYPE_CHECKING:
    from cattrs import Converter

_SEAL = ',"check":"'
_EVENTS = {
    name: kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}


def sealed(values: Document) -> bytes:
    body = json.dumps(values, separators=(",", ":"))[:-1]
    return f'{body}{_SEAL}{zlib.crc32(body.encode()):08x}"}}\n'.encode()


def unsealed(line: str) -> Document:
    """Raises ValueError if the line is not as it was written."""
    body, _, seal = line.strip().rpartition(_SEAL)
    if not body or seal != f'{zlib.crc32(body.encode()):08x}"}}':
        raise ValueError("it does not match its checksum")
    values: Document = json.loads(body + "}")
    return values


def entry_line(number: int, turn: int, entry: Entry) -> bytes:
    unstructure = _converter().unstructure
    return sealed(
        {
            "n": number,
            "side": entry.side,
            "order": entry.order,
            "events": [{"event": type(event).__name__, **unstructure(event)} for event in entry.events],
            "turn": turn,
            "decision": entry.decision and unstructure(entry.decision),
        }
    )


def entry_from(values: Document) -> Entry:
    structure = _converter().structure
    happened = tuple([structure(event, _EVENTS[event.pop("event")]) for event in values["events"]])
    decision = values["decision"] and structure(values["decision"], Decision)
    return Entry(values["order"], values["side"], happened, decision)


@cache
def _converter() -> "Converter":
    from cattrs import Converter

    converter = Converter(forbid_extra_keys=True, omit_if_default=True, detailed_validation=False)
    converter.register_unstructure_hook(Cell, str)
    converter.register_structure_hook(Cell, lambda name, _: parse_cell(name))
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly(kind))
    return converter


def _exactly(kind: type) -> Callable[[Any, Any], Any]:
    def checked(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(f"expected {kind.__name__}, not {value!r}")
        return value

    return checked
