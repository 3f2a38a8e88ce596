"""`navalgame check`: lists every error and warning in scenario, ship and save files."""

import argparse
import sys
from collections.abc import Sequence

from navalgame.cli import BAD_INPUT
from navalgame.files.catalogue import read_ship_file
from navalgame.files.checks import all_problems
from navalgame.files.kinds import FileKind
from navalgame.files.problems import BadFile, Problem
from navalgame.files.saves import read_save
from navalgame.files.scenario_reader import examine
from navalgame.files.scenarios import load_document, locate
from navalgame.files.text import kind_of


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
        kind = kind_of(path)
        if kind is FileKind.SAVE:
            read_save(path)
            return ()
        if kind is FileKind.SHIPS:
            return read_ship_file(path)[1]
        document = load_document(path)
    except BadFile as error:
        return error.problems
    return all_problems(examine(document))
