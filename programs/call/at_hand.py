"""The names that `--call`, `--set`, `--stdin`, `--read` and `--only` can use."""

import ast
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from types import CodeType
from typing import Any

from ...core.errors import InputError
from ...core.problem import AnyProblem

INPUT_FILE = "input_file"  # The path of a file that holds the program's input.


@dataclass(frozen=True)
class AtHand:
    problem: AnyProblem
    arguments: Callable[[Any], dict[str, Any]]  # A family's, or a judge's.

    def names(self, instance: Any, wanted: Collection[str] | None = None) -> dict[str, Any]:
        """Fresh values, since a program may change them. Those not `wanted` may be left out."""
        problem, names = self.problem, self.arguments(instance)
        if wanted is not None and all(name in names for name in wanted):
            return names
        answers = problem.answers
        more: dict[str, Any] = {"text": problem.write(instance)}
        if answers:
            more |= answers.input_habits.at_hand(**more, **names)
        if wanted is None or "size" in wanted:
            more["size"] = problem.size(instance) if problem.size else 0
        if wanted is None or "board" in wanted:
            n = next((names[name] for name in ("n", "instance") if name in names), None)
            square = (n, n) if type(n) is int and 0 <= n <= 1000 else None
            if shape := answers.board(instance) if answers and answers.board else square:
                more["board"] = [[0] * shape[1] for _ in range(shape[0])]
        return more | names


def compiled(expression: str, flag: str) -> CodeType:
    try:
        return compile(ast.parse(expression.strip(), mode="eval"), f"<{flag}>", "eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{flag} is not a Python expression: {error.args[0]}") from None


def names_in(*texts: str | None) -> set[str]:
    return {word for text in texts for word in re.findall(r"(?<![.\w])[^\W\d]\w*", text or "")}


def input_text(template: str, names: dict[str, Any]) -> str:
    """With each `{expression}` replaced by its value: a list as a line, and a grid as lines."""

    def value(match: re.Match[str]) -> str:
        try:
            return _as_lines(eval(match[1], dict(names)))
        except Exception as error:
            known = ", ".join(names)
            raise InputError(f"--stdin: {match[0]} failed ({error}); it may use {known}") from None

    template = template.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")
    text = re.sub(r"\{([^{}]+)\}", value, template)
    return text if text.endswith("\n") else text + "\n"


def command_word(word: str, names: dict[str, Any]) -> str:
    """With `{n}` and the like replaced. Other braces stay."""
    return re.sub(r"\{(\w+)\}", lambda m: _as_lines(names[m[1]]) if m[1] in names else m[0], word)


def _as_lines(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    if all(isinstance(item, int | float) for item in value):
        return " ".join(map(str, value))
    return "\n".join(map(_as_line, value))


def _as_line(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    is_flat = not any(isinstance(item, list | tuple) for item in value)
    return " ".join(map(str, value)) if is_flat else _as_lines(value)
