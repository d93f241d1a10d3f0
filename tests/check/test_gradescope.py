"""The recipe in docs/grading.md, run word for word."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import check_programs as p
import pytest
from support import ROOT, WINDOWS

pytestmark = pytest.mark.skipif(WINDOWS, reason="the recipe is for Gradescope's Linux")

PAGE = (ROOT / "docs" / "grading.md").read_text("utf-8")


def graded(folder, **submissions):
    for name in ("source", "submission", "results"):
        (folder / name).mkdir()
    shutil.copy(ROOT / "examples" / "gradescope.py", folder / "source")
    for name, source in submissions.items():
        (folder / "submission" / f"{name}.py").write_text(source)
    [recipe] = re.findall(r"```bash\n(.*?)```", PAGE, re.DOTALL)
    recipe = recipe.replace("/autograder", str(folder)).replace("--json", "--json --sizes 1..6")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["bash", "-c", recipe], env=os.environ | {"PATH": path}, check=True)
    return json.loads((folder / "results" / "results.json").read_text())["tests"]


def test_each_submission_becomes_a_test_with_its_score(tmp_path):
    wrong = p.QUEENS.replace(*p.ONE_DIAGONAL)
    tests = graded(tmp_path, a=p.QUEENS, b=wrong, c="\n\ndef solve(n:\n", d='print "old"')
    assert [(test["status"], test["score"], test["max_score"]) for test in tests] == [
        ("passed", 10, 10),
        *[("failed", 0, 10)] * 3,
    ]
    assert "share a" in tests[1]["output"]
    assert tests[2]["output"].startswith("line 3: SyntaxError")
    assert re.match("Not graded.*Python 2", tests[3]["output"])


def test_a_lone_submission_that_cannot_be_checked_still_gets_results(tmp_path):
    [test] = graded(tmp_path, a="def solve(n:\n")
    assert test["score"] == 0
    assert "line 1: SyntaxError" in test["output"]
