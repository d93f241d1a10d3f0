"""The text forms of solutions that several problems share."""

from collections.abc import Callable, Iterable

from ...core import text


def number_reader(what: str) -> Callable[[object, str], tuple[int, ...]]:
    """A `read_solution` for a list of numbers. Its messages call a number `what`."""
    return lambda _, source: text.read_numbers(source, what)


def write_numbers(_: object, numbers: Iterable[int]) -> str:
    return text.write_numbers(numbers)


def read_moves(_: object, source: str) -> str:
    return text.read_moves(source)


def write_moves(_: object, moves: Iterable[str]) -> str:
    return text.write_moves(moves)
