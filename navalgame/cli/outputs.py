"""Checks the files that a command is to write, before it does any work."""

import os
from collections.abc import Iterable

from navalgame.cli import BadInput
from navalgame.files.kinds import FileKind
from navalgame.files.outputs import WouldReplace, check_output

FORCE_HELP = "write an output even over a file of another kind"


def check_outputs(outputs: Iterable[tuple[str | None, FileKind]], inputs: Iterable[str | None], force: bool) -> None:
    """Each output must pass the guard, and be neither an input nor another output. None is a file not given."""
    taken = {_identity(name): "this command reads it" for name in inputs if name and os.path.isfile(name)}  # noqa: PTH113
    for name, kind in outputs:
        if name is None:
            continue
        if why := taken.get(_identity(name)):
            raise BadInput(f"{name}: cannot write: {why}; give the output a name of its own")
        taken[_identity(name)] = "it is named twice"
        try:
            check_output(name, kind, force)
        except WouldReplace as error:
            raise BadInput(f"{error}; give another name, or --force") from None


def _identity(name: str) -> str:
    return os.path.normcase(os.path.realpath(name))
