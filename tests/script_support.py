"""Writing a user's script or problem file for a test."""

from textwrap import dedent

HEAD = "import sys\nfrom ortools.sat.python import cp_model\nmodel = cp_model.CpModel()\n"
SOLVE = "solver = cp_model.CpSolver()\nsolver.Solve(model)\n"
QUEENS = """\
n = int(sys.argv[1])
q = [model.NewIntVar(0, n - 1, f"q[{i}]") for i in range(n)]
model.AddAllDifferent(q)
model.AddAllDifferent(q[i] + i for i in range(n))
model.AddAllDifferent(q[i] - i for i in range(n))
"""


def written(folder, text, name="mine.py"):
    (folder / name).write_text(dedent(text))
    return folder / name


def script(folder, body, name="mine.py", ending=SOLVE):
    """The body starts at line 4."""
    return written(folder, HEAD + dedent(body) + ending, name)
