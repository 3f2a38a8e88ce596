"""Tries this checkout as a Windows program, under Wine on Debian.

python3 packaging/try_under_wine.py                     the commands and the tests
python3 packaging/try_under_wine.py window standalone   other trials, of those that --help lists
python3 packaging/try_under_wine.py tests --pytest "tests/files -x"

It needs micromamba, which fetches Windows' Python from conda-forge.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from run import install_system_packages  # noqa: E402

PYTHON_VERSION = "3.11"  # the oldest that the game takes; later ones call Windows functions that Wine 8 lacks
QT_LIMIT = "PySide6-Essentials<6.9"  # later ones need Windows' icuuc.dll, which Wine 8 lacks
# pip reads the libraries' requirements as Linux, so it misses those that only Windows has. Hatchling needs `editables`.
UNSEEN_REQUIREMENTS = ["colorama", "pefile", "pywin32-ctypes", "editables"]
PROGRAMS = {"wine": ["wine", "wine64"], "Xvfb": ["xvfb"], "git": ["git"]}
FONTS = Path("/usr/share/fonts/truetype/dejavu")
WINDOW_PROGRAMS = {"openbox": ["openbox"], "xdotool": ["xdotool"], "import": ["imagemagick"]}
TESTS = (
    "-m 'not hypothesis' -k 'not spoilt' tests/files tests/editing/tiled tests/cli tests/test_run.py "
    "tests/test_released.py tests/ui/test_application.py tests/ships tests/test_packaging.py "
    "tests/ui/test_preferences.py tests/ui/start/test_saved_games.py tests/ui/rules"
)
SITE_CUSTOMIZE = '''"""Keeps Qt from asking for WinRT's UISettings, which Wine 8 lacks and without which Qt aborts."""
from importlib.machinery import ExtensionFileLoader

def exec_module(self, module, execute=ExtensionFileLoader.exec_module):
    execute(self, module)
    if module.__name__ == "PySide6.QtGui":
        module.QGuiApplication.setDesktopSettingsAware(False)

