"""Whatever a program does, there is a verdict and nothing is left running."""

from pathlib import Path

import psutil
import pytest
from check_support import fails, passes, refusal

from twofold.check import plan
from twofold.programs import program
from twofold.run import limits

pytestmark = pytest.mark.slow

MISDEEDS = {
    "while True: pass": "timeout",
    "while True: print('x' * 999)": "timeout",
    "while True: yield [0]": "duplicate",
    "hoard = []\n    while True: hoard.append(b'x' * 2**20)": "crash",
    "import ctypes; ctypes.c_int.from_address(8).value = 1": "crash",
    "import os; os._exit(0)": "crash",
    "raise KeyboardInterrupt": "crash",
}


@pytest.mark.parametrize("body", MISDEEDS)
def test_a_misdeed_gives_a_verdict(monkeypatch, body):
    monkeypatch.setattr(plan, "LEAST_HANG", 0.3 if body.endswith("pass") else 20)
    monkeypatch.setattr(program, "MOST_ANSWERS", 100)
    monkeypatch.setattr(limits, "MOST_OUTPUT", 2**20)
    monkeypatch.setattr(limits, "MOST_MEMORY", 200 * 2**20)
    source = f"def solve(n):\n    {body}"
    fails("queens", source, MISDEEDS[body], ":solve", sizes="1..1", budget=0.5)


@pytest.mark.parametrize(
    ("body", "came_back"),
    [("while True: input('More?')", "did not end"), ("os.close(1); return 0.5", "returned 0.5")],
)
def test_a_misdeed_that_may_be_a_misunderstanding_is_told_and_not_blamed(body, came_back):
    source = f"import os\ndef solve(n):\n    {body}"
    assert came_back in refusal("queens", source, ":solve", sizes="1..1")


@pytest.mark.parametrize("detached", [False, True])
def test_a_leftover_child_is_ended_and_the_scratch_folder_removed(detached):
    record = Path("record").absolute()
    source = f"""
        import os, subprocess, sys
        sleep = [sys.executable, "-c", "import time; time.sleep(60)"]
        child = subprocess.Popen(sleep, start_new_session={detached})
        open("litter", "w").close()
        print(child.pid, os.getcwd(), file=open({str(record)!r}, "a"))
        print(input())
    """
    passes("queens", source, sizes="1..1")
    for pid, folder in (line.split(maxsplit=1) for line in record.read_text().splitlines()):
        assert not Path(folder).exists()
        if psutil.pid_exists(int(pid)):
            psutil.wait_procs([child := psutil.Process(int(pid))], timeout=0.2)
            assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE
    assert not Path("litter").exists()


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("raise NotImplementedError", "crash"),
        ("sys.exit(0)", "crash"),
        ("solve(n + 1)", "crash"),
    ],
)
def test_a_function_that_cannot_answer_is_found_and_gets_a_verdict(body, kind):
    fails("queens", f"import sys\ndef solve(n):\n    {body}\n", kind)
