"""The arguments that several commands share."""

from typing import Annotated, Any

import typer

from ..core.solver import ASKS


def _problems() -> list[str]:
    from ..api.problems import problem_names

    return problem_names()


def _solvers() -> list[str]:
    from ..api.problems import built_in, problem_names

    return list({solver: None for name in problem_names() for solver in built_in(name).solvers})


def option(help: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False, **more)


def problem_argument(help: str = "A built-in problem, or the path of your own .py file.") -> Any:
    return typer.Argument(metavar="PROBLEM", help=help, autocompletion=_problems)


def instances_argument() -> Any:
    return typer.Argument(
        metavar="INSTANCE...",
        help="The text itself, a file of one or many, a range such as 4..12, or - to read one in.",
    )


def solver_option(help: str, metavar: str = "NAME") -> Any:
    return option(help, metavar, autocompletion=_solvers)


def ask_option(default: str) -> Any:
    help = f"one, first, all, count, unique or best. Default: {default}."
    return option(help, "ASK", "--ask", autocompletion=lambda: list(ASKS))


Problem = Annotated[str, problem_argument()]
Json = Annotated[bool, option("Print JSON Lines, and nothing else.", None, "--json")]
Seed = Annotated[int, option("The seed for anything random. Default: 0.", "N")]
Memory = Annotated[float | None, option("A solver's memory limit. Default: half of all.", "MB")]
Cluster = Annotated[
    str | None,
    option("Send the work to a Dask scheduler, or to one started here.", "ADDRESS|local"),
]

Words = Annotated[str | None, option("doublets: the word list.", "FILE")]
Goal = Annotated[str | None, option("fifteen: blank-first or blank-last.", "GOAL", "--goal")]
Start = Annotated[str | None, option("maze: where to start.", "ROW,COL")]
End = Annotated[str | None, option("maze: where to end.", "ROW,COL")]
Walls = Annotated[str | None, option("maze: which digit is a wall.", "0|1")]
UpToSymmetry = Annotated[
    bool, option("queens: take rotations and reflections as one.", None, "--up-to-symmetry")
]


def reader_options(context: typer.Context) -> dict[str, Any]:
    names = ("words", "goal", "start", "end", "walls", "up_to_symmetry")
    values = {name: context.params.get(name) for name in names}
    return {name: value for name, value in values.items() if value not in (None, False)}
