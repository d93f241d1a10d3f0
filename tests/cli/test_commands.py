"""The commands as a person or a script meets them: output, JSON and exit status."""

import itertools
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from in_process import twofold
from support import DATA, ROOT, TWOFOLD, json_lines, needs_data
from support import twofold as in_a_subprocess

from twofold.api import InputError, compare, solve
from twofold.catalogue.built_in import problem_names

RUN_FIELDS = {"problem", "instance", "solver", "ask", "complete", "status", "count", "cost"}
RUN_FIELDS |= {"bound", "solutions", "nodes", "seconds", "build_seconds", "peak_bytes"}
RUN_FIELDS |= {"seed", "repeat", "error"}
COUNTER = """
def solve(n, done=()):
    if len(done) == n:
        return 1
    attacked = {c + way * (len(done) - r) for r, c in enumerate(done) for way in (-1, 0, 1)}
    return sum(solve(n, (*done, c)) for c in range(n) if c not in attacked)
"""


def command(words, *more, **options):
    return twofold(*words.split(), *more, **options)


@pytest.mark.slow
def test_the_tour_agrees_on_every_problem_and_names_its_folder(tmp_path):
    done = command("compare --repeat 1 --json", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    records = json_lines(done.stdout)
    assert {record["problem"] for record in records} == set(problem_names())
    assert {record["verdict"] for record in records} == {"agree"}
    [folder] = (tmp_path / "twofold-results").iterdir()
    assert folder.name in done.stderr
    written = {file.name for file in folder.iterdir()}
    assert written >= {"runs.jsonl", "timings.csv", "timings.md", "report.html"}


def test_compare_prints_a_row_for_each_instance():
    done = command("compare queens 4..6")
    rows = [line.split() for line in done.stdout.splitlines()[2:5]]
    assert [(row[0], row[1], row[-1]) for row in rows] == [
        ("4", "2", "agree"),
        ("5", "10", "agree"),
        ("6", "4", "agree"),
    ]
    assert done.returncode == 0


def test_many_instances_get_a_summary():
    done = command("compare addition-chain 1..30 --solvers bfs,iddfs --repeat 1")
    assert len(done.stdout.splitlines()) <= 12  # Each solver may have its own slowest instance.
    assert "30 of 30" in done.stdout


def test_solve_lists_as_json_with_the_promised_fields():
    done = command("solve queens 3..4 --ask all --solver dfs --json")
    none, two = json_lines(done.stdout)
    assert none.keys() == two.keys() >= RUN_FIELDS
    assert (none["solutions"], none["complete"]) == ([], True)
    assert (two["solutions"], two["count"], two["instance"]) == (["2 4 1 3", "3 1 4 2"], 2, "4")


@pytest.mark.parametrize(
    ("words", "status", "exit_status"),
    [
        ("queens 8 --ask count --limit 5", "limit", 0),
        ("queens 3", "finished", 0),
        ("queens 30 --ask first --timeout 0.2", "timeout", 3),
    ],
)
def test_how_a_run_ends_decides_the_exit_status(words, status, exit_status):
    done = command(f"solve {words} --solver dfs --json")
    assert (json.loads(done.stdout)["status"], done.returncode) == (status, exit_status)


def test_one_bad_puzzle_is_reported_and_the_rest_are_solved(tmp_path):
    good = "." + "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))[1:]
    (tmp_path / "many.txt").write_text(f"{good}\n{good[:-1]}\n{good}\n")
    for words in (
        "solve sudoku many.txt --solver copy",
        "compare sudoku many.txt --solvers copy,trail",
    ):
        done = command(f"{words} --json", cwd=tmp_path)
        assert (done.returncode, len(json_lines(done.stdout))) == (2, 2)
        assert "many.txt, line 2" in done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve queens 0", "0"),
        ("solve queens eight", "eight"),
        ("solve queens 10000000000", "10000000000"),
        ("compare queens 1..999999999", "range"),
        (f"solve sudoku {'.' * 80}", "80"),
        ("solve sudoku missing.txt", "missing.txt: no such file"),
        ("solve quens 8", "did you mean 'queens'?"),
        ("solve queens 8 --solver backtrak", "did you mean 'backtrack'?"),
        ("solve queens 8 --ask best", "no cost"),
        ("solve queens 8 --limit 3", "--limit"),
        ("solve queens 8 --timeout 0", "--timeout"),
        ("solve queens 8 --threads two", "--threads"),
        ("solve queens 8 --solver dfs --log", "CP-SAT"),
        ("solve queens 8 --ask count --param num_workers=2", "refused"),
        ("solve queens", "INSTANCE"),
        ("solv", "solv"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(words, message):
    done = command(words)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert message in line


def test_a_terminal_without_utf8_gets_plain_text():
    done = in_a_subprocess(
        "solve", "queens", 4, "--solver", "dfs", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.stdout.count("Q") == 4
    assert "\\" not in done.stdout
    assert "\x1b" not in done.stdout


def test_solve_draws_to_svg_and_exports_the_model(tmp_path):
    done = in_a_subprocess(
        *["solve", "queens", "5", "--out", "q.svg", "--export", "q.pb.txt", "--log", "--json"],
        cwd=tmp_path,
    )
    assert json.loads(done.stdout)["count"] == 1
    assert "CP-SAT" in done.stderr
    assert "<svg" in (tmp_path / "q.svg").read_text()
    assert "constraints" in (tmp_path / "q.pb.txt").read_text()


def test_list_and_describe_speak_json():
    listed = json_lines(command("list --json").stdout)
    assert [record["problem"] for record in listed] == problem_names()
    assert all(record["solvers"][:2] == ["cpsat", "backtrack"] for record in listed)
    assert json.loads(command("describe udder --json").stdout)["cost"] == "distance"


def test_version_and_completion():
    assert command("--version").stdout.startswith("twofold 0.")
    words = {
        "_TWOFOLD_COMPLETE": "complete_bash",
        "COMP_WORDS": "twofold solve su",
        "COMP_CWORD": "2",
    }
    assert in_a_subprocess(env=os.environ | words).stdout.split() == [
        "sudoku",
        "superprime",
        "subsets",
        "subset-sum",
    ]


def test_a_script_needs_no_main_guard_and_may_sit_beside_a_models_file(tmp_path):
    (tmp_path / "models.py").write_text("raise SystemExit('not this one')")
    (tmp_path / "script.py").write_text(
        "from twofold.api import compare, solve\n"
        "print(solve('queens', 8, ask='count').count, type(compare('queens', range(4, 6)).table))"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split()[0] == "92"
    assert "DataFrame" in done.stdout


def test_python_takes_rows_and_reader_options():
    grid = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
    assert solve("sudoku", grid, solver="copy").instance == "1.....2..3.....4"
    assert solve("queens", 8, ask="count", solver="dfs", up_to_symmetry=True).count == 12
    assert solve("maze", ["..", "#."], solver="bfs", start=(1, 1), end=(2, 2)).solutions == ["RD"]
    with pytest.raises(InputError, match="several"):
        solve("queens", "4..5")


def test_standard_input_is_answered_as_it_arrives():
    words = [*TWOFOLD, *["solve", "superprime", "-", "--ask", "count", "--solver", "dfs", "--json"]]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ThreadPoolExecutor() as reader, subprocess.Popen(words, **pipes, bufsize=0) as process:
        try:
            for sent, counts in ((b"1\n2\n", [4, 9]), (b"3\n", [14])):
                process.stdin.write(sent)
                lines = [reader.submit(process.stdout.readline).result(20) for _ in counts]
                assert [json.loads(line)["count"] for line in lines] == counts
        finally:
            process.stdin.close()
    assert process.returncode == 0


def test_compare_refuses_input_that_never_ends(monkeypatch):
    monkeypatch.setattr("twofold.compare.sweep.MOST_INSTANCES", 50)
    monkeypatch.setattr(sys, "stdin", itertools.repeat("8\n"))
    done = command("compare queens -")
    assert (done.returncode, "at most 50 instances" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--solvers dfs", "two or more solvers"),
        ("--solvers dfs,counter.py --ask all", "only counts"),
    ],
)
def test_a_hunt_that_can_catch_nothing_says_why(tmp_path, words, message):
    (tmp_path / "counter.py").write_text(COUNTER)
    done = command(f"compare queens --hunt {words}", cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_program_that_cannot_count_a_part_counts_the_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("twofold.solve.task.SPLIT_AFTER", 1e-9)
    (tmp_path / "counter.py").write_text(COUNTER)
    done = command(
        "solve queens 6 --ask count --solver counter.py --threads 2 --json", cwd=tmp_path
    )
    assert (done.returncode, json.loads(done.stdout)["count"]) == (0, 4)


@needs_data
def test_published_sudoku_counts():
    file = DATA / "sudoku" / "tdoku_test_puzzles.txt"
    published = [int(line.split(":")[1]) for line in file.read_text().split()]
    done = command("solve sudoku --ask count --solver backtrack --json", file, cwd=ROOT)
    assert [record["count"] for record in json_lines(done.stdout)] == published
    assert len(published) == 43


def test_two_parameter_sets_can_be_timed_against_each_other():
    results = compare("queens", 6, solvers=["cpsat", "cpsat:linearization_level=2"], repeat=1)
    assert results.verdict == "agree"
    options = [trial.setting.options for trial in results.comparisons[0].trials]
    assert options == [{}, {"params": {"linearization_level": "2"}}]


def test_a_given_is_values_or_text_and_one_of_another_form_is_refused():
    for given in ((2,), "2", (None, 4)):
        assert solve("queens", 4, ask="all", solver="dfs", given=given).solutions == ["2 4 1 3"]
    for solver in ("cpsat", "backtrack"):
        assert solve("betsy", 3, ask="all", solver=solver, given=["D"]).solutions == ["DRURDDLL"]
        assert solve("knight-cover", 4, solver=solver, given=[[2, 2]]).count == 1
    with pytest.raises(InputError, match="no open places"):
        solve("betsy", 4, given=(None, "R"))
