"""The study at a fixed time limit: the model, the search and the greedy rule on hard instances."""

from collections.abc import Iterator, Sequence

from twofold.compare.comparison import Comparison
from twofold.compare.job import Job
from twofold.compare.ranking import NO_PROOF
from twofold.compare.report import costs
from twofold.compare.report.cost_plots import cost_plot
from twofold.compare.report.exports import markdown_table, markdown_text
from twofold.compare.report.page_tables import Table
from twofold.compare.report.plots import Plot
from twofold.compare.report.sections import sections_of

from .. import instances

SECONDS = 10
FOLDER = "time-limit"
SOLVERS = ["cpsat", "backtrack", "greedy"]
INSTANCES = {
    "tsp": {f"{n} cities": instances.cities(n, n) for n in (60, 100, 150, 200)},
    "job-shop": {
        f"{jobs} jobs on {machines} machines": instances.job_shop(jobs, machines, jobs)
        for jobs, machines in ((10, 10), (15, 15), (20, 15), (30, 20))
    },
    "chromatic": {f"{n} vertices": instances.graph(n, n) for n in (50, 70, 100, 150)},
}


def instance_files() -> dict[str, str]:
    """By their paths in the study's folder."""
    texts = (each for problem in INSTANCES.values() for each in problem.items())
    return {_path(name): f"{text}\n" for name, text in texts}


def _path(name: str) -> str:
    return f"instances/{name.replace(' ', '-')}.txt"


def jobs(folder: str) -> list[Job]:
    return [
        Job(problem, [f"{folder}/{_path(name)}" for name in names], "best", SOLVERS, 1, SECONDS)
        for problem, names in INSTANCES.items()
    ]


def plots(comparisons: Sequence[Comparison]) -> list[Plot]:
    """Of each problem's largest instance."""
    largest = {each.problem: each for each in comparisons}
    return [cost_plot(f"{name}-cost", each, SOLVERS) for name, each in largest.items()]


def parts(comparisons: Sequence[Comparison], figures: str) -> Iterator[str]:
    yield "## At a time limit"
    yield (
        f"The model, the search and the greedy rule each get {SECONDS} s and one thread, on random "
        "instances that are too large to prove in that time, the smallest aside. The gap is to the "
        f"best cost that any of them reached. {NO_PROOF.capitalize()}."
    )
    for section in sections_of(comparisons):
        yield f"### {section.problem}"
        yield _markdown(costs.summary_table(section.comparisons))
        yield f"![Cost against time on the largest instance]({figures}/{section.problem}-cost.svg)"
    yield (
        f"Every cost, bound and time is in [{FOLDER}/timings.md]({FOLDER}/timings.md), and "
        f"[{FOLDER}/report.html]({FOLDER}/report.html) plots every instance."
    )


def _markdown(table: Table) -> str:
    rows = ([markdown_text(cell.text) for cell in row] for row in table.rows)
    return markdown_table(table.headings[: table.words], table.headings[table.words :], rows)
