"""A seeded monkey that goes from screen to screen. NAVALGAME_MONKEY=20 makes the run 20 times as long."""

import os
import random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu, QMessageBox, QPushButton

KEYS = [Qt.Key[f"Key_{name}"] for name in ("Up", "Down", "Tab", "Return", "Escape", "Space", "Home", "End", "A", "F1")]
STEPS = 120 * int(os.environ.get("NAVALGAME_MONKEY", 1))


def test_no_way_through_the_window_raises_or_warns(qtbot, qapp, window, monkeypatch):
    chance, seen = random.Random(STEPS), set()
    monkeypatch.setattr(QMessageBox, "exec", lambda box: chance.choice(box.buttons() or [QPushButton()]).click())
    for modal in (QDialog, QFileDialog, QMenu):
        monkeypatch.setattr(modal, "exec", lambda *_: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: False)
    monkeypatch.setattr("secrets.randbits", chance.getrandbits)
    monkeypatch.setattr(window, "lab", lambda *_: None)  # a run would take every core
    window.preferences.animation_speed = 1.0

    def use_a_menu(top):
        items = [item for items in window.menus.contents().values() for item in items if item and item.isEnabled()]
        item = chance.choice([item for item in items if "Quit" not in item.text() and "lab" not in item.text()])
        if menu := item.menu():
            menu.aboutToShow.emit()
            item = chance.choice(menu.actions() or [item])
        if top is window:
            item.trigger()

    def press_a_button(top):
        buttons = [each for each in top.findChildren(QAbstractButton) if each.isVisible() and "lab" not in each.text()]
        if buttons:
            QTest.mouseClick(chance.choice(buttons), Qt.MouseButton.LeftButton)

    def click_anywhere(top):
        point = QPoint(chance.randrange(top.width()), chance.randrange(30, max(31, top.height())))
        if (widget := top.childAt(point)) and not isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.mapFrom(top, point))

    def press_a_key(top):
        QTest.keyClick(top.focusWidget() or top, chance.choice(KEYS))

    for _ in range(STEPS):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or window
        if top is not window and chance.random() < 0.3:
            top.close()
        elif top is window and chance.random() < 0.08:
            window.home()
        else:
            chance.choice([use_a_menu, press_a_button, press_a_button, click_anywhere, press_a_key])(top)
        qapp.processEvents()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert [screen for screen in window.screens if screen.isVisible()] == [window.current]
        seen.add(type(window.current))
    assert len(seen) >= 3
