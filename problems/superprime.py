"""Primes that stay prime as digits are dropped from the right.

Find the n-digit primes of which every start is prime too, like 233, 23 and 2. 1 is not prime.

Instance: the number of digits, as in `4`.
Solution: the number, as in `2333`.
"""

from math import isqrt

from ..core import text
from ..core.answers import Answers
from ..core.errors import InputError, quoted
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Broken, Partial
from .answers import lists
from .generators.sized import number_family, smaller_numbers

# An instance is the number of digits.
Digits = tuple[int, ...]  # Most significant first. Partial: prefix.

MOST_DIGITS = 100


def read(source: str) -> int:
    line = text.only_line(source, "a number of digits")
    return text.whole(line.text, "the number of digits", 1, MOST_DIGITS, line.number)


def read_solution(n: int, source: str) -> Digits:
    tokens = text.words(source)
    digits = "".join(tokens)
    is_one_number = len(tokens) == 1 or len(tokens) == len(digits) == n
    if not (is_one_number and digits.isascii() and digits.isdigit()):
        raise InputError(f"expected one number such as 2333, not {quoted(source.strip())}")
    return tuple(map(int, digits))


def write_solution(_: int, digits: Partial) -> str:
    return "".join(map(str, digits))


def rules(n: int, digits: Digits) -> str | None:
    if len(digits) != n:
        return f"it has {text.counted(len(digits), 'digit')}, not {n}"
    number = 0
    for length, digit in enumerate(digits, 1):
        if not 0 <= digit <= 9:
            return Broken(f"{digit} is not a digit", [(length, length)])
        number = 10 * number + digit
        row = [(length, place) for place in range(1, length + 1)]
        if number < 2:
            return Broken(f"{number} is not prime", row)
        for divisor in range(2, isqrt(number) + 1):
            if number % divisor == 0:
                return Broken(f"{number} is not prime: it is {divisor} x {number // divisor}", row)
    return None


def split(n: int, start: Partial) -> list[Digits] | None:
    return [(*start, digit) for digit in range(10)] if len(start) < n else None


def draw(n: int, digits: Partial) -> Picture:
    """A row for each of the numbers that have to be prime."""
    side = max(n, min(len(digits), MOST_DIGITS))

    def cell(row: int, place: int) -> Cell:
        if place > row:
            return Cell(" ")
        return (
            Cell(str(digits[place]), group=0 if place == row else None)
            if row < len(digits)
            else Cell()
        )

    return Picture(tuple(tuple(cell(row, place) for place in range(side)) for row in range(side)))


ANSWERS = Answers(lambda _: lists.digits(lambda n: n))

separate_instances = text.one_per_line
write = str
shrink = smaller_numbers

POSITION = 3
KIND = "sums and numbers"
OTHER_NAMES = ("superprime rib", "right-truncatable prime")
CALL_DIRECTLY = True
LIMITS = f"{MOST_DIGITS} digits"
EXAMPLES = ("1", "3", "4")
NUMBERED = True
PARTIAL = "prefix"
FAMILIES = {"sizes": number_family(range(1, 10), required=range(1, 5))}
SEARCHES = general_searches("constraint", "dfs")
