"""How a long export says how far it has got."""

from collections.abc import Callable

ReportProgress = Callable[[int, int], None]  # given the steps done and the steps in all; it may raise, to cancel


def unwatched(done: int, total: int) -> None:
    pass
