"""One ship of the catalogue: its counter, its real figures, and its card under each rule set."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFormLayout, QFrame, QSizePolicy, QWidget

from navalgame.core.scenario import Scenario, Ship, Side
from navalgame.drawing.counters import paint_portrait
from navalgame.drawing.strokes import placed, scatter, use
from navalgame.drawing.symbols import paint_wavelets
from navalgame.drawing.theme import style_of
from navalgame.files.catalogue import Design
from navalgame.files.problems import BadFile
from navalgame.grid.chart import chart_of
from navalgame.rulesets import RULE_SETS
from navalgame.ui.opening import problems_of
from navalgame.ui.paths import to_qt
from navalgame.ui.preferences import Preferences
from navalgame.ui.screen import ScreenHolder
from navalgame.ui.start.card_view import DesignCardView
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised

_UNCHECKED = "[unchecked]"
_TITLES = {"tons": "Tonnage", "knots": "Speed", "disputed": "Other sources"}
_SIDES = Side("own", "", "west"), Side("enemy", "", "east")


def real_figures(design: Design) -> list[tuple[str, str]]:
    """Each figure comes with its title, and a dagger follows one that is unchecked."""
    figures = []
    for key, value in design.real.items():
        if key != "unchecked" and not isinstance(value, dict):
            if isinstance(value, int | float) and key in ("tons", "knots"):
                value = f"{value:,} {key}"
            text = str(value).replace(f" {_UNCHECKED}", _UNCHECKED).replace(_UNCHECKED, "†").replace(" x ", " × ")
            if design.real.get("unchecked") and not text.endswith("†"):
                text += "†"
            figures.append((_TITLES.get(key, capitalised(key)), capitalised(text)))
    return figures


class DesignSheet(QWidget):
    def __init__(self, holder: ScreenHolder) -> None:
        super().__init__()
        self._holder = holder
        self._shown: Design | BadFile | None = None
        self._page = layouts.column(margins=(24, 18, 24, 18))
        scroll = layouts.scrolling(self._page)
        scroll.setAccessibleName("The chosen ship")
        self.setLayout(layouts.column(scroll))
        holder.preferences.changed.connect(self._rebuild)

    def show_design(self, design: Design | BadFile | None) -> None:
        self._shown = design
        self._rebuild()

    def _rebuild(self) -> None:
        layouts.empty(self._page)
        if isinstance(self._shown, Design):
            parts = self._parts(self._shown)
        elif self._shown:
            name = to_qt(Path(self._shown.source).name)
            parts = [plain.label(name, "title", wrap=True), plain.label(problems_of(self._shown), wrap=True)]
        else:
            parts = [plain.label("No ship fits that search.", "muted")]
        self._page.addWidget(layouts.frame(layouts.column(*parts, None, spacing=14)))

    def _parts(self, design: Design) -> list[layouts.Part]:
        ship = design.ship(design.rule_sets[0])
        facts = " · ".join(filter(None, (capitalised(ship.type), design.navy, str(design.year or ""))))
        naming = plain.label(f'In a scenario: class = "{design.id}"', "muted", wrap=True)
        naming.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words = layouts.column(
            layouts.column(
                plain.label(design.name, "title", wrap=True), plain.label(facts, "muted", wrap=True), spacing=2
            ),
            plain.label(design.notes, wrap=True),
            _figures_form(design),
            None,
        )
        picture = layouts.column(_Portrait(self._holder.preferences, ship), naming, None, spacing=6)
        cards = [self._rated(design, rules) for rules in design.rule_sets]
        return [layouts.row((words, 3), (picture, 2), spacing=24), layouts.flow(*cards, spacing=12)]

    def _rated(self, design: Design, rules: str) -> QFrame:
        rule_set = RULE_SETS[rules]
        chart = chart_of(rule_set.usual_grid, (".",))
        scenario = Scenario(design.name, rules, chart, _SIDES, (design.ship(rules, _SIDES[0].id),))
        card = DesignCardView(self._holder, scenario, design.id)
        heading = plain.label(rule_set.name, "caption")
        return layouts.frame(layouts.column(heading, card, None, spacing=6, margins=12), "card")


def _figures_form(design: Design) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=14, verticalSpacing=4)
    figures = real_figures(design)
    for title, text in figures:
        name = plain.label(title, "muted")
        name.setAlignment(Qt.AlignmentFlag.AlignTop)
        value = plain.label(text, wrap=True)
        value.setAlignment(Qt.AlignmentFlag.AlignTop)
        form.addRow(name, value)
    if any("†" in text for _, text in figures):
        form.addRow(plain.label("† Unchecked: no source has confirmed it.", "warning", wrap=True))
    return form


class _Portrait(QWidget):
    def __init__(self, preferences: Preferences, ship: Ship) -> None:
        super().__init__()
        self._preferences, self._ship = preferences, ship
        self.setAccessibleName(f"The counter of {ship.called}")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(210)

    def paintEvent(self, event: QEvent) -> None:
        theme, rect = self._preferences.theme, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        sea = rect.adjusted(7, 7, -7, -7)
        with QPainter(self) as painter, placed(painter):
            use(painter, theme.chart.margin, theme.chart.line)
            painter.drawRect(rect)
            use(painter, theme.chart.deep, theme.chart.line)
            painter.drawRect(sea)
            painter.setClipRect(sea)
            for n in range(12):
                at = QPointF(sea.width() * (n % 4 + scatter(n, 1)) / 4, sea.height() * (n // 4 + scatter(n, 2)) / 3)
                with placed(painter, at.x(), at.y()):
                    paint_wavelets(painter, theme.chart, n)
            length = min(sea.width() * 0.86, sea.height() * (1.15 if self._ship.fort else 1.8))
            paint_portrait(painter, sea.center(), length, self._ship, style_of(0, theme))
