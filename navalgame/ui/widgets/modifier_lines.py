"""A battle's modifiers, each as its name over a sentence."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from navalgame.core.modifier import Modifier
from navalgame.ui.widgets import layouts, plain
from navalgame.words.modifiers import modifier_sentence


class ModifierLines(QWidget):
    """It hides itself while there is none."""

    removal_wanted = Signal(int)  # the place among those that are removable

    def __init__(self) -> None:
        super().__init__()
        self.removers: list[QToolButton] = []
        self._shown: object = None
        self._column = layouts.column(spacing=6)
        self.setLayout(self._column)

    def show_modifiers(self, fixed: Sequence[Modifier], removable: Sequence[Modifier | None] = ()) -> None:
        """None stands for one that could not be read."""
        self.setVisible(bool(fixed or removable))
        if self._shown != (shown := (tuple(fixed), tuple(removable))):
            self._shown, self.removers = shown, []
            layouts.empty(self._column)
            for place, modifier in enumerate((*fixed, *removable), -len(fixed)):
                self._column.addWidget(self._line(modifier, place))

    def _line(self, modifier: Modifier | None, place: int) -> QWidget:
        name = plain.label(modifier.name if modifier else "A modifier with errors", "strong" if modifier else "danger")
        name.setWordWrap(True)
        sentence = plain.label(modifier_sentence(modifier) if modifier else "See the checks.", wrap=True)
        line = layouts.row((layouts.column(name, sentence, spacing=1), 1), margins=(10, 6, 6, 7))
        if place >= 0:
            self.removers.append(remove := QToolButton())
            remove.setText("×")
            remove.setToolTip("Remove this modifier")
            remove.setAccessibleName(f"Remove {name.text()}")
            remove.clicked.connect(partial(self._remove, place))
            line.addWidget(remove)
        return layouts.frame(line, "card")

    def _remove(self, place: int, _: bool = False) -> None:
        self.removal_wanted.emit(place)
