"""What differs between systems. The ways of macOS and Windows are faked where they can be."""

import os
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest
from support import WINDOWS, all_gone, events_of

from twofold.core.errors import InputError
from twofold.core.solver import Found
from twofold.core.user_errors import is_users
from twofold.models import queens
from twofold.models.asks.runner import search
from twofold.models.cpsat import session
from twofold.problems.queens import Queens
from twofold.run import peak_memory, system
from twofold.run.journal import Journal, records
from twofold.run.process_group import start_group

MB = 2**20
# It starts a child, which says its id once it holds 100 MB, and then never lets a thread run.
FAMILY = """
import subprocess, sys
child = "import os; hoard = b'x' * 100 * 2**20; print(os.getpid(), flush=True); 10**10**9"
subprocess.run([sys.executable, "-c", child])
"""
OWNER = """
import os, sys, time
from twofold.run import process_group, system
system.LINUX = sys.argv[1] == "True"
print(os.getpid(), flush=True)
group = process_group.start_group([sys.executable, "-c", sys.argv[2]], stdout=sys.stdout)
time.sleep(100)
"""
with_and_without_linux = pytest.mark.parametrize("linux", sorted({system.LINUX, False}))


@with_and_without_linux
def test_a_group_is_measured_and_killed_as_a_whole(monkeypatch, linux):
    monkeypatch.setattr(system, "LINUX", linux)
    before = set(psutil.Process().children())
    group = start_group([sys.executable, "-c", FAMILY], stdout=subprocess.PIPE)
    with group.process.stdout as said:
        try:
            child = psutil.Process(int(said.readline()))
            assert group.usage(with_descendants=True).resident_bytes > 100 * MB
        finally:
            status = group.kill()
    assert status != 0 and group.kill() == status
    assert all_gone([child, *set(psutil.Process().children()) - before])


@with_and_without_linux
def test_a_group_dies_when_its_owner_is_killed(linux):
    command = [sys.executable, "-c", OWNER, str(linux), FAMILY]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as started:
        owner, child = (psutil.Process(int(started.stdout.readline())) for _ in range(2))
        family = owner.children(recursive=True)
        owner.kill()
    assert child in family
    assert all_gone(family)


@with_and_without_linux
def test_a_command_that_cannot_start_leaves_no_process(monkeypatch, linux):
    monkeypatch.setattr(system, "LINUX", linux)
    before = set(psutil.Process().children())
    with pytest.raises(FileNotFoundError):
        start_group(["no-such-command"])
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("status", "crash", "words"),
    [
        (3, False, "exited with status 3"),
        (-11, True, "was killed by SIGSEGV"),
        (0xFFFFFFFF, False, "exited with status -1"),
        (0xC0000005, True, "was killed by an access violation (0xC0000005)"),
        (0xC00000FD, True, "was killed by a stack overflow (0xC00000FD)"),
        (0xC0000096, True, "was killed by a fault (0xC0000096)"),
    ],
)
def test_an_exit_status_is_put_in_words(status, crash, words):
    assert (system.is_crash(status), system.ending(status)) == (crash, words)


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize(("peak_at_end", "risen"), [(500, 450), (200, 10)])
def test_a_peak_that_cannot_be_reset_counts_only_if_it_is_new(
    monkeypatch, platform, peak_at_end, risen
):
    memory, usage = SimpleNamespace(rss=50 * MB), SimpleNamespace()
    holder, peak = (usage, "ru_maxrss") if platform == "darwin" else (memory, "peak_wset")
    monkeypatch.setattr(peak_memory, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: memory)
    monkeypatch.setitem(sys.modules, "resource", mock.Mock(getrusage=lambda _: usage))
    setattr(holder, peak, 200 * MB)
    meter = peak_memory.PeakMemory()
    memory.rss = 60 * MB
    setattr(holder, peak, peak_at_end * MB)
    assert meter.risen() == risen * MB


def test_a_mac_is_asked_for_its_processors_name(monkeypatch):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: "Apple M3\n")
    assert system.processor_name() == "Apple M3"


@pytest.mark.parametrize(
    ("platform", "modules", "threads"),
    [("darwin", ["pyarrow"], 1), ("darwin", [], 2), ("linux", ["pyarrow"], 2)],
)
def test_cp_sat_gets_one_thread_on_a_mac_with_pyarrow(monkeypatch, platform, modules, threads):
    monkeypatch.setattr(session, "sys", SimpleNamespace(platform=platform, modules=modules))
    solve, used = session.CpSolver.solve, []

    def noting(solver, model, *callback):
        used.extend([solver.parameters.num_workers] if callback else [])
        return solve(solver, model, *callback)

    monkeypatch.setattr(session.CpSolver, "solve", noting)
    events = events_of(lambda *given: search(queens.model, *given), Queens(6), "one", threads=2)
    assert (set(used), session.ONE_THREAD_NOTE in events) == ({threads}, threads == 1)
    assert isinstance(events[-1], Found)


def test_a_journal_can_be_read_but_not_written_while_it_is_open(tmp_path):
    path = tmp_path / "runs.jsonl"
    with Journal(path) as journal:
        journal.append({"problem": "p", "solver": "s"})
        assert [number for number, _ in records(path, pytest.fail)] == [1]
        with pytest.raises(InputError, match="another twofold is writing here"):
            Journal(path)
        if not WINDOWS:  # A lock on the journal itself would have stopped that reading there.
            import fcntl

            with path.open() as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with Journal(path):
        assert path.read_bytes() == b'{"format": 1, "problem": "p", "solver": "s"}\n'


def test_a_library_in_a_users_own_site_packages_is_not_their_code(tmp_path):
    assert is_users(str(tmp_path / "mine.py"))
    assert not is_users(str(tmp_path / ".local" / "site-packages" / "numpy" / "__init__.py"))
    assert not is_users(os.__file__.upper() if WINDOWS else os.__file__)
