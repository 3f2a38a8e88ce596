"""A player's hands on the rule editor."""

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.windows import click


def edit_rules(window, *arguments, **keys):
    window.edit_rules(*arguments, **keys)
    QApplication.processEvents()
    return window.current


def pick(button, *titles):
    """From a button's menu, by mouse: a click for the button, and one for each title."""
    faults, items = [], []

    def choose():
        menu = button.menu()
        try:
            for title in titles:
                item = next(each for each in menu.actions() if each.text().startswith(title))
                place = menu.actionGeometry(item).center()
                for step in range(8, -1, -1):  # a menu takes no click until the mouse has moved
                    QTest.mouseMove(menu, place + QPoint(step, 0))
                click(menu, place)
                items.append(item)  # PySide6 6.8 lets go of an item's menu along with the item
                menu = item.menu()
        except Exception as error:
            faults.append(error)
        button.menu().close()

    QTimer.singleShot(0, choose)
    click(button)
    QApplication.processEvents()
    assert not faults, faults


def type_in(field, text):
    """Over what is there, and without leaving the field."""
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
