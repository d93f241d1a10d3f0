"""What a program prints besides its solutions: totals, costs and the steps of its search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from ...core.errors import InputError, InvalidSolution
from ...core.solver import Ask
from .candidates import USUALLY, Candidate
from .convention import Found, Reply
from .default_forms import answers_of
from .reading import BareFigure, Reading, SolutionReading

Shown = list[tuple[Reply, list[Found]]]  # The samples that hold solutions, with those solutions.


def readings_of(candidate: Candidate, ask: Ask | None) -> Iterator[Reading]:
    """The reading by a convention, and perhaps one that takes only the last solution."""
    convention, replies = candidate.convention, candidate.replies
    problem = replies[0].problem
    single: Ask = "best" if problem.cost else "one"
    if answers_of(problem).are_all_listed:
        single = "all"
    reading = SolutionReading(
        problem=problem,
        source=convention.source,
        ask=ask or ("all" if convention.many else single),
        convention=convention,
        second=candidate.second and candidate.second.convention,
        says_true=convention.source == "left" and any(reply.output.value for reply in replies),
    )
    if not convention.is_text:
        yield reading
        return
    if any(map(_grows, candidate.meant)):
        reading = replace(reading, steps="unfinished")
    shown = [(reply, found) for reply in replies if (found := reading.in_text(reply, convention))]
    listed = [[each.read.items for each in found] for _, found in shown]
    # One solution that is always shown twice, as found and as a summary, is still one.
    is_twice = len(listed) > 2 and all(each == each[:1] * 2 for each in listed)
    is_several = convention.many or (any(len(each) > 1 for each in listed) and not is_twice)
    has_cost = bool(problem.cost) and ask != "count"
    reading = replace(
        reading,
        bare_is=_bare_figure(candidate, shown, is_several, has_cost),
        has_total=is_several or not has_cost,  # Beside one best solution, "total" is its cost.
        cost_labels=_cost_labels(candidate, shown) if has_cost else (),
    )
    has_total = reading.has_total and any(r.text(reading.source).stated("total") for r in replies)
    lists_all = is_several or has_total or reading.bare_is == "total"
    yield from with_picks(replace(reading, ask=ask or ("all" if lists_all else single)), replies)
    if (
        is_several
        and single != "all"
        and ask in (None, single)
        and (reading.steps or candidate.is_stages)
    ):
        yield replace(reading, ask=single, steps="earlier")


def with_picks(reading: Reading, replies: Sequence[Reply]) -> list[Reading]:
    """A program may print two figures for a reason, such as a count and a time."""
    for reply in replies:
        text = reply.text(reading.source)
        totals, bare = set(text.stated("total")), set(text.bare_numbers)
        is_distinct = any("distinct" in line.kinds for line in text.lines.values())
        if (len(totals) > 1 and is_distinct) or (len(bare) > 1 and not (totals or reading.lists)):
            return [replace(reading, pick="last"), replace(reading, pick="first")]
    return [reading]


def _grows(found: list[Found]) -> bool:
    """Whether a solution is shown growing, an item at a time, before it is whole."""
    whole = min((each.size for each in found if each.is_whole), default=0)
    return {whole - each.size for each in found if each.is_unfinished} >= {1, 2, 3}


def _bare_figure(
    candidate: Candidate, shown: Shown, is_several: bool, has_cost: bool
) -> BareFigure | None:
    """What the number with no label is."""
    convention = candidate.convention
    if convention.figure_at is None or not shown:
        return None
    is_total, is_length, is_numbering = [], [], []
    for reply, found in shown:
        bare = convention.bare_figures(reply, found)
        is_total.append(bare[-1:] == [len(found)])
        is_length.append(bare[-1:] == [convention.length_of(found[-1])])
        is_numbering.append(bare in ([*range(len(found))], [*range(1, len(found) + 1)]))
    on_each_line = convention.figure_at == "beside" and not convention.many
    if on_each_line and (not has_cost or (is_several and all(is_numbering))):
        return None
    if (is_several or not has_cost) and fmean(is_total) > USUALLY:
        return "total"
    lengths_are_costs = has_cost and all(
        _cost(reply, found[-1]) in (None, convention.length_of(found[-1])) for reply, found in shown
    )
    if fmean(is_length) > USUALLY and not lengths_are_costs:
        return "length"
    return "cost" if has_cost else "total"


def _cost_labels(candidate: Candidate, shown: Shown) -> tuple[tuple[str, int], ...]:
    """A "length" may count the steps of a route, or its places. It is held to what it did."""
    costs = defaultdict(list)
    for reply, found in shown:
        cost, figures = _cost(reply, found[-1]), reply.text(candidate.convention.source).figures
        stated = {
            each.label: each.value
            for each in figures
            if each.role == "length" or "total" in each.label
        }
        for label, value in stated.items():
            if cost is not None and value - cost in (0, 1):
                costs[label, int(value - cost)].append(cost)
    return tuple(
        key
        for key, seen in costs.items()
        if len(set(seen)) > 2 and len(seen) > USUALLY * len(shown)
    )


def _cost(reply: Reply, found: Found) -> int | float | None:
    assert reply.problem.cost is not None
    try:
        cost = reply.problem.cost(reply.instance, found.read.items) if found.is_whole else None
    except (InputError, InvalidSolution, LookupError):  # It was not held against the rules.
        return None
    return cost if isinstance(cost, int | float) else None
