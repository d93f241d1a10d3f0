"""Rejects a misspelt keyword of a public function, and suggests the nearest right one."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ..catalogue.built_in import problem_names
from ..core.errors import refuse_unknown
from .arguments import subject_of

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def checks_keywords(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function with `**reader_options` also takes the options of its problem's reader."""
    parameters = inspect.signature(function).parameters
    named = [name for name, each in parameters.items() if each.kind != each.VAR_KEYWORD]

    @functools.wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        options: dict[str, Any] = {}
        if "reader_options" in parameters and keywords.keys() - named:
            problem: Any = arguments[0] if arguments else keywords.get("problem")
            for each in [problem] if problem else problem_names():
                options |= dict.fromkeys(subject_of(each).problem.options)
        refuse_unknown(keywords, [*named, *options])
        return function(*arguments, **keywords)

    return checked
