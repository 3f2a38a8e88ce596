"""`navalgame edit [FILE]`: opens the scenario editor."""

import argparse

from navalgame.cli.play import needing_qt
from navalgame.files.scenarios import load_document, locate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a scenario, or the id of a bundled one to copy")


def run(args: argparse.Namespace) -> int:
    path = None if args.file is None else locate(args.file)
    if path:
        load_document(path)  # The editor shows a draft's errors, but needs valid TOML to start from.
    with needing_qt():
        from navalgame.ui.application import run_window

    return run_window(lambda window: window.edit(path))
