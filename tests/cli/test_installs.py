"""What an install holds and needs, and first runs that have nowhere to write or run at once."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from support import ROOT, TWOFOLD, WINDOWS, twofold

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = [ROOT / folder for folder in PROJECT["tool"]["setuptools"]["package-dir"].values()]
QUEENS = ["solve", "queens", "6", "--ask", "count", "--solver", "backtrack", "--json"]


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower()


def imported_libraries():
    modules = set()
    for file in (file for folder in FOLDERS for file in folder.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = (
        {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"twofold"}
    )
    homes = packages_distributions()
    return {name_of(homes.get(module, [module])[0]) for module in outside}


def test_the_dependencies_are_the_libraries_that_the_source_imports():
    optional = {"dask", "distributed", "pytest"}  # For `--cluster`, and for the pytest plugin.
    assert imported_libraries() - optional == set(map(name_of, PROJECT["project"]["dependencies"]))


def test_the_wheel_takes_every_file_of_every_package():
    patterns = PROJECT["tool"]["setuptools"]["package-data"]["*"]
    for folder in FOLDERS:
        taken = {file for pattern in patterns for file in folder.glob(pattern)}
        files = {file for file in folder.rglob("[!.]*") if file.is_file()}
        assert {file for file in files - taken if "__pycache__" not in file.parts} == set()
        assert folder / "py.typed" in taken or folder.name == "twofold"


def test_python_m_twofold_runs_beside_a_file_named_like_one_of_pythons_and_replays(tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('the wrong json')")
    (tmp_path / "mine.py").write_text("def count(n): return n")
    command = [sys.executable, "-m", "twofold", "check", "queens", "mine.py"]
    first = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    replay = first.stdout.partition("replay: ")[2].strip()
    assert (first.returncode, " -m twofold check queens" in replay) == (1, True), first.stderr
    again = subprocess.run(replay, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (again.returncode, again.stdout.count("FAIL on queens 2")) == (1, 1), again.stderr


def test_two_first_runs_at_once_leave_a_cache_that_the_next_one_uses(tmp_path):
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    firsts = [subprocess.Popen([*TWOFOLD, *QUEENS], env=cold, **pipes) for _ in range(2)]
    outputs, messages = zip(*(first.communicate(timeout=240) for first in firsts), strict=True)
    assert "compiling" in "".join(messages)
    third = twofold(*QUEENS, env=cold)
    # A slow machine shows its progress.
    assert [line for line in third.stderr.splitlines() if "counting in parts" not in line] == []
    assert [json.loads(output)["count"] for output in (*outputs, third.stdout)] == [4, 4, 4]


def test_a_run_needs_no_home_and_no_cache(tmp_path):
    pytest.importorskip("numba", "0.62")  # Older ones cannot be kept from caching beside our code.
    (tmp_path / "file").touch()
    nowhere = str(tmp_path / "file" / "folder")  # Not even root can make this.
    homeless = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], nowhere)
    if WINDOWS:  # There the cache does not depend on HOME.
        homeless["TWOFOLD_CACHE"] = nowhere
    homeless["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserProvidedCacheLocator,UserWideCacheLocator"
    done = twofold(*QUEENS, env=homeless)
    assert (done.returncode, json.loads(done.stdout)["count"]) == (0, 4)
    [message] = done.stderr.splitlines()
    assert "compiling" in message
