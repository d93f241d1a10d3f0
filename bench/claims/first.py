"""Claims 2 and 5: the lexicographically first solution of the queens."""

from dataclasses import replace
from statistics import geometric_mean

from twofold.catalogue.built_in import built_in
from twofold.compare.job import Job
from twofold.compare.report.exports import markdown_table
from twofold.compare.report.growth import NODES, TIME, Curve, Measure, Point, fitted
from twofold.compare.report.plots import growth_plot
from twofold.compare.timings import Timing
from twofold.core.solver import Events, Found, Progress, Request, Search, Solver
from twofold.problems.queens import Queens
from twofold.render.quantities import duration, significant

from .evidence import Check, Claim, Evidence, check

PLAIN_SIZES, PREFIX_SIZES = range(4, 23), range(16, 33)


def prefix_job() -> Job:
    """The rival is compiled too, so that the claim is tested and not Python against numba."""

    def load() -> Search:
        import numpy as np

        from twofold.backtrack.kernels.queens.row_by_row import RowSearch

        def in_order(queens: Queens, request: Request) -> Events:
            rows = RowSearch(np.full(queens.n, 2**queens.n - 1, np.uint32), symmetries=0, each=True)
            for nodes, found in rows:
                yield Progress(nodes)
                if found:
                    yield Found(tuple((rows.columns + 1).tolist()))
            return True

        return in_order

    queens = built_in("queens")
    subject = replace(queens, solvers={**queens.solvers, "in-order": Solver("in-order", load)})
    return Job(subject, PREFIX_SIZES, "first", ("in-order", "dlx"), timeout=60)


def even_and_odd(evidence: Evidence) -> Claim:
    runs = evidence.by_size("queens", "first", "wirth")
    plots = []
    for measure in (NODES, TIME):
        points = evidence.points("queens", "first", "wirth", measure)
        halves = [
            [each for each in points if each.x % 2 == odd and each.state == "finished"]
            for odd in (0, 1)
        ]
        curves = [
            Curve(name, [each for each in points if each.x % 2 == odd], fitted(halves[odd]))
            for odd, name in enumerate(("even n", "odd n"))
        ]
        title = f"First queens solution by plain search: {measure.name}"
        plots.append(growth_plot(f"even-and-odd-{measure.name}", title, curves, measure, "n"))
    return Claim(
        "Even and odd boards",
        "Finding the first queens solution by plain search takes about ten times longer for even "
        "n than for odd, and grows about as 2ⁿ.",
        [each for measure in (NODES, TIME) for each in _parity_checks(runs, measure)],
        [
            "The search is `wirth`, from n = 4 to 22. Each even n from 6 to 20 is set against the "
            "geometric mean of its two odd neighbours, so that growth is not mistaken for parity."
        ],
        plots,
    )


def _parity_checks(runs: dict[int, Timing], measure: Measure) -> list[Check]:
    work = {n: measure.of(timing) or 0 for n, timing in runs.items()}

    def parity() -> tuple[str, bool]:
        evens = PLAIN_SIZES[2:-1:2]
        ratios = {n: work[n] / geometric_mean([work[n - 1], work[n + 1]]) for n in evens}
        mean = geometric_mean(ratios.values())
        least, most = (
            f"{ratios[n]:.1f}× at n = {n}"
            for n in (min(evens, key=ratios.__getitem__), max(evens, key=ratios.__getitem__))
        )
        return f"{mean:.1f}× (geometric mean; from {least} to {most})", 5 <= mean <= 20

    def growth() -> tuple[str, bool]:
        fit = fitted([Point(n, work[n]) for n in PLAIN_SIZES])
        return (f"×{fit.factor:.2f}", 1.7 <= fit.factor <= 2.3) if fit else ("no fit", False)

    complete = runs.keys() >= set(PLAIN_SIZES)
    return [
        check(f"Even n takes 5 to 20 times the {measure.name} of odd n", complete, parity),
        check(f"The growth in {measure.name} is ×1.7 to ×2.3 per step", complete, growth),
    ]


def prefixes(evidence: Evidence) -> Claim:
    slow, quick = (evidence.by_size("queens", "first", name) for name in ("in-order", "dlx"))
    sizes = [n for n in PREFIX_SIZES if n in slow and n in quick]

    def gain(measure: Measure) -> Check:
        def decide() -> tuple[str, bool]:
            ratios = {n: (measure.of(slow[n]) or 0) / (measure.of(quick[n]) or 1) for n in sizes}
            ahead = f"ahead on {sum(r > 1 for r in ratios.values())} of {len(sizes)} sizes from 16"
            return f"{significant(ratios[32])}×; {ahead}", ratios[32] >= 10

        return check(f"At n = 32 it saves 10× or more in {measure.name}", 32 in sizes, decide)

    def curve(name: str, solver: str, measure: Measure) -> Curve:
        points = evidence.points("queens", "first", solver, measure)
        return Curve(name, [each for each in points if each.x in PREFIX_SIZES])

    names = {"in order": "in-order", "testing prefixes": "dlx"}
    rows = (
        [
            str(n),
            *(cell for t in (slow[n], quick[n]) for cell in (f"{t.nodes:,}", duration(t.seconds))),
        ]
        for n in sizes
        if n % 4 == 0
    )
    figures = [f"{name}: {what}" for name in names for what in ("nodes", "time")]
    return Claim(
        "Testing prefixes",
        "Testing prefixes with the fewest-options rule finds the lexicographically first solution "
        "far faster than searching in order.",
        [gain(NODES), gain(TIME)],
        [
            markdown_table(["n"], figures, rows),
            "The prefixes are tested by `dlx`, the exact-cover engine. "
            "Both searches are compiled, and their solutions are cross-checked. A node of the "
            "fewest-options search costs much more than a node of the search in order.",
        ],
        [
            growth_plot(
                f"prefixes-{measure.name}",
                f"First queens solution: {measure.name}",
                [curve(name, solver, measure) for name, solver in names.items()],
                measure,
                "n",
            )
            for measure in (NODES, TIME)
        ],
    )
