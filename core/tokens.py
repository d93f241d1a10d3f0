"""The tokeniser of a program's output, and the lists, numbers and pairs that tokens make.

The helpers take a Python value or a piece of text alike, so a form need not know whether an
answer was returned or printed.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .answers import Misfit
from .text import EMPTY

_NUMBER = r"(?<!\d)-?\d+(?!\.?\d|[^\W_])"
_KINDS = {
    "bullet": r"^\s*#?\d+(?:[.:)]\s|:$)",  # `3. `, `3: ` or `3) ` at the start of a line.
    "quoted": r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*")""",
    "decimal": r"(?<![.\d])-?\d+(?:\.\d+(?:e[-+]?\d+)?|e-\d+)(?!\.?\d|\.\.)",
    # A run of numbers is one token. The 8 of `n = 8, 92 solutions` does not start one.
    "numbers": rf"(?<![nN]=)(?<![nN] = ){_NUMBER}(?:(?:[\s,;|→]+|\s*[-=]+>\s*|:| ?- ?){_NUMBER})+",
    "number": r"-?\d+",
    "word": r"[^\W\d_][^\W_]*(?:['’]t|\(s\))?",
    "arrow": r"[-=]+>|→",
    "colon": r":|\?(?=\s)",
    "equals": r"=+",
    "comma": r"[,;|]|(?<=\w)[.!]+(?=\s+[^\W\d_])",
    "open": r"[\[({]",
    "close": r"[\])}]",
    "symbol": r"\S",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_EACH_NUMBER = re.compile(r"(?<!\d)-?\d+")
_CONSTANTS = {"None": None, "True": True, "False": False}
_MOST_DIGITS = 100
_DEEPEST = 20


class Token(NamedTuple):
    kind: str  # A key of `_KINDS`.
    start: int
    end: int


class Unordered(list[Any]):
    """What was a set in the program."""


def tokenise(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        yield Token(match.lastgroup or "", match.start(), match.end())


@lru_cache(1024)  # Each candidate form goes over the same lines.
def parse(text: str) -> Sequence[Any]:
    """The items of a text. Brackets make lists, in the way of Python, numpy, Java and the like."""
    lists: list[list[Any]] = [[]]
    brackets: list[str] = []
    item_end = -1  # Tokens that touch, as in `..Q.`, are one item.
    for kind, start, end in tokenise(text):
        piece, items = text[start:end], lists[-1]
        touches, item_end = start == item_end, -1
        if kind == "open" and len(brackets) < _DEEPEST:
            # A name before the bracket, as in `np.int64(3)` or `Cell(1, 2)`, is not an item.
            is_call = touches and piece == "(" and items[-1][-1].isalnum() and items.pop()
            brackets.append("call" if is_call else piece)
            lists.append([])
        elif kind == "close" and brackets:
            inner = _bracketed(lists.pop(), brackets.pop())
            lists[-1].append(inner)
        elif kind == "colon" and brackets[-1:] == ["{"]:
            brackets[-1] = "dict"
        elif kind == "equals" and touches and brackets:
            if brackets[-1] in ("{", "dict"):
                brackets[-1] = "dict"
            else:
                items.pop()  # The `row` of `Cell(row=1, col=2)`.
        elif kind in ("numbers", "bullet"):
            found = _EACH_NUMBER.findall(piece)
            items += found
            if brackets[-1:] == ["{"] and ":" in piece:
                brackets[-1] = "dict"
        elif kind == "quoted":
            items.append(_Quoted(piece[1:-1]))
        elif kind in ("number", "decimal", "word", "symbol"):
            items.append(items.pop() + piece if touches else piece)
            item_end = end
    return [item for items in lists for item in items]


class _Quoted(str):
    """Text that was in quotes, and so is not a number or a constant."""


def _bracketed(items: list[Any], bracket: str) -> Any:
    items = [_constant(item) for item in items]
    if bracket == "dict" and len(items) % 2 == 0:
        keys = (tuple(key) if is_list(key) else key for key in items[::2])
        try:
            return dict(zip(keys, items[1::2], strict=True))
        except TypeError:
            return items
    if bracket == "call" and len(items) == 1:
        return items[0]
    return {"[": list, "{": Unordered}.get(bracket, tuple)(items)


def _constant(item: Any) -> Any:
    if type(item) is not str:
        return str(item) if isinstance(item, str) else item
    return int(item) if _is_digits(item) and str(int(item)) == item else _CONSTANTS.get(item, item)


def literal(text: str) -> Any:
    """The list, if the text is one list in brackets. Otherwise the text itself."""
    items = parse(text) if text.endswith(("]", ")", "}")) else []
    return items[0] if len(items) == 1 and not isinstance(items[0], str) else text


def _is_digits(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) <= _MOST_DIGITS


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def is_number(value: Any) -> bool:
    return type(value) is int


def items_of(value: Any) -> list[Any]:
    """The items of a list or of a text. Those of a dictionary are its values, by key."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, str):
        found = [value] if value.isalnum() else parse(value)
        if len(found) == 1 and not isinstance(found[0], str):
            return items_of(found[0])
        return [item for item in found if item != EMPTY]
    if isinstance(value, dict):
        return [value[key] for key in sorted(value, key=lambda key: (len(str(key)), str(key)))]
    raise Misfit


def number(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, str) and _is_digits(value.strip()):
        return int(value)
    raise Misfit


def numbers(value: Any) -> list[int]:
    return [item if type(item) is int else number(item) for item in items_of(value)]


def pairs(value: Any) -> list[tuple[int, int]]:
    items = list(value.items()) if isinstance(value, dict) else items_of(value)
    if isinstance(value, str) and not any(map(is_list, items)):
        items = [items[start : start + 2] for start in range(0, len(items), 2)]
    found = []
    for item in items:
        two = item if type(item) is tuple else items_of(item)
        if len(two) != 2:
            raise Misfit
        found.append((number(two[0]), number(two[1])))
    return found
