"""Everything that release 0.1.0 offered is still there. More may be added, and nothing removed.

That release wrote `0.1.0.json` (by way of `release_surface.py`), `parts/` and `saved/`.
"""

import json
import shutil
from inspect import Parameter, signature

import pytest
import release_surface as surface
from release_surface import RELEASE, twofold

from twofold import api

RECORD = json.loads((RELEASE / "0.1.0.json").read_text())
WRONG_AT_FIVE = "def solve(n):\n    return {1: 1, 2: 0, 3: 0, 4: 2}.get(n, 7)\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("release")
    surface.prepare(made)
    return made


@pytest.mark.parametrize("name", RECORD["functions"])
def test_every_call_that_worked_still_works(name):
    function = dict(surface.functions())[name]
    before, today = RECORD["functions"][name], surface.parameters(function)
    for each, kind in before.items():  # One that had no default may have gained one.
        assert today[each] == kind or today[each].startswith(f"{kind} = ")
    positional = [each for each, kind in before.items() if kind.startswith("positional")]
    assert list(today)[: len(positional)] == positional
    for added in today.keys() - before.keys():
        parameter = signature(function).parameters[added]
        assert parameter.default is not Parameter.empty or today[added].startswith("var_")


@pytest.mark.parametrize("name", RECORD["classes"])
def test_every_attribute_remains(name):
    assert set(RECORD["classes"][name]) <= set(surface.attributes(getattr(api, name)))


@pytest.mark.parametrize("command", RECORD["flags"])
def test_every_flag_remains(command):
    assert set(RECORD["flags"][command]) <= set(surface.flags(command))


def test_every_problem_keeps_its_solvers():
    listed = map(json.loads, twofold("list --json").stdout.splitlines())
    today = {each["problem"]: each["solvers"] for each in listed}
    for problem, solvers in RECORD["solvers"].items():
        assert set(solvers) <= set(today[problem]), problem


@pytest.mark.parametrize("words", RECORD["commands"])
def test_every_exit_status_and_json_field_remains(folder, words):
    before, today = RECORD["commands"][words], surface.outcome(words, folder)
    assert today["status"] == before["status"]
    assert set(before["fields"]) <= set(today["fields"])


def test_a_results_folder_loads_with_every_column(folder):
    assert set(RECORD["columns"]) <= set(api.load_results(folder / "results").columns)


def test_a_count_goes_on_from_stored_parts(tmp_path):
    shutil.copytree(RELEASE / "parts", tmp_path / "out")
    stored = (tmp_path / "out" / "parts.jsonl").read_text()
    done = twofold(
        "solve queens 6 --ask count --solver wirth --threads 2 --out out --json", tmp_path
    )
    assert (done.returncode, json.loads(done.stdout)["count"]) == (0, 4)
    assert (tmp_path / "out" / "parts.jsonl").read_text().startswith(stored)


def test_a_saved_failure_is_read_and_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASE / "saved", "saved")
    (tmp_path / "mine.py").write_text(WRONG_AT_FIVE)
    api.check("queens", "mine.py:solve", ask="count", sizes="1..5", saved="saved")
    [file] = (tmp_path / "saved").iterdir()
    assert [each["instance"] for each in json.loads(file.read_text())["failures"]] == ["5", "6"]
