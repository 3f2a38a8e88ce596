"""Gathers the licence of every library that goes into the standalone folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QT_WHEELS = {"pyside6_essentials", "shiboken6"}  # which come without the text of their licence
NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def gather_licences(shipped: Iterable[Path], folder: Path) -> list[Path]:
    """Each library gets a folder. The shipped files for which no licence was found are returned."""
    waiting = {path.resolve() for path in shipped}
    shutil.rmtree(folder, ignore_errors=True)

    def keep(library: str, texts: Iterable[Path], files: set[Path]) -> None:
        for text in texts:
            (folder / library).mkdir(parents=True, exist_ok=True)
            taken = (folder / library / text.name).exists()
            shutil.copyfile(text, folder / library / (f"{text.parent.name}-{text.name}" if taken else text.name))
            waiting.difference_update(files)

    unlicensed = set()
    for wheel in metadata.distributions():
        files = {Path(file.locate()).resolve() for file in wheel.files or ()}
        if wheel.name == "navalgame":
            waiting -= files
        elif files & waiting:
            keep(f"{wheel.name}-{wheel.version}", _wheel_texts(wheel), files)
            unlicensed |= files & waiting
    waiting -= unlicensed
    for package, files in _debian_packages(waiting).items():
        keep(package, _debian_texts(package), files)
    python = Path(sys.base_prefix).resolve()
    texts = [*python.glob("LICENSE*"), *Path(sysconfig.get_path("stdlib")).glob("LICENSE*")]
    keep("Python-{}.{}.{}".format(*sys.version_info), texts, {path for path in waiting if path.is_relative_to(python)})
    keep("navalgame", [ROOT / "LICENSE"], {path for path in waiting if path.is_relative_to(ROOT)})
    return sorted(waiting | unlicensed)


def _wheel_texts(wheel: metadata.Distribution) -> list[Path]:
    if wheel.name.lower().replace("-", "_") in QT_WHEELS:
        return sorted((ROOT / "packaging" / "qt_licences").iterdir())
    described = (file for file in wheel.files if file.parts[0].endswith(".dist-info"))
    return [Path(file.locate()) for file in described if NOTICE.search("/".join(file.parts[1:]))]


def _debian_packages(files: set[Path]) -> dict[str, set[Path]]:
    """The files are sorted by the package that installed them, on a system that has dpkg."""
    if not files or not shutil.which("dpkg-query"):
        return {}
    names = {name: file for file in files for name in (str(file), str(file).removeprefix("/usr"))}
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True, check=False).stdout
    packages = {}
    for package, name in re.findall(r"^([^:\s]+)(?::\w+)?: (.*)$", found, re.MULTILINE):
        packages.setdefault(package, set()).add(names[name])
    return packages


def _debian_texts(package: str) -> list[Path]:
    """Debian's notices point to the long licences, which are then needed too."""
    notice = Path("/usr/share/doc", package, "copyright")
    if not notice.is_file():
        return []
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8", "replace"))
    return [notice, *filter(Path.is_file, map(Path, sorted(set(cited))))]
