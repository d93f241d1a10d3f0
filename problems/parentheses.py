"""Write n pairs of parentheses so that they balance.

Each `)` closes an earlier `(`, and none is left open.

Instance: the number of pairs, as in `3`.
Solution: the string, as in `(())()`; `-` for the empty one.
"""

import re
from typing import Any

from ..core import text, tokens
from ..core.answers import Answers, Form, Misfit, Read
from ..core.errors import InputError, quoted
from ..core.input_habits import InputHabits, Method
from ..core.lazy import general_searches
from ..core.problem import Partial
from .generators.sized import number_family

# An instance is the number of pairs, an int from 0.
Brackets = str  # Of `(` and `)`; "" for no pairs. Partial: prefix.

MOST_PAIRS = 1000


def read(source: str) -> int:
    line = text.only_line(source, "the number of pairs")
    return text.whole(line.text, "the number of pairs", 0, MOST_PAIRS, line.number)


def read_solution(_: int, source: str) -> Brackets:
    brackets = "".join(source.split()).strip("'\"")
    if brackets == text.EMPTY:
        return ""
    if stray := re.search("[^()]", brackets):
        raise InputError(f"expected only ( and ), not {quoted(stray[0])}")
    return brackets


def write_solution(_: int, brackets: Partial) -> str:
    return "".join(brackets) or text.EMPTY


def rules(n: int, brackets: Brackets) -> str | None:
    depth = 0
    for place, sign in enumerate(brackets, 1):
        if sign not in ("(", ")"):
            return f"character {place} is {sign!r}, not ( or )"
        depth += 1 if sign == "(" else -1
        if depth < 0:
            return f"the ) at place {place} closes nothing"
    if depth:
        return f"it leaves {depth} open"
    if len(brackets) != 2 * n:
        return f"it has {text.counted(len(brackets) // 2, 'pair')}, not {n}"
    return None


def shrink(n: int) -> range:
    return range(n)


def _read_answer(n: int, value: Any) -> Read:
    if tokens.is_list(value) and value and all(sign in ("(", ")") for sign in value):
        value = "".join(value)
    value = value.strip("'") if isinstance(value, str) else value
    if not isinstance(value, str) or not re.fullmatch(r"[() ]*|[{} ]*", value):
        raise Misfit
    brackets = value.translate(str.maketrans("{}", "()", " "))
    return Read(brackets, len(brackets) == 2 * n, len(brackets) <= 2 * n)


_LEETCODE = Method(lambda n: {"n": n}, "as on LeetCode: n is at least 1", promises=lambda n: n > 0)
ANSWERS = Answers(
    lambda _: [Form("strings", _read_answer, ("line",))],
    input_habits=InputHabits(
        roles={"n": r"n|\w*pairs"},
        methods={"generateParenthesis": _LEETCODE},
        solver_words="paren|bracket",
    ),
    are_all_listed=True,
    verbatim=r"(?<![^\s:])[(){}]+(?!\S)",
)

separate_instances = text.one_per_line
write = str

POSITION = 19
KIND = "lists and strings"
OTHER_NAMES = ("generate parentheses", "balanced brackets", "LeetCode 22")
CALL_DIRECTLY = True
LIMITS = f"{MOST_PAIRS:,} pairs"
EXAMPLES = ("3", "4", "5")
NUMBERED = True
PARTIAL = "prefix"
FAMILIES = {"sizes": number_family(range(1, 11), required=range(1, 5), chosen=[0])}
SEARCHES = general_searches("dfs")
