"""A timed run's own time, which `report --baseline` compares."""

import os
import subprocess
import sys
import threading
import time

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.solver import Progress, Request, Solver, off_the_clock
from twofold.run.recorder import run_here

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of waits")


def timed(work, fresh=True):
    def search(instance, request):
        work()
        yield Progress()
        return True

    problem, request = built_in("queens").problem, Request("count", fresh=fresh)
    return run_here(problem, Solver("mine", lambda: search), problem.read("3"), request)


def spin(seconds=0.05):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def test_the_wait_for_a_processor_is_left_out():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            run = timed(lambda: spin(0.1))
        finally:
            rival.kill()
            os.sched_setaffinity(0, cores)
    assert 0.1 <= run.own_seconds < 0.8 * run.seconds
    assert run.pace > 0


def test_sleep_counts():
    assert timed(lambda: time.sleep(0.1)).own_seconds > 0.08


def test_another_threads_work_counts():
    def delegate():
        thread = threading.Thread(target=spin)
        thread.start()
        thread.join()

    assert timed(delegate).own_seconds >= 0.05


def test_compiling_is_left_out():
    def compile_first():
        with off_the_clock(""):
            spin(0.1)
        spin(0.02)

    assert 0.02 <= timed(compile_first).own_seconds < 0.1


def test_a_run_that_is_not_compared_pays_nothing_for_it():
    assert timed(lambda: None, fresh=False).to_json().keys().isdisjoint({"own_seconds", "pace"})
