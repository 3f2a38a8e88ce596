"""The fleet browser: every ship in the catalogue, as it was and as it is rated."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit

from navalgame.drawing.counters import paint_portrait
from navalgame.drawing.strokes import placed, use
from navalgame.drawing.theme import Theme, style_of
from navalgame.files.catalogue import Design, load_catalogue
from navalgame.rulesets import RULE_SETS
from navalgame.ui.paths import to_qt
from navalgame.ui.screen import ScreenHolder
from navalgame.ui.start.design import DesignSheet
from navalgame.ui.start.page import StartPage
from navalgame.ui.widgets import layouts
from navalgame.ui.widgets.listing import Listing, Row, headed
from navalgame.words.counting import capitalised
from navalgame.words.searching import folded


class FleetBrowser(StartPage):
    def __init__(self, holder: ScreenHolder) -> None:
        super().__init__()
        self._designs: list[Row] = []
        self._broken: list[Row] = []
        self.search = QLineEdit(placeholderText="Search by name, type, navy or gun", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the fleet")
        self.rules = QComboBox()
        self.rules.setAccessibleName("Rule set")
        self.rules.addItem("Every rule set", "")
        for rule_set in RULE_SETS.values():
            self.rules.addItem(f"{rule_set.name}, {rule_set.period}", rule_set.id)
        self.listing = Listing(holder.preferences, "Ships")
        self.sheet = DesignSheet(holder)
        self.search.textChanged.connect(self._filter)
        self.rules.currentIndexChanged.connect(self._filter)
        self.listing.chosen.connect(self._show_chosen)
        filters = layouts.column(self.search, self.rules, spacing=6, margins=(10, 10, 10, 0))
        self.lay_out(layouts.column(filters, (self.listing, 1), spacing=4), self.sheet)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        catalogue = load_catalogue()
        first_year: dict[str, int] = {}
        for design in sorted(catalogue.designs.values(), key=lambda design: design.year or 9999):
            first_year.setdefault(_group(design), design.year or 9999)
        designs = sorted(
            catalogue.designs.values(),
            key=lambda d: (not d.own, d.navy == "Generic", first_year[_group(d)], _group(d), d.year or 0, d.name),
        )
        self._designs = [Row(d.name, _note(d), d.id, d, partial(_paint_design, d)) for d in designs]
        self._broken = [Row(to_qt(Path(e.source).name), str(e.problems[0]), e.source, e) for e in catalogue.broken]
        self._filter()

    def _filter(self) -> None:
        words, rules = folded(self.search.text()).split(), self.rules.currentData()
        found = [
            row
            for row in self._designs
            if (not rules or rules in row.value.rule_sets) and all(word in _searched(row.value) for word in words)
        ]
        groups = {"Ship files with errors": self._broken}
        for row in found:
            groups.setdefault(_group(row.value), []).append(row)
        self.listing.show_rows(headed(groups), found[0].key if words and found else None)

    def _show_chosen(self) -> None:
        self.sheet.show_design(self.listing.current.value if self.listing.current else None)


def _group(design: Design) -> str:
    return "Your ships" if design.own else design.navy


def _note(design: Design) -> str:
    return " · ".join(filter(None, (capitalised(str(design.common.get("type", ""))), str(design.year or ""))))


def _searched(design: Design) -> str:
    return folded(" ".join((design.id, design.name, design.navy, _note(design), str(design.real.get("armament", "")))))


def _paint_design(design: Design, painter: QPainter, rect: QRectF, theme: Theme) -> None:
    ship = design.ship(design.rule_sets[0])
    with placed(painter):
        use(painter, theme.chart.deep)
        painter.drawRoundedRect(rect, 3, 3)
    paint_portrait(painter, rect.center(), rect.width() - (18 if ship.fort else 6), ship, style_of(0, theme))
