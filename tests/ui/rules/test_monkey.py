"""A seeded monkey at the rule editor's fields. NAVALGAME_MONKEY=20 makes the run 20 times as long."""

import os
import random

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from navalgame.editing.rule_draft import RuleDraft
from navalgame.editing.toml_merge import comments
from navalgame.ui.editor.dialogs import Dialog
from tests.editing.test_rule_text import BY_HAND
from tests.ui.rules.hands import edit_rules, type_in

STEPS = 25 * int(os.environ.get("NAVALGAME_MONKEY", 1))


def test_whatever_is_entered_can_be_saved_read_back_and_undone(qapp, window, tmp_path, monkeypatch):
    (path := tmp_path / "club.toml").write_text(BY_HAND)
    monkeypatch.setattr(Dialog, "exec", lambda _: 0)
    editor, chance = edit_rules(window, path=path), random.Random(STEPS)
    first = editor.document.draft
    for _ in range(STEPS):
        part = chance.choice([editor.rail, editor.example, *[editor.modifiers, editor.options] * 2])
        kind = chance.choice([QAbstractButton, QAbstractButton, QComboBox, QSpinBox, QLineEdit])
        fields = [each for each in part.findChildren(kind) if each.isVisible() and each.isEnabled()]
        field = chance.choice(fields or list(editor.rail.topics.values()))
        if isinstance(field, QSpinBox | QLineEdit):
            type_in(field, chance.choice(["", "-", "0", "1", "-3", "6", "12", "999", ' "<b>#\\ ']))
        elif isinstance(field, QComboBox):
            field.setCurrentIndex(place := chance.randrange(field.count()))
            field.activated.emit(place)
        elif menu := getattr(field, "menu", lambda: None)():
            menu.aboutToShow.emit()
            item = chance.choice(menu.actions())
            chance.choice(item.menu().actions() if item.menu() else [item]).trigger()
        else:
            field.click()
        qapp.processEvents()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        text = editor.document.text()
        assert RuleDraft.parse(text).rules == editor.document.rules
        assert set(comments(BY_HAND)) <= set(comments(text))
        assert tuple(card.modifier for card in editor.modifiers.cards) == editor.document.rules.modifiers
    editor.document.history.setIndex(0)
    assert editor.document.draft == first
