"""What a player types, scrolls and clicks is taken for what was meant."""

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox

from navalgame.files.catalogue import load_catalogue
from navalgame.files.scenarios import load_scenario, own_paths
from tests.battles import document, ship
from tests.ui.editor.hands import answering, button, drag, edit, point, tap
from tests.ui.windows import click, press

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def editor(window):
    return edit(window, document=document(ship("red", "B2", "E", tons=612.5), ship("blue", "C2", "W")))


@pytest.fixture(params=["en_GB", "de_DE"])
def locale(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(before)


def type_over(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


@pytest.mark.parametrize("way", ["Ctrl+S", "Save", "F5", "F6", "Back"])
def test_a_number_still_being_typed_is_saved_or_played(window, editor, monkeypatch, way):
    taken = []
    monkeypatch.setattr(window, "play", lambda game: taken.append(game.scenario.options))
    monkeypatch.setattr(window, "lab", lambda tables, _: taken.append(tables["options"]))
    press(window, Key.Key_4, CTRL)
    type_over(editor.battle.house_rules.rows["range_bands"].fields[2], "9")
    with answering(*["Save"] if way == "Back" else []):
        {
            "Ctrl+S": lambda: press(window, Key.Key_S, CTRL),
            "Save": lambda: click(editor.save_button),
            "F5": lambda: press(window, Key.Key_F5),
            "F6": lambda: press(window, Key.Key_F6),
            "Back": lambda: click(button(editor, "‹ Back")),
        }[way]()
    [options] = taken + [load_scenario(path).options for path in own_paths()]
    assert tuple(options["range_bands"]) == (1, 4, 9)


def test_a_comma_or_a_full_stop_is_the_decimal_point(locale, window, editor):
    press(window, Key.Key_3, CTRL)
    for side, text in zip(editor.sides.sides, ("17,5", "17.5"), strict=True):
        type_over(side.bonus, text)
    tap(editor, "B2")
    type_over(editor.fleet.value, "2,25")
    type_over(editor.fleet.damage, "1,5")
    click(editor.save_button)
    saved = load_scenario(own_paths()[0])
    assert [side.bonus for side in saved.sides] == [17.5, 17.5]
    assert (saved.ships[0].value, saved.ships[0].damage) == (2.25, 1)


def test_the_designer_takes_figures_as_they_are_written_and_keeps_those_left_alone(window, editor):
    def refit(**typed):
        def answer(designer):
            for key, text in typed.items():
                type_over(designer.hulls["riverine"].fields[key], text)
            designer.go.click()

        with answering(answer):
            click(editor.fleet.refit)
        return editor.document.draft.ship(0).tons, editor.document.draft.ship(0).knots

    tap(editor, "B2")
    assert refit(knots="5,5") == (612.5, 5.5)
    assert refit(tons="1,500") == (1500, 5.5)


def test_the_wheel_changes_no_field_that_lacks_the_focus(editor):
    tap(editor, "B2")
    editor.battle.house_rules.show_all()
    for number in range(editor.tabs.count()):
        editor.tabs.setCurrentIndex(number)
        editor.canvas.setFocus()
        fields = [f for kind in (QComboBox, QAbstractSpinBox) for f in editor.findChildren(kind) if f.isVisible()]
        assert fields
        for field in fields:
            for angle in (120, -120):
                at, buttons, keys = QPointF(5, 5), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
                event = QWheelEvent(at, at, QPoint(), QPoint(0, angle), buttons, keys, Qt.ScrollPhase(0), False)
                QApplication.sendEvent(field, event)
                assert (event.isAccepted(), editor.document.modified) == (False, False), field.accessibleName()


@pytest.mark.parametrize("zoom", [0.3, 1, 2])
def test_a_click_selects_the_neighbour_whom_the_selected_ship_faces(editor, zoom):
    editor.canvas.zoom_by(zoom)
    ours, theirs = point(editor, "B2"), point(editor, "C2")
    for share in (0.6, 0.75, 1):
        tap(editor, "B2")
        click(editor.canvas, ours + (theirs - ours) * share)
        assert editor.document.selected == 1
    assert not editor.document.modified


def test_a_ship_that_faces_a_neighbour_can_still_be_turned(editor):
    tap(editor, "B2")
    ours, theirs = point(editor, "B2"), point(editor, "C2")
    drag(editor.canvas, ours + (theirs - ours) * 0.4, point(editor, "B3"), point(editor, "B4"))
    assert (editor.document.draft.ships[0]["at"], editor.document.draft.ships[0]["facing"]) == ("B2", "S")


@pytest.mark.parametrize("name", ["Aux", "Con", "NUL", "com1", "Lpt9."])
def test_a_design_has_a_file_name_that_windows_allows(editor, home, name):
    def christen(designer):
        type_over(designer.name, name)
        click(designer.go)

    with answering(christen):
        click(editor.catalogue.new)
    [design] = [design for design in load_catalogue().designs.values() if design.own]
    assert (design.name, design.path.name) == (name, f"{name.lower().rstrip('.')}_.toml")


def test_typed_text_is_not_dropped_unasked(window, editor):
    def type_and_leave(dialog):
        QTest.keyClicks(dialog.text, "# mine")
        for answer in ("Keep typing", "Discard"):
            assert dialog.isVisible()
            with answering(answer):
                dialog.reject()

    with answering(type_and_leave):
        press(window, Key.Key_T, CTRL)
    assert not editor.document.modified
