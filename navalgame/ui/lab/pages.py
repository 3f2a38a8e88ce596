"""The pages of a run's findings. In a comparison each chart stands beside its twin."""

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QLayout, QWidget

from navalgame.core.names import in_sentence
from navalgame.lab.comparison import Experiment
from navalgame.lab.findings import balance_words, comparison_words, games_words, ship_names
from navalgame.rulesets import RULE_SETS
from navalgame.ui.lab.bars import FatesFigure, MechanicsFigure, WinsFigure
from navalgame.ui.lab.differences import DifferencesFigure
from navalgame.ui.lab.figure import LabFigure
from navalgame.ui.lab.histograms import LengthFigure, PointsFigure
from navalgame.ui.lab.sinkings import SinkingsFigure
from navalgame.ui.preferences import Preferences
from navalgame.ui.widgets import layouts, plain
from navalgame.words.house_rules import in_force

_GAP = 10
_TWO_ABREAST = 720  # the least width for it, at the normal text size


class ChartsPage(QWidget):
    def __init__(self, preferences: Preferences, experiment: Experiment) -> None:
        super().__init__()
        self._preferences = preferences
        self.experiment = experiment
        self.figures: list[LabFigure] = []
        self._rows: list[QBoxLayout] = []
        self.column = layouts.column(spacing=_GAP, margins=12)
        self.setLayout(layouts.column(layouts.scrolling(self.column)))

    def refresh(self) -> None:
        if self.isVisible():
            for figure in self.figures:
                figure.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= self._preferences.scaled(_TWO_ABREAST)
        for row in self._rows:
            row.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def card(self, kind: type[LabFigure], place: int | None = None) -> QFrame:
        """With a `place`, its caption says which of two trials it shows."""
        figure = kind(self._preferences, self.experiment, place or 0)
        self.figures.append(figure)
        heading = figure.heading if place is None else f"{'AB'[place]} · {figure.heading}"
        figure.setAccessibleName(heading)
        caption = plain.label(heading, "caption", wrap=True)
        return layouts.frame(layouts.column(caption, (figure, 1), spacing=6, margins=(14, 10, 14, 10)), "card")

    def add_row(self, *kinds: type[LabFigure], share: int = 0) -> None:
        """Sets the charts abreast. In a comparison each has a row, with A beside B."""
        if self.experiment.compares:
            rows = [[self.card(kind, place) for place in range(2)] for kind in kinds]
        else:
            rows = [[self.card(kind) for kind in kinds]]
        for cards in rows:
            self._rows.append(row := layouts.row(*((card, 1) for card in cards), spacing=_GAP))
            self.column.addLayout(row, share)


class ResultsPage(ChartsPage):
    def __init__(self, preferences: Preferences, experiment: Experiment) -> None:
        super().__init__(preferences, experiment)
        self.verdict, self.facts = plain.label(role="heading", wrap=True), plain.label(role="muted", wrap=True)
        self.column.addLayout(self._headline())
        if experiment.compares:
            self.column.addWidget(self.card(DifferencesFigure))
        self.add_row(WinsFigure, share=2)
        self.add_row(LengthFigure, PointsFigure, share=3)
        self.running = True

    def _headline(self) -> QLayout:
        return layouts.column(self.verdict, self.facts, spacing=2, margins=(2, 0, 0, 0))

    def refresh(self) -> None:
        """There is no verdict before the end: one looked at again and again would sooner or later be a fluke."""
        experiment, trial = self.experiment, self.experiment.trials[0]
        if self.running:
            self.verdict.setText("The games so far")
        else:
            compares = experiment.compares
            self.verdict.setText(comparison_words(experiment) if compares else balance_words(experiment.summaries[0]))
        rules = [
            ", ".join(in_force(RULE_SETS[each.scenario.rules], each.scenario.options)).lower().replace(":", "")
            or "standard rules"
            for each in experiment.trials
        ]
        played = f"{games_words(experiment.pairs)} each" if experiment.compares else games_words(experiment.played)
        under = "\nA: {}.  B: {}.".format(*rules) if experiment.compares else f" · {rules[0]}"
        self.facts.setText(f"{in_sentence(trial.scenario.title)} · {played} · seed {trial.seed}{under}")
        super().refresh()


class ShipsPage(ChartsPage):
    def __init__(self, preferences: Preferences, experiment: Experiment) -> None:
        super().__init__(preferences, experiment)
        self.add_row(FatesFigure)
        self.add_row(MechanicsFigure)
        self.column.addStretch(1)


class SinkingsPage(ChartsPage):
    def __init__(self, preferences: Preferences, experiment: Experiment) -> None:
        super().__init__(preferences, experiment)
        scenario = experiment.trials[0].scenario
        choices = [("Every ship", {ship.id for ship in scenario.ships})]
        choices += [(side.name, {s.id for s in scenario.ships if s.side == side.id}) for side in scenario.sides]
        choices += [(name, {ship.id}) for name, ship in zip(ship_names(scenario), scenario.ships, strict=True)]
        self._choices = [ships for _, ships in choices]
        self.whose = QComboBox(minimumContentsLength=18, maxVisibleItems=20)
        self.whose.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.whose.setAccessibleName("Whose losses to show")
        self.whose.addItems([name for name, _ in choices])
        self.whose.currentIndexChanged.connect(self._choose)
        hint = plain.label("A disc’s area shows the losses there. Point at one to see which.", "muted", wrap=True)
        self.column.addLayout(layouts.row(self.whose, (hint, 1), spacing=12))
        self.add_row(SinkingsFigure, share=1)

    def _choose(self, index: int) -> None:
        for figure in self.findChildren(SinkingsFigure):
            figure.ships = self._choices[index]
        self.refresh()
