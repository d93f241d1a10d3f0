"""A misspelt keyword of a public function is an error that names it, and the nearest right one."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar

from ..catalogue.built_in import PROBLEMS
from ..core.errors import InputError, unknown
from .arguments import subject_of

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class UnknownKeyword(InputError, TypeError):
    """It is bad input, and also the error that Python itself would raise."""


def refuse_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for keyword in keywords:
        if keyword not in names:
            raise UnknownKeyword(unknown("keyword", keyword, names).cause)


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
            for each in [problem] if problem else PROBLEMS:
                options |= dict.fromkeys(subject_of(each).problem.options)
        refuse_unknown(keywords, [*named, *options])
        return function(*arguments, **keywords)

    return checked
