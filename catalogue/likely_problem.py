"""Which built-in problem a program seems to solve, going by the words in it."""

import re
from pathlib import Path

from ..core.commands import path_argument, twofold_command
from ..core.errors import InputError
from ..core.source import read_text
from .built_in import built_in, plain, problem_names

# How much a name counts in each place.
_IN_THE_FILE_NAME, _IN_A_DEFINITION, _ANYWHERE, _AS_A_METHOD = 6, 3, 1, 100
_SHORT = 5  # A name with fewer letters must be a word of its own: `rat` is in `iterate`.


def problem_not_named(path: str) -> InputError:
    """The message for `twofold check FILE.py`, where that is no problem file."""
    name = likely_problem(path)
    command = twofold_command(["check", name or "PROBLEM", path_argument(path)])
    said = f"it seems to solve {name}" if name else "name its problem, from `twofold list`"
    return InputError(f"this is no problem file; {said}. To check it: {command}", source=path)


def likely_problem(path: str) -> str | None:
    source = read_text(path) if path.lower().endswith(".py") else ""
    # Brute force for any problem may use these.
    for borrowed in re.findall(r"from itertools import ([\w, ]+)", source):
        source = re.sub(rf"\b({'|'.join(re.findall('[a-z_]+', borrowed))})\b", "", source)
    source = re.sub(r"\bitertools\.\w+", "", source)
    defined = re.findall(r"\b(?:def|class)\s+(\w+)", source)
    places = {
        _IN_THE_FILE_NAME: Path(path).stem,
        _IN_A_DEFINITION: " ".join(defined),
        _ANYWHERE: source,
    }

    def score(name: str) -> int:
        problem = built_in(name).problem
        methods = problem.answers.input_habits.methods if problem.answers else {}
        is_judges = "Solution" in defined and not methods.keys().isdisjoint(defined)
        names = [*map(_stem, (name, *problem.other_names, *methods))]
        # A longer name says more: `combination sum` holds `combination`.
        return _AS_A_METHOD * is_judges + sum(
            weight * max((len(each) for each in names if _occurs(each, text)), default=0)
            for weight, text in places.items()
        )

    best = max(problem_names(), key=score)
    return best if score(best) else None


def _stem(name: str) -> str:
    return re.sub("(ing|es|s)$", "", plain(name))


def _occurs(name: str, text: str) -> bool:
    if len(name) > _SHORT:
        return name in plain(text)
    return name in map(_stem, re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text))
