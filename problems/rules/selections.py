"""The rules that a choice from a list may break."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...core.text import counted


def overused(chosen: Sequence[object], listed: Sequence[object]) -> str | None:
    available = Counter(listed)
    for item, times in Counter(chosen).items():
        if not available[item]:
            return f"{item} is not in the list"
        if times > available[item]:
            return f"{item} is used {times} times, but listed {counted(available[item], 'time')}"
    return None


def out_of_order(chosen: Sequence[int]) -> str | None:
    return "it is not in ascending order" if any(a > b for a, b in pairwise(chosen)) else None


def wrong_sum(chosen: Sequence[int], target: int) -> str | None:
    return None if sum(chosen) == target else f"it adds up to {sum(chosen)}, not to {target}"
