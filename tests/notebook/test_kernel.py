"""Cells that are run in a real IPython kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from support import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples" / "queens.ipynb"
IMPORTS = "from twofold.api import *"


@pytest.fixture
def executed(tmp_path, monkeypatch):
    """Runs a notebook, or these cells, and gives what each cell shows, by its MIME type."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    # On a busy machine, the usual time for finding suspect lines does not reach every edit.
    (startup := tmp_path / "ipython" / "profile_default" / "startup").mkdir(parents=True)
    (startup / "patient.py").write_text("import twofold.check.suspects as _s\n_s._SECONDS = 30")

    def run(*cells, notebook=None):
        notebook = notebook or nbformat.v4.new_notebook(
            cells=list(map(nbformat.v4.new_code_cell, cells))
        )
        resources = {"metadata": {"path": str(tmp_path)}}
        NotebookClient(notebook, timeout=300, kernel_name="python3", resources=resources).execute()
        return [shown(cell) for cell in notebook.cells if cell.cell_type == "code"]

    def shown(cell):
        printed = "".join(each.text for each in cell.outputs if each.output_type == "stream")
        return {"printed": printed} | {
            k: v for o in cell.outputs for k, v in o.get("data", {}).items()
        }

    return run


def test_the_example_notebook(executed):
    notebook = nbformat.read(EXAMPLE, 4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    solved, _, _, failed, passed, compared, traced = executed(notebook=notebook)
    assert "queens 6: 4 solutions" in solved["text/html"]
    assert solved["text/html"].count("<img") == 4
    assert all(each in failed["text/html"] for each in (">fail<", "<img", "In [2], line 3"))
    assert "with `abs(other - column)" in failed["text/plain"]
    assert ">pass<" in passed["text/html"]
    assert compared["text/html"].count(">agree<") == 5 and ">92<" in compared["text/html"]
    assert "16 nodes, 4 dead ends, 2 solutions" in traced["text/html"]


def test_the_page_shows_what_its_first_cell_prints(executed):
    page = (ROOT / "docs" / "notebooks.md").read_text("utf-8")
    code, expected = re.findall(r"(?ms)^```\w+\n(.*?)^```", page)[:2]
    [shown] = executed(code)
    assert re.fullmatch(".*".join(map(re.escape, expected.split("..."))), shown["printed"])


BASE = """
class Base:
    def __init__(self, n):
        self.n, self.placed = n, []

    def is_safe(self, column):
        row = len(self.placed)
        return all(c != column and abs(c - column) != row - r for r, c in enumerate(self.placed))
""".strip()
BOARD = """
class Board(Base):
    def __init__(self, n):
        super().__init__(n)
        self.found = []

    def search(self):
        if len(self.placed) == self.n:
            self.found.append(self.placed.copy())
        for column in columns(self.n):
            if self.is_safe(column):
                self.placed.append(column)
                self.search()
                self.placed.pop()
        return self.found
""".strip()
COLUMNS = "@cache\ndef columns(n):\n    return range(FIRST, n)"
REPORT = """
result = check("queens", mine, sizes="4..6")
print(result.verdict, *(result.failure.lines[0] if result.failure else ()), sep="|")
"""


def test_a_function_takes_along_other_cells_as_they_now_stand(executed):
    compared = 'print(compare("queens", 5, solvers=["backtrack", mine], out="runs").verdict)'
    shown = executed(
        f"{IMPORTS}\nfrom functools import cache\nFIRST = 0",
        BASE,
        f"open('ran', 'a').write('x')\n%precision 3\n{COLUMNS}",
        BOARD.replace(".copy()", ""),
        "def mine(n):\n    return Board(n).search()",
        REPORT,
        BOARD,
        REPORT + compared,
        'trace("queens", 4, solver=mine)',
        "FIRST = 1\n" + compared,
        "FIRST = 0\n" + COLUMNS.replace("n)", "n - 1)").replace("s(n - 1)", "s(n)"),
        REPORT + "print(result.failure.lines)",
        "print(open('ran').read())",
    )
    printed = [each["printed"] for each in shown]
    assert printed[5].startswith("fail|In [4]|8|self.found.append(self.placed)|what is kept")
    assert printed[7].split() == ["pass", "agree"]
    assert "16 nodes" in shown[8]["text/html"]
    assert "mine() has changed" in printed[9] and "disagree" in printed[9].split()
    assert "file='In [11]', line=4, code='return range(FIRST, n - 1)'" in printed[11]
    assert printed[12] == "x\n"


def test_a_crash_a_missing_undo_and_a_repeat_name_their_cells(executed):
    mine = "def mine(n):\n    return Board(n).search()"
    shown = executed(
        f"{IMPORTS}\nFIRST = 0\n{COLUMNS.removeprefix('@cache')}\n{mine}",
        BASE,
        BOARD.replace("self.placed.pop()", "self.placed.pop(); [0][self.n // 6]"),
        REPORT + "print(result)",
        BOARD.replace("                self.placed.pop()\n", ""),
        REPORT,
        BOARD.replace("self.search()", "self.search()\n                self.search()"),
        REPORT + "print(result)",
        "problem = define(search=lambda n: [(1 // (n - 3),)], examples=[3])",
        "try:\n    solve(problem, 3, solver='backtrack')\nexcept InputError as e:\n    print(e)",
    )
    crash, undo, repeat, own = (shown[at]["printed"] for at in (3, 5, 7, 9))
    assert crash.startswith("fail|In [3]|13|") and 'File "In [3]", line 13, in search' in crash
    assert undo.startswith("fail|In [5]|11|self.placed.append(column)|") and "line 12," in undo
    assert re.match(r"fail\|In \[7\]\|1[23]\|self.search\(\)", repeat)
    assert own.startswith("In [9], line 1: ZeroDivisionError")


def test_a_function_that_can_do_harm_is_not_run_with_edits(executed):
    mine = "def mine(n):\n    n < 0 and tidy('kept')\n    return Board(n).search()"
    report = 'print(len(check("queens", mine, sizes="4..6").failure.lines) > 0)'
    shown = executed(
        f"{IMPORTS}\nFIRST = 1\ntidy = print\nopen('kept', 'w').close()",
        "\n".join([BASE, BOARD.replace(".copy()", ""), COLUMNS.removeprefix("@cache"), mine]),
        f"FIRST = 0\n{report}",
        "from os import remove as tidy",
        f"{report}\nopen('kept').close()",
    )
    assert (shown[2]["printed"], shown[4]["printed"]) == ("True\n", "False\n")
