"""Cut a word into palindromes.

Each piece reads the same backwards. Capital and small letters differ.

Instance: a word of letters or digits, as in `aab`; `''` is the empty one.
Solution: the pieces in order, as in `aa b`; `-` for none.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..core import text, tokens
from ..core.answers import Answers, Form, Misfit, Read
from ..core.input_habits import InputHabits, Method
from ..core.lazy import general_searches
from ..core.problem import Family, Partial
from .formats import lists
from .generators.lists import shorter

# An instance is the word, a str. It may be empty.
Pieces = tuple[str, ...]  # From left to right, none of them empty. Partial: prefix.

LONGEST = 1000


def read(source: str) -> str:
    rows = lists.parts(source.replace('"', "'"), s="word|string")
    return lists.word(lists.only(rows, "a word"), LONGEST)


def write(word: str) -> str:
    return word or "''"


def read_solution(_: str, source: str) -> Pieces:
    pieces = tuple(text.words(source.replace("|", " ")))
    return () if pieces == (text.EMPTY,) else pieces


def write_solution(_: str, pieces: Partial) -> str:
    return " ".join(pieces) or text.EMPTY


def rules(word: str, pieces: Pieces) -> str | None:
    for number, piece in enumerate(pieces, 1):
        if not piece:
            return f"piece {number} is empty"
        if piece != piece[::-1]:
            return f"{piece} is not a palindrome"
    if (joined := "".join(pieces)) != word:
        return f"the pieces spell {write(joined)}, not {write(word)}"
    return None


def shrink(word: str) -> Iterator[str]:
    return map("".join, shorter(word))


def instance_size(word: str) -> int:
    return len(word)


def _random(random: Random, length: int) -> str:
    """Palindromes side by side, since few long ones come about by chance."""
    word = ""
    while len(word) < length:
        half = "".join(random.choices("abc", k=random.randint(1, 3)))
        word += half + half[::-1][random.randint(0, 1) :]
    return word[:length]


def _read_answer(word: str, value: Any) -> Read:
    pieces = tuple(tokens.items_of(value))
    if not all(isinstance(piece, str) and set(piece) <= set(word) for piece in pieces):
        raise Misfit
    return Read(pieces, sum(map(len, pieces)) == len(word))


_LEETCODE = Method(lambda word: {"s": word}, "as on LeetCode: s is not empty", promises=bool)
ANSWERS = Answers(
    lambda _: [Form("pieces", _read_answer, ("line",))],
    input_habits=InputHabits(
        roles={"s": r"s|\w*(str|string|word|text)"},
        methods={"partition": _LEETCODE},
        solver_words="part|palindromi|decomp",
        takes_usual_form=lambda _: True,
    ),
    are_all_listed=True,
)

separate_instances = lists.each_line

POSITION = 20
KIND = "lists and strings"
OTHER_NAMES = ("palindrome partitioning", "LeetCode 131")
CALL_DIRECTLY = True
LIMITS = f"words of up to {LONGEST:,} letters"
EXAMPLES = ("aab", "banana", "racecar")
PARTIAL = "prefix"
FAMILIES = {
    "words": Family(
        "words with many palindromes in them",
        _LEETCODE.arguments,
        range(1, 15),
        _random,
        required=("a", "ab", "aa", "aab", "aba", "abba"),
        # The ends of `abca` and `abcdba` match, and their middles do not.
        chosen=("''", "aaaa", "abca", "abcba", "abcdba", "ababa", "aabaa", "cbbbcc"),
    )
}
SEARCHES = general_searches("dfs")
