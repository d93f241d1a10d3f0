"""What each kind of CP-SAT constraint means.

Each function is named after its kind. It takes the constraint's message from the proto, and returns
a predicate on `v`, the values of all the variables. Enforcement literals are left to the caller.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, combinations, compress, pairwise
from math import prod
from typing import Any

from ...core.flat_model import Domain, Predicate, Values
from .arguments import Arguments, Span

Kind = Callable[[Any, Arguments], Predicate]
KINDS: dict[str, Kind] = {}
# These use only arithmetic, so each value may be a numpy array, to test many solutions at once.
TAKE_ARRAYS = {"bool_or", "bool_and", "bool_xor", "at_most_one", "exactly_one", "linear"}


def _kind(function: Kind) -> Kind:
    KINDS[function.__name__] = function
    return function


@_kind
def bool_or(message: Any, read: Arguments) -> Predicate:
    literals = read.literals(message.literals)
    return lambda v: sum(literals(v)) >= 1


@_kind
def bool_and(message: Any, read: Arguments) -> Predicate:
    literals, size = read.literals(message.literals), len(message.literals)
    return lambda v: sum(literals(v)) == size


@_kind
def bool_xor(message: Any, read: Arguments) -> Predicate:
    literals = read.literals(message.literals)
    return lambda v: sum(literals(v)) % 2 == 1


@_kind
def at_most_one(message: Any, read: Arguments) -> Predicate:
    literals = read.literals(message.literals)
    return lambda v: sum(literals(v)) <= 1


@_kind
def exactly_one(message: Any, read: Arguments) -> Predicate:
    literals = read.literals(message.literals)
    return lambda v: sum(literals(v)) == 1


@_kind
def linear(message: Any, read: Arguments) -> Predicate:
    total, allowed = read.sum(message), Domain(message.domain[:])
    return lambda v: allowed.includes(total(v))


@_kind
def lin_max(message: Any, read: Arguments) -> Predicate:
    """OR-Tools writes a minimum and an absolute value as this kind too."""
    return _target_is(lambda *items: max(items, default=None), message, read)


@_kind
def int_prod(message: Any, read: Arguments) -> Predicate:
    return _target_is(lambda *items: prod(items), message, read)


@_kind
def int_div(message: Any, read: Arguments) -> Predicate:
    return _target_is(lambda a, b: _quotient(a, b) if b else None, message, read)


@_kind
def int_mod(message: Any, read: Arguments) -> Predicate:
    return _target_is(lambda a, b: a - b * _quotient(a, b) if b else None, message, read)


def _target_is(function: Callable[..., int | None], message: Any, read: Arguments) -> Predicate:
    target, items = read.expression(message.target), read.expressions(message.exprs)
    return lambda v: target(v) == function(*items(v))


def _quotient(a: int, b: int) -> int:
    """CP-SAT rounds towards zero, where Python's `//` rounds down."""
    return a // b if a * b >= 0 else -(-a // b)


@_kind
def all_diff(message: Any, read: Arguments) -> Predicate:
    if len(message.exprs) == 2:  # The textbook searches test pairs, and this is quicker.
        first, second = map(read.expression, message.exprs)
        return lambda v: first(v) != second(v)
    items, size = read.expressions(message.exprs), len(message.exprs)
    return lambda v: len(set(items(v))) == size


@_kind
def element(message: Any, read: Arguments) -> Predicate:
    if message.vars:  # Older model files have variables in place of expressions.
        items, ends = read.variables(message.vars), read.variables([message.index, message.target])
    else:
        items = read.expressions(message.exprs)
        ends = read.expressions([message.linear_index, message.linear_target])

    def holds(v: Values) -> bool:
        (index, target), choices = ends(v), items(v)
        return 0 <= index < len(choices) and choices[index] == target

    return holds


@_kind
def table(message: Any, read: Arguments) -> Predicate:
    items = read.variables(message.vars) if message.vars else read.expressions(message.exprs)
    width, cells, negated = len(message.vars or message.exprs), message.values[:], message.negated
    if width == 0:
        return lambda _: True
    rows = {tuple(cells[start : start + width]) for start in range(0, len(cells), width)}
    return lambda v: (tuple(items(v)) in rows) != negated


@_kind
def automaton(message: Any, read: Arguments) -> Predicate:
    labels = read.variables(message.vars) if message.vars else read.expressions(message.exprs)
    steps = zip(message.transition_tail, message.transition_label, strict=True)
    after: dict[Any, int] = dict(zip(steps, message.transition_head, strict=True))
    start, finals = message.starting_state, set(message.final_states)

    def holds(v: Values) -> bool:
        state = start
        for label in labels(v):
            state = after.get((state, label))
        return state in finals

    return holds


