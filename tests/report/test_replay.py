"""The command that a report gives for an instance runs that instance, as it was run."""

import json

import pytest
from report.made_up import comparison, runs, setting, stored
from typer.testing import CliRunner

from twofold.api import compare, report
from twofold.catalogue.built_in import built_in, problem_names
from twofold.cli.main import app
from twofold.compare.report.replay import replay_of
from twofold.core.commands import split_words
from twofold.core.source import read_instances

SOLVERS = {"a": runs(1), "b": runs(2)}
SCRIPT = """
from ortools.sat.python import cp_model
TOP = 1
model = cp_model.CpModel()
x, y = model.new_int_var(0, TOP, "x"), model.new_bool_var("y")
cp_model.CpSolver().solve(model)
"""


@pytest.mark.parametrize("inline", [1000, 0])
@pytest.mark.parametrize("name", problem_names())
def test_the_command_names_the_same_instance(name, inline, tmp_path, monkeypatch):
    monkeypatch.setattr("twofold.compare.report.replay.LONGEST_INLINE", inline)
    problem = built_in(name).problem
    for text in (problem.write(problem.read(example)) for example in problem.examples):
        replay = replay_of(comparison(text, SOLVERS, name))
        words = split_words(replay.command)
        argument = words[-1] if "--" in words else words[3]
        if replay.file:
            argument = str(tmp_path / "instance.txt")
            (tmp_path / "instance.txt").write_text(text, encoding="utf-8")
        [entry] = read_instances(problem, [argument])
        assert problem.write(entry.instance) == text


def test_the_command_keeps_the_limits():
    at = setting(threads=2, timeout=0.5, memory=300 * 2**20)
    assert replay_of(comparison(8, {"a": runs(1, 1, at=at), "b": runs(1, 1, at=at)})).command == (
        "twofold compare queens 8 --ask count --solvers a,b --threads 2 --timeout 0.5 "
        "--memory 300 --repeat 2"
    )


def test_a_long_instance_gets_a_file_beside_the_page(tmp_path):
    text = "0 1\n" * 5000
    report(stored(tmp_path, [comparison(text, SOLVERS, label="big")]))
    [file] = (tmp_path / "instances").iterdir()
    assert file.read_text() == text
    assert f"compare queens instances/{file.name} " in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_a_script_is_replayed_with_its_options_and_seed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SCRIPT)
    compare("mine.py", ask="count", vars=["x"], set={"TOP": 6}, seed=4, repeat=2, out="out")
    command = replay_of(report("out").comparisons[0]).command
    done = CliRunner().invoke(app, [*split_words(command)[1:], "--json"], standalone_mode=False)
    again = json.loads(done.stdout)["runs"]
    assert [(run["count"], run["seed"]) for run in again] == [(7, 4), (7, 4), (7, 5), (7, 5)]
