"""The arguments that several commands share."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.errors import InputError
from ..core.solver import ASKS

# typer does not export this class, and before 0.27.2 it exports none of its base classes either.
UsageError: Any = typer.BadParameter.__base__


def _problems() -> list[str]:
    from ..api.problems import problem_names

    return problem_names()


def _solvers() -> list[str]:
    from ..api.problems import ENGINES, built_in, problem_names

    own = {solver: None for name in problem_names() for solver in built_in(name).solvers}
    return [*own, *ENGINES]


def option(help: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False, **more)


def problem_argument(
    help: str = "A built-in problem, or your script, model file or problem file.",
) -> Any:
    return typer.Argument(metavar="PROBLEM", help=help, autocompletion=_problems)


def instances_argument() -> Any:
    return typer.Argument(
        metavar="INSTANCE...",
        help="The text itself, a file of one or many, a range such as 4..12, or - to read one in. "
        "For a script, its whole command line.",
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

# How to call and read a program.
Family = Annotated[str | None, option("The kind of instance; see `describe`.", "F")]
Call = Annotated[str | None, option("How to call it, as in 'solve(board, 0)'.", "EXPR")]
Stdin = Annotated[str | None, option("Its input, as in '{n}\\n0\\n'.", "TEXT")]
Read = Annotated[
    str | None, option("Where its answer is, as in 'result[0]' or 'int(printed)'.", "EXPR")
]
Convention = Annotated[str | None, option("How it writes a solution, as in 'rows from 0'.", "NAME")]

# A reader option goes to the problem's `read` function. These are the ones that --help shows.
_READER_OPTIONS = {
    "vars": Annotated[
        list[str], option("A script: the decision variables, such as 'x_*'.", "PATTERN", "--vars")
    ],
    "set": Annotated[
        list[str], option("A script or program: replace an assignment.", "NAME=EXPR", "--set")
    ],
    "model": Annotated[str, option("A script: take its Kth solve. Default: 1.", "K", "--model")],
    "words": Annotated[str, option("doublets: the word list.", "FILE")],
    "colours": Annotated[str, option("colouring: the number of colours.", "K")],
    "goal": Annotated[str, option("fifteen: blank-first or blank-last.", "GOAL", "--goal")],
    "start": Annotated[str, option("maze: where to start.", "ROW,COL")],
    "end": Annotated[str, option("maze: where to end.", "ROW,COL")],
    "walls": Annotated[str, option("maze: which digit is a wall.", "0|1")],
    "up_to_symmetry": Annotated[
        bool, option("queens: take rotations and reflections as one.", None, "--up-to-symmetry")
    ],
}


def add_reader_command(app: typer.Typer, command: Callable[..., Any]) -> None:
    """Add a command that reads instances. The reader options replace its last parameter, `**_`."""
    *own, _ = inspect.signature(command).parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _READER_OPTIONS.items()
    ]
    vars(command)["__signature__"] = inspect.Signature([*own, *added])
    app.command(cls=_ReaderCommand)(command)


def reader_options(context: typer.Context) -> dict[str, Any]:
    shown = {name: context.params[name] for name in _READER_OPTIONS}
    given = {name: value for name, value in shown.items() if value not in (None, False, (), [])}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    return given | context.meta.get("reader_options", {})


class _ReaderCommand(TyperCommand):
    """If PROBLEM comes first, it accepts `--NAME VALUE` for any option that PROBLEM declares."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except UsageError as error:
            from ..api.arguments import subject_of

            flag = getattr(error, "option_name", "")
            if flag[1:2].isdigit():
                # An instance starts with a negative number. After a space, that is no option.
                spaced = [f" {word}" if word.startswith(flag) else word for word in args]
                return self.parse_args(ctx, spaced)
            name = flag.removeprefix("--").replace("-", "_")
            if not flag.startswith("--") or name in _READER_OPTIONS or args[0].startswith("-"):
                raise
            if name not in subject_of(args[0]).problem.options:
                raise
        place = [word.partition("=")[0] for word in args].index(flag)
        words = [*args[place].split("=", 1), *args[place + 1 :]]
        if len(words) == 1:
            raise InputError(f"{flag} needs a value")
        ctx.meta.setdefault("reader_options", {})[name] = words[1]
        return self.parse_args(ctx, args[:place] + words[2:])
