"""Which folder may import which (see docs/architecture.md), and what a command may load."""

import ast
import functools
import graphlib
import importlib.util
import itertools
import re
import subprocess
import sys
from typing import NamedTuple

import pytest
from support import ROOT

from twofold import api

ARROWS = {
    "cli": {"api"},
    "api": {"check", "catalogue"},
    "check": {"compare", "trace"},
    "compare": {"solve"},
    "trace": {"solve"},
    "solve": {"run", "render"},
    "run": {"core"},
    "render": {"core"},
    "catalogue": {"models", "backtrack", "programs"},
    "models": {"problems"},
    "backtrack": {"problems"},
    "problems": {"core"},
    "programs": {"run"},
    "core": set(),
}
HEAVY = {"ortools", "numba", "numpy", "pandas", "matplotlib", "distributed", "constraint"}


class Import(NamedTuple):
    file: str  # The importing file, such as "cli/solve.py".
    target: str  # The imported file.
    name: str  # What is taken from it. Empty if the module itself is imported.


def source_files(folder):
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*.py"))


def file_of(module):
    path = module.removeprefix("twofold.").replace(".", "/")
    return next((f for f in (f"{path}.py", f"{path}/__init__.py") if (ROOT / f).is_file()), None)


@functools.cache
def imports_of(file):
    """Its imports from this project, including those in functions and under TYPE_CHECKING."""
    package, found = ".".join(["twofold", *file.split("/")[:-1]]), []
    for node in ast.walk(ast.parse((ROOT / file).read_bytes())):
        if isinstance(node, ast.Import):
            found += [(alias.name, "") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                module = f"{home}.{alias.name}"
                found.append((module, "") if file_of(module) else (home, alias.name))
    return [Import(file, file_of(m), name) for m, name in found if m.startswith("twofold.")]


def imports_in(folder):
    return [each for file in source_files(folder) for each in imports_of(file)]


def reachable_from(folder):
    return {folder}.union(*map(reachable_from, ARROWS[folder]))


def test_the_arrows_cover_every_folder():
    assert {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"bench"} == set(ARROWS)


@pytest.mark.parametrize("folder", ARROWS)
def test_every_import_names_a_file_that_exists(folder):
    assert [each for each in imports_in(folder) if each.target is None] == []


@pytest.mark.parametrize("folder", ARROWS)
def test_imports_follow_the_arrows(folder):
    allowed = {"cli", "api", "render", "core"} if folder == "cli" else reachable_from(folder)
    assert [each for each in imports_in(folder) if each.target.split("/")[0] not in allowed] == []


def test_no_imports_form_a_circle():
    files = [file for folder in ARROWS for file in source_files(folder)]
    graph = {file: {each.target for each in imports_of(file)} for file in files}
    assert "api/solutions.py" in graph["cli/solve.py"]  # An import inside a function is seen.
    graphlib.TopologicalSorter(graph).prepare()  # Its error names the circle.


@pytest.mark.parametrize("folder", sorted(reachable_from("check")))
def test_the_general_code_names_no_puzzle(folder):
    names = [path.stem.replace("_", "[-_ ]") for path in ROOT.glob("problems/[a-z]*.py")]
    names = [name for name in names if not hasattr(itertools, name)]
    puzzle = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    for file in source_files(folder):
        tree = ast.parse((ROOT / file).read_bytes())
        for node in ast.walk(tree):  # A comment or a docstring may use a puzzle as an example.
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        assert puzzle.findall(ast.unparse(tree)) == [], file


@pytest.mark.parametrize("folder", ["models", "backtrack"])
def test_solvers_borrow_no_reasoning_from_the_rules(folder):
    """From a problem's file they take types and constants, never a function or the module."""
    borrowed = [each for each in imports_in(folder) if each.target.startswith("problems/")]
    assert borrowed
    assert [each for each in borrowed if not each.name[:1].isupper()] == []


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


def test_editors_see_the_public_names_that_load():
    declared = {each.name: each.target for each in imports_of("api/__init__.py")}
    assert sorted(declared) == api.__all__ == dir(api)
    for name, file in declared.items():
        module = importlib.import_module("twofold." + file.removesuffix(".py").replace("/", "."))
        assert getattr(api, name) is getattr(module, name)


def test_the_manual_lists_the_public_names():
    table = (ROOT / "docs" / "python.md").read_text("utf-8").partition("| names | for |")[2]
    first_column = "".join(re.findall(r"(?m)^\| (.*?) \|", table))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == api.__all__


def test_the_map_names_only_paths_that_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    paths = re.findall(r"`([a-z_]+/[a-z_/]*(?:\.py)?)`", page)
    assert {f"{folder}/" for folder in ARROWS} <= set(paths)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_a_plain_solve_takes_the_early_worker_and_imports_no_pydantic():
    script = """
import atexit, subprocess, sys
started = []
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and started.append(event))
atexit.register(lambda: print(len(started), "pydantic" in sys.modules))
from twofold.cli.start import main
main()
"""
    words = "solve queens 4 --ask count --solver backtrack --threads 1 --timeout 60.5"
    done = subprocess.run(
        [sys.executable, "-c", script, *words.split()], capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith("2 solutions") and done.stdout.endswith("\n1 False\n")
