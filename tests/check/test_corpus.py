import ast
import importlib
import shutil
from dataclasses import replace

import pytest
from support import ROOT

from twofold.api.arguments import subject_of
from twofold.catalogue.built_in import problem_names


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: importlib.import_module(f"bench.{name}")


def test_the_right_programs_cover_many_problems_and_every_file(bench):
    right = bench("corpus.right")
    assert len({program.problem for program in right.RIGHT.values()} & {*problem_names()}) >= 13
    assert set(right.RIGHT) == {path.name for path in right.PROGRAMS.glob("*.*")}
    assert len(right.RIGHT) >= 25
    assert sum(name.endswith(".c") for name in right.RIGHT) >= 3


def test_each_bug_is_a_program_of_its_own(bench):
    broken = bench("corpus.broken")
    assert len(broken.BROKEN) == sum(map(len, broken.BY_KIND.values())) >= 60
    assert len({program.source for program in broken.BROKEN.values()}) == len(broken.BROKEN)
    for program in broken.BROKEN.values():
        if program.file.endswith(".py"):
            compile(program.source, program.name, "exec")


@pytest.mark.parametrize("file", ["queens_sets.py", "cover_masks.py", "maze_numpy.py"])
def test_each_mutant_is_python_and_is_not_its_original(bench, file):
    original = bench("corpus.right").RIGHT[file]
    trees = [ast.dump(ast.parse(each.source)) for each in bench("corpus.mutants").mutants(original)]
    assert len(trees) > 15
    assert ast.dump(ast.parse(original.source)) not in trees


def test_another_best_solution_is_no_difference_but_a_worse_one_is(bench, monkeypatch):
    difference, right = bench("corpus.difference"), bench("corpus.right").RIGHT
    monkeypatch.setattr(difference, "_ROUNDS", 1)
    maze = right["maze_depth_first.py"]
    original = difference.Original(maze)
    turned = maze.source.replace("STEPS.items()", "reversed(STEPS.items())")
    assert original.difference(replace(maze, source=turned)) is None
    worse = bench("corpus.broken").BROKEN["maze_depth_first.py: never comes back by a shorter way"]
    assert "another answer" in original.difference(worse)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("queens_mirror.py", None),
        ("queens_mirror.py: middle twice", "wrong-count"),
        ("queens_audited.py: never starts in a corner", "bad-prune"),
        ("queens.c: modulo n", "wrong-count"),
        ("sudoku_in_place.py: success is not passed up", "missed"),
        ("sudoku_unique.py: makes up a count", "wrong-count"),
        ("sudoku_any_side.py: never looked at", "invalid"),
    ],
)
def test_a_program_gets_its_verdict_and_a_replay_that_shows_it(bench, only, name, kind):
    program = (bench("corpus.right").RIGHT | bench("corpus.broken").BROKEN)[name]
    if program.file.endswith(".c") and not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    only(0)
    result = bench("check").judged(bench("check").Case("", program, kind), budget=60)
    assert (result.kind, result.mistake) == (kind, None), result.report


@pytest.mark.parametrize("name", ["cover_masks.py: 32 bits", "fifteen_a_star.py: counts the blank"])
def test_the_chosen_instances_show_rare_bugs(bench, name):
    program = bench("corpus.broken").BROKEN[name]
    wrong, right = {}, {}
    exec(program.source, wrong)
    exec(bench("corpus.right").RIGHT[program.file].source, right)
    problem = subject_of(program.problem).problem
    family = next(iter(problem.families.values()))
    calls = (family.arguments(problem.read(text)) for text in family.chosen)
    assert any(wrong["solve"](**call) != right["solve"](**call) for call in calls)
