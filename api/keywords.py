"""A misspelt keyword of a public function is an error that names it, and the nearest right one."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ..catalogue.built_in import problem_names
from ..core.errors import refuse_unknown
from .arguments import subject_of

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def named_parameters(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind != each.VAR_KEYWORD]


def checks_keywords(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function with `**reader_options` also takes the options of its problem's reader."""
    named = named_parameters(function)
    reads = "reader_options" in inspect.signature(function).parameters

    @functools.wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        options: dict[str, Any] = {}
        if reads and keywords.keys() - named:
            problem: Any = arguments[0] if arguments else keywords.get("problem")
            for each in [problem] if problem else problem_names():
                options |= dict.fromkeys(subject_of(each).problem.options)
        refuse_unknown(keywords, [*named, *options])
        return function(*arguments, **keywords)

    return checked
