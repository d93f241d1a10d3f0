"""A file of many small instances, which the workers read, solve and format themselves."""

import json
import signal
import subprocess
from random import Random

import pytest
from support import TWOFOLD, json_lines, needs_signals, twofold, wait_until

from twofold.cli.json_lines import JsonLines
from twofold.core.run import Run
from twofold.problems import sudoku

pytestmark = pytest.mark.slow

HALVES = """
import os, pathlib, time

def separate_instances(lines):
    return enumerate(lines, 1)

def read(text):
    return int(text)

def rules(n, solution):
    return None if 2 * solution[0] == n else "it is not half"

def search(n):
    if n == -2:
        os._exit(7)
    if n == -4:
        pathlib.Path("stuck").touch()
        time.sleep(1000)
    if n == -6:
        yield (1,)
    if n == -8:
        held = b"x" * 2**29
        time.sleep(1000)
    if n % 2 == 0:
        yield (n // 2,)
"""
SOLVE = ["solve", "halves.py", "--solver", "backtrack", "--json"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "halves.py").write_text(HALVES)
    return tmp_path


def write_lines(folder, lines):
    (folder / "many.txt").write_text("".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize("threads", [1, 2])
def test_only_the_instance_at_fault_is_blamed_and_the_order_is_kept(folder, threads):
    numbers = list(range(1500))
    faults = {20: (-8, "memory"), 400: (-2, "crash"), 401: (-4, "timeout"), 1400: (-6, "crash")}
    for place, (number, _) in faults.items():
        numbers[place] = number
    write_lines(folder, numbers)
    limits = ["--timeout", 1, "--memory", 300, "--threads", threads]
    done = twofold(*SOLVE, "many.txt", *limits, cwd=folder)
    runs = json_lines(done.stdout)
    assert [run["instance"] for run in runs] == [str(number) for number in numbers]
    assert (done.returncode, runs[1400]["fault"]) == (1, "invalid")
    assert len({tuple(run) for run in runs}) == 1
    for place, run in enumerate(runs):
        if place in faults:
            assert (run["status"], run["complete"]) == (faults[place][1], False)
        else:
            halves = [] if place % 2 else [[place // 2]]
            assert run["complete"]
            assert [[int(text.strip("[(,)]"))] for text in run["solutions"]] == halves


@needs_signals
def test_an_interrupt_keeps_every_answer_before_the_instance_under_way(folder):
    write_lines(folder, [*range(0, 2400, 2), -4, 8])
    with (folder / "out").open("w") as out:
        process = subprocess.Popen([*TWOFOLD, *SOLVE, "many.txt"], cwd=folder, stdout=out)
    try:
        wait_until(lambda: (folder / "out").read_text().count("\n") == 1200)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
    *answered, last = json_lines((folder / "out").read_text())
    assert [run["instance"] for run in answered] == [str(n) for n in range(0, 2400, 2)]
    assert (last["instance"], last["status"]) == ("-4", "interrupted")


def test_each_line_of_a_slow_pipe_is_answered_before_the_next_comes(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*TWOFOLD, *SOLVE, "-"], cwd=folder, **pipes) as process:
        for number in (10, 20, 30):
            print(number, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["instance"] == str(number)
    assert process.returncode == 0


def test_a_bad_line_is_named_and_the_lines_for_a_person_keep_their_labels(tmp_path):
    solved = "1234341221434321"
    write_lines(tmp_path, [*[solved[:-1] + "."] * 3, "1" * 30, "11" + "." * 14, "." + solved[1:]])
    done = twofold("solve", "sudoku", "many.txt", "--solver", "multiway", cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert lines.pop(3).startswith("many.txt:5: no solution: the givens clash")
    assert lines == [f"many.txt:{line}: solved  {solved}" for line in (1, 2, 3, 6)]
    assert done.returncode == 2
    assert "many.txt" in done.stderr
    assert "4" in done.stderr.partition("a Sudoku has")[0]


def test_the_quick_json_is_the_ordinary_json():
    runs = [
        Run("p", 'a "quoted"\nline', "s", "one", solutions=["é", "\0"], nodes=3, seconds=0.25),
        Run("p", "\0", "s", "one", solutions=[], nodes=2**70, seconds=12.5),
        Run("p", "1", "s", "count", count=7, cost=1.5, depth=4, seconds=0.125),
    ]
    writer = JsonLines()
    for run in runs:
        assert list(json.loads(writer.line("", run)).items()) == list(run.to_json().items())


@pytest.mark.parametrize("side", [4, 6, 9])
def test_the_quick_sudoku_rules_accept_what_the_definition_accepts(side):
    height, width = sudoku.BOXES[side]
    cells = [(row, column) for row in range(side) for column in range(side)]
    full = [(row * width + row // height + column) % side + 1 for row, column in cells]
    rng, verdicts = Random(side), set()
    for _ in range(600):
        grid, (a, b) = full.copy(), rng.sample(range(side), 2)
        givens = [digit if rng.random() < 0.03 else 0 for digit in full]
        match rng.randrange(4):
            case 0:  # Swapping rows or columns breaks nothing but boxes and givens.
                grid = [full[{a: b, b: a}.get(r, r) * side + c] for r, c in cells]
            case 1:
                grid = [full[r * side + {a: b, b: a}.get(c, c)] for r, c in cells]
            case 2:
                grid[a], grid[b * side] = grid[b * side], grid[a]
            case _:
                grid[rng.randrange(len(grid))] = rng.choice([0, -1, 1, side + 1, 257, None])
        pairs = {
            (unit, digit)
            for (r, c), digit in zip(cells, grid, strict=True)
            for unit in (f"r{r}", f"c{c}", (r // height, c // width))
            if digit in range(1, side + 1)
        }
        kept = all(given in (0, digit) for given, digit in zip(givens, grid, strict=True))
        right = kept and len(pairs) == 3 * len(cells)
        assert (sudoku.rules(sudoku.Sudoku(height, width, tuple(givens)), grid) is None) == right
        verdicts.add(right)
    assert verdicts == {True, False}
