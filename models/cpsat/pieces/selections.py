"""A choice of items, each some number of times, whose solution lists them in ascending order."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, repeat

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from ....core.problem import Partial
from ..expressions import extremes
from ..model import Model, Values


def selection(cp: CpModel, times: Mapping[int, IntVar]) -> Model:
    """`times` says how often each item is chosen. A partial solution is a prefix."""
    items = sorted(times)
    counts = [times[item] for item in items]
    goes_on = [cp.new_bool_var("") for _ in items]  # Whether a later item is chosen.
    for place, flag in enumerate(goes_on):
        later = sum(each[place + 1] for each in (counts, goes_on) if place + 1 < len(items))
        cp.add(later > 0).only_enforce_if(flag)
        cp.add(later == 0).only_enforce_if(~flag)

    def read(values: Values) -> tuple[int, ...]:
        return tuple(chain.from_iterable(map(repeat, items, values)))

    def order(values: Values) -> list[LinearExprT]:
        """A list that ends here comes first, and the shorter the earlier. One that goes on comes
        the earlier, the longer it stays with this item."""
        last = max((place for place, value in enumerate(values) if value), default=0)
        pairs = enumerate(zip(goes_on, counts, strict=True))
        return [
            key for at, (flag, count) in pairs for key in (flag, -count if at < last else count)
        ]

    def given(cp: CpModel, prefix: Partial) -> None:
        wanted = Counter(prefix)
        if not wanted.keys() <= times.keys() or list(prefix) != sorted(prefix):
            cp.add(False)
            return
        for item in (each for each in items if prefix and each <= prefix[-1]):
            most = wanted[item] if item < prefix[-1] else extremes(times[item])[1]
            cp.add(times[item] >= wanted[item])
            cp.add(times[item] <= most)

    return Model(cp, counts, read=read, determined=True, given=given, order=order)
