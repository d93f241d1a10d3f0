"""Give each letter a different digit, so that a sum of words holds.

No word of two or more letters starts with 0. Small letters are read as capitals.

Instance: the sum, as in `SEND+MORE=MONEY`.
Solution: the sum in digits, as in `9567+1085=10652`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from string import ascii_uppercase
from typing import Any

from ..core import text, tokens
from ..core.answers import Answers, Form, Misfit, Read
from ..core.errors import InputError, quoted
from ..core.input_habits import Hints, InputHabits, Limit, Method, Sign
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Family, Partial
from .formats import lists
from .generators.lists import shorter

MOST_WORDS = 1000
LONGEST_WORD = 100


@dataclass(frozen=True)
class Cryptarithm:
    words: tuple[str, ...]  # Those that are added: at least one, in capitals, none empty.
    result: str

    @cached_property
    def letters(self) -> str:
        """Each once, in the order in which they first appear. There may be more than ten."""
        return "".join(dict.fromkeys("".join(self.words) + self.result))


# The digit of each of `letters`. In this order, tuples compare as the sums in digits do.
# Partial: positions, with None for a letter that has no digit yet.
Digits = tuple[int, ...]


def read(source: str) -> Cryptarithm:
    line = lists.only(text.lines(source), "a sum such as SEND+MORE=MONEY")
    if re.match(r"words *= *\[", line.text):
        added, result = (text.words(row.text) for row in lists.parts(source, words="", result=""))
        line = line._replace(text=f"{'+'.join(added)}={' '.join(result)}")
    sides = [
        side.split("+") for side in re.split("==?", line.text.strip("'\"").upper(), maxsplit=2)
    ]
    if len(sides) != 2 or min(map(len, sides)) > 1:
        raise line.error(f"expected a sum such as SEND+MORE=MONEY, not {quoted(line.text)}")
    added, result = sides if len(sides[1]) == 1 else sides[::-1]
    if len(added) > MOST_WORDS:
        raise line.error(f"it adds {len(added):,} words; the limit is {MOST_WORDS:,}")
    words = [word.strip() for word in (*added, *result)]
    for word in words:
        if not word.isalpha():
            raise line.error(f"expected a word of letters, not {quoted(word)}")
        if len(word) > LONGEST_WORD:
            raise line.error(f"a word has {len(word):,} letters; the limit is {LONGEST_WORD}")
    return Cryptarithm(tuple(words[:-1]), words[-1])


def write(puzzle: Cryptarithm) -> str:
    return f"{'+'.join(puzzle.words)}={puzzle.result}"


def read_solution(puzzle: Cryptarithm, source: str) -> Digits:
    numbers = re.split(r"\s*(?:\+|==?)\s*", source.strip())
    if len(numbers) != len(puzzle.words) + 1 or not re.fullmatch(r"[0-9+=\s]+", source):
        raise InputError(f"expected {quoted(write(puzzle))} in digits, not {quoted(source)}")
    return _digits_in(puzzle, numbers)


def _digits_in(puzzle: Cryptarithm, numbers: Sequence[str]) -> Digits:
    """A number that is too short has lost its leading zeros, which the rules will refuse."""
    digits: dict[str, str] = {}
    for word, number in zip((*puzzle.words, puzzle.result), numbers, strict=True):
        if not number.isdecimal() or len(number) > len(word):
            raise InputError(f"{quoted(number)} does not fit {word}")
        for letter, digit in zip(word, number.zfill(len(word)), strict=True):
            if digits.setdefault(letter, digit) != digit:
                raise InputError(f"{letter} is both {digits[letter]} and {digit}")
    return tuple(map(int, digits.values()))


def write_solution(puzzle: Cryptarithm, digits: Partial) -> str:
    """A letter that has no digit yet stays a letter."""
    known = zip(puzzle.letters, digits, strict=False)
    return write(puzzle).translate({ord(k): str(digit) for k, digit in known if digit is not None})


def rules(puzzle: Cryptarithm, digits: Digits) -> str | None:
    if len(digits) != len(puzzle.letters):
        return f"it has {text.counted(len(digits), 'digit')}, not {len(puzzle.letters)}"
    owners: dict[int, str] = {}
    for letter, digit in zip(puzzle.letters, digits, strict=True):
        if digit not in range(10):
            return f"{letter} is {digit}, which is not a digit"
        if owners.setdefault(digit, letter) != letter:
            return f"{owners[digit]} and {letter} are both {digit}"
    for word in (*puzzle.words, puzzle.result):
        if len(word) > 1 and word[0] == owners.get(0):
            return f"{word} starts with 0"
    *added, result = map(int, re.split("[+=]", write_solution(puzzle, digits)))
    return None if sum(added) == result else f"the words add up to {sum(added)}, not to {result}"


def why_no_solution(puzzle: Cryptarithm) -> str | None:
    if len(puzzle.letters) > 10:
        return f"it has {len(puzzle.letters)} different letters, and there are only 10 digits"
    if max(map(len, puzzle.words)) > len(puzzle.result):
        return "the result is shorter than a word that is added"
    return None


def draw(puzzle: Cryptarithm, digits: Partial) -> Picture:
    """The sum in columns, with each letter in small print beside its digit."""
    known = dict(zip(puzzle.letters, digits, strict=False))

    def cell(sign: str) -> Cell:
        digit = known.get(sign)
        return Cell(sign.strip(), "given") if digit is None else Cell(str(digit), note=sign)

    words = (*puzzle.words, puzzle.result)
    signs, width = " " + "+" * (len(words) - 2) + "=", max(map(len, words))
    rows = (sign + word.rjust(width) for sign, word in zip(signs, words, strict=True))
    return Picture(tuple(tuple(map(cell, row)) for row in rows))


def instance_size(puzzle: Cryptarithm) -> int:
    return len(puzzle.letters)


def shrink(puzzle: Cryptarithm) -> Iterator[Cryptarithm]:
    """Drop words, then a column, then a letter. Two words stay, as most programs expect them."""
    yield from (Cryptarithm(rest, puzzle.result) for rest in shorter(puzzle.words) if len(rest) > 1)
    words, cuts = [*puzzle.words, puzzle.result], (slice(1, None), slice(-1))
    steps = [[word[cut] or word for word in words] for cut in cuts]
    for at, word in enumerate(words):
        steps += [[*words[:at], word[cut], *words[at + 1 :]] for cut in cuts if len(word) > 1]
    yield from (Cryptarithm(tuple(step[:-1]), step[-1]) for step in steps if step != words)


def _random(random: Random, letters: int, most_words: int) -> Cryptarithm:
    """A true sum, in letters. Some have one digit changed, which mostly leaves no solution."""
    while True:
        lengths = [
            random.randint(1, letters // 2 + 1) for _ in range(random.randint(2, most_words))
        ]
        numbers = [random.randrange(10**length) for length in lengths]
        result = list(str(sum(numbers)))
        if random.random() < 0.25:
            result[random.randrange(len(result))] = str(random.randrange(10))
        table = str.maketrans("0123456789", "".join(random.sample(ascii_uppercase, 10)))
        words = tuple(str(number).translate(table) for number in numbers)
        puzzle = Cryptarithm(words, "".join(result).translate(table))
        if len(puzzle.letters) == letters:
            return puzzle


def _arguments(puzzle: Cryptarithm) -> dict[str, Any]:
    return {"words": list(puzzle.words), "result": puzzle.result}


def _family(summary: str, most_words: int) -> Family[Cryptarithm, Digits]:
    def holds(puzzle: Cryptarithm) -> bool:
        return most_words > 2 or len(puzzle.words) == 2

    return Family(
        summary,
        _arguments,
        range(2, 9),
        lambda random, letters: _random(random, letters, most_words),
        required=("A+A=B", "A+B=AC", "AB+A=AB", "AB+B=BA", "TO+GO=OUT"),
        chosen=[each for each in _CHOSEN if holds(read(each))],
        holds=holds,
    )


_CHOSEN = (
    *("A+A=A", "A+B=A"),  # A word of one letter may be 0.
    *(
        "A+B=CD",
        "AB+AB=C",
        "ACA+DD=BD",
        "A+A=BCD",
        "AB+C=D",
    ),  # A leading 0 would give further solutions.
    *("I+BB=ILL", "A+A+A=BA", "A+A+A+A+A+A+A+A+A+A+A+B=BCC"),  # A carry may be more than 1.
    "SEND+MORE=MONEY",
)


def _read_table(puzzle: Cryptarithm, value: Any) -> Read:
    if isinstance(value, str):
        value = dict(re.findall(r"\b([^\W\d])['\"]?\s*(?:[:=]|->)\s*([0-9]+)", value))
    if not isinstance(value, dict) or not value or not set(value) <= set(puzzle.letters):
        raise Misfit
    digits = tuple(tokens.number(value[k]) if k in value else None for k in puzzle.letters)
    return Read(digits, None not in digits)


def _read_numbers(puzzle: Cryptarithm, value: Any) -> Read:
    if isinstance(value, dict):
        raise Misfit
    numbers = tokens.items_of(re.sub("[+=]", " ", value) if isinstance(value, str) else value)
    if len(numbers) != len(puzzle.words) + 1:
        raise Misfit
    try:
        return Read(_digits_in(puzzle, [str(tokens.number(each)) for each in numbers]))
    except InputError as error:
        return Read((), neat=False, flaw=error.cause)


def _has_the_classic(hints: Hints) -> Sign:
    is_named = re.search(r"(?i)money|sendmory", hints.code)
    return "shown" if is_named and not hints.handed else None


_LEETCODE = Method(
    _arguments,
    "as on LeetCode: whether two to five words can add up to the result",
    promises=lambda puzzle: 2 <= len(puzzle.words) <= 5,
)
ANSWERS = Answers(
    lambda _: [Form("a digit for each letter", _read_table), Form("sums", _read_numbers)],
    input_habits=InputHabits(
        roles={
            "words": r"words|addends|terms|operands",
            "result": r"res\w*|total|sum\w*|target|(word|w|s|str)3|c",
            "words[0]": r"(word|w|s|str|a|operand|term)1|a|first\w*",
            "words[1]": r"(word|w|s|str|a|operand|term)2|b|second\w*",
            "text": r"puzzle|equation|formula|expr\w*",
        },
        inputs=lambda _: ("{words[0]}\\n{words[1]}\\n{result}", "{words[0]} {words[1]} {result}"),
        limits=[Limit("SEND+MORE=MONEY", _has_the_classic, "classic")],
        solver_words="crypt|alpham",
        signatures=("text", "words[0], words[1], result"),
        methods={"isSolvable": _LEETCODE},
        families=lambda hints: ["two-words"] * ("words[1]" in hints.call),
    ),
    may_be_yes_or_no=True,
)

separate_instances = lists.each_line

POSITION = 27
KIND = "sums and numbers"
OTHER_NAMES = (
    "alphametic",
    "verbal arithmetic",
    "cryptarithmetic",
    "send more money",
    "LeetCode 1307",
)
CALL_DIRECTLY = True
LIMITS = f"{MOST_WORDS:,} words of up to {LONGEST_WORD} letters"
EXAMPLES = ("TO+GO=OUT", "TWO+TWO=FOUR", "SEND+MORE=MONEY")
FAMILIES = {
    "sums": _family("sums of a few words, some with no solution", most_words=4),
    "two-words": _family("sums of two words", most_words=2),
    "classic": Family(
        "SEND+MORE=MONEY alone",
        _arguments,
        [8],
        lambda *_: read(_CHOSEN[-1]),
        holds=lambda puzzle: write(puzzle) == _CHOSEN[-1],
    ),
}
SEARCHES = general_searches("dfs")
