"""The briefing, for a player who wants it again in mid-battle."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from navalgame.core.names import in_sentence
from navalgame.core.scenario import Scenario, Side
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import plain
from navalgame.ui.widgets.layouts import column, row, scrolling
from navalgame.words.counting import counted
from navalgame.words.modifiers import modifier_sentence
from navalgame.words.own_rules import own_rules
from navalgame.words.prose import paragraphs


class BriefingDialog(QDialog):
    def __init__(self, parent: QWidget, scenario: Scenario, preferences: Preferences) -> None:
        super().__init__(parent)
        turns = counted(scenario.turns, "turn")
        texts = [(scenario.title, "heading"), (" · ".join(filter(None, (scenario.date, turns))), "muted")]
        texts += [(paragraph, "") for paragraph in paragraphs(scenario.briefing)]
        for side in scenario.sides:
            texts += [(side.name, "strong"), (side.objective, ""), (_terms(side), "muted")]
        if own := own_rules(scenario):
            texts += [(own.title, "strong"), (own.extent, "muted"), *((note, "") for note in own.notes)]
            texts += [(f"{in_sentence(each.name)}: {modifier_sentence(each)}", "") for each in own.modifiers]
            texts += [(f"{option.title}: {option.value}.", "") for option in own.options]
        labels = [plain.label(text, role, wrap=True) for text, role in texts if text]
        close = plain.button("Close", self.accept, "primary")
        self.setLayout(column(scrolling(column(*labels, None, margins=6)), row(None, close), margins=12))
        self.setWindowTitle("Briefing")
        self.setAccessibleDescription(" ".join(label.text() for label in labels))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(preferences.scaled(560), parent.width()), min(preferences.scaled(440), parent.height()))


def _terms(side: Side) -> str:
    exits = f" A fit ship scores her value by leaving over the {side.exit} edge." if side.exit else ""
    bonus = f" It starts with {counted(side.bonus, 'point')}." if side.bonus else ""
    return f"Home is the {side.home} edge.{exits}{bonus}"
