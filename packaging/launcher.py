"""Where the standalone program starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the computer and the lab start this same program as their workers

    from navalgame.cli import main

    sys.exit(main())
