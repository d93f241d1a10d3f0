"""`twofold new`."""

from typing import Annotated

import typer

from ..core.commands import command_line
from . import options
from .output import print_json


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="It writes NAME.py.")],
    json: options.Json = False,
) -> None:
    """Start a problem of your own from a working example."""
    from ..api.problems import write_example

    path = str(write_example(name))
    if json:
        print_json({"file": path})
    else:
        print(f"wrote {path}; try: {command_line('compare', path, [], [])}")
