"""Symmetry in an exact cover: choices that leave the same problem, but for its names.

Two such choices have equally many solutions, so a count need search only one. To see whether two
problems are the same, each is renamed by what its parts look like, and the results are compared in
full. Hashes only propose the renaming: a poor one can miss a symmetry, but never invent one.
"""

import numpy as np

from .matrix import Matrix

MOST_ENTRIES = 2_000_000  # Over all the choices; beyond this, looking would take too long.
MOST_ROUNDS = 20


def representative_options(matrix: Matrix) -> dict[int, int]:
    """Options for the tightest item, each with how many it stands for. Empty if all differ."""
    numbers = matrix.numbers_using(matrix.tightest) if matrix.primaries else []
    if len(numbers) < 2 or len(numbers) * len(matrix.item) > MOST_ENTRIES:
        return {}
    alike: dict[tuple[int, bytes], list[int]] = {}
    for number in numbers:
        rest = matrix.after([number])
        assert rest is not None, "any one option can be chosen"
        alike.setdefault((rest.primaries, _renamed(rest).tobytes()), []).append(number)
    return {same[0]: len(same) for same in alike.values()} if len(alike) < len(numbers) else {}


def _renamed(matrix: Matrix) -> np.ndarray:
    """The entries under new names, sorted. Primary items still come first, and 0 is no colour."""
    colour = np.unique(np.append(matrix.colour, 0), return_inverse=True)[1][:-1]
    secondary = np.arange(matrix.items) >= matrix.primaries
    coloured = np.arange(colour.max(initial=0) + 1) > 0
    options, items, colours = _looks(
        [matrix.option, matrix.item, colour], [np.zeros(len(matrix.number)), secondary, coloured]
    )
    option = _ranks(options)[matrix.option]
    item = _ranks(items, secondary)[matrix.item]
    entries = np.array([option, item, _ranks(colours, coloured)[colour]])
    return entries[:, np.argsort(option * matrix.items + item)]


def _looks(entries: list[np.ndarray], kinds: list[np.ndarray]) -> list[np.ndarray]:
    """A hash of each option, item and colour that does not depend on any name.

    Each round takes in the hashes of all that share an entry with it, and so sees a step further.
    Items that this cannot tell apart are most likely interchangeable, so any one is singled out.
    """
    looks = [_mixed(kind.astype(np.uint64) + 2 * at + 1) for at, kind in enumerate(kinds)]
    told_apart = 0
    for _ in range(MOST_ROUNDS):
        seen = _mixed(looks[0][entries[0]] + looks[1][entries[1]] + looks[2][entries[2]])
        for look, names in zip(looks, entries, strict=True):
            np.add.at(look, names, seen)
        before, told_apart = told_apart, sum(len(set(look.tolist())) for look in looks)
        if told_apart == sum(map(len, looks)):
            break
        if told_apart == before:
            items, copies = np.unique(looks[1], return_counts=True)
            if len(items) == len(looks[1]):
                break
            looks[1][np.argmax(looks[1] == items[copies > 1][0])] += np.uint64(1)
    return looks


def _mixed(values: np.ndarray) -> np.ndarray:
    values = (values ^ values >> 31) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ values >> 29


def _ranks(*keys: np.ndarray) -> np.ndarray:
    """Each one's place when sorted by these keys, the last deciding."""
    return np.argsort(np.lexsort(keys))
