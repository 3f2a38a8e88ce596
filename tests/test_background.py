import multiprocessing
import operator
import os
import subprocess
import sys
import time

import pytest

from navalgame.background import Worker, WorkFailure, wait_for_any


@pytest.fixture
def worker():
    worker = Worker(operator.call)
    yield worker
    worker.stop()
    assert not multiprocessing.active_children()


def answers(worker, *requests):
    worker.ask(requests)
    heard = []
    while worker.unanswered:
        wait_for_any([worker], 0.05)
        heard += [answer for _, answer in worker.collect()]
    return heard


def test_one_other_process_answers_in_order_and_outlives_an_error(worker):
    first, failure, second = answers(worker, os.getpid, len, os.getpid)
    assert first == second == worker.process.pid != os.getpid()
    assert isinstance(failure, WorkFailure) and str(failure).startswith("TypeError: len()")


def test_a_process_that_dies_is_replaced_and_its_request_is_tried_again(worker):
    worker.ask([os.getpid])
    worker.collect()
    killed = worker.process
    killed.kill()
    assert answers(worker) == [worker.process.pid] != [killed.pid]


def test_a_request_that_kills_two_processes_fails_and_the_next_is_answered():
    worker = Worker(sys.exit)
    assert ["stopped from outside" in str(answer) for answer in answers(worker, 3, 3)] == [True, True]
    assert not multiprocessing.active_children()


def test_a_stuck_process_is_ended():
    (failure,) = answers(Worker(time.sleep, limit=0.2), 600)
    assert str(failure) == "its process gave no answer in 0.2 seconds"
    assert not multiprocessing.active_children()


def test_a_process_that_cannot_start_is_a_failure(worker, monkeypatch):
    monkeypatch.setattr("multiprocessing.context.SpawnProcess.start", lambda _: os.close(-1))
    assert "cannot be started" in str(answers(worker, os.getpid)[0])


def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    script = """
import os, sys, time
from navalgame.background import Worker
assert "multiprocessing" not in sys.modules
worker = Worker(time.sleep)
worker.ask([0, 600])
while not worker.collect():
    time.sleep(0.01)
os._exit(7)
"""
    # The worker shares the pipes, so the run ends only when it does.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode == 7
