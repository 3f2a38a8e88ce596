"""Where the game's own data and the player's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """A path under `resources` or `scenarios`: inside the package when it is installed, else in the checkout."""
    packed = _PACKAGE / "data"
    return (packed if packed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def home(*parts: str) -> Path:
    """A path in the player's data folder, which NAVALGAME_HOME can move. It may not exist yet."""
    folder = os.environ.get("NAVALGAME_HOME") or platformdirs.user_data_dir("navalgame", appauthor=False)
    return Path(folder).joinpath(*parts)


def toml_files(folder: Path) -> list[Path]:
    """In order of name; none if the folder is missing or cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != ".")
    except OSError:
        return []
