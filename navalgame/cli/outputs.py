"""Checks the files that a command is to write, before it does any work."""

import os
from collections.abc import Iterable

from navalgame.cli import BadInput
from navalgame.files.problems import describe_os_error
from navalgame.files.text import check_writable


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Each output must be writable, and neither an input nor another output. None is a file not given."""
    taken = {os.path.realpath(name): "this command reads it" for name in inputs if name and os.path.isfile(name)}  # noqa: PTH113
    for name in outputs:
        if name is None:
            continue
        try:
            check_writable(name)
        except OSError as error:
            raise BadInput(describe_os_error(error, "write")) from None
        if why := taken.get(real := os.path.realpath(name)):
            raise BadInput(f"{name}: cannot write: {why}; give the output a name of its own")
        taken[real] = "it is named twice"
