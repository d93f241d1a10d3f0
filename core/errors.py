"""The one exception that means "the input is at fault, not the program"."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal


class InputError(ValueError):
    """Bad input or usage. Its text is one line: where, then the cause."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.cause, self.line, self.source = cause, line, source

    def __str__(self) -> str:
        place = [part for part in (self.source, self.line and f"line {self.line}") if part]
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class NotPython(InputError):
    """A program with a syntax error. Among several, it is a failed submission."""


class CannotAnswer(InputError):
    """A solver was asked for something it does not give, such as a list from a bare counter."""


class UnknownKeyword(InputError, TypeError):
    """It is bad input, and also the error that Python itself would raise."""


class InvalidSolution(Exception):
    """Ends a run. Its arguments are a solution's text, and the rule that it breaks."""


class Unanswered(Exception):
    """Ends a run as unfinished, for a cause that is nobody's fault."""

    def __init__(self, status: Literal["timeout", "limit"], cause: str) -> None:
        super().__init__(cause)
        self.status: Literal["timeout", "limit"] = status


class ProgramFault(Exception):
    """Ends a run. A user's program crashed, or gave output that makes no sense as an answer."""

    def __init__(self, fault: Literal["program", "unreadable", "inconsistent"], cause: str) -> None:
        super().__init__(cause)
        self.fault: Literal["program", "unreadable", "inconsistent"] = fault


def quoted(text: str, width: int = 40) -> str:
    """A piece of the input, short and safe enough to stand in a message."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one if there is any."""
    names = list(known)
    nearest = get_close_matches(name[:100].lower(), names, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names)}"
    return InputError(f"unknown {kind} {quoted(name)}; {advice}")


def refuse_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for keyword in keywords:
        if keyword not in names:
            raise UnknownKeyword(unknown("keyword", keyword, names).cause)
