import sys

from navalgame.cli import main


def window() -> int:
    """This is `navalgame-window`, which has no console on Windows, and so reports a bad file in the window."""
    return main(["--desktop", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
