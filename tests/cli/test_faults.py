"""Signals, closed pipes and full disks: nothing finished is lost, and nothing is left running."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from support import (
    TWOFOLD,
    WINDOWS,
    all_gone,
    files_limited_to,
    json_lines,
    needs_signals,
    needs_ulimit,
    twofold,
    wait_until,
)

pytestmark = pytest.mark.slow
needs_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # On Windows, psutil kills by this one.
STOPS = [KILL] if WINDOWS else [signal.SIGINT, signal.SIGTERM, KILL]
ENDLESS = (
    "import pathlib\ndef solve(n):\n    pathlib.Path({mark!r}).touch()\n    while True: pass\n"
)


@contextmanager
def running(words, **options):
    if not WINDOWS:  # A shell mutes Ctrl-C for background jobs.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
    process = psutil.Popen(
        [*TWOFOLD, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            process.kill()


def busy_children(process, seconds=1.5):
    """Once one of them has been computing for a while."""

    def busy():
        try:
            children = process.children(recursive=True)
            return any(sum(c.cpu_times()[:2]) > seconds for c in children) and children
        except psutil.NoSuchProcess:
            return None

    return wait_until(busy)


@needs_signals
@pytest.mark.parametrize(
    ("words", "stop"),
    [
        ("solve queens 20 --ask count --threads 1", signal.SIGINT),
        ("solve queens 22 --ask count --solver wirth --threads 2", signal.SIGINT),
        ("solve queens 40 --ask first --solver dfs", signal.SIGTERM),
        ("trace queens 200 --solver dfs --hindsight", signal.SIGTERM),
        ("compare queens --hunt --budget 100", signal.SIGINT),
    ],
)
def test_a_signal_ends_a_command_and_its_workers(words, stop):
    with running(f"{words} --json") as process:
        children = busy_children(process)
        process.send_signal(stop)
        out, err = process.communicate(timeout=20)
    assert (process.returncode, "Traceback" in err) == (130, False)
    assert not any(record.get("complete") for record in json_lines(out))
    assert all_gone(children)


@pytest.mark.parametrize("stop", STOPS)
def test_however_compare_is_stopped_its_finished_runs_are_kept(tmp_path, stop):
    words = f"compare queens 4 30 --solvers dfs,wirth --repeat 1 --out {tmp_path}"
    journal = tmp_path / "runs.jsonl"
    with running(words) as process:
        wait_until(lambda: journal.exists() and journal.read_text().count("\n") == 2)
        children = process.children(recursive=True)
        busy_children(process, max(sum(child.cpu_times()[:2]) for child in children) + 0.2)
        process.send_signal(stop)
        out, _ = process.communicate(timeout=20)
    kept = json_lines(journal.read_text())
    assert [(run["instance"], run["count"]) for run in kept if run["complete"]] == [("4", 2)] * 2
    assert all_gone(children)
    if stop != KILL:
        assert (process.returncode, "1 agree, 1 inconclusive" in out) == (130, True)


@pytest.mark.parametrize("stop", STOPS)
def test_however_check_is_stopped_the_program_stops_too(tmp_path, stop):
    mark = tmp_path / "started"
    (tmp_path / "mine.py").write_text(ENDLESS.format(mark=str(mark)))
    with running("check queens mine.py", cwd=tmp_path) as process:
        wait_until(mark.exists)
        children = process.children(recursive=True)
        process.send_signal(stop)
        out, _ = process.communicate(timeout=20)
    assert process.returncode == (130 if stop != KILL else stop if WINDOWS else -stop)
    assert "pass" not in out.lower()
    assert all_gone(children)


def test_a_killed_worker_gives_no_answer():
    with running("solve queens 40 --ask first --solver dfs --json") as process:

        def workers():  # On Windows, launchers are among its children. They have one thread.
            named = [c for c in busy_children(process, 0.8) if "worker_main" in str(c.cmdline())]
            return [child for child in named if child.num_threads() > 1]

        wait_until(workers)[-1].kill()
        run = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, run["status"], run["complete"]) == (3, "crash", False)


def test_a_closed_pipe_ends_it_quietly():
    with running("solve queens 14 --ask all --solver wirth") as process:
        assert len(process.stdout.readline().split()) == 14
        children = process.children()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, "")
    assert all_gone(children)


@needs_full_disk
def test_output_to_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        command = [*TWOFOLD, "solve", "queens", "4", "--solver", "dfs"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "twofold: No space left on device\n")


@needs_ulimit
def test_a_results_folder_that_fills_up_keeps_and_shows_what_was_done(tmp_path):
    words = ["compare", "queens", "1..8", "--solvers", "dfs,wirth", "--repeat", "1", "--json"]
    quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = twofold(*words, "--out", tmp_path, preexec_fn=files_limited_to(6000), env=quiet)
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert json_lines(done.stdout)[0]["verdict"] == "agree"
    again = twofold(*words, "--out", tmp_path)
    assert [record["verdict"] for record in json_lines(again.stdout)] == ["agree"] * 8


def test_a_folder_that_cannot_be_made_is_refused_before_any_run(tmp_path):
    (tmp_path / "file").touch()
    done = twofold("compare", "queens", "4", "--out", tmp_path / "file" / "results")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


CHATTY = """
EXAMPLES = [2]
print("loading")
def search(n):
    print("searching")
    yield (n,)
SEARCHES = {"again": lambda n: [(n,)]}
"""


def redirected(words, redirection, folder):
    """In the shell, `{pipe}` is a pipe that nobody reads."""
    reading, pipe = os.pipe()
    os.close(reading)
    command = f"{TWOFOLD[0]} {words} {redirection.format(pipe=pipe)}"
    with open(pipe, "wb"):
        return subprocess.run(
            ["bash", "-c", command], cwd=folder, pass_fds=[pipe], capture_output=True, text=True
        )


@needs_full_disk
@pytest.mark.parametrize("words", ["--help", "list --json", "solve queens 4 --solver wirth"])
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">&-", 2, "twofold: standard output is closed\n"),
        (">/dev/full", 2, "twofold: No space left on device\n"),
        (">&{pipe}", 141, ""),
        ("<&- >&- 2>&-", 2, ""),
    ],
)
def test_lost_output_is_an_error(tmp_path, words, redirection, status, message):
    done = redirected(words, redirection, tmp_path)
    assert (done.returncode, done.stderr) == (status, message)


@needs_full_disk
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "2>&{pipe}"])
def test_lost_messages_change_neither_the_results_nor_the_status(tmp_path, redirection):
    (tmp_path / "chatty.py").write_text(CHATTY)
    done = redirected("compare chatty.py --solvers backtrack,again --json", redirection, tmp_path)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (0, "agree")
    refused = redirected("solve queens x", redirection, tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
