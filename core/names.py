"""The names of a model's variables: their indices, their groups, and patterns that pick them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .commands import shell_word
from .errors import InputError, quoted

MOST_LISTED = 6
_BRACKETED = re.compile(r"([^\[(]*)([\[(])(.+)([\])])", re.DOTALL)
_NUMBER = re.compile(r"(?:(?<![^\W_])-)?\d+")  # The `-` in `x-1` only separates.


class Indexed(NamedTuple):
    pattern: str  # The name with `*` in place of its indices.
    indices: tuple[str, ...]


def indexed(name: str) -> Indexed:
    """The indices of `x[1,2]`, `x[1][2]`, `x_1_2` or `x_r1_c2`. A plain name has none."""
    if parts := _BRACKETED.fullmatch(name):
        stem, opening, inside, closing = parts.groups()
        indices = [index.strip(" '\"") for index in re.split(r"[][(),]", inside)]
        return Indexed(f"{stem}{opening}*{closing}", tuple(filter(None, indices)))
    return Indexed(_NUMBER.sub("*", name), tuple(_NUMBER.findall(name)))


def groups_of(names: Iterable[str]) -> dict[str, list[int]]:
    """The positions of the names that differ only in their indices, by their pattern."""
    groups: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        groups.setdefault(indexed(name).pattern, []).append(position)
    return groups


def matching(pattern: str, names: Sequence[str]) -> list[int]:
    """The positions of the names that fit. `*` is the only wildcard, since names hold brackets."""
    first, *others = map(re.escape, pattern.split("*"))
    # Each piece but the last is taken where it first occurs, so no pattern takes long to fail.
    middle, last = "".join(f"(?>.*?{piece})" for piece in others[:-1]), others[-1:]
    fits = re.compile(first + middle + "".join(f".*{piece}" for piece in last), re.DOTALL).fullmatch
    return [position for position, name in enumerate(names) if fits(name)]


def picked(patterns: Sequence[str], names: Sequence[str]) -> Sequence[int]:
    """The positions that `--vars` picks, rising. With no pattern, all of them."""
    chosen: set[int] = set()
    for pattern in patterns:
        if not (found := matching(pattern, names)):
            raise InputError(f"--vars {quoted(pattern)} fits no variable; {_there_are(names)}")
        chosen.update(found)
    return sorted(chosen) if patterns else range(len(names))


def _there_are(names: Sequence[str]) -> str:
    return f"there are {summary_of(names)}" if names else "the model has none"


def summary_of(names: Sequence[str]) -> str:
    """Such as `shift[*] (84), total`."""
    groups = groups_of(names).items()
    return listed([f"{p} ({len(at):,})" if len(at) > 1 else names[at[0]] for p, at in groups])


def listed(items: Sequence[str], most: int = MOST_LISTED) -> str:
    rest = len(items) - most
    return ", ".join(items) if rest <= 1 else f"{', '.join(items[:most])} and {rest:,} more"


def vars_options(wanted: Sequence[str], others: Collection[str]) -> str:
    """The `--vars` options that pick all of `wanted`, and none of the `others`."""
    patterns, unwanted = [], list(others)
    for pattern, positions in groups_of(wanted).items():
        is_exact = len(positions) > 1 and not matching(pattern, unwanted)
        patterns += [pattern] if is_exact else [wanted[position] for position in positions]
    options = [f"--vars {shell_word(pattern)}" for pattern in patterns]
    return " ".join(options if len(options) <= 30 else [*options[:30], "..."])
