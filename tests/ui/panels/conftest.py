import pytest
from PySide6.QtWidgets import QWidget

from navalgame.ui.preferences import Preferences


@pytest.fixture
def preferences(qapp):
    return Preferences()


@pytest.fixture
def board(qtbot):
    """A stand-in for the board, as large as it is in a window of 1280 by 720."""
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.resize(944, 580)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    return widget
