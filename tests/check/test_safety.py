"""Whatever a program does, there is a verdict and nothing is left running."""

from pathlib import Path

import psutil
import pytest

from twofold.check import examiner, plan
from twofold.programs.call import process

MISDEEDS = {
    "while True: pass": "timeout",
    "while True: print('x' * 999)": "timeout",
    "while True: input('More?')": "timeout",
    "while True: yield [0]": "duplicate",
    "hoard = []\n    while True: hoard.append(b'x' * 2**20)": "crash",
    "import ctypes; ctypes.string_at(0)": "crash",
    "import sys; sys.exit(0)": "crash",
    "import os; os._exit(0)": "crash",
    "return solve(n)": "crash",
    "raise KeyboardInterrupt": "crash",
    "import os; os.close(1); return 0.5": "unreadable",
}


@pytest.mark.parametrize("body", MISDEEDS)
def test_a_misdeed_gives_a_verdict(checked, monkeypatch, body):
    monkeypatch.setattr(plan, "LEAST_HANG", 0.3 if body.endswith("pass") else 20)
    monkeypatch.setattr(examiner, "MOST_ANSWERS", 100)
    monkeypatch.setattr(process, "MOST_OUTPUT", 2**20)
    monkeypatch.setattr(process, "MOST_MEMORY", 100 * 2**20)
    result = checked("queens", f"def solve(n):\n    {body}", ":solve", sizes="1..1", budget=0.5)
    assert result.failure.kind == MISDEEDS[body], str(result)


@pytest.mark.parametrize("detached", [False, True])
def test_a_leftover_child_is_ended_and_the_scratch_folder_removed(checked, detached):
    record = Path("record").absolute()
    source = f"""
        import os, subprocess
        child = subprocess.Popen(["sleep", "60"], start_new_session={detached})
        open("litter", "w").close()
        print(child.pid, os.getcwd(), file=open({str(record)!r}, "a"))
        print(input())
    """
    assert checked("queens", source, sizes="1..1").passed
    for pid, folder in map(str.split, record.read_text().splitlines()):
        assert not Path(folder).exists()
        if psutil.pid_exists(int(pid)):
            psutil.wait_procs([child := psutil.Process(int(pid))], timeout=0.2)
            assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE
    assert not Path("litter").exists()


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("return None", "missed"),
        ("raise NotImplementedError", "crash"),
        ("sys.exit(0)", "crash"),
        ("ctypes.string_at(0)", "crash"),
        ("solve(n + 1)", "crash"),
    ],
)
def test_a_function_that_cannot_answer_is_found_and_gets_a_verdict(checked, body, kind):
    result = checked("queens", f"import ctypes, sys\ndef solve(n):\n    {body}\n", advice=True)
    assert (result.verdict, result.failure.kind) == ("fail", kind)
