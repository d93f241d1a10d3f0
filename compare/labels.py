"""Tells apart instances that have the same label, such as two files of one name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from .comparison import Comparison


def with_distinct_labels(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Different instances of a problem that share a label get "#1", "#2" and so on, in order."""
    sharing: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for each in comparisons:
        sharing[each.problem, each.label][each.instance] = None
    renamed = {}
    for (problem, label), instances in sharing.items():
        if len(instances) > 1:
            numbered = (f"{label} #{number}" for number in count(1))
            free = (name for name in numbered if (problem, name) not in sharing)
            renamed |= {(problem, label, instance): next(free) for instance in instances}
    return [
        replace(each, label=label)
        if (label := renamed.get((each.problem, each.label, each.instance)))
        else each
        for each in comparisons
    ]
