import ast
import importlib
from dataclasses import replace

import pytest
from check_support import fails
from support import ROOT, WINDOWS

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


@pytest.mark.skipif(WINDOWS, reason="Windows has no timer of processor time")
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
        ("queens_audited.py: never starts in a corner", "bad-prune"),
        ("cover_masks.py: 32 bits", "wrong-count"),
        ("fifteen_a_star.py: counts the blank", "not-optimal"),
    ],
)
@pytest.mark.slow
def test_a_broken_program_fails_with_a_replay_that_shows_it(bench, name, kind):
    program = bench("corpus.broken").BROKEN[name]
    result = bench("check").judged(bench("check").Case("", program, kind), budget=30)
    assert (result.kind, result.mistake) == (kind, None), result.report


def test_an_a_star_that_never_lowers_a_distance_fails():
    source = """
        from heapq import heappop, heappush

        def solve(rows, start, end):
            def estimate(cell):
                return steps[cell] + abs(cell[0] - end[0]) + abs(cell[1] - end[1])

            free = {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
            steps, frontier = {start: 0}, [(0, start)]
            while frontier and (cell := heappop(frontier)[1]) != end:
                r, c = cell
                for near in {(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)} & free - steps.keys():
                    steps[near] = steps[cell] + 1
                    heappush(frontier, (estimate(near), near))
            return steps.get(end)
    """
    fails("maze", source, "not-optimal")
