"""Lists of files in the order of their use. A list is only added to, so any number of windows can share it."""

import json
from contextlib import suppress
from pathlib import Path

from navalgame.files import places
from navalgame.files.saves import last_line


class Ledger:
    """One list, kept in the data folder. A list that cannot be read or written never stops play."""

    def __init__(self, name: str) -> None:
        self._name = name

    def note(self, path: Path) -> None:
        file, line = places.home(self._name), json.dumps(str(path))
        with suppress(OSError, ValueError):
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("ab") as ledger:
                if last_line(file) != line:
                    ledger.write(f"\n{line}\n".encode())  # the first break closes any torn line

    def paths(self) -> list[Path]:
        """Each path comes once, and the last one noted comes first."""
        paths = []
        with suppress(OSError):
            for line in filter(None, reversed(places.home(self._name).read_bytes().split(b"\n"))):
                with suppress(ValueError, TypeError):
                    paths.append(Path(json.loads(line)))
        return list(dict.fromkeys(paths))


PLAYED = Ledger("played.txt")  # the names of autosaves, as orders are given in them
NAMED_SAVES = Ledger("saves.txt")
