"""Claim 1: each smaller space of candidates cuts the work."""

import math
from itertools import pairwise

from twofold.compare.report.exports import markdown_table
from twofold.compare.report.growth import NODES, Curve, Point
from twofold.compare.report.plots import growth_plot
from twofold.render.quantities import duration

from .evidence import Claim, Evidence, check

SMALL, FULL = 4, 8
SPACES = {
    "any-square": ("(n²)ⁿ", lambda n: (n * n) ** n),
    "distinct-squares": ("n²!/(n²−n)!", lambda n: math.perm(n * n, n)),
    "one-per-column": ("nⁿ", lambda n: n**n),
    "permutations": ("n!", math.factorial),
}
SOLVERS = [*SPACES, "wirth"]


def claim(evidence: Evidence) -> Claim:
    runs = {solver: evidence.by_size("queens", "count", solver) for solver in SOLVERS}

    def work(solver: str, n: int) -> int | None:
        if n in runs[solver]:
            return runs[solver][n].nodes
        return SPACES[solver][1](n) if solver in SPACES else None

    def falls(n: int) -> tuple[str, bool]:
        nodes = [work(solver, n) or 0 for solver in SOLVERS]
        return " → ".join(f"{each:,}" for each in nodes), all(a > b for a, b in pairwise(nodes))

    def formulas_hold() -> tuple[str, bool]:
        right = [t.nodes == size(n) for s, (_, size) in SPACES.items() for n, t in runs[s].items()]
        return f"{sum(right)} of {len(right)} runs", all(right)

    def row(solver: str) -> list[str]:
        small, full = runs[solver].get(SMALL), runs[solver].get(FULL)
        return [
            f"`{solver}`",
            SPACES[solver][0] if solver in SPACES else "backtracking",
            *((f"{small.nodes:,}", duration(small.seconds)) if small else ("", "")),
            f"{work(solver, FULL) or 0:,}" + ("" if full else " (by formula)"),
            duration(full.seconds) if full else "not run",
        ]

    ran_small = all(SMALL in timed for timed in runs.values())
    checks = [
        check(f"At n = {SMALL}, each takes fewer nodes", ran_small, lambda: falls(SMALL)),
        check("Wherever a space was run, its nodes are its formula", ran_small, formulas_hold),
        check(f"At n = {FULL}, each takes fewer nodes", FULL in runs["wirth"], lambda: falls(FULL)),
    ]
    figures = [f"{what}, n = {n}" for n in (SMALL, FULL) for what in ("nodes", "time")]
    curves = [
        Curve(solver, [Point(n, work(solver, n) or 0) for n in range(SMALL, FULL + 1)])
        if solver in SPACES
        else Curve(f"{solver}, measured", evidence.points("queens", "count", solver, NODES))
        for solver in SOLVERS
    ]
    return Claim(
        "Smaller representations",
        "Each smaller representation of 8 queens cuts the work, down to backtracking.",
        checks,
        [
            markdown_table(("solver", "space"), figures, map(row, SOLVERS)),
            "A node is a whole candidate, and for backtracking a queen placed.",
        ],
        [growth_plot("spaces", "All queens solutions: nodes, by formula", curves, NODES, "n")],
    )