ExtensionFileLoader.exec_module = exec_module
'''


def windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:", path))


@contextmanager
def running(*command: Path | str, **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def need(programs: dict[str, list[str]]) -> None:
    missing = [package for program, packages in programs.items() if not shutil.which(program) for package in packages]
    if missing and not install_system_packages(missing):
        sys.exit(2)


class Windows:
    """A Wine prefix with Python, the game's libraries and a copy of the checkout, all in one folder."""

    def __init__(self, folder: Path, display: str) -> None:
        self.folder = folder
        self.python = folder / "python" / "python.exe"
        self.scripts = folder / "python" / "Scripts"
        self.checkout = folder / "Škoda флот"  # no one Windows code page can spell this name
        self.desk = folder / "desk"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))}
        self.environment = inherited | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d",  # or a crash waits for ever on a dialog
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": (folder / "wheels").as_uri().replace("file://", "file:///Z:"),
            "NAVALGAME_HOME": windows_path(self.desk / "home"),
        }

    def run(self, *command: Path | str, cwd: Path | None = None) -> None:
        """Raises CalledProcessError if the Windows program fails."""
        # Python under Wine cannot start with a file as its output, so it is given a pipe. Wine's own services hold
        # that pipe open, so nothing waits for its end.
        relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
        with relay.stdin as pipe:
            streams = {"stdin": subprocess.DEVNULL, "stdout": pipe, "stderr": pipe}
            subprocess.check_call(["wine", *command], cwd=cwd or self.desk, env=self.environment, **streams)

    def set_up(self) -> None:
        """Makes whatever the folder lacks, and installs the checkout as it is now."""
        for stale in (self.desk, self.checkout):
            shutil.rmtree(stale, ignore_errors=True)
        self.desk.mkdir(parents=True)
        if not (self.scripts / "pip3.exe").exists():
            self.run("wineboot", "-i")
            self.run("winecfg", "-v", "win10")
            self._fetch_python()
        # The tests draw off screen, with the fonts in Windows' own folder, which Wine leaves empty.
        shutil.copytree(FONTS, self.folder / "prefix" / "drive_c" / "windows" / "Fonts", dirs_exist_ok=True)
        listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT)
        for name in os.fsdecode(listed).split("\0"):
            if (ROOT / name).is_file():
                (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, self.checkout / name)
        self._install()

    def _fetch_python(self) -> None:
        home = self.python.parent
        shutil.rmtree(home, ignore_errors=True)
        create = ["micromamba", "create", "-qy", "--platform=win-64", "-c", "conda-forge", "-p", home]
        subprocess.check_call([*create, f"python={PYTHON_VERSION}"])
        shutil.rmtree(home / "lib", ignore_errors=True)  # laid out for Linux, and Wine would take it for Lib
        for library in (home / "Library" / "bin").glob("*.dll"):  # where python.org has them, and PyInstaller looks
            shutil.copy(library, home / "DLLs")
        (home / "Lib" / "sitecustomize.py").write_text(SITE_CUSTOMIZE)
        self.run(self.python, "-m", "ensurepip")

    def _install(self) -> None:
        settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        extras = settings["project"]["optional-dependencies"]
        libraries = [*settings["project"]["dependencies"], *extras["test"], *extras["standalone"]]
        libraries += [*settings["build-system"]["requires"], *UNSEEN_REQUIREMENTS, QT_LIMIT]
        pip, wheels, stamp = [sys.executable, "-m", "pip", "-q"], self.folder / "wheels", self.python.with_name("has")
        install = [self.python, "-m", "pip", "install", "-q", "--no-compile", "--no-warn-script-location"]
        if not stamp.exists() or stamp.read_text().splitlines() != libraries:
            target = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
            subprocess.check_call([*pip, "download", "--dest", wheels, *target, *libraries])
            self.run(*install, *libraries)
            stamp.write_text("\n".join(libraries))
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, self.checkout])
        self.run(*install, "--no-deps", "--force-reinstall", "navalgame")


def commands(windows: Windows, _: argparse.Namespace) -> None:
    """The installed `navalgame`, in all that Windows does differently."""
    trial = windows_path(windows.checkout / "packaging" / "trial.py")
    windows.run(windows.python, trial, windows_path(windows.scripts / "navalgame.exe"))


def tests(windows: Windows, args: argparse.Namespace) -> None:
    """The tests that --pytest chooses."""
    windows.run(windows.python, "-m", "pytest", "-q", "--tb=short", *shlex.split(args.pytest), cwd=windows.checkout)


def checkout(windows: Windows, _: argparse.Namespace) -> None:
    """run.py, started from outside a checkout whose path is not ASCII."""
    windows.run(windows.python, windows_path(windows.checkout / "run.py"), "referee", "memphis")


def window(windows: Windows, _: argparse.Namespace) -> None:
    """Opens a battle in a real window, which is left in window.png."""
    need(WINDOW_PROGRAMS)
    shared = {"env": windows.environment, "stdout": subprocess.PIPE}
    game = "wine", windows.scripts / "navalgame-window.exe", "memphis"
    with running("openbox", **shared), running(*game, cwd=windows.desk, stderr=subprocess.PIPE, **shared):
        wait = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Memphis", "sleep", "5"]
        subprocess.run(wait, timeout=120, check=True, **shared)
        subprocess.run(["import", "-window", "root", windows.folder / "window.png"], check=True, **shared)
    print(f"See {windows.folder / 'window.png'}")


def standalone(windows: Windows, _: argparse.Namespace) -> None:
    """Builds the standalone folder, and tries it."""
    windows.run(windows.python, "packaging/build_standalone.py", cwd=windows.checkout)


TRIALS = {trial.__name__: trial for trial in (commands, tests, checkout, window, standalone)}


def arguments() -> argparse.Namespace:
    listed = "\n".join(f"  {name:<12}{trial.__doc__}" for name, trial in TRIALS.items())
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"trials:\n{listed}", formatter_class=layout)
    parser.add_argument("trials", nargs="*", default=["commands", "tests"], metavar="TRIAL")
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "wine", help="kept for next time (build/wine)")
    parser.add_argument("--display", default=":104", help="a free X display, for the script's own server (:104)")
    parser.add_argument("--pytest", default=TESTS, metavar="ARGUMENTS", help="in place of: %(default)s")
    args = parser.parse_args()
    if unknown := set(args.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)!r}")
    if not shutil.which("micromamba"):
        parser.error("micromamba is needed, to fetch Windows' Python")
    return args


def main() -> int:
    args, failed = arguments(), []
    need(PROGRAMS)
    if not FONTS.is_dir() and not install_system_packages(["fonts-dejavu-core"]):
        return 2
    windows = Windows(args.folder.resolve(), args.display)
    screen = "Xvfb", args.display, "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset", "-displayfd", "1"
    with running(*screen, stdout=subprocess.PIPE) as server:
        if not server.stdout.readline():
            sys.exit(f"the display {args.display} is taken: give another with --display")
        try:
            windows.set_up()
            for name in args.trials:
                print(f"== {name}", flush=True)
                try:
                    TRIALS[name](windows, args)
                except subprocess.SubprocessError as error:
                    print(error, flush=True)
                    failed.append(name)
        finally:
            subprocess.call(["wineserver", "-k"], env=windows.environment)
    print(f"Failed: {', '.join(failed)}" if failed else "Every trial passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
