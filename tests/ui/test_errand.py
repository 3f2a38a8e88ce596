import operator
import os
import time
from functools import partial

import shiboken6
from PySide6.QtCore import QObject

from navalgame.ui.errand import Errand


def answer_to(qtbot, errand, request):
    with qtbot.waitSignal(errand.answered, timeout=30_000) as heard:
        errand.ask(request)
    assert heard.args[0] is request and not errand.busy
    return heard.args[1]


def start(qtbot, errand, request):
    errand.ask(request)
    qtbot.waitUntil(lambda: request in errand.worker.unanswered)


def test_only_the_latest_request_is_answered_by_a_process_that_is_kept_until_the_parent_goes(qtbot):
    parent = QObject()
    errand = Errand(parent, operator.call, patience=60)
    first = answer_to(qtbot, errand, os.getpid)
    start(qtbot, errand, partial(time.sleep, 0.3))
    errand.ask(os.getcwd)
    assert answer_to(qtbot, errand, os.getpid) == first
    with qtbot.waitSignal(errand.failed, timeout=30_000) as heard:
        errand.ask(len)
    assert heard.args[1].startswith("TypeError")
    process = errand.worker.process
    shiboken6.delete(parent)
    assert not process.is_alive()


def test_a_request_does_not_wait_long_behind_one_that_is_not_wanted(qtbot):
    parent = QObject()
    errand = Errand(parent, operator.call, patience=0)
    start(qtbot, errand, partial(time.sleep, 600))
    stuck = errand.worker.process
    assert answer_to(qtbot, errand, os.getpid) != stuck.pid and not stuck.is_alive()
    errand.stop()
