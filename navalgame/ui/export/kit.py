"""Asks how a print-and-play kit is to be printed, and shows how the map will fall on the sheets."""

from PySide6.QtCore import QLocale, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLabel, QWidget

from navalgame.core.scenario import Scenario
from navalgame.drawing.picture import position_image
from navalgame.drawing.theme import INK_SAVING, PRINT
from navalgame.reports.paper import CELL_SIZES, PAPERS, BadKit, Paper, Tiling, counters_across, tiling_of, usual_cell
from navalgame.reports.sheet_plan import paint_sheet_plan
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import plain
from navalgame.ui.widgets.inputs import DecimalBox
from navalgame.ui.widgets.layouts import column, row
from navalgame.words.counting import capitalised
from navalgame.words.own_rules import own_rules

_PREVIEW = QSize(460, 300)
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class KitDialog(QDialog):
    def __init__(self, parent: QWidget | None, scenario: Scenario) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print and play")
        self._scenario = scenario
        self._pictures: dict[bool, QPixmap] = {}
        self._preferences = preferences = Preferences(self)

        self.paper = QComboBox()
        for paper in PAPERS:
            self.paper.addItem(paper.capitalize(), paper)
        usual = "letter" if QLocale().territory() in _LETTER_COUNTRIES else "a4"
        self.paper.setCurrentIndex(max(0, self.paper.findData(preferences.recall("export/paper", usual))))
        self.cell = DecimalBox(suffix=" mm", decimals=1)
        self.cell.setRange(*CELL_SIZES)
        self._cell_key = "cell" if counters_across(scenario) == 1 else "shared-cell"
        self.cell.setValue(preferences.recall(f"export/{self._cell_key}", usual_cell(scenario)))
        self.cell.setToolTip("From one side to the opposite side. An inch is 25.4 mm.")
        self.ink_saving = QCheckBox("Save &ink: lines and pale tints on white")
        self.ink_saving.setChecked(preferences.recall("export/ink-saving", False))
        self.outcome = plain.label(wrap=True)
        self.go = plain.button("&Export…", self.accept, "primary")
        self._preview = QLabel()
        self._preview.setAccessibleName("The map, with the edges of its sheets")
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._preview.setMinimumSize(_PREVIEW)

        form = QFormLayout()
        form.addRow("&Paper", self.paper)
        form.addRow(f"{scenario.chart.grid.cell_word.capitalize()} &size", self.cell)
        form.addRow("", self.ink_saving)
        words = "The map, counters, ship cards and the rules in brief, as one PDF."
        if own := own_rules(scenario):
            words += f" {own.title}: {own.extent}"
        contents = plain.label(words, "muted", wrap=True)
        buttons = row(None, plain.button("Cancel", self.reject), self.go)
        self.setLayout(column(contents, (self._preview, 1), form, self.outcome, buttons, spacing=12, margins=16))
        self.go.setDefault(True)
        for changed in (self.paper.currentIndexChanged, self.cell.valueChanged, self.ink_saving.toggled):
            changed.connect(self._show_outcome)
        self._show_outcome()
        self.resize(self.sizeHint())  # adjustSize would stop at two thirds of a small screen

    def choices(self) -> tuple[Paper, float, bool]:
        return self.paper.currentData(), self.cell.value(), self.ink_saving.isChecked()

    def accept(self) -> None:
        for key, value in zip(("paper", self._cell_key, "ink-saving"), self.choices(), strict=True):
            self._preferences.remember(f"export/{key}", value)
        super().accept()

    def _show_outcome(self) -> None:
        paper, cell, ink_saving = self.choices()
        tiling: Tiling | None = None
        try:
            tiling = tiling_of(self._scenario.chart, paper, cell)
            self.outcome.setText(tiling.words)
        except BadKit as error:
            self.outcome.setText(f"{capitalised(str(error))}.")
        plain.set_role(self.outcome, "" if tiling else "danger")
        self.go.setEnabled(tiling is not None)
        theme = INK_SAVING if ink_saving else PRINT
        if ink_saving not in self._pictures:
            image = position_image(
                self._scenario, _PREVIEW, None, theme, labels=False, pixel_ratio=self.devicePixelRatioF()
            )
            self._pictures[ink_saving] = QPixmap.fromImage(image)
        picture = self._pictures[ink_saving].copy()
        if tiling:
            with QPainter(picture) as painter:
                paint_sheet_plan(painter, QRectF(QPointF(), picture.deviceIndependentSize()), tiling, theme)
        self._preview.setPixmap(picture)
