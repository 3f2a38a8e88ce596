"""`navalgame check`: lists every error and warning in scenario, ship and save files."""

import argparse
import sys
from collections.abc import Sequence

from navalgame.cli import BAD_INPUT
from navalgame.files.catalogue import is_catalogue, read_designs
from navalgame.files.checks import all_problems
from navalgame.files.problems import BadFile, Problem
from navalgame.files.saves import is_save, read_save
from navalgame.files.scenario_reader import examine
from navalgame.files.scenarios import load_document, locate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a file, or a bundled scenario's id")


def run(args: argparse.Namespace) -> int:
    status = 0
    for name in args.files:
        problems = _problems(name)
        for problem in problems:
            print(f"{name}: {problem}", file=sys.stdout if problem.warning else sys.stderr)
        if all(problem.warning for problem in problems):
            print(f"{name}: no errors")
        else:
            status = BAD_INPUT
    return status


def _problems(name: str) -> Sequence[Problem]:
    try:
        path = locate(name)
        if is_save(path):
            read_save(path)
            return ()
        document = load_document(path)
    except BadFile as error:
        return error.problems
    return read_designs(document, path)[1] if is_catalogue(document) else all_problems(examine(document))
