"""Runs benchmarks of this checkout and of another commit in turn: python benchmarks/side_by_side.py COMMIT NAME...

Each is run by its own commit's script, with the libraries installed now. The two take turns, so a machine whose speed
drifts slows both alike. Each figure printed is the median of its rounds.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIGURE = re.compile(r"(\d[\d,]*\.?\d*)")


def run(checkout: Path, name: str) -> list[str]:
    command = [sys.executable, checkout / "benchmarks" / f"{name}.py"]
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)}, text=True).splitlines()


def median_line(lines: tuple[str, ...]) -> str:
    """Gives one line of a benchmark's output, with each figure taken from the middle of all its rounds."""
    pieces = list(zip(*(FIGURE.split(line) for line in lines), strict=False))
    middle = [statistics.median_low((float(text.replace(",", "")), text) for text in same)[1] for same in pieces[1::2]]
    return "".join(words[0] + figure for words, figure in zip(pieces[::2], [*middle, ""], strict=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("names", nargs="+", metavar="name")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", args.commit], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        for name in args.names:
            rounds = [(run(Path(folder), name), run(ROOT, name)) for _ in range(args.rounds)]
            for title, outputs in zip((args.commit, "this checkout"), zip(*rounds, strict=True), strict=True):
                print(f"\n{name}, {title}", *map(median_line, zip(*outputs, strict=True)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
