import pytest
from script_support import written

from twofold.catalogue.scripts.file_kinds import is_script

PROBLEM_FILES = [
    "def model(n): ...",
    "def search(n): ...\nif __name__ == '__main__':\n    model = CpModel()\n    s.solve(model)",
    "def model(): ...",
    "try:\n    def search(n): ...\nexcept OSError: ...",
    "model = lambda n: 1",
    "model = make(3)\ndef helper(model):\n    model.add(True)",
    "search = functools.partial(walk, 3)",
    "from base import model",
    "from base import *",
    "MODELS = {'a': a}",
    "SEARCHES: dict = {}",
    "PROBLEM = define()",
    "def broken(:",
]
SCRIPTS = [
    "model = cp_model.CpModel()",
    "model = build()\nsolver.Solve(model)",
    "model, x = build()\ndef main():\n    model.minimize(x)",
    "from base import model\nsolver.solve(model)",
    "def main():\n    model = CpModel()\n    def search(n): ...",
    "if __name__ == '__main__':\n    model = build()\n    run(model)",
    "from re import search",
    "from constraint import *",
    "PROBLEM = 'ft06'\nsolver.solve(m)",
    "def model():\n    solver.solve(m)\nmodel()",
    "",
]


@pytest.mark.parametrize("text", PROBLEM_FILES + SCRIPTS)
def test_a_script_is_told_from_a_problem_file_without_running_it(tmp_path, text):
    written(tmp_path, "def model(n): ...", "base.py")
    assert is_script(str(written(tmp_path, text))) == (text in SCRIPTS)
