"""Checks that a wheel, and an install from a git URL, each run a battle from outside the checkout.

python packaging/check_install.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from trial import ROOT, try_program


def pip(python: Path | str, *arguments: Path | str) -> None:
    subprocess.check_call([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        venv = Path(scratch, "venv")
        commands = venv / ("Scripts" if os.name == "nt" else "bin")
        subprocess.check_call([sys.executable, "-m", "venv", venv])
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        pip(commands / "python", "install", *Path(scratch).glob("navalgame-*.whl"))
        try_program(commands / "navalgame")
        if (ROOT / ".git").exists():
            pip(commands / "python", "install", "--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}")
            try_program(commands / "navalgame")


if __name__ == "__main__":
    main()
