"""`navalgame [FILE]`: opens the game."""

import argparse
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from navalgame.cli import BadInput

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, launch stops hundreds of times to find no garbage


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a scenario, a bundled scenario's id or a saved game")


def run(args: argparse.Namespace) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with needing_qt():
        from navalgame.ui.application import run_window
        from navalgame.ui.opening import read_game
        from navalgame.ui.window import MainWindow

    if args.file is None:
        return run_window(MainWindow.home)
    opened = read_game(args.file)

    def first_screen(window: MainWindow) -> None:
        window.note_file(Path(args.file))
        window.play(*opened)

    return run_window(first_screen)


@contextmanager
def needing_qt() -> Iterator[None]:
    """Turns a failure to load Qt, or a system library under it, into a plain message."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").startswith("navalgame"):
            raise
        raise BadInput(f"navalgame: cannot open a window: {error}\npython3 run.py installs what Qt needs.") from None
