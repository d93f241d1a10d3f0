"""Random small CP-SAT models over every kind of constraint, and their solutions by brute force.

A model is drawn as plain data: calls of `CpModel` methods, whose arguments hold sums, literals and
intervals. `build` makes the calls. `solutions` puts numbers in place of the arguments and looks
up what each call means in `MEANINGS`, so it shares nothing with any solver or with `models/flat/`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod, trunc
from random import Random
from typing import Any

from ortools.sat.python.cp_model import CpModel, Domain

MOST_ASSIGNMENTS = 256
Assignment = tuple[int, ...]


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[Any, int], ...]  # Each is a coefficient and a variable's number.
    constant: Any = 0


@dataclass(frozen=True)
class Literal:
    variable: int
    negated: bool


@dataclass(frozen=True)
class Interval:
    start: Sum
    size: Sum
    end: Sum | None  # None if the size is fixed.
    present: Literal | None


@dataclass(frozen=True)
class Call:
    method: str
    arguments: tuple[Any, ...]
    only_if: tuple[Literal, ...] = ()


@dataclass(frozen=True)
class RandomModel:
    domains: list[list[int]]
    intervals: list[Interval]
    calls: list[Call]
    decisions: list[Sum | Literal]
    objective: Sum | None
    maximise: bool
    hints: dict[int, int]  # By variable. They change the search, and never the solutions.


# What each call means, once its arguments are numbers. An absent interval is None.


def _no_overlap(intervals: list[Any]) -> bool:
    present = [each for each in intervals if each]
    return all(a[1] <= b[0] or b[1] <= a[0] for a, b in combinations(present, 2))


def _no_overlap_2d(xs: list[Any], ys: list[Any]) -> bool:
    pairs = combinations(range(len(xs)), 2)
    return all(_no_overlap([xs[i], xs[j]]) or _no_overlap([ys[i], ys[j]]) for i, j in pairs)


def _cumulative(intervals: list[Any], demands: list[int], capacity: int) -> bool:
    tasks = [(*each, demand) for each, demand in zip(intervals, demands, strict=True) if each]
    loads = [sum(d for start, end, d in tasks if start <= now < end) for now, _, _ in tasks]
    return max([0, *loads]) <= capacity


def _reservoir(times: list[int], changes: list[int], active: Any, low: int, high: int) -> bool:
    events = [(t, change) for t, change, on in zip(times, changes, active, strict=False) if on]
    return all(low <= sum(c for t, c in events if t <= now) <= high for now in times)


def _automaton(labels: list[int], state: Any, finals: list[int], moves: list[Any]) -> bool:
    for label in labels:
        state = next((head for tail, on, head in moves if (tail, on) == (state, label)), None)
    return state in finals


def _circuit(arcs: list[Any]) -> bool:
    chosen = sorted((tail, head) for tail, head, on in arcs if on)
    skipped = [arc for arc in chosen if arc[0] == arc[1]]
    nodes = {node for arc in arcs for node in arc[:2]} - {node for node, _ in skipped}
    return len(nodes) != 1 and any(
        chosen == sorted([*skipped, *zip(tour, tour[1:] + tour[:1], strict=True)])
        for tour in permutations(nodes)
    )


def _routes(arcs: list[Any]) -> bool:
    chosen = [(tail, head) for tail, head, on in arcs if on]
    stops = sorted({node for arc in arcs for node in arc[:2]} - {0})
    if any(sorted(arc[side] for arc in chosen if arc[side]) != stops for side in (0, 1)):
        return False
    reached = {0} | {tail for tail, head in chosen if tail == head}
    for _ in stops:
        reached |= {head for tail, head in chosen if tail in reached}
    return reached >= set(stops)


def _inverse(direct: list[int], back: list[int]) -> bool:
    return set(enumerate(direct)) == {(i, j) for j, i in enumerate(back)}


MEANINGS: dict[str, Callable[..., bool]] = {
    "add_linear_constraint": lambda total, low, high: low <= total <= high,
    "add_linear_expression_in_domain": lambda total, domain: domain.contains(total),
    "add_bool_or": any,
    "add_bool_and": all,
    "add_assumptions": all,
    "add_at_most_one": lambda literals: sum(literals) <= 1,
    "add_exactly_one": lambda literals: sum(literals) == 1,
    "add_bool_xor": lambda literals: sum(literals) % 2 == 1,
    "add_implication": lambda a, b: a <= b,
    "add_all_different": lambda items: all(a != b for a, b in combinations(items, 2)),
    "add_max_equality": lambda target, items: target == max(items),
    "add_min_equality": lambda target, items: target == min(items),
    "add_abs_equality": lambda target, item: target == abs(item),
    "add_multiplication_equality": lambda target, items: target == prod(items),
    "add_division_equality": lambda target, a, b: target == trunc(Fraction(a, b)),
    "add_modulo_equality": lambda target, a, b: target == a - b * trunc(Fraction(a, b)),
    "add_element": lambda index, items, target: (index, target) in enumerate(items),
    "add_allowed_assignments": lambda items, rows: items in rows,
    "add_forbidden_assignments": lambda items, rows: items not in rows,
    "add_automaton": _automaton,
    "add_inverse": _inverse,
    "add_circuit": _circuit,
    "add_multiple_circuit": _routes,
    "add_no_overlap": _no_overlap,
    "add_no_overlap_2d": _no_overlap_2d,
    "add_cumulative": _cumulative,
    "add_reservoir_constraint": lambda t, c, *levels: _reservoir(t, c, [1] * len(t), *levels),
    "add_reservoir_constraint_with_active": _reservoir,
}


def evaluate(item: Any, values: Assignment) -> Any:
    match item:
        case Sum(terms, constant):
            return sum(times * values[variable] for times, variable in terms) + constant
        case list():
            return [evaluate(each, values) for each in item]
        case Literal(variable, negated):
            return values[variable] ^ negated
        case Interval(start, size, _, present) if not present or evaluate(present, values):
            return evaluate(start, values), evaluate(start, values) + evaluate(size, values)
        case Interval():
            return None
    return item


def _holds(call: Call, values: Assignment) -> bool:
    enforced = all(evaluate(literal, values) for literal in call.only_if)
    return not enforced or MEANINGS[call.method](*(evaluate(a, values) for a in call.arguments))


def _fits(interval: Interval, values: Assignment) -> bool:
    if interval.end is None or (span := evaluate(interval, values)) is None:
        return True
    return span[0] <= span[1] == evaluate(interval.end, values)


def solutions(model: RandomModel) -> dict[Assignment, set[Any]]:
    """Each solution, with the values that the objective can take on it."""
    assignments = list(product(*model.domains))
    for interval in model.intervals:
        assignments = [values for values in assignments if _fits(interval, values)]
    for call in model.calls:
        assignments = [values for values in assignments if _holds(call, values)]
    found: dict[Assignment, set[Any]] = {}
    for values in assignments:
        solution = tuple(evaluate(model.decisions, values))
        found.setdefault(solution, set()).add(evaluate(model.objective, values))
    return found


def build(model: RandomModel) -> tuple[CpModel, list[Any]]:
    cp = CpModel()
    variables = [
        cp.new_int_var_from_domain(Domain.from_values(domain), f"x{number}")
        for number, domain in enumerate(model.domains)
    ]
    intervals = {}

    def made(item: Any) -> Any:
        match item:
            case Sum(((1, variable),), 0):
                return variables[variable]
            case Sum(terms, constant):
                return sum(times * variables[variable] for times, variable in terms) + constant
            case list():
                return [made(each) for each in item]
            case Literal(variable, negated):
                return ~variables[variable] if negated else variables[variable]
            case Interval():
                return intervals[item]
        return item

    for each in model.intervals:
        kind = ("optional_" if each.present else "") + ("" if each.end else "fixed_size_")
        parts = [made(part) for part in (each.start, each.size, each.end, each.present) if part]
        intervals[each] = getattr(cp, f"new_{kind}interval_var")(*parts, "")
    for call in model.calls:
        constraint = getattr(cp, call.method)(*map(made, call.arguments))
        if call.only_if:
            constraint.only_enforce_if(made(list(call.only_if)))
    for variable, value in model.hints.items():
        cp.add_hint(variables[variable], value)
    if model.objective:
        (cp.maximize if model.maximise else cp.minimize)(made(model.objective))
    return cp, made(model.decisions)


def draw(seed: int) -> RandomModel:
    return _Generator(Random(seed)).model()


class _Generator:
    """Most constraints are drawn until a hidden assignment obeys them, so most models have one."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.huge = random.random() < 0.15
        self.booleans = random.randint(1, 7 if self.huge else 5)
        self.domains = [[0, 1] for _ in range(self.booleans)]
        for _ in range(random.randint(1, 5)):
            domain = self.domain()
            if prod(map(len, self.domains)) * len(domain) <= MOST_ASSIGNMENTS:
                self.domains.append(domain)
        self.hidden = tuple(map(random.choice, self.domains))
        self.intervals: list[Interval] = []
        # Half the models are written as most people write: plain variables, none twice in a call.
        self.plain = random.random() < 0.5
        self.unused: list[int] = []

    def model(self) -> RandomModel:
        random = self.random
        calls = [self.call() for _ in range(random.randint(1, 4))]
        decisions: list[Any] = [Sum(((1, number),)) for number in range(len(self.domains))]
        if random.random() < 0.3:  # Helper variables, and decisions that are expressions.
            choices = [*decisions, self.literal(), self.affine(), self.sum()]
            decisions = random.sample(choices, random.randint(1, 3))
        objective = self.sum(self.huge) if random.random() < 0.35 else None
        if objective and not self.huge and random.random() < 0.25:
            objective = Sum(tuple((times / 4, each) for times, each in objective.terms), 0.5)
        maximise = random.random() < 0.5
        hinted = [*enumerate(self.domains)] if random.random() < 0.1 else []
        hints = {each: random.choice(domain) for each, domain in hinted if random.random() < 0.8}
        parts = self.domains, self.intervals, calls, decisions
        return RandomModel(*parts, objective, maximise, hints)

    def call(self) -> Call:
        random, known = self.random, len(self.intervals)
        method = random.choice(list(MEANINGS))
        if random.random() < (0.5 if self.huge else 0.1):
            method = "add_linear_constraint"
        enforced = method != "add_assumptions" and random.random() < 0.25
        for _ in range(20 if random.random() < 0.9 else 1):
            del self.intervals[known:]
            self.unused = []
            call = Call(method, self.arguments(method))
            if _holds(call, self.hidden):
                break
        only_if = self.some(self.literal, 1, 2) if enforced else ()
        return Call(method, call.arguments, tuple(only_if))

    def arguments(self, method: str) -> tuple[Any, ...]:
        random, some, affine = self.random, self.some, self.affine
        size = random.randint(1, 4)
        match method.removeprefix("add_"):
            case "linear_constraint":
                total = self.sum(self.huge)
                low, high = sorted(self.near(total) for _ in range(2))
                return total, *random.choice([(low, high), (low, low), (-(2**60), high)])
            case "linear_expression_in_domain":
                total = self.sum(self.huge)
                domain = Domain.from_values(some(lambda: self.near(total), 1, 4))
                return total, domain if random.random() < 0.5 else domain.complement()
            case "implication":
                return self.literal(), self.literal()
            case "all_different":
                return (some(affine, 2, 4),)
            case "max_equality" | "min_equality":
                return affine(), some(random.choice([affine, lambda: self.sum(self.huge)]), 1, 3)
            case "abs_equality":
                return affine(), random.choice([affine, self.sum])()
            case "multiplication_equality":
                return affine(), some(affine, 2, 3)
            case "division_equality":
                return affine(), affine(), self.at_least(1, random.choice([1, 1, -1]))
            case "modulo_equality":
                return affine(), affine(), self.at_least(1)
            case "element":
                index = affine()  # OR-Tools uses a constant as an index into the Python list.
                return index if index.terms else size - 1, some(affine, size), affine()
            case "allowed_assignments" | "forbidden_assignments":
                items = some(affine, 1, 3)
                return items, some(lambda: [self.near(item) for item in items], 1, 6)
            case "automaton":
                pairs = random.sample(list(product(range(3), range(-1, 4))), random.randint(4, 13))
                moves = [[tail, label, random.randrange(3)] for tail, label in pairs]
                return some(affine, 1, 4), 0, random.sample(range(3), random.randint(1, 2)), moves
            case "inverse":
                sides = some(lambda: Sum(((1, self.variable()),)), 2 * min(size, 3))
                return sides[::2], sides[1::2]
            case "circuit" | "multiple_circuit":
                return (self.arcs(max(size, 2), has_depot="multiple" in method),)
            case "no_overlap":
                return (some(self.interval, 2, 4),)
            case "no_overlap_2d":
                sides = some(self.interval, 2 * random.randint(2, 3))
                return sides[::2], sides[1::2]
            case "cumulative":
                demands = some(lambda: self.at_least(0), size)
                return some(self.interval, size), demands, random.choice([affine(), size + 1])
            case "reservoir_constraint" | "reservoir_constraint_with_active":
                changes = some(lambda: random.choice([affine(), *range(-3, 4)]), size)
                active = [some(self.literal, size)] if "active" in method else []
                levels = -random.randint(0, 3), random.randint(0, 4)
                return some(affine, size), changes, *active, *levels
        return (some(self.literal, 1, 4),)

    def some(self, make: Callable[[], Any], least: int, most: int = 0) -> list[Any]:
        return [make() for _ in range(self.random.randint(least, most or least))]

    def domain(self) -> list[int]:
        random, size = self.random, self.random.choice([1, 2, 3, 3, 4, 4, 5])
        if random.random() < 0.35:
            return sorted(random.sample(range(-3, 7), size))
        low = random.choice([0, 0, 0, 1, -1, -2])
        return list(range(low, low + size))

    def variable(self) -> int:
        everything = range(len(self.domains))
        if not self.plain:
            return self.random.choice([*everything, *everything[self.booleans :]])
        self.unused = self.unused or self.random.sample(everything, len(everything))
        return self.unused.pop()

    def literal(self) -> Literal:
        return Literal(self.random.randrange(self.booleans), self.random.random() < 0.35)

    def affine(self) -> Sum:
        random = self.random
        if random.random() < 0.15:
            return Sum((), random.randint(-1, 3))
        if self.plain or random.random() < 0.4:
            return Sum(((1, self.variable()),))
        return Sum(((random.choice([1, 1, -1, 2, -2, 3]), self.variable()),), random.randint(-2, 2))

    def at_least(self, least: int, sign: int = 1) -> Sum:
        """An affine term that is never below `least`, times `sign`."""
        terms = self.affine().terms if self.random.random() < 0.6 else ()
        lowest = sum(min(times * value for value in self.domains[each]) for times, each in terms)
        constant = least - lowest + self.random.randint(0, 2)
        return Sum(tuple((sign * times, each) for times, each in terms), sign * constant)

    def sum(self, huge: bool = False) -> Sum:
        random = self.random
        unit = 10 ** random.choice([6, 8, 8, 9, 12, 15]) if huge else 0

        def term() -> tuple[int, int]:
            times = unit * random.randint(1, 35) // 4 + random.randint(1, 5)
            return random.choice([times, times, -times]), self.variable()

        return Sum(tuple(self.some(term, 1, 6 if huge else 4)), random.randint(-2, 2))

    def near(self, total: Sum) -> int:
        values = tuple(map(self.random.choice, self.domains))
        reached = evaluate(total, self.random.choice([values, values, self.hidden]))
        return reached + self.random.choice([0, 0, 0, 0, 1, -1])

    def interval(self) -> Interval:
        random = self.random
        if self.intervals and random.random() < 0.15:
            return random.choice(self.intervals)
        present = self.literal() if random.random() < 0.35 else None
        interval = Interval(
            self.affine(), Sum((), random.choice([0, 1, 1, 2, 2, 3])), None, present
        )
        if random.random() < 0.3:
            start, size, end = interval.start, self.at_least(0), self.affine()
            gap = sum(evaluate([start, size], self.hidden)) - evaluate(end, self.hidden)
            interval = Interval(start, size, Sum(end.terms, end.constant + gap), present)
        self.intervals.append(interval)
        return interval

    def arcs(self, nodes: int, has_depot: bool) -> list[list[Any]]:
        """A tour of all the nodes, and a few more arcs. A depot has no loop."""
        tour = self.random.sample(range(nodes), nodes)
        pairs = set(zip(tour, tour[1:] + tour[:1], strict=True))
        others = list(product(range(nodes), repeat=2))[has_depot:]
        pairs.update(self.random.sample(others, self.random.randint(0, nodes + 1)))
        return [[tail, head, self.literal()] for tail, head in sorted(pairs)]
