"""`navalgame edit [FILE]`: opens the scenario editor or, for a rule file, the rule editor."""

import argparse

from navalgame.cli.play import needing_qt
from navalgame.files.kinds import FileKind
from navalgame.files.scenarios import load_document, locate
from navalgame.files.text import kind_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a scenario, a bundled scenario's id, or a rule file")


def run(args: argparse.Namespace) -> int:
    path = None if args.file is None else locate(args.file)
    if path and kind_of(path) is not FileKind.RULES:
        load_document(path)  # The editor shows a draft's errors, but needs valid TOML to start from.
    with needing_qt():
        from navalgame.ui.application import run_window

    return run_window(lambda window: window.edit(path))
