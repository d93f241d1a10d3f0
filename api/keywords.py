"""Rejects a misspelt keyword of a public function, and suggests the nearest right one."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ..catalogue.built_in import built_in, problem_names
from ..core.check_options import PROGRAM_OPTIONS
from ..core.errors import refuse_unknown
from .arguments import subject_of

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def checks_keywords(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function with `**reader_options` also takes the options of a problem's reader."""
    parameters = inspect.signature(function).parameters
    named = [name for name, each in parameters.items() if each.kind != each.VAR_KEYWORD]

    @functools.wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        others = [name for name in keywords if name not in named]
        options: list[str] = []
        if others and "reader_options" in parameters:
            problem: Any = arguments[0] if arguments else keywords.get("problem")
            options += subject_of(problem).problem.options if problem else ()
            # Another problem's option is no misspelling. The reader says that this one lacks it.
            if not set(others) <= set(options):
                options += (o for name in problem_names() for o in built_in(name).problem.options)
                options += ("vars", "set", "model")  # A script's.
                options += PROGRAM_OPTIONS
        refuse_unknown(others, dict.fromkeys([*named, *options]))
        return function(*arguments, **keywords)

    return checked
