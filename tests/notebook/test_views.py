"""What results show in a notebook, and functions as solvers."""

import base64
import gc
import linecache
import pickle
import re
import sys
from dataclasses import replace

import pytest
from support import ROOT

from twofold.api import (
    Cell,
    Checked,
    InputError,
    Picture,
    Report,
    Results,
    Run,
    compare,
    define,
    solve,
    trace,
)
from twofold.api.arguments import solvers_by_name
from twofold.check.result import Failure, SuspectLine
from twofold.compare.store import load
from twofold.core.judge import Finding
from twofold.run.notebook_cells import cell_of
from twofold.solve import notebook_view

MARKUP = '<script>"$x$"</script>'
ESCAPED = "&lt;script&gt;&#34;$x$&#34;&lt;/script&gt;"
LARGEST = 100_000


def stored():
    return Results([*load(ROOT / "tests" / "report" / "format-1", print).values()])


def failed(text):
    picture = Picture(((Cell(text[:30]),),), (text,))
    lines = [SuspectLine(text, 1, text, text)]
    failure = Failure(
        "invalid", text, text, text, text, text, "gave", "", None, [text], picture, lines
    )
    return Checked(text, text, "fail", failure=failure, notes=[text])


def disagreeing(text):
    finding = Finding("missed", text, text, text, Picture(lines=(text,)), why=(text,))
    comparison = replace(stored().comparisons[0], label=text)
    vars(comparison)["findings"] = [finding] * 50
    return comparison


RESULTS = {
    "one solution": lambda t: Run(t, t, t, "one", solutions=[t], error=t, notes=[t]),
    "solutions": lambda t: Run(t, t, t, "all", True, count=2, solutions=[t] * 50),
    "names": lambda t: Run(
        t, t, t, "all", solutions=[t] * 2, names=[t] * 50, values=[(t,) * 50] * 2
    ),
    "failed": failed,
    "passed": lambda t: Checked(t, t, "pass", scope=t, notes=[t]),
    "not checked": lambda t: Checked(t, t, error=t),
    "comparison": disagreeing,
    "results": lambda t: Results([disagreeing(t)] * 20, [InputError(t)]),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_a_users_text_stays_text(kind):
    html = RESULTS[kind](MARKUP)._repr_html_()
    assert ESCAPED in html and "<script" not in html and "tex2jax_ignore" in html
    for image in re.findall(r"base64,([^\"]*)", html):
        assert b"<script" not in base64.b64decode(image)


@pytest.mark.parametrize("text", ["x" * 200_000, "x\n" * 5000], ids=["wide", "tall"])
@pytest.mark.parametrize("kind", RESULTS)
def test_a_view_has_a_largest_size(kind, text):
    result = RESULTS[kind](text)
    assert len(result._repr_html_()) < LARGEST
    assert len(result._repr_mimebundle_()["text/plain"]) < 6000


@pytest.mark.parametrize("kind", RESULTS)
def test_a_colour_comes_with_its_own_background(kind):
    for style in re.findall(r'style="([^"]*)"', RESULTS[kind]("text")._repr_html_()):
        names = {each.partition(":")[0] for each in style.split(";")}
        assert ("color" in names) == ("background-color" in names)


def test_a_run_draws_its_first_solutions_and_says_what_it_leaves_out():
    run = solve("queens", 8, ask="all", solver="dfs")
    html = run._repr_html_()
    assert "queens 8: 92 solutions" in html and "and 72 more" in html
    assert (html.count("<img"), html.count("<tr>")) == (4, 21)
    assert pickle.loads(pickle.dumps(run)) == run
    key = id(run)
    del run
    gc.collect()
    assert key not in notebook_view._solved


def test_an_unfinished_run_is_not_shown_as_an_answer():
    html = Run("queens", "20", "dfs", "count", status="timeout", count=5)._repr_html_()
    assert "unfinished: ran out of time; at least 5 solutions" in html


def test_a_large_board_or_a_broken_draw_leaves_the_solution():
    large = define(search=lambda n: [(7, 8)], draw=lambda *_: Picture(((Cell("x"),) * 99,) * 99))
    broken = define(search=lambda n: [(7, 8)], draw=lambda *_: 1 / 0)
    for problem, cause in ((large, "too large to show"), (broken, "ZeroDivisionError")):
        html = solve(problem, 1, solver="backtrack")._repr_html_()
        assert "7 8" in html and cause in html and "<img" not in html


def test_an_instance_that_was_not_read_shows_in_the_verdict():
    agreed = [each for each in stored().comparisons if each.verdict == "agree"][:1]
    html = Results(agreed, [InputError("no such file")])._repr_html_()
    assert re.search(r">inconclusive</span> <b>of 2 instances: 1 agree, 1 not read", html)


def test_many_instances_are_shown_as_totals():
    one = stored().comparisons[0]
    many = [replace(one, instance=str(n), label=str(n)) for n in range(300)]
    html = Report(many)._repr_html_()
    assert "300 of 300" in html and html.count("<tr>") == 3 and "solutions: 2 on 300" in html


def test_a_large_tree_is_not_drawn():
    small, large = trace("queens", 4), trace("queens", 8, ask="all", nodes=1000)
    assert "<img" in small._repr_html_() and small._repr_svg_() == small.svg()
    html = large._repr_html_()
    assert "too large to draw" in html and "cut off at 1,000 nodes" in html
    assert len(html) < LARGEST and large._repr_svg_() is None


def counter():
    def backtrack(n, placed=()):
        safe = [
            c
            for c in range(n)
            if all(c != d and abs(c - d) != len(placed) - r for r, d in enumerate(placed))
        ]
        return (len(placed) == n) + sum(backtrack(n, (*placed, c)) for c in safe)

    return backtrack


def test_each_function_gets_a_name_of_its_own():
    one, other = counter(), counter()
    names = solvers_by_name(["backtrack", one, other, one])
    assert names == {"backtrack": "backtrack", "backtrack()": one, "backtrack() #2": other}
    with pytest.raises(InputError, match="a solver is a name or a function, not 92"):
        compare("queens", 4, solvers=["cpsat", 92])


@pytest.mark.slow
def test_a_function_is_a_solver():
    assert solve("queens", 6, ask="count", solver=counter()).count == 4
    [comparison] = compare("queens", 5, solvers=["backtrack", counter()], repeat=1).comparisons
    assert [(run.solver, run.count) for run in comparison.runs] == [
        ("backtrack", 10),
        ("backtrack()", 10),
    ]


@pytest.mark.parametrize("changed", [None, 1e9], ids=["IPython 8", "IPython 7, as in Colab"])
def test_a_cell_is_known_by_its_text(changed, monkeypatch):
    text, file = "def f():\n    pass\n", "<ipython-input-1-abc>"
    monkeypatch.setitem(linecache.cache, file, (len(text), changed, text.splitlines(True), file))
    history = ["", text.strip(), "1 + 1", text.strip()]
    monkeypatch.setattr(sys.modules["__main__"], "_ih", history, raising=False)
    assert cell_of(compile(text, file, "exec")) == ("In [3]", ["def f():\n", "    pass\n"])
    assert cell_of(counter.__code__) is None