@_kind
def inverse(message: Any, read: Arguments) -> Predicate:
    direct, back = read.variables(message.f_direct), read.variables(message.f_inverse)

    def holds(v: Values) -> bool:
        sources = back(v)
        return all(0 <= j < len(sources) and sources[j] == i for i, j in enumerate(direct(v)))

    return holds


@_kind
def circuit(message: Any, read: Arguments) -> Predicate:
    """One cycle passes through every node that is not skipped by a loop to itself."""
    chosen, arcs, nodes = _graph(message, read)

    def holds(v: Values) -> bool:
        used = list(compress(arcs, chosen(v)))
        successor = {tail: head for tail, head in used if tail != head}
        first = list(successor)[:1]
        return _each_passed_once(nodes, used) and _all_reached(successor, first)

    return holds


@_kind
def routes(message: Any, read: Arguments) -> Predicate:
    """As a circuit, but there may be any number of cycles, each through node 0."""
    chosen, arcs, nodes = _graph(message, read)

    def holds(v: Values) -> bool:
        used = list(compress(arcs, chosen(v)))
        successor = {tail: head for tail, head in used if tail not in (0, head)}
        firsts = [head for tail, head in used if tail == 0]
        return _each_passed_once(nodes - {0}, used) and _all_reached(successor, firsts)

    return holds


def _graph(message: Any, read: Arguments) -> tuple[Any, list[tuple[int, int]], set[int]]:
    arcs = list(zip(message.tails, message.heads, strict=True))
    return read.literals(message.literals), arcs, {*message.tails, *message.heads}


def _each_passed_once(nodes: set[int], arcs: Sequence[tuple[int, int]]) -> bool:
    leaving, entering = Counter(tail for tail, _ in arcs), Counter(head for _, head in arcs)
    return all(leaving[node] == entering[node] == 1 for node in nodes)


def _all_reached(successor: dict[int, int], starts: Iterable[int]) -> bool:
    left = dict(successor)
    for node in starts:
        while node in left:
            node = left.pop(node)
    return not left


@_kind
def interval(message: Any, read: Arguments) -> Predicate:
    start, size, end = map(read.expression, (message.start, message.size, message.end))
    return lambda v: 0 <= size(v) == end(v) - start(v)


@_kind
def no_overlap(message: Any, read: Arguments) -> Predicate:
    """An interval of size zero counts too: it may not lie strictly inside another."""
    spans = read.intervals(message.intervals)
    return lambda v: all(a[1] <= b[0] for a, b in pairwise(sorted(filter(None, spans(v)))))


@_kind
def no_overlap_2d(message: Any, read: Arguments) -> Predicate:
    """A box is present only if both of its intervals are."""
    xs, ys = read.intervals(message.x_intervals), read.intervals(message.y_intervals)

    def holds(v: Values) -> bool:
        boxes = [(x, y) for x, y in zip(xs(v), ys(v), strict=True) if x and y]
        return all(_apart(a[0], b[0]) or _apart(a[1], b[1]) for a, b in combinations(boxes, 2))

    return holds


def _apart(a: Span, b: Span) -> bool:
    return a[1] <= b[0] or b[1] <= a[0]


@_kind
def cumulative(message: Any, read: Arguments) -> Predicate:
    spans, demands = read.intervals(message.intervals), read.expressions(message.demands)
    capacity = read.expression(message.capacity)

    def holds(v: Values) -> bool:
        changes = []
        for span, demand in zip(spans(v), demands(v), strict=True):
            if span:
                changes += [(span[0], demand), (span[1], -demand)]
        return max(_levels(changes)) <= capacity(v)

    return holds


@_kind
def reservoir(message: Any, read: Arguments) -> Predicate:
    times, amounts = read.expressions(message.time_exprs), read.expressions(message.level_changes)
    active, low, high = read.literals(message.active_literals), message.min_level, message.max_level

    def holds(v: Values) -> bool:
        changes = list(zip(times(v), amounts(v), strict=True))
        levels = _levels(compress(changes, active(v) or [1] * len(changes)))
        return low <= min(levels) and max(levels) <= high

    return holds


def _levels(changes: Iterable[tuple[int, int]]) -> list[int]:
    """The levels over time, from 0. Changes at the same time take effect together."""
    net = Counter[int]()
    for time, amount in changes:
        net[time] += amount
    return list(accumulate((net[time] for time in sorted(net)), initial=0))
