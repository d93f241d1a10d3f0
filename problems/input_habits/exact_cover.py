"""How programs take an exact cover: as lists of names, as two dictionaries, or as a matrix."""

from typing import Any

from ...core.input_habits import Hints, InputHabits, Limit, Sign, each_of


def _at_hand(primary: list[str], options: list[list[str]], **_: Any) -> dict[str, Any]:
    return {
        "X": {item: {k for k, each in enumerate(options) if item in each} for item in primary},
        "Y": dict(enumerate(options)),
        "matrix": [[int(item in each) for item in primary] for each in options],
    }


def _no_secondary(hints: Hints) -> Sign:
    return (
        None
        if {"secondary", "text"} & set(hints.handed) and not hints.call.startswith("{")
        else "shown"
    )


def _items_from_options(hints: Hints) -> Sign:
    """A program that is not told the items cannot know of one that no option holds."""
    return None if {"primary", "X", "matrix", "text"} & set(hints.handed) else "shown"


_OPTION_FORMS = each_of(
    "options",
    "list(map(set, {}))",
    "dict(enumerate({}))",
    "dict(enumerate(map(set, {})))",
    "list(map(frozenset, {}))",
)

INPUT_HABITS = InputHabits(
    _at_hand,
    roles={
        "matrix": r"\w*(matrix|array|grid|table)|mat|m|a",
        "options": r"options|rows|\w*sets|pieces|collection|choices|s",
        "primary": r"primary\w*|universe|u|items|elements|labels|col(umn)?(s|names)|constraints",
        "secondary": r"secondary\w*|optional\w*",
        "X": "x",
        "Y": "y",
    },
    signatures=(
        *("matrix", "X, Y", "X, Y, []", "primary, options", "options, primary", "options"),
        *("primary, Y", "matrix, primary"),
    ),
    forms=lambda _: [_OPTION_FORMS, each_of("primary", "set({})"), each_of("X", "set({})")],
    inputs=lambda _: ("{len(matrix)} {len(primary)}\\n{matrix}", "{matrix}"),
    limits=[
        Limit("primary items alone", _no_secondary, "primary-only"),
        Limit("items that some option holds", _items_from_options, only="all(X.values())"),
    ],
)
