from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QMessageBox

from navalgame.ui.widgets import plain
from tests.ui.holders import Boxes

MARKUP = "<b>Smith & Sons</b>"


def test_labels_tooltips_and_buttons_keep_markup_as_text(qapp):
    assert plain.label(MARKUP).textFormat() == Qt.TextFormat.PlainText
    assert QTextDocumentFragment.fromHtml(plain.tooltip(MARKUP)).toPlainText() == MARKUP
    assert plain.button(plain.literal("R&D\tx"), print).shortcut().isEmpty()


def test_a_message_box_is_plain_and_folds_a_long_text_away(qapp, monkeypatch):
    seen = []

    def look(box):
        seen.append(
            ({label.textFormat() for label in box.findChildren(QLabel)}, box.informativeText(), box.detailedText())
        )

    monkeypatch.setattr(QMessageBox, "exec", look)
    text = "\n".join([MARKUP] * 200)
    plain.warn(None, MARKUP, text)
    ((formats, shown, folded),) = seen
    assert (formats, shown.count(MARKUP), folded) == ({Qt.TextFormat.PlainText}, 12, text)


def test_ask_gives_the_choice_or_none(qapp, monkeypatch):
    Boxes(monkeypatch, "Discard", "Cancel")
    assert [plain.ask(None, "Save?", "", ["Save", "Discard"]) for _ in range(2)] == [1, None]


def test_a_short_question_leaves_room_for_long_answers(window, monkeypatch):
    spare = []

    def measure(box):
        box.show()
        spare.extend(each.width() - each.fontMetrics().horizontalAdvance(each.text()) for each in box.buttons())
        box.close()

    monkeypatch.setattr(plain, "_show", measure)
    plain.ask(window, "Keep it?", "", ["Save to my own catalogue of ships", "Discard"])
    assert len(spare) == 3
    assert min(spare) > 0
