"""Shortens a trip by local changes. A good trip at the start lets branch and bound cut early."""

from ..jit import no_alloc_kernel, subroutine
from .one_tree import Floats, Ints


@subroutine
def _reverse(trip: Ints, first: int, last: int) -> None:
    while first < last:
        trip[first], trip[last] = trip[last], trip[first]
        first, last = first + 1, last - 1


@no_alloc_kernel
def shorten(table: Floats, trip: Ints, fixed: int) -> None:
    """Reverse stretches, and move short ones, while that helps. The trip ends with its first city
    again, and its first `fixed` cities stay."""
    end, has_changed = len(trip) - 1, True
    while has_changed:
        has_changed = False
        for i in range(fixed, end):
            before, first, turning = trip[i - 1], trip[i], 0.0  # The extra for driving it backward.
            for j in range(i + 1, end):
                last, after = trip[j], trip[j + 1]
                turning += table[last, trip[j - 1]] - table[trip[j - 1], last]
                old = table[before, first] + table[last, after]
                if table[before, last] + table[first, after] + turning < old:
                    _reverse(trip, i, j)
                    has_changed = True
                    break
                # Swap the stretch up to `cut` with the rest, where one of the two is short.
                gain, best = 0.0, i
                for cut in (i, i + 1, i + 2, j - 3, j - 2, j - 1):
                    if i <= cut < j:
                        middle, second = trip[cut], trip[cut + 1]
                        new = table[before, second] + table[last, first] + table[middle, after]
                        if old + table[middle, second] - new > gain:
                            gain, best = old + table[middle, second] - new, cut
                if gain > 0:
                    _reverse(trip, i, best)
                    _reverse(trip, best + 1, j)
                    _reverse(trip, i, j)
                    has_changed = True
                    break
