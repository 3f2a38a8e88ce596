"""Copies a frozen value with a field changed, as `attrs.evolve` does, but quickly enough to follow every event."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from attrs import AttrsInstance, evolve, fields

Value = TypeVar("Value", bound=AttrsInstance)


def copier(kind: type[Value], name: str) -> Callable[[Value, Any], Value]:
    """Gives a function that takes a value and what its field of this name is to be. It keeps every other field."""
    names = [field.name for field in fields(kind)]
    read, place = attrgetter(*names), names.index(name)

    def copy(value: Value, changed: Any) -> Value:
        if type(value) is not kind:
            return evolve(value, **{name: changed})  # type: ignore[misc]
        values = list(read(value))
        values[place] = changed
        return kind(*values)

    return copy
