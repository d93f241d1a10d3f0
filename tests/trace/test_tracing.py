"""`trace` from end to end: real searches in a worker, and CP-SAT's hindsight."""

import importlib
import inspect
import json
import subprocess
import sys

import pytest

from twofold.api import InputError, define, solve, trace
from twofold.catalogue.built_in import built_in, problem_names
from twofold.core.run import Run
from twofold.core.solver import Found, Node
from twofold.problems import queens
from twofold.render.trace.tree import SearchTree
from twofold.trace import hindsight

SMALL_NURIKABE = ". . . .\n. 4 . .\n. . . ."


def twofold(*arguments):
    command = [sys.executable, "-c", "from twofold.cli.main import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_four_queens_goes_wrong_at_once_and_is_solved_at_node_eight():
    done = twofold("trace", "queens", "4", "--hindsight", "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["solver"], record["complete"]) == (0, "dfs", True)
    last = record["nodes"][-1]
    assert (last["number"], last["outcome"], last["partial"]) == (8, "solution", [2, 4, 1, 3])
    assert record["wrong_turns"] == [{"id": 1, "spent": 4, "noticed": True}]


def test_a_big_search_is_stopped_where_the_tree_is_cut_off(tmp_path):
    out = tmp_path / "tree.svg"
    done = twofold("trace", "queens", "30", "--nodes", "5", "--out", str(out))
    assert done.returncode == 0
    assert "cut off at 5 nodes" in done.stdout
    assert out.read_text(encoding="utf-8").count("data-node") == 6


def test_a_tree_that_just_fits_is_not_cut_off():
    assert [trace("queens", 4, nodes=nodes).tree.cut_off for nodes in (8, 7)] == [False, True]


@pytest.mark.parametrize("at_the_root", [100, 1], ids=["all known", "asked node by node"])
@pytest.mark.parametrize(
    ("problem", "instance", "solver"),
    [
        ("queens", 4, "dfs"),
        ("nurikabe", SMALL_NURIKABE, "trail"),
        # Its branches leave out what their elders chose, which no partial solution shows.
        ("knight-cover", "3x4", "bfs"),
        ("addition-chain", 7, "bfs"),
    ],
    ids=["queens", "nurikabe", "knight-cover", "addition-chain"],
)
def test_hindsight_foretells_what_the_whole_search_finds(
    monkeypatch, problem, instance, solver, at_the_root
):
    monkeypatch.setattr(hindsight, "AT_THE_ROOT", at_the_root)
    whole = trace(problem, instance, solver=solver, ask="all", nodes=5000).tree
    start = trace(problem, instance, solver=solver, ask="all", nodes=12, hindsight=True).tree
    assert not whole.cut_off
    assert [node.viable for node in start.nodes] == [
        any(below.event.outcome == "solution" for below in node.subtree())
        for node in whole.nodes[: len(start.nodes)]
    ]


def test_an_is_not_branch_takes_no_credit_for_its_elders_solution():
    events = [Node(0, None, ()), Node(1, 0, (2,)), Node(2, 0, (None, 4))]
    tree = SearchTree.grown(built_in("queens").problem, queens.Queens(4), events, "", cut_off=True)
    answer = Run("", "", "", "all", complete=True, values=[(2, 4, 1, 3), (3, 1, 4, 2)])
    hindsight.add_hindsight(tree, lambda *_: answer)
    assert [node.viable for node in tree.nodes] == [True, True, False]


def test_an_oracle_that_ran_out_of_time_decides_nothing():
    tree = trace("queens", 4).tree
    hindsight.add_hindsight(tree, lambda *_: Run("", "", "", "all", status="timeout"))
    assert not tree.has_hindsight


def test_iterative_deepening_shows_each_round():
    tree = trace("addition-chain", 5).tree
    assert [root.label for root in tree.roots] == [f"limit {limit}" for limit in range(4)]


def test_heights_are_on_the_board():
    tree = trace("nurikabe", SMALL_NURIKABE, solver="heights").tree
    assert "1?" in {cell.note for row in tree.picture(tree.nodes[1]).cells for cell in row}


@pytest.mark.parametrize(
    ("instance", "options", "cause"),
    [
        (4, {"solver": "cpsat"}, "only a hand-written search can be traced; choose from"),
        (4, {"nodes": 0}, "--nodes must be from 1"),
        ("4..5", {}, "holds several"),
    ],
)
def test_bad_usage_is_refused(instance, options, cause):
    with pytest.raises(InputError, match=cause):
        trace("queens", instance, **options)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    result = trace("queens", 4)
    with pytest.raises(InputError, match=r"saved as \.svg, \.html or \.json"):
        result.save(tmp_path / "tree.png")
    with pytest.raises(InputError, match=r"tree\.html: cannot be written"):
        result.save(tmp_path / "missing" / "tree.html")


SMALL = {
    "queens": 4,
    "sudoku": "12....3.........",
    "exact-cover": "a b c\na b\nc\na\nb c",
    "nurikabe": SMALL_NURIKABE,
    "knight-cover": "3x4",
    "betsy": 3,
    "superprime": 2,
    "addition-chain": 7,
    "fifteen": "1 2 3/4 0 6/7 5 8",
}


@pytest.mark.parametrize("problem", problem_names())
def test_a_trace_has_the_nodes_that_solve_counts_or_a_caption(problem):
    subject = built_in(problem)
    instance = SMALL.get(problem, subject.problem.examples[0])
    searches = {"backtrack", "dfs", "bfs", "iddfs", "wirth", "trail"} & subject.solvers.keys()
    search = importlib.import_module(f"twofold.backtrack.{problem.replace('-', '_')}").search
    if "request" not in inspect.signature(search).parameters:
        searches.remove("backtrack")  # It does not report its nodes.
    for solver in sorted(searches):
        for ask in ("one", "first", "count"):
            shown = trace(problem, instance, solver=solver, ask=ask, nodes=50_000)
            assert not shown.tree.cut_off
            if "stands in" not in shown.tree.caption:
                run = solve(problem, instance, solver=solver, ask=ask, threads=1)
                assert (shown.tree.size, shown.run.count) == (run.nodes, run.count), (solver, ask)


def test_a_stand_in_is_named_in_every_form_even_when_cut_off():
    shown = trace("addition-chain", 23, solver="backtrack", nodes=5)
    for form in (shown.text(), shown.svg(), shown.html(), shown.to_json()["caption"]):
        assert "shows plain IDA*" in form
    assert trace("addition-chain", 7, solver="iddfs").to_json()["caption"] is None


@pytest.mark.parametrize("solutions", [[], [(1,)]], ids=["finds none", "finds one"])
def test_a_search_that_reports_no_nodes_is_refused(solutions):
    def with_events(instance, request):
        yield from map(Found, solutions)
        return True

    for search in (lambda _: iter(solutions), with_events):
        with pytest.raises(InputError, match=r"does not report its nodes|made no recursive call"):
            trace(define(search=search), 3)


@pytest.mark.parametrize(
    ("problem", "instance", "solver"),
    [
        ("queens", 5, "dlx"),
        ("sudoku", "12....3........4", "dlx"),
        ("sudoku", "1" + "." * 15, "backtrack"),
    ],
)
def test_the_compiled_searches_have_a_stand_in_with_the_same_solutions(problem, instance, solver):
    tree = trace(problem, instance, solver=solver, ask="all", nodes=5000, hindsight=True).tree
    reached = [node for node in tree.nodes if node.event.outcome == "solution"]
    assert sorted(node.partial for node in reached) == sorted(
        solve(problem, instance, ask="all").values
    )
    assert "stands in" in tree.caption and all(node.viable for node in reached)


@pytest.mark.parametrize(
    ("problem", "instance"), [("betsy", "3x2"), ("knight-cover", "2x2"), ("fifteen", "2 1/3 0")]
)
def test_a_search_that_stops_at_its_root_has_a_dead_root(problem, instance):
    for solver in (None, "backtrack"):
        summary = trace(problem, instance, solver=solver).tree.summary()
        assert summary[-1].startswith("There is no solution")
