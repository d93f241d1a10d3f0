"""An instance that is a target and a list of numbers: `7/2 3 6 7`."""

from collections.abc import Iterable

from ...core import text
from ...core.errors import InputError
from . import lists


def read(source: str, what: str, least: int, targets: range) -> tuple[int, tuple[int, ...]]:
    """The target and the numbers. `what` names a number in a message."""
    rows = lists.parts(source, target="sum|total|amount", nums="numbers|candidates|arr|coins")
    rows = text.without_title(rows, text.is_title_of_sizes)
    if len(rows) < 2 or len(text.words(rows[0].text)) != 1:
        cause = "expected the target, then the list, as in 7/2 3 6 7; the empty list is []"
        raise InputError(cause, rows[0].number if rows else None)
    first, *rest = rows
    [word] = text.words(first.text)
    target = text.whole(word, "the target", targets[0], targets[-1], first.number)
    if len(rest) > lists.MOST_ITEMS + 2:
        raise rest[0].error(f"the list has {len(rest):,} lines; the limit is {lists.MOST_ITEMS:,}")
    # Other lines are not joined, since one of them might be the length of the list.
    if rest[0].text.startswith("[") or all(len(text.words(row.text)) == 1 for row in rest):
        rest = [rest[0]._replace(text=" ".join(row.text for row in rest))]
    numbers = lists.numbers(rest[0], what, least)  # A fault in it comes before a line too many.
    lists.only(rest, "the target and one list")
    return target, numbers


def write(target: int, numbers: Iterable[int]) -> str:
    return f"{target}\n{lists.write(numbers)}"
