"""A command that twofold prints does what it says when it is pasted into a shell."""

import os
import subprocess
from pathlib import Path

import pytest
from in_process import twofold
from support import TWOFOLD

DISAGREEING = """
read = write = str
def random_instance(random, size): return {text!r}
def search(text): yield (len(text),)
SEARCHES = {{"lazy": lambda text: []}}
"""


def pasted(output, after, folder):
    command = output.partition(after)[2].splitlines()[0]
    path = f"{Path(TWOFOLD[0]).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "stdin": subprocess.DEVNULL}
    return subprocess.run(command, shell=True, capture_output=True, text=True, **options)


@pytest.mark.parametrize("text", ["-3 4", "--", "-", 'say "a & b" for $5, %PATH% \\'])
def test_a_hunt_replays_an_instance_that_looks_like_an_option(tmp_path, text):
    (tmp_path / "signs.py").write_text(DISAGREEING.format(text=text))
    hunt = twofold("compare", "signs.py", "--solvers", "backtrack,lazy", "--hunt", cwd=tmp_path)
    again = pasted(hunt.stdout, "replay: ", tmp_path)
    assert (hunt.returncode, again.returncode) == (1, 1), again.stderr
    assert f"backtrack has one (there are no rules to ask):\n    {len(text)}\n" in again.stdout


def test_a_check_replays_an_instance_that_looks_like_the_end_of_the_options(tmp_path):
    (tmp_path / "signs.py").write_text(DISAGREEING.format(text="--"))
    (tmp_path / "mine.py").write_text("def solve(text): return (5,)")
    first = twofold("check", "signs.py", "mine.py", "--budget", 1, cwd=tmp_path)
    again = pasted(first.stdout, "replay: ", tmp_path)
    assert (first.returncode, again.returncode) == (1, 1), again.stderr


def test_a_new_file_whose_name_looks_like_an_option_can_be_tried(tmp_path):
    made = twofold("new", "--", "-odd", cwd=tmp_path)
    assert made.stdout.endswith("try: twofold compare ./-odd.py\n")
