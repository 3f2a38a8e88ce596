"""Builds dist/navalgame, a folder that runs without Python, and tries it.

python packaging/build_standalone.py
"""

import os
import shutil
import subprocess
import sys

from PySide6.QtGui import QGuiApplication
from trial import ROOT, try_program

from navalgame.drawing.icon import app_icon


def main() -> None:
    build, folder = ROOT / "build", ROOT / "dist" / "navalgame"
    build.mkdir(exist_ok=True)
    application = QGuiApplication(["navalgame", "-platform", "offscreen"])
    ending = {"win32": "ico", "darwin": "icns"}.get(sys.platform, "png")
    if not app_icon().pixmap(256, 256).save(str(build / f"navalgame.{ending}")):
        sys.exit(f"cannot write the icon as .{ending}")
    application.shutdown()
    recipe = ROOT / "packaging" / "navalgame.spec"
    subprocess.check_call([sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", recipe], cwd=ROOT)
    shutil.copy(ROOT / "LICENSE", folder)
    shutil.move(folder / "_internal" / "licences", folder)
    if sys.platform == "linux":
        shutil.copytree(ROOT / "packaging" / "linux", folder / "desktop")
        shutil.copy(ROOT / "resources" / "icons" / "navalgame.svg", folder / "desktop")
    try_program(folder / ("navalgame.exe" if os.name == "nt" else "navalgame"))


if __name__ == "__main__":
    main()
