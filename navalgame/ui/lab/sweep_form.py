"""The choice of a number to sweep, and of its values."""

from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from navalgame.files.rule_files import RuleFile
from navalgame.lab.sweep import Dial, Sweep, dials
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.inputs import WholeBox

_USUAL_STEPS = 4
_SCROLL_BAR = 24  # pixels


class SweepForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._dials: list[Dial] = []
        self.number = QComboBox(minimumContentsLength=12, maxVisibleItems=24)
        self.number.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.number.setAccessibleName("Number to sweep")
        self.first, self.last, self.step = self._boxes = WholeBox(), WholeBox(), WholeBox()
        columns = []
        for name, box in zip(("From", "To", "In steps of"), self._boxes, strict=True):
            box.setAccessibleName(f"Sweep: {name.lower()}")
            box.setMinimumWidth(box.fontMetrics().horizontalAdvance("0" * 9))
            box.valueChanged.connect(self.changed)
            columns.append((layouts.column(plain.label(name, "muted"), box, spacing=1), 1))
        caption = plain.label("Number to sweep", "caption")
        self.setLayout(layouts.column(caption, self.number, layouts.row(*columns, spacing=6), spacing=5))
        self.number.currentIndexChanged.connect(self._suggest)

    def show_rules(self, rules: RuleFile) -> None:
        """The chosen number and its values stay, as long as the rules still have it."""
        key = self.entries()[0]
        self._dials = dials(rules)
        keys = [dial.key for dial in self._dials]
        with QSignalBlocker(self.number):
            self.number.clear()
            self.number.addItems([dial.title for dial in self._dials])
            self.number.setCurrentIndex(keys.index(key) if key in keys else _likeliest(self._dials, rules))
        self.number.view().setMinimumWidth(self.number.view().sizeHintForColumn(0) + _SCROLL_BAR)
        if key in keys:
            self._fit()
        else:
            self._suggest()

    def sweep(self) -> Sweep:
        """Raises ValueError, with words for the player."""
        dial, (first, last) = self._dial, sorted((self.first.value(), self.last.value()))
        steps = range(first, last + 1, self.step.value())
        return Sweep.over(dial, steps if dial.parts == 1 else [Fraction(step, dial.parts) for step in steps])

    def entries(self) -> tuple[str, list[int]]:
        return self._dial.key if self._dials else "", [box.value() for box in self._boxes]

    def enter(self, key: str, numbers: list[int]) -> None:
        if key in (keys := [dial.key for dial in self._dials]):
            self.number.setCurrentIndex(keys.index(key))
            for box, number in zip(self._boxes, numbers, strict=True):
                box.setValue(number)

    def forget(self) -> None:
        """The next rules shown will have their likeliest number chosen."""
        self._dials = []

    @property
    def _dial(self) -> Dial:
        return self._dials[self.number.currentIndex()]

    def _fit(self) -> None:
        dial = self._dial
        for box in self._boxes:
            with QSignalBlocker(box):
                box.setRange(*((1, dial.bounds[1] - dial.bounds[0]) if box is self.step else dial.bounds))
                box.setSuffix(f"/{dial.parts}" if dial.parts > 1 else "")

    def _suggest(self) -> None:
        """A modifier is tried from nothing to beyond its present size, and an option on either side of its value."""
        dial = self._dial
        now, (least, most) = int(dial.now * dial.parts), dial.bounds
        step = max(1, abs(now) // _USUAL_STEPS)
        first = max(least, min(now - step * _USUAL_STEPS // 2, most - step * _USUAL_STEPS))
        last = first + step * _USUAL_STEPS
        if dial.modifier is not None:
            first, last = sorted((0, max(_USUAL_STEPS, abs(now) + step) * (-1 if now < 0 else 1)))
        self._fit()
        for box, number in zip(self._boxes, (first, last, step), strict=True):
            with QSignalBlocker(box):
                box.setValue(number)
        self.changed.emit()


def _likeliest(listed: list[Dial], rules: RuleFile) -> int:
    """Gives the place of the first number that the player has set, or else of the first that has room to sweep."""
    ranks = [
        (dial.modifier is None and dial.name not in rules.options, dial.bounds[1] - dial.bounds[0] < _USUAL_STEPS)
        for dial in listed
    ]
    return ranks.index(min(ranks))
