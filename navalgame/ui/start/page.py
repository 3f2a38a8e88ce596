"""What the pages of the start screen have in common."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from navalgame.core.scenario import Scenario
from navalgame.ui.widgets import layouts


class StartPage(QWidget):
    """A page has its choices on the left, and what is chosen on the right."""

    def lay_out(self, choices: QLayout, chosen: QWidget) -> None:
        left = layouts.frame(choices, "sunken")
        for part in (left, chosen):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(layouts.row((left, 23), (chosen, 77), spacing=0))

    def refresh(self) -> None:
        """The screen calls this whenever the page comes into view, since its files may have changed."""

    def scenario_in_view(self) -> Scenario | None:
        return None
