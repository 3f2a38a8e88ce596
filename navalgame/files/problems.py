"""What is wrong with a file, and where."""

from collections.abc import Iterable

from attrs import frozen

from navalgame.core.names import bare
from navalgame.grid.cells import Cell


@frozen
class Problem:
    place: str  # such as "ship monitor" or "line 3"; empty for the whole file
    cause: str
    warning: bool = False  # the file can still be played
    cell: Cell | None = None  # to show on the map
    ship: int | None = None  # its place in the file's ships

    def __str__(self) -> str:
        return ": ".join(filter(None, ("warning" if self.warning else "", bare(self.place), self.cause)))


class BadFile(ValueError):
    """A file that cannot be used. The message has a line for each problem, naming the file, the place and the cause."""

    def __init__(self, source: object, problems: str | Iterable[Problem]) -> None:
        self.source = str(source)
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__("\n".join(f"{self.source}: {problem}" for problem in self.problems))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.source, self.problems)


def describe_os_error(error: OSError, doing: str) -> str:
    """Words a failure, such as "duel.navalgame: cannot save: No space left on device"."""
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}cannot {doing}: {error.strerror or error}"
