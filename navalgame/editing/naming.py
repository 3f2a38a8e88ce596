"""Ids and file names that are made from the names that players give."""

import os
import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count
from pathlib import Path

from navalgame.files.outputs import safe_file_name


def ids_for(name: str, otherwise: str = "ship") -> Iterator[str]:
    """Gives ids without end, such as "general-price" and "general-price-2". Each is safe as the name of a file."""
    words = re.findall(r"\w+", re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold()))
    stem = safe_file_name("-".join(words)[:48].strip("-") or otherwise)
    return (f"{stem}-{number}" if number > 1 else stem for number in count(1))


def unused_file(folder: Path, name: str, taken: Container[str], otherwise: str = "ship") -> tuple[str, Path]:
    """Gives an id that is not taken, and its TOML file. The file system judges whether two names are one file."""
    files = ((each, folder / os.fsdecode(f"{each}.toml".encode())) for each in ids_for(name, otherwise))
    return next((each, path) for each, path in files if each not in taken and not os.path.lexists(path))
