"""Symmetry in an exact cover: first choices that leave the same problem, apart from its names.

Two such choices have equally many solutions, so a count need search only one. To compare two
problems, the options, items and colours of each are renumbered by a hash of their structure. The
results are then compared in full, so a poor hash can miss a symmetry but never invent one.
"""

import numpy as np

from .matrix import Matrix

MOST_ENTRIES = 2_000_000  # With more entries over all the choices, this would take too long.
MOST_ROUNDS = 20


def representative_options(matrix: Matrix) -> dict[int, int]:
    """One first option of each symmetry class, with the class size. Empty with no symmetry."""
    numbers = matrix.numbers_using(matrix.mrv_item) if matrix.primaries else []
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
    options, items, colours = _hashes(
        [matrix.option, matrix.item, colour], [np.zeros(len(matrix.number)), secondary, coloured]
    )
    option = _ranks(options)[matrix.option]
    item = _ranks(items, secondary)[matrix.item]
    entries = np.array([option, item, _ranks(colours, coloured)[colour]])
    return entries[:, np.argsort(option * matrix.items + item)]


def _hashes(entries: list[np.ndarray], kinds: list[np.ndarray]) -> list[np.ndarray]:
    """A hash of each option, item and colour that does not depend on any name.

    Each round mixes in the hashes of its neighbours (colour refinement).
    Items that this cannot tell apart are most likely interchangeable, so any one is singled out.
    """
    hashes = [_mixed(kind.astype(np.uint64) + 2 * at + 1) for at, kind in enumerate(kinds)]
    told_apart = 0
    for _ in range(MOST_ROUNDS):
        seen = _mixed(hashes[0][entries[0]] + hashes[1][entries[1]] + hashes[2][entries[2]])
        for each, names in zip(hashes, entries, strict=True):
            np.add.at(each, names, seen)
        before, told_apart = told_apart, sum(len(set(each.tolist())) for each in hashes)
        if told_apart == sum(map(len, hashes)):
            break
        if told_apart == before:
            items, copies = np.unique(hashes[1], return_counts=True)
            if len(items) == len(hashes[1]):
                break
            hashes[1][np.argmax(hashes[1] == items[copies > 1][0])] += np.uint64(1)
    return hashes


def _mixed(values: np.ndarray) -> np.ndarray:
    values = (values ^ values >> 31) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ values >> 29


def _ranks(*keys: np.ndarray) -> np.ndarray:
    """Each element's rank when sorted by these keys. The last key is compared first."""
    return np.argsort(np.lexsort(keys))
