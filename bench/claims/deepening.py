"""Claim 3: iterative deepening against breadth-first search."""

from twofold.compare.report.exports import markdown_table
from twofold.compare.report.growth import Curve, Measure, Point, fitted
from twofold.compare.report.plots import Plot, growth_plot
from twofold.compare.report.sections import TimedInstance
from twofold.render.quantities import duration

from .evidence import Check, Claim, Evidence, all_finished, check, finished

SOLVERS = ("bfs", "iddfs")
FEWEST_NODES_TIMED = 1000  # Below this a run is a few milliseconds, and its time is mostly noise.
HELD = Measure("states held", lambda timing: timing.held)


def claim(evidence: Evidence) -> Claim:
    checks, rows, plots = [], [], []
    for problem in ("knight-cover", "addition-chain"):
        entries = sorted(evidence.entries(problem, "best"), key=_nodes)
        checks += _checks(problem, entries)
        rows += [_row(problem, entry) for entry in finished(entries, SOLVERS)]
        plots.append(_plot(problem, finished(entries, SOLVERS)))
    figures = [f"{solver} {what}" for what in ("time", "nodes", "held") for solver in SOLVERS]
    return Claim(
        "Iterative deepening",
        "Iterative deepening takes at most about twice the time of breadth-first search, whose "
        "memory grows exponentially while depth-first memory grows with the depth.",
        checks,
        [
            markdown_table(["instance"], ["depth", *figures], rows),
            "Both walk the same tree, with no estimate to prune by. *Held* is the most states "
            "that a search keeps at once. The fewer children a node has, the more of its work "
            f"iterative deepening repeats. Times are judged from {FEWEST_NODES_TIMED:,} nodes up.",
        ],
        plots,
    )


def _nodes(entry: TimedInstance) -> int:
    return max((timing.nodes for timing in entry.timed.values()), default=0)


def _checks(problem: str, entries: list[TimedInstance]) -> list[Check]:
    timed = [entry for entry in entries if _nodes(entry) >= FEWEST_NODES_TIMED]

    def time() -> tuple[str, bool]:
        ratios = [entry.timed["iddfs"].seconds / entry.timed["bfs"].seconds for entry in timed]
        words = f"{min(ratios):.2f}× to {max(ratios):.2f}×; {ratios[-1]:.2f}× on the largest"
        return words, max(ratios) <= 2.5

    def breadth() -> tuple[str, bool]:
        fit = fitted(_held(entries, "bfs"))
        return (f"×{fit.factor:.1f}", fit.factor >= 1.5) if fit else ("no steady factor", False)

    def depth() -> tuple[str, bool]:
        beyond = max(each.y - each.x for each in _held(entries, "iddfs"))
        return f"at most the depth + {beyond:g}", beyond <= 1

    enough = timed and all_finished(entries, SOLVERS)
    return [
        check(f"{problem}: `iddfs` never takes over 2.5 times the time of `bfs`", enough, time),
        check(f"{problem}: what `bfs` holds grows ×1.5 or more a level", enough, breadth),
        check(f"{problem}: `iddfs` holds only its path", enough, depth),
    ]


def _held(entries: list[TimedInstance], solver: str) -> list[Point]:
    timings = [entry.timed[solver] for entry in entries]
    return sorted(Point(timing.cost or 0, timing.held or 0) for timing in timings)


def _row(problem: str, entry: TimedInstance) -> list[str]:
    both = [entry.timed[solver] for solver in SOLVERS]
    return [
        f"{problem} {entry.label}",
        str(both[0].cost),
        *(duration(timing.seconds) for timing in both),
        *(f"{timing.nodes:,}" for timing in both),
        *(f"{timing.held:,}" for timing in both),
    ]


def _plot(problem: str, entries: list[TimedInstance]) -> Plot:
    queue, path = (_held(entries, solver) for solver in SOLVERS)
    curves = [Curve("bfs", queue, fitted(queue)), Curve("iddfs", path)]
    title = f"{problem}: states held at once"
    return growth_plot(f"held-{problem}", title, curves, HELD, "depth of the solution")
