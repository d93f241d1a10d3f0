"""The import rule, and what a command may load."""

import ast
import importlib.util
import subprocess
import sys

import pytest
from support import ROOT

from twofold import api
from twofold.catalogue.built_in import problem_names

MAY_IMPORT = {
    "render": {"core"},
    "run": {"core"},
    "models": {"core", "problems"},
    "backtrack": {"core", "problems"},
    "problems": {"core"},
}
FILE_NAMES = {name.replace("-", "_") for name in problem_names()}
HEAVY = {"ortools", "numba", "numpy", "pandas", "matplotlib", "distributed", "constraint"}


def imports(folder):
    """(file, the dotted path of each thing it imports from this project, less `twofold`)."""
    for file in (ROOT / folder).rglob("*.py"):
        package = ".".join(("twofold", *file.relative_to(ROOT).parent.parts))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            modules = []
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                modules = [f"{home}.{alias.name}" for alias in node.names]
            yield from ((file, m.split(".")[1:]) for m in modules if m.startswith("twofold."))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_point_one_way(folder):
    found = list(imports(folder))
    assert found
    assert [(f, path) for f, path in found if path[0] not in {folder, *MAY_IMPORT[folder]}] == []


@pytest.mark.parametrize("folder", ["compare", "render"])
def test_the_harness_and_the_drawings_name_no_puzzle(folder):
    assert [(file, path) for file, path in imports(folder) if FILE_NAMES & set(path)] == []


@pytest.mark.parametrize("folder", ["models", "backtrack"])
def test_solvers_borrow_no_reasoning_from_the_rules(folder):
    """From a problem's file they take types and constants, never a function."""
    taken = {tuple(path) for _, path in imports(folder) if path[0] == "problems"}
    borrowed = [path for path in taken if path[1] != "core"]
    assert borrowed
    assert [p for p in borrowed if len(p) != 3 or not p[2][0].isupper()] == []


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["describe", "sudoku"]])
def test_looking_around_imports_no_heavy_library(arguments):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from twofold.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert "typer" in done.stderr.split()
    assert not HEAVY & set(done.stderr.split())


def test_every_public_name_loads():
    assert all(getattr(api, name) for name in api.__all__)
