import subprocess
import sys

from navalgame import Game

DOUBLE_CLICK = """
import sys
from PySide6.QtCore import QCoreApplication, QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from navalgame.ui.application import run_window

def report(window):
    print(window.current.game.scenario.title)
    window.close()

def first_screen(window):
    QCoreApplication.sendEvent(QCoreApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(sys.argv[1])))
    QTimer.singleShot(0, window, lambda: report(window))

sys.exit(run_window(first_screen))
"""


def test_a_save_that_macos_sends_as_an_event_is_opened(tmp_path):
    Game.new("memphis", seed=1).save(path := tmp_path / "duel.navalgame")
    said = subprocess.check_output([sys.executable, "-c", DOUBLE_CLICK, path], text=True, timeout=60)
    assert said.strip() == "Memphis"
