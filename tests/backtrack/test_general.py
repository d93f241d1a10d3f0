"""The textbook searches, on any model."""

from itertools import combinations, pairwise
from random import Random

import pytest
from ortools.sat.python.cp_model import CpModel
from script_support import QUEENS, script

from twofold.api import InputError, compare, solve, solve_model, trace
from twofold.backtrack.general import packed


def queens(n):
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"q[{i}]") for i in range(n)]
    for slope in (0, 1, -1):
        cp.add_all_different([x + slope * i for i, x in enumerate(q)])
    return cp, q


def colouring(seed):
    random, cp = Random(seed), CpModel()
    colours = [cp.new_int_var(0, random.randint(0, 3), f"c{v}") for v in range(7)]
    for u, v in combinations(colours, 2):
        if random.random() < 0.3:
            cp.add(u != v if random.random() < 0.7 else u + 1 >= v)
    cp.add(colours[3] != 1)
    return cp, colours


def first_choices(tmp_path, body, solver):
    tree = trace(script(tmp_path, body), solver=solver).tree
    return [node.label for node in tree.nodes[1:]]


@pytest.mark.parametrize(("solver", "nodes"), [("bt", 2056), ("fc", 1724)])
def test_eight_queens_take_the_textbook_number_of_nodes(solver, nodes):
    run = solve_model(*queens(8), ask="count", solver=solver)
    assert (run.count, run.nodes, run.depth) == (92, nodes, 8)


def test_more_inference_never_takes_more_nodes():
    for seed in range(20):
        runs = [solve_model(*colouring(seed), ask="count", solver=s) for s in ("bt", "fc", "mac")]
        assert runs[0].count == runs[1].count == runs[2].count
        assert runs[0].nodes >= runs[1].nodes >= runs[2].nodes


def test_arc_consistency_needs_no_backtracking_on_a_chain():
    cp = CpModel()
    x = [cp.new_int_var(0, 5, f"x{i}") for i in range(6)]
    for a, b in pairwise(x):
        cp.add(a < b)
    assert solve_model(cp, x, ask="count", solver="mac").nodes == 6


@pytest.mark.parametrize("solver", ["fc", "fc:order=mrv"])
def test_packed_domains_give_the_plain_searchs_nodes_and_solutions(solver, monkeypatch):
    def results():
        models = [queens(7), *map(colouring, range(30))]
        runs = [solve_model(*model, ask="all", solver=solver) for model in models]
        return [(run.nodes, run.depth, run.values) for run in runs]

    search, calls = packed.search, []
    monkeypatch.setattr(packed, "search", lambda *given: calls.append(1) or search(*given))
    quick = results()
    monkeypatch.setattr(packed, "suits", lambda _: False)
    assert len(calls) == 31 and quick == results()


def test_helpers_do_not_multiply_a_count():
    cp, q = queens(6)
    cp.add(cp.new_int_var(0, 9, "spare") >= q[0])
    counts = [
        solve_model(cp, q, ask="count", solver=s).count for s in ("bt", "fc", "mac", "classic")
    ]
    assert counts == [4] * 4


def test_a_search_may_be_deeper_than_pythons_stack():
    cp = CpModel()
    x = [cp.new_bool_var(f"x{i}") for i in range(1500)]
    for a, b in pairwise(x):
        cp.add(a != b)
    assert solve_model(cp, x, ask="count", solver="mac").count == 2


def test_a_large_domain_is_refused_by_name():
    cp = CpModel()
    x = cp.new_int_var(0, 10**9, "money")
    with pytest.raises(InputError, match="fc cannot take the variable money: it has 1,000,000,001"):
        solve_model(cp, [x], solver="fc")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solver", "choices"),
    [
        ("fc", ["a = 0", "b = 1", "c = 0"]),
        ("fc:order=mrv", ["c = 0", "b = 1", "a = 0"]),
        ("fc:order=degree", ["b = 0", "a = 1", "c = 1"]),
        ("fc:values=lcv", ["a = 3", "b = 2", "c = 0"]),
    ],
)
def test_the_orders_choose_as_their_names_say(tmp_path, solver, choices):
    body = """
        a, b, c = (model.new_int_var(0, top, name) for name, top in zip("abc", (3, 2, 1)))
        model.add(a != b)
        model.add(b != c)
    """
    assert first_choices(tmp_path, body, solver) == choices


@pytest.mark.slow
def test_a_trace_shows_the_domains_and_the_line_that_wipes_one_out(tmp_path):
    result = trace(script(tmp_path, QUEENS), 4, solver="fc", hindsight=True)
    _, first, second, *_ = result.to_json()["nodes"]
    assert (first["label"], first["board"]) == ("q[0] = 0", ["q[1]: 2 3", "q[2]: 1 3", "q[3]: 1 2"])
    assert second["outcome"] == "dead" and second["partial"] == [0, 2, None, None]
    assert second["why"][:2] == ["no value is left for q[2]", "by q[1] - 1 != q[2] - 2"]
    assert second["why"][2].endswith("line 8: model.AddAllDifferent(q[i] - i for i in range(n))")
    assert "no value is left" in result.svg() and "no value is left" in result.html()
    assert first["viable"] is False and result.run.nodes == result.tree.size == 8


@pytest.mark.slow
def test_hindsight_is_withheld_where_a_node_is_no_partial_solution():
    result = trace("queens", 4, solver="fc", hindsight=True)
    assert not result.tree.has_hindsight and "There is no hindsight" in result.text()


@pytest.mark.slow
def test_they_solve_the_built_in_problems():
    solvers = ["cpsat", "classic", "bt", "fc:order=mrv", "mac"]
    assert compare("queens", [6], solvers=solvers, repeat=1).verdict == "agree"
    assert solve("addition-chain", 15, solver="classic").cost == 5
