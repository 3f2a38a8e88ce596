"""Where the game's own data and the player's files are."""

import os
import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """The path lies under `resources` or `scenarios`, in the package if that is installed, or else in the checkout."""
    packed = _PACKAGE / "data"
    return (packed if packed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def home(*parts: str) -> Path:
    """The path lies in the player's data folder, which NAVALGAME_HOME can move. It may not exist yet."""
    folder: str | Path = platformdirs.user_data_dir("navalgame", appauthor=False)
    if sys.platform == "darwin":  # where only some versions of platformdirs follow XDG_DATA_HOME
        earlier = Path(os.environ.get("XDG_DATA_HOME", ""), "navalgame")
        in_use = earlier.is_absolute() and earlier.is_dir()
        folder = earlier if in_use else Path.home() / "Library/Application Support/navalgame"
    return Path(os.environ.get("NAVALGAME_HOME") or folder, *parts)


def toml_files(folder: Path) -> list[Path]:
    """They come in order of name, and there are none if the folder is missing or cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != ".")
    except OSError:
        return []
