"""A results folder: kept, resumed, and never mixed up or overwritten."""

import json

import pytest
from support import json_lines

from twofold.api import InputError, compare, define
from twofold.compare import store
from twofold.run.journal import Journal

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _no_report(monkeypatch):
    monkeypatch.setattr("twofold.compare.sweep.write_report", lambda *_, **__: None)


def sweep(folder, sizes=(4, 5), **options):
    return compare("queens", sizes, solvers="dfs,wirth", repeat=1, out=folder, **options)


def lines(folder):
    return (folder / "runs.jsonl").read_text().splitlines()


def rewrite(folder, change):
    records = json_lines((folder / "runs.jsonl").read_text())
    change(records)
    (folder / "runs.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


def verdicts(folder):
    return [each.verdict for each in store.load(folder, pytest.fail).values()]


def test_a_second_run_adds_only_what_is_missing(tmp_path):
    sweep(tmp_path)
    before = lines(tmp_path)
    assert [json.loads(line)["format"] for line in before] == [1] * 4
    assert sweep(tmp_path, (4, 5, 6)).verdict == "agree"
    assert lines(tmp_path)[:4] == before
    assert len(lines(tmp_path)) == 6


def test_a_line_cut_off_by_a_kill_is_run_again(tmp_path):
    sweep(tmp_path)
    before = lines(tmp_path)
    (tmp_path / "runs.jsonl").write_text("\n".join(before)[:-200])
    assert sweep(tmp_path).verdict == "agree"
    assert lines(tmp_path)[:3] == before[:3]
    assert verdicts(tmp_path) == ["agree", "agree"]


def test_the_verdict_is_worked_out_again_from_the_stored_runs(tmp_path):
    sweep(tmp_path)
    rewrite(tmp_path, lambda records: (records[0].update(count=3), records.pop()))
    assert verdicts(tmp_path) == ["disagree", "inconclusive"]


def test_runs_from_another_version_are_made_again_with_a_warning(tmp_path):
    sweep(tmp_path)
    rewrite(tmp_path, lambda r: r[0]["setting"]["environment"]["versions"].update(ortools="1.0"))
    rewrite(tmp_path, lambda r: r[1]["setting"]["environment"]["versions"].update(ortools="1.0"))
    with pytest.warns(UserWarning, match="ortools was 1.0"):
        sweep(tmp_path)
    assert len(lines(tmp_path)) == 6
    trials = [t for each in store.load(tmp_path, pytest.fail).values() for t in each.trials]
    assert len(trials) == 4
    assert all(t.setting.environment["versions"]["ortools"] != "1.0" for t in trials)


def test_an_edited_solver_is_run_again_and_its_old_answers_go(tmp_path):
    def attempt(last):
        searches = {"right": lambda n: [(i,) for i in range(n)], "mine": lambda n: [(0,), (last,)]}
        return compare(define(searches=searches), 2, solvers="right,mine", repeat=1, out=tmp_path)

    assert attempt(last=5).verdict == "disagree"
    with pytest.warns(UserWarning, match="the source of mine has changed"):
        assert attempt(last=1).verdict == "agree"
    assert verdicts(tmp_path) == ["agree"]


def test_a_timeout_is_tried_again_only_with_more_time(tmp_path):
    sweep(tmp_path, [30], timeout=0.1)
    sweep(tmp_path, [30], timeout=0.1)
    assert len(lines(tmp_path)) == 2
    sweep(tmp_path, [30], timeout=0.2)
    assert len(lines(tmp_path)) == 4


@pytest.mark.parametrize("name", ["notes.txt", "runs.jsonl", "report.html"])
def test_somebody_elses_folder_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        sweep(tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "mine")]


def test_two_runs_cannot_share_a_folder(tmp_path):
    with Journal(tmp_path / "runs.jsonl"), pytest.raises(InputError, match="another twofold"):
        sweep(tmp_path)


def test_a_newer_format_is_refused_not_misread(tmp_path):
    sweep(tmp_path)
    rewrite(tmp_path, lambda records: records[1].update(format=2))
    with pytest.raises(InputError, match="line 2: format 2 needs a newer twofold"):
        sweep(tmp_path)


def test_a_run_that_stopped_early_is_finished_by_asking_for_fewer_repeats(tmp_path):
    compare("queens", 4, solvers="dfs,wirth", repeat=3, out=tmp_path)
    (tmp_path / "runs.jsonl").write_text("\n".join(lines(tmp_path)[:2]))
    assert sweep(tmp_path, [4]).verdict == "agree"
    assert verdicts(tmp_path) == ["agree"]


def test_runs_are_made_again_when_the_rules_change(tmp_path):
    searches = {"a": lambda n: [(0,), (1,)], "b": lambda n: [(1,), (0,)]}

    def attempt(most):
        problem = define(searches=searches, rules=lambda n, solution: solution[0] <= most)
        return compare(problem, 2, solvers="a,b", repeat=1, out=tmp_path)

    assert attempt(most=1).verdict == "agree"
    assert attempt(most=1).verdict == "agree"
    assert len(lines(tmp_path)) == 2
    with pytest.warns(UserWarning, match="has changed"):
        assert attempt(most=0).verdict == "disagree"
