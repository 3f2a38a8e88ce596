"""What the computer would do, and why."""

from typing import NamedTuple

from navalgame.core.orders import Order


class Advice(NamedTuple):
    order: Order
    reason: str  # one line of plain text, with the ships' names
