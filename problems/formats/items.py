"""An instance that is only a list: of whole numbers, or of words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...core import text
from ...core.errors import InputError, quoted
from . import lists

LIMITS = f"{lists.MOST_ITEMS:,} items; numbers up to {lists.LARGEST:,}, of either sign"


@dataclass(frozen=True)
class Items:
    numbers: tuple[int, ...]  # As listed: in any order, of any sign, with repeats, or none at all.
    # For a list of words, the different ones in order. Each number then stands for a word, from 1.
    names: tuple[str, ...] = ()


def of_words(words: Sequence[str]) -> Items:
    names = sorted(set(words))
    return Items(tuple(names.index(word) + 1 for word in words), tuple(names))


def spelled(items: Items, numbers: Iterable[int]) -> list[str]:
    names = dict(enumerate(items.names, 1))
    return [names.get(number, str(number)) for number in numbers]


def read(source: str) -> Items:
    line = lists.only(lists.parts(source, nums=r"\w+"), "a list on one line")
    words = lists.items(line)
    if strays := [word for word in words if not (word[0].isalpha() and word.isalnum())]:
        if words[0].isalpha() and not any(map(text.is_whole, words[1:2])):
            raise line.error(
                f"a list of words has only letters and digits, not {quoted(strays[0])}"
            )
        return Items(lists.numbers(line, "each item"))
    if len(words) == 1 and line.text[0] not in "[({":  # A lone word is a list of its letters.
        if not words[0].isalpha():
            raise line.error(f"expected numbers or letters, not {quoted(words[0])}")
        words = list(lists.word(line, lists.MOST_ITEMS))
    return of_words(words)


def write(items: Items) -> str:
    words = spelled(items, items.numbers)
    is_lone_word = items.names and len(words) == 1 and len(words[0]) > 1
    return repr(words) if is_lone_word else lists.write(words)


def read_solution(items: Items, source: str) -> tuple[int, ...]:
    words = text.words(source)
    if not items.names or words == [text.EMPTY]:
        return text.read_numbers(source)
    if len(words) == 1 and words[0] not in items.names:
        words = list(words[0])
    if strays := [word for word in words if word not in items.names]:
        raise InputError(f"{quoted(strays[0])} is not in the list")
    return tuple(items.names.index(word) + 1 for word in words)


def write_solution(items: Items, numbers: Iterable[int]) -> str:
    return " ".join(spelled(items, numbers)) or text.EMPTY


def length(items: Items) -> int:
    return len(items.numbers)
