"""Times launch to a playable board, and its peak memory: python benchmarks/launch.py

Each run is a new process with a window of 1920x1080, offscreen unless QT_QPA_PLATFORM says otherwise. The clock starts
before the process does. "Painted" is when the whole chart is sharp. "Playable" is when the opening roll has then been
skipped, as by a click, and a ship picked up and painted with its reach or its targets. A first run is not counted: it
leaves the bytecode that an installed copy has. Two people play, so there is no process for the computer. Linux only.
"""

import os
import sys
import time
from pathlib import Path

RUNS = 7


def launch(arguments: list[str]) -> None:
    """In the process that is measured."""
    from navalgame.ui.loading import loading_qt

    with loading_qt():  # as the command does
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtTest import QTest

        from navalgame.cli import main
        from navalgame.ui.window import MainWindow

    def look(window: MainWindow) -> None:
        screen = window.current
        if arguments and not (screen.board.sharp and screen.game.begun):
            return
        painted = time.time()
        if arguments:
            screen.animator.skip()
            ship = screen.controls.mode.to_act[0]
            QTest.mousePress(screen.board, Qt.MouseButton.LeftButton, pos=screen.board.point_of(ship.at).toPoint())
            assert screen.controls.selected == ship.id
            screen.board.repaint()
        elif not window.windowHandle().isExposed():
            return
        now = time.time()
        peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
        print(painted, now, time.process_time(), int(peak.split()[1]) / 1024, flush=True)
        os._exit(0)

    def show(window: MainWindow) -> None:
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1920, 1080)
        window.setVisible(True)
        timer = QTimer(window, interval=1)
        timer.timeout.connect(lambda: look(window))
        timer.start()

    MainWindow.show = show
    main(arguments)


def measure(title: str, target: str, arguments: list[str], folder: Path) -> None:
    import statistics
    import subprocess

    environment = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ)
    environment |= {"NAVALGAME_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    runs = []
    for _ in range(RUNS + 1):
        command, start = [sys.executable, __file__, "launch", *arguments], time.time()
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        painted, playable, work, memory = map(float, done.stdout.split())
        runs.append((painted - start, playable - start, work, memory))
    *times, peaks = zip(*runs[1:], strict=True)
    medians = "".join(f"{statistics.median(seconds):8.2f} s" for seconds in times)
    print(f"{title:<22}{medians}{max(peaks):6.0f} MiB   {target}")


def main() -> None:
    import tempfile

    from frames import largest

    from navalgame.editing.toml_text import tidy_toml
    from navalgame.files.scenarios import document_of

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "largest.toml").write_text(tidy_toml(document_of(largest())), encoding="utf-8")
        print(f"{f'median of {RUNS}':<22}{'painted':>10}{'playable':>10}{'CPU':>10}{'peak':>10}   target")
        measure("start screen", "", [], folder)
        measure("Memphis", "0.8 s, 160 MiB", ["memphis"], folder)
        measure("Lissa", "0.8 s, 160 MiB", ["lissa"], folder)
        measure("200 x 200, 200 ships", "3 s, 400 MiB", [str(folder / "largest.toml")], folder)


if __name__ == "__main__":
    launch(sys.argv[2:]) if sys.argv[1:2] == ["launch"] else main()
