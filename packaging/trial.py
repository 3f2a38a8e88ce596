"""Tries an installed or built `navalgame` from an empty folder, as a player would."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINDOW_SECONDS = 30


def try_program(program: Path) -> None:
    """Raises if any of its commands fails, or its window does not reach a board."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        environment = os.environ | {"NAVALGAME_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}

        def run(*arguments: str) -> str:
            return subprocess.check_output([program, *arguments], cwd=folder, env=environment, text=True)

        listed = json.loads(run("scenarios", "--json"))
        assert {row["id"] for row in listed} == {path.stem for path in (ROOT / "scenarios").glob("*.toml")}
        assert not any(Path(row["path"]).is_relative_to(ROOT / "scenarios") for row in listed)
        assert json.loads(run("simulate", "memphis", "--games", "4", "--jobs", "2", "--json"))["games"] == 4
        run("referee", "memphis", "--save", "memphis.navalgame")
        for name in ("position.png", "report.html", "kit.pdf"):
            run("export", "memphis.navalgame", "-o", name)
            assert (folder / name).stat().st_size > 10_000
        _reaches_a_board(subprocess.Popen([program, "memphis"], cwd=folder, env=environment), folder / "home")
    print(f"{program} played a battle, exported it and opened its window")


def _reaches_a_board(window: subprocess.Popen, home: Path) -> None:
    """A board that is open has written an autosave."""
    try:
        for _ in range(WINDOW_SECONDS):
            try:
                raise AssertionError(f"the window closed by itself, with status {window.wait(timeout=1)}")
            except subprocess.TimeoutExpired:
                if any(home.glob("autosaves/*.navalgame")):
                    return
        raise AssertionError("the window did not reach a board")
    finally:
        window.kill()
        window.wait()
