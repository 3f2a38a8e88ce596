import pytest
from PySide6.QtCore import QEvent, QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QSlider, QSpinBox

from navalgame.ui import paths
from navalgame.ui.screen import Screen, action
from navalgame.ui.widgets import keys, layouts, plain
from navalgame.ui.widgets.inputs import DecimalBox, Notches, WholeBox

CTRL, BARE = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


@pytest.fixture(params=["en_GB", "de_DE", "fr_FR", "ar_EG"])
def locale(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(before)


def typed(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)
    return box.value()


def showing(window, *widgets):
    screen = Screen(window)
    screen.setLayout(layouts.column(*widgets))
    window.open_screen(screen)
    QApplication.processEvents()
    return screen


def wheel(angle):
    at = QPointF(5, 5)
    return QWheelEvent(at, at, QPoint(), QPoint(0, angle), Qt.MouseButton.NoButton, BARE, Qt.ScrollPhase(0), False)


def test_a_comma_and_a_full_stop_are_both_the_decimal_point(locale):
    box = DecimalBox(maximum=1000, minimum=-1000, suffix=" mm")
    assert [typed(box, text) for text in ("17,5", "18.5", "-0,25", ",5")] == [17.5, 18.5, -0.25, 0.5]


@pytest.mark.parametrize("tracking", [True, False])
def test_a_whole_number_never_swallows_a_point(locale, tracking):
    box = WholeBox(maximum=5000, keyboardTracking=tracking)
    texts = "1,5", "2.5", "3,50", "1,500", "2.000", "15"
    assert [typed(box, text) for text in texts] == [1, 2, 3, 1500, 2000, 15]


def test_a_command_sees_what_is_still_being_typed(window):
    box, seen = WholeBox(keyboardTracking=False), []
    screen = showing(window, box)
    box.setFocus()
    for text, command in (("9", action(screen, "", lambda: seen.append(box.value())).trigger),
                          ("7", (button := plain.button("", lambda: seen.append(box.value()))).click)):  # fmt: skip
        box.selectAll()
        QTest.keyClicks(box, text)
        command()
    assert button
    assert seen == [9, 7]


def test_the_wheel_scrolls_the_page_past_fields_that_lack_the_focus(window):
    combo, spin, slider, other = (
        QComboBox(),
        QSpinBox(value=5),
        QSlider(Qt.Orientation.Horizontal, value=5),
        QLineEdit(),
    )
    combo.addItems(["a", "b"])
    other.setFixedHeight(3000)
    area = layouts.scrolling(layouts.column(combo, spin, slider, other))
    showing(window, area)
    other.setFocus()

    def roll(field):
        area.verticalScrollBar().setValue(0)
        QTest.wheelEvent(window.windowHandle(), QPointF(field.mapTo(window, QPoint(9, 9))), QPoint(0, -120))
        return area.verticalScrollBar().value()

    assert all(roll(field) for field in (combo, spin, slider))
    assert (combo.currentIndex(), spin.value(), slider.value()) == (0, 5, 5)
    spin.setFocus()
    assert (roll(spin), spin.value()) == (0, 4)


def test_small_wheel_events_add_up_to_notches():
    notches = Notches()
    assert [notches.turned(wheel(angle)) for angle in [15] * 8 + [0, 240, 100, -120]] == [0] * 7 + [1, 0, 2, 0, -1]


def key(letter, scan=0, virtual=0, held=BARE):
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, scan, virtual, 0, letter)


@pytest.mark.parametrize(
    ("platform", "event", "expected"),
    [
        ("linux", ("ш", 31), "I"),
        ("linux", ("ζ", 52), "Z"),
        ("linux", (";", 24), "Q"),
        ("win32", ("т", 49), "N"),
        ("darwin", ("в", 1, 2), "D"),
        ("darwin", ("ь", 1, 46), "M"),
        ("linux", ("a", 24), None),
        ("linux", (",", 58), None),
        ("linux", ("é", 11), None),
        ("linux", ("ư", 34), None),
    ],
)
def test_only_another_alphabets_keys_are_read_by_their_place(platform, event, expected):
    assert keys.latin_key(key(*event), platform) == expected


def test_russian_keys_work_shortcuts_and_still_type_russian(window, monkeypatch):
    monkeypatch.setattr(keys, "latin_key", lambda event, real=keys.latin_key: real(event, "linux"))
    field, button, heard = QLineEdit(), plain.button("", print), []
    screen = showing(window, field, button)
    screen.addAction(action(screen, "", lambda: heard.append("next"), "N"))
    button.setFocus()
    QApplication.sendEvent(window.windowHandle(), key("т", 57))
    field.setFocus()
    QApplication.sendEvent(window.windowHandle(), key("т", 57))
    assert (heard, field.text()) == (["next"], "т")
    QApplication.sendEvent(window.windowHandle(), key("я", 52, held=CTRL))
    assert field.text() == ""


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("St. Ash turn 3", "St. Ash turn 3.toml"),
        ("river.tmx", "river.tmx.toml"),
        ("a.TOML", "a.TOML"),
        ("a.", "a.toml"),
    ],
)
def test_a_saved_file_always_has_its_ending(tmp_path, monkeypatch, name, written):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
    assert paths.ask_to_save(None, "", tmp_path / "x.toml", "Scenarios (*.toml);;All files (*)") == tmp_path / written


def test_the_question_is_about_the_file_that_would_be_written(tmp_path, monkeypatch):
    taken, answers, asked = tmp_path / "Ft. Ash.toml", [0, None, 1], []
    taken.write_text("")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Ft. Ash"), ""))
    monkeypatch.setattr(plain, "ask", lambda _, headline, *__: asked.append(headline) or answers.pop(0))
    assert [paths.ask_to_save(None, "", taken, "(*.toml)") for _ in range(2)] == [None, taken]
    assert asked == ["Ft. Ash.toml already exists."] * 3
