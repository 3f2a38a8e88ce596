"""Checks the files that a command is to write, before it does any work."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from navalgame.cli import BadInput
from navalgame.files.documents import standardised
from navalgame.files.kinds import FileKind
from navalgame.files.outputs import WouldReplace, check_output
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import locate_rules
from navalgame.files.saves import is_save
from navalgame.files.scenario_rules import rule_file_name
from navalgame.files.scenarios import load_document, locate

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


def rule_files_read(scenario: str, *given: str | None) -> list[str]:
    """Finds the rule files that are given, and any that the scenario names. A bad one is left for its reader."""
    found = [name for name in given if name]
    with suppress(BadFile):
        found += [str(locate_rules(name, Path())) for name in found if not os.path.lexists(name)]
    with suppress(BadFile):
        is_scenario = os.path.isfile(path := locate(scenario)) and not is_save(path)  # noqa: PTH113 (a pipe reads once)
        if is_scenario and (name := rule_file_name(standardised(load_document(path)))):
            found.append(str(locate_rules(name, path.parent)))
    return found


def _identity(name: str) -> str:
    return os.path.normcase(os.path.realpath(name))
