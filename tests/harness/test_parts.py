"""A count in parts: on threads, resumed from a folder, and on a real Dask cluster."""

import json
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import json_lines, twofold, wait_until

from twofold.api import InputError, compare, define, solve
from twofold.catalogue.built_in import built_in
from twofold.core.run import Interrupted
from twofold.core.solver import Request
from twofold.run.parallel import on_threads
from twofold.run.split_count import SplitCount
from twofold.run.worker_pool import session

pytestmark = pytest.mark.slow

QUEENS = built_in("queens")
BIG = QUEENS.problem.read("24")

BITS = '''
import time
from helper import PAUSE

def split(n, partial):
    return [(*partial, 0), (*partial, 1)] if len(partial) < n else None

def search(n, given=()):
    """Strings of bits with no two ones together."""
    time.sleep(PAUSE)
    def extend(done):
        if any(a and b for a, b in zip(done, done[1:])):
            return
        if len(done) == n:
            yield done
        else:
            yield from extend((*done, 0))
            yield from extend((*done, 1))
    return extend(given)

SEARCHES = {"again": search}
'''


@pytest.fixture
def bits(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "bits.py").write_text(BITS)
    (tmp_path / "own" / "helper.py").write_text("PAUSE = 0.01")
    return tmp_path / "own" / "bits.py"


def parts_in(folder):
    file = folder / "parts.jsonl"
    whole = file.read_text().rpartition("\n")[0] if file.exists() else ""
    return [record["part"] for record in json_lines(whole)]


def test_a_long_count_is_split_over_threads(monkeypatch):
    monkeypatch.setattr("twofold.solve.task.SPLIT_AFTER", 1e-9)
    for solver in ("cpsat", "backtrack"):
        run = solve("queens", 9, ask="count", solver=solver, threads=2)
        assert (run.count, run.complete) == (352, True)


def test_an_interrupted_count_resumes_and_counts_no_part_twice(tmp_path):
    def count():
        return solve("betsy", 6, ask="count", solver="backtrack", out=tmp_path)

    assert count().count == 1770
    kept = (tmp_path / "parts.jsonl").read_text().splitlines()[:50]
    (tmp_path / "parts.jsonl").write_text("\n".join([*kept, kept[0], kept[1][:40]]))
    with pytest.warns(UserWarning, match="resuming: 50 of 128"):
        assert count().count == 1770
    assert len(parts_in(tmp_path)) == 129


def test_parts_that_other_code_counted_are_not_believed(tmp_path):
    solve("queens", 6, ask="count", solver="dfs", out=tmp_path)
    records = json_lines((tmp_path / "parts.jsonl").read_text())
    stale = [json.dumps(each | {"source": ["old", ""], "count": 9}) + "\n" for each in records]
    (tmp_path / "parts.jsonl").write_text("".join(stale))
    with pytest.warns(UserWarning, match="counted again"):
        assert solve("queens", 6, ask="count", solver="dfs", out=tmp_path).count == 4


def test_a_count_in_parts_that_runs_out_of_time_says_so():
    run = solve("queens", 24, ask="count", solver="wirth", threads=2, timeout=0.5)
    assert (run.status, run.complete) == ("timeout", False)


def test_a_count_that_is_cut_short_leaves_another_threads_run_alone(tmp_path):
    started, go = tmp_path / "started", tmp_path / "go"

    def search(n):
        started.touch()
        while not go.exists():
            time.sleep(0.01)
        yield (n,)

    with ThreadPoolExecutor() as background:
        other = background.submit(solve, define(search=search), 7, solver="backtrack", timeout=100)
        wait_until(started.exists)
        count = SplitCount(QUEENS.problem, QUEENS.solver("wirth"), BIG, Request("count"), 2)
        with session() as workers, on_threads(workers, 2) as pool, pytest.raises(Interrupted):
            count.count(pool, lambda *_: signal.default_int_handler(signal.SIGINT, None))
        go.touch()
    assert other.result().values == [(7,)]


def test_a_machine_with_other_solvers_counts_no_part(monkeypatch, tmp_path):
    def code():
        return "ours" if threading.current_thread() is threading.main_thread() else "theirs"

    monkeypatch.setattr("twofold.run.split_count.solvers_digest", code)
    with pytest.raises(InputError, match="another twofold"):
        solve("queens", 6, ask="count", solver="dfs", out=tmp_path)


def test_a_local_cluster_counts():
    done = twofold(
        *[
            "solve",
            "queens",
            "7",
            "--ask",
            "count",
            "--solver",
            "dfs",
            "--cluster",
            "local",
            "--json",
        ]
    )
    assert (done.returncode, json.loads(done.stdout)["count"]) == (0, 40)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"twofold\[cluster\]"):
        solve("queens", 6, ask="count", cluster="local")


def test_an_unreachable_scheduler_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr("twofold.run.parallel.CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:  # Ours, and never listening.
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            solve("queens", 6, ask="count", cluster=address)


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two worker processes."""
    started, contact = [], tmp_path / "scheduler.json"

    def start(module, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *arguments]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("dask_scheduler", "--port", "0", "--scheduler-file", str(contact))
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        for _ in range(2):
            start("dask_worker", address, "--nthreads", "1", "--no-nanny")
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_takes_a_users_file_and_outlives_a_killed_worker(cluster, bits, tmp_path):
    address, workers = cluster
    results = compare(bits, [3, 4, 5], solvers="backtrack,again", repeat=1, cluster=address)
    assert [(c.verdict, c.runs[0].count) for c in results.comparisons] == [
        ("agree", 5),
        ("agree", 8),
        ("agree", 13),
    ]
    assert all(run.machine for each in results.comparisons for run in each.runs)

    folder = tmp_path / "parts"
    options = {"ask": "count", "solver": "backtrack", "cluster": address, "out": folder}
    with ThreadPoolExecutor() as background:
        counting = background.submit(solve, bits, 12, **options)
        wait_until(lambda: len(parts_in(folder)) > 10 or counting.done())
        for file in bits.parent.glob("*.py"):  # From here on, only the copy that travels is left.
            file.unlink()
        children = psutil.Process(workers[0].pid).children()
        workers[0].kill()
        run = counting.result()
    assert (run.count, run.complete) == (377, True)
    assert sorted(parts_in(folder)) == list(range(128))
    wait_until(lambda: all(not c.is_running() or c.status() == "zombie" for c in children))
