"""Choose k of the numbers from 1 to n.

There is one way to choose none, and no way to choose more than n.

Instance: n and k, as in `4 2`.
Solution: the chosen numbers in ascending order, as in `1 3`; `-` for none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..core import text
from ..core.answers import Answers
from ..core.errors import InputError
from ..core.input_habits import InputHabits, Method
from ..core.lazy import general_searches
from ..core.problem import Family
from .answers import selections
from .formats import lists, solutions
from .rules.selections import out_of_order, overused


@dataclass(frozen=True)
class Combinations:
    n: int  # From 0.
    k: int  # From 0. It may be more than n.


Combination = tuple[int, ...]  # k numbers from 1 to n, ascending. Partial: prefix.


def read(source: str) -> Combinations:
    rows = lists.parts(source, n="n", k="r")
    found = [(word, row.number) for row in rows for word in text.words(row.text)]
    if len(found) != 2:
        raise InputError("expected n and k, as in 4 2", rows[0].number if rows else None)
    named = zip("nk", found, strict=True)
    return Combinations(*(text.whole(w, name, 0, lists.MOST_ITEMS, at) for name, (w, at) in named))


def separate_instances(rows: Iterator[str]) -> Iterator[tuple[int, str]]:
    """One to a line. A header may put k before n."""
    order = 1
    for number, row in text.one_per_line(rows):
        words = text.words(text.without_remark(row))
        if sorted(names := [word.lower() for word in words]) == ["k", "n"]:
            order = 1 if names[0] == "n" else -1
        else:
            yield number, row if order == 1 or "=" in row else " ".join(words[::-1])


def write(choice: Combinations) -> str:
    return f"{choice.n} {choice.k}"


def _numbers(choice: Combinations) -> range:
    return range(1, choice.n + 1)


def rules(choice: Combinations, chosen: Combination) -> str | None:
    if len(chosen) != choice.k:
        return f"it has {text.counted(len(chosen), 'number')}, not {choice.k}"
    if strays := [number for number in chosen if number not in _numbers(choice)]:
        return f"{strays[0]} is not from 1 to {choice.n}"
    return overused(chosen, _numbers(choice)) or out_of_order(chosen)


def why_no_solution(choice: Combinations) -> str | None:
    return "k is more than n" if choice.k > choice.n else None


def instance_size(choice: Combinations) -> int:
    return choice.n


def shrink(choice: Combinations) -> Iterator[Combinations]:
    pairs = ((n, k) for n in range(choice.n + 1) for k in range(min(choice.k, n + 1) + 1))
    return (Combinations(n, k) for n, k in pairs if (n, k) != (choice.n, choice.k))


def _arguments(choice: Combinations) -> dict[str, Any]:
    return {"n": choice.n, "k": choice.k}


_COMBINE = Method(_arguments, "as on LeetCode: k is from 1 to n", promises=lambda c: 0 < c.k <= c.n)
ANSWERS = Answers(
    lambda _: [selections.numbers(_numbers)],
    input_habits=InputHabits(
        roles={"n": "n|total(number)?", "k": "k|r|m|size|length"},
        inputs=lambda _: ("{n}\\n{k}",),
        methods={"combine": _COMBINE},
        solver_words="comb",
        takes_usual_form=lambda _: True,
    ),
    are_all_listed=True,
)

read_solution = lists.read_ascending
write_solution = solutions.write_numbers

POSITION = 16
KIND = "lists and strings"
OTHER_NAMES = ("n choose k", "LeetCode 77")
CALL_DIRECTLY = True
LIMITS = f"n and k up to {lists.MOST_ITEMS:,}"
EXAMPLES = ("4 2", "5 3", "7 4")
PARTIAL = "prefix"
FAMILIES = {
    "sizes": Family(
        "any k from 0 to just over n",
        _arguments,
        range(1, 15),
        lambda random, n: Combinations(n, random.randint(0, n + 1)),
        required=("1 1", "2 1", "3 2", "3 3", "4 2", "5 3"),
        chosen=("1 0", "3 0", "0 0", "2 3", "6 1", "6 5", "11 2"),
    )
}
SEARCHES = general_searches("dfs")
