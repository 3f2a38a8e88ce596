"""Where the standalone program starts."""

import multiprocessing
import os
import sys


def restore_environment() -> None:
    """A browser or file manager that the game opens must load the system's libraries, and not those in this folder.

    The loader has read the path already, so this process keeps its own. Each worker is told to set it up afresh.
    """
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):  # Qt finds its plugins beside its libraries
            os.environ.pop(name, None)
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    restore_environment()
    multiprocessing.freeze_support()  # the computer and the lab start this same program as their workers

    from navalgame.cli import main

    sys.exit(main())
