"""A player's hands on the editor."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from navalgame.grid.cells import parse_cell
from tests.ui.windows import click

LEFT = Qt.MouseButton.LeftButton


def edit(window, path=None, document=None):
    window.edit(path, document)
    QApplication.processEvents()
    return window.current


def point(editor, cell):
    return editor.canvas.point_of(parse_cell(cell)).toPoint()


def drag(widget, *points):
    QTest.mousePress(widget, LEFT, pos=points[0])
    for each in points[1:]:
        QTest.mouseMove(widget, each)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])


def stroke(editor, *cells):
    drag(editor.canvas, *(point(editor, cell) for cell in cells))


def tap(editor, cell):
    click(editor.canvas, point(editor, cell))


def take(editor, tool):
    click(editor.toolbox.buttons[editor.toolbox.tool_actions[tool]])


def drop(editor, design_id, cell):
    """Drags a ship from the catalogue."""
    shelf = editor.catalogue.shelf
    item = shelf.item([row.key for row in shelf.rows].index(design_id))
    shelf.scrollToItem(item)
    end = shelf.viewport().mapFromGlobal(editor.canvas.mapToGlobal(point(editor, cell)))
    drag(shelf.viewport(), start := shelf.visualItemRect(item).center(), start - QPoint(40, 0), end)


def choose(box, text):
    """From a combo box's list, by mouse."""
    click(box)
    view = box.view()
    place = view.visualRect(box.model().index(box.findText(text, Qt.MatchFlag.MatchStartsWith), 0)).center()
    QTest.mouseMove(view.viewport(), place + QPoint(12, 0))
    QTest.mouseMove(view.viewport(), place)
    click(view.viewport(), place)
    QApplication.processEvents()


def pick_from_menus(qtbot, window, *titles):
    menu = window.menuBar()
    for title in titles:
        qtbot.waitUntil(menu.isVisible)
        item = next(each for each in menu.actions() if each.text().replace("&", "") == title)
        click(menu, menu.actionGeometry(item).center())
        menu = item.menu()


def button(widget, text):
    return next(each for each in widget.findChildren(QAbstractButton) if each.text().replace("&", "") == text)


@contextmanager
def answering(*answers):
    """Answers each dialog that opens, in turn: by the text of a button, or with a function. Yields what they said."""
    waiting, said, faults = list(answers), [], []

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            return
        try:
            assert waiting, "one dialog too many"
            reply = waiting.pop(0)
            said.append(f"{dialog.text()} {dialog.informativeText()}" if hasattr(dialog, "informativeText") else "")
            click(button(dialog, reply)) if isinstance(reply, str) else reply(dialog)
            assert not dialog.isVisible(), "the dialog stayed open"
        except Exception as error:
            faults.append(error)
            dialog.done(0)

    timer = QTimer(interval=1)
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield said
    finally:
        timer.stop()
        if faults:
            raise faults[0]
    assert not waiting, "a dialog did not open"
