"""A player's gestures, for tests that go through the main window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest


def click(widget, at=None):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or QPoint())


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.focusWidget() or window, key, modifier)


def choose(listing, title):
    item = listing.item(next(place for place, row in enumerate(listing.rows) if row.key and title in row.title))
    listing.scrollToItem(item)
    click(listing.viewport(), listing.visualItemRect(item).center())


def wait_for_a_person(qtbot, window):
    """Returns the play screen."""
    qtbot.waitUntil(lambda: window.current.session.persons_turn and window.current.controls.settled)
    return window.current
