"""A `CpModel` in the classic solver's terms. `models/flat/predicates.py` says what each kind means.

Each kind of constraint has a method of its name, which takes its message and its enforcement
literals. The solver's global constraints cannot be switched off, and some differ from CP-SAT's in
the corners. So they serve the plain cases, and sums and literals serve the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import combinations, product
from math import inf
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel

from ..asks.engine_session import Refusal
from ..flat.reader import proto_of
from .store import Store, Sum, TooLarge, number, total

MOST_PAIRS = 250_000  # In one constraint that has to be stated pair by pair.
FEW_ITEMS = 12  # Up to here, reasoning on an all-different's bounds costs more than it saves.
LATEST, HEAVIEST = 2**36, 2**20  # The scheduling constraints multiply times by demands.
When = Sequence[Sum]


class Task(NamedTuple):
    start: Sum
    size: Sum
    end: Sum
    present: Sum


class Translation(Store):
    """The model's variables come first in `variables`, in their own order."""

    def __init__(self, cp: CpModel, pulse: Callable[[], None]) -> None:
        super().__init__(pulse)
        self.proto = proto = proto_of(cp)
        self.machines: list[Any] = []  # The no-overlap constraints whose tasks can be ranked.
        self.orders: list[Sum] = []  # Literals that put one task before another.
        self._successors: list[tuple[Sum, list[Sum]]] = []  # Each with the literal of each value.
        refusal = Refusal("classic", cp)
        self._sums: list[Sum] = []
        for index, each in enumerate(proto.variables):
            try:
                self._sums.append(self.variable(each.domain[0], each.domain[-1]))
            except TooLarge as why:
                raise refusal.of_variable(index, why) from None
        for item, each in zip(self._sums, proto.variables, strict=True):
            if len(each.domain) > 2:
                self.require_in(item, each.domain[:])
        for index, each in enumerate(proto.constraints):
            if kind := each.WhichOneof("constraint"):
                try:
                    self._post(kind, each)
                except TooLarge as why:
                    raise refusal.of_constraint(index, why) from None
        self.require_any([self.all_of(self._literals(proto.assumptions))])
        self.objective = self._sum(proto.objective)
        try:
            if proto.objective.domain:
                self.require_in(self.objective, proto.objective.domain[:])
            self.cost = self.native(self._by_successor(self.objective))
        except TooLarge as why:
            raise refusal.of("the objective", why) from None

    def dear_literals(self) -> list[Sum]:
        """The literals that add to the objective when they are true, the dearest first."""
        terms = sorted(self.objective.terms.items(), key=lambda term: -abs(term[1]))
        signed = [(self._sums[place], times > 0) for place, times in terms]
        return [each if adds else ~each for each, adds in signed if self.range(each) == (0, 1)]

    def _post(self, kind: str, constraint: Any) -> None:
        if not hasattr(self, f"_post_{kind}"):
            raise TooLarge("it is of an unknown kind")
        when = [
            each for each in self._literals(constraint.enforcement_literal) if each != number(1)
        ]
        if number(0) not in when:
            getattr(self, f"_post_{kind}")(getattr(constraint, kind), when)

    def _by_successor(self, objective: Sum) -> Sum:
        """The same sum, which knows that a tour pays for one arc out of every node."""
        left, costs = dict(objective.terms), []
        for successor, arcs in self._successors:
            prices = [left.pop(min(arc.terms), 0) if _is_variable(arc) else 0 for arc in arcs]
            if any(prices):
                costs.append(self.element(list(map(number, prices)), successor))
        return total([Sum(left, objective.constant), *costs])

    # Arguments.

    def _variables(self, references: Iterable[int]) -> list[Sum]:
        return [self._sums[each] if each >= 0 else self._sums[~each] * -1 for each in references]

    def _literals(self, references: Iterable[int]) -> list[Sum]:
        return [self._sums[each] if each >= 0 else ~self._sums[~each] for each in references]

    def _sum(self, message: Any) -> Sum:
        return total(map(Sum.__mul__, self._variables(message.vars), message.coeffs))

    def _expression(self, message: Any) -> Sum:
        return self._sum(message) + message.offset

    def _expressions(self, messages: Iterable[Any]) -> list[Sum]:
        return list(map(self._expression, messages))

    def _items(self, message: Any) -> list[Sum]:
        """Older model files have variables in place of expressions."""
        return self._variables(message.vars) or self._expressions(message.exprs)

    def _tasks(self, indices: Iterable[int]) -> list[Task]:
        tasks = []
        for each in map(self.proto.constraints.__getitem__, indices):
            parts = self._expressions([each.interval.start, each.interval.size, each.interval.end])
            tasks.append(
                Task(*parts, present=self.all_of(self._literals(each.enforcement_literal)))
            )
        return tasks

    # Logic and arithmetic.

    def _post_bool_or(self, message: Any, when: When) -> None:
        self.require_any(self._literals(message.literals), when)

    def _post_bool_and(self, message: Any, when: When) -> None:
        for literal in self._literals(message.literals):
            self.require_any([literal], when)

    def _post_bool_xor(self, message: Any, when: When) -> None:
        pairs = self.helper(0, len(message.literals) // 2)
        self.require(total(self._literals(message.literals)) - pairs * 2, 1, 1, when)

    def _post_at_most_one(self, message: Any, when: When) -> None:
        self.require(total(self._literals(message.literals)), 0, 1, when)

    def _post_exactly_one(self, message: Any, when: When) -> None:
        self.require(total(self._literals(message.literals)), 1, 1, when)

    def _post_linear(self, message: Any, when: When) -> None:
        self.require_in(self._sum(message), message.domain[:], when)

    def _post_lin_max(self, message: Any, when: When) -> None:
        if not (items := self._expressions(message.exprs)):
            return self.require_any([], when)
        largest = self.adopt(self.solver.Max(self.natives(items)))
        return self.require_equal(self._expression(message.target), largest, when)

    def _post_int_prod(self, message: Any, when: When) -> None:
        result = reduce(self.product, self._expressions(message.exprs), number(1))
        self.require_equal(self._expression(message.target), result, when)

    def _post_int_div(self, message: Any, when: When) -> None:
        self.require_equal(self._expression(message.target), self._divide(message, when)[0], when)

    def _post_int_mod(self, message: Any, when: When) -> None:
        self.require_equal(self._expression(message.target), self._divide(message, when)[1], when)

    def _divide(self, message: Any, when: When) -> tuple[Sum, Sum]:
        """The quotient, rounded towards zero, and the remainder."""
        a, b = self._expressions(message.exprs)
        (a_low, a_high), (b_low, b_high) = self.range(a), self.range(b)
        most, largest = max(-a_low, a_high) // max(1, b_low, -b_high), max(-b_low, b_high)
        quotient = self.helper(0 if min(a_low, b_low) >= 0 else -most, most)
        remainder = self.helper(-largest if a_low < 0 else 0, largest if a_high > 0 else 0)
        self.require_equal(a, self.product(b, quotient) + remainder, when)
        for sign in (1, -1):
            self.require(remainder * sign, 0, inf, [*when, self.at_most(a * -sign, 0)])
            has_sign = self.at_most(b * -sign, 0)
            for side in (remainder, remainder * -1):
                self.require(b * sign - side, 1, inf, [*when, has_sign])
        return quotient, remainder

    def _post_all_diff(self, message: Any, when: When) -> None:
        items = self._expressions(message.exprs)
        if when or not self.are_narrow(*items):
            for a, b in _pairs(items):
                self.require_any([~self.equals(a - b, 0)], when)
        elif len(items) > 1:
            self.add(self.solver.AllDifferent(self.natives(items), len(items) > FEW_ITEMS))

    # Lists and tables.

    def _post_element(self, message: Any, when: When) -> None:
        if message.vars:
            index, target = self._variables([message.index, message.target])
        else:
            index, target = self._expressions([message.linear_index, message.linear_target])
        if not (items := self._items(message)):
            return self.require_any([], when)
        inside = self.helper(0, len(items) - 1)
        self.require_equal(index, inside, when)
        return self.require_equal(target, self.element(items, inside), when)

    def _post_table(self, message: Any, when: When) -> None:
        if not (items := self._items(message)):
            return
        rows = list(zip(*[iter(message.values)] * len(items), strict=True))
        if message.negated:
            for row in rows:
                self.require_any([~each for each in map(self.equals, items, row)], when)
        else:
            self._require_row(items, rows, when)

    def _require_row(self, items: list[Sum], rows: Iterable[Sequence[int]], when: When) -> None:
        ranges = list(map(self.range, items))
        rows = [
            row for row in rows if all(a <= x <= b for x, (a, b) in zip(row, ranges, strict=True))
        ]
        if not rows:
            self.require_any([], when)
        elif not when and self.are_narrow(*items) and all(map(_is_variable, items)):
            self.add(self.solver.AllowedAssignments(self.natives(items), rows))
        else:
            chosen = self.helper(0, len(rows) - 1)
            for item, column in zip(items, zip(*rows, strict=True), strict=True):
                self.require_equal(item, self.element(list(map(number, column)), chosen), when)

    def _post_automaton(self, message: Any, when: When) -> None:
        tails, heads = message.transition_tail, message.transition_head
        states = {name: i for i, name in enumerate({message.starting_state, *tails, *heads})}
        steps = zip(tails, message.transition_label, heads, strict=True)
        moves = [(states[tail], label, states[head]) for tail, label, head in steps]
        state = number(states[message.starting_state])
        for label in self._items(message):
            before, state = state, self.helper(0, len(states) - 1)
            self._require_row([before, label, state], moves, when)
        finals = [[states[name]] for name in message.final_states if name in states]
        self._require_row([state], finals, when)

    def _post_inverse(self, message: Any, when: When) -> None:
        direct, back = self._variables(message.f_direct), self._variables(message.f_inverse)
        _check_pairs(len(direct) ** 2)
        for item in (*direct, *back):
            self.require(item, 0, len(direct) - 1, when)
        for (i, a), (j, b) in product(enumerate(direct), enumerate(back)):
            self.require_equal(self.equals(a, j), self.equals(b, i), when)

    # Graphs.

    def _post_circuit(self, message: Any, when: When) -> None:
        leaving = self._pass_once(message, when, depot=None)
        places = {node: place for place, node in enumerate(leaving)}
        successors = [self.helper(0, len(places) - 1) for _ in places]
        for successor, arcs in zip(successors, leaving.values(), strict=True):
            used = [total(arcs.get(head, ())) for head in places]
            if when:
                for place, arc in enumerate(used):
                    self.require_equal(arc, self.equals(successor, place), when)
                continue
            self._require_row([successor], [[places[head]] for head in arcs], ())
            for head in arcs:
                self.require_equal(used[places[head]], self.equals(successor, places[head]))
            self._successors.append((successor, used))
        if len(successors) > 1:
            self.add(self.solver.SubCircuit(self.natives(successors)))

    def _post_routes(self, message: Any, when: When) -> None:
        """Ranks rise along each arc that avoids the depot, so no cycle does."""
        leaving = self._pass_once(message, when, depot=0)
        ranks = {node: self.helper(0, len(leaving)) for node in leaving}
        for tail, arcs in leaving.items():
            for head in arcs.keys() - {0, tail} if tail else ():
                for arc in arcs[head]:
                    self.require(ranks[head] - ranks[tail], 1, inf, [*when, arc])

    def _pass_once(self, message: Any, when: When, depot: int | None) -> dict[int, Any]:
        """Enter and leave each node once. Returns the literals of the arcs, by tail and head."""
        nodes = sorted({*message.tails, *message.heads})
        leaving, entering = {node: defaultdict(list) for node in nodes}, defaultdict(list)
        literals = self._literals(message.literals)
        for tail, head, literal in zip(message.tails, message.heads, literals, strict=True):
            leaving[tail][head].append(literal)
            entering[head].append(literal)
        for node in nodes:
            if node != depot:
                self.require(total(entering[node]), 1, 1, when)
                self.require(total(map(total, leaving[node].values())), 1, 1, when)
        return leaving

    # Scheduling.

    def _post_interval(self, message: Any, when: When) -> None:
        start, size, end = self._expressions([message.start, message.size, message.end])
        self.require(size, 0, inf, when)
        self.require_equal(start + size, end, when)

    def _post_no_overlap(self, message: Any, when: When) -> None:
        tasks = self._tasks(message.intervals)
        if len(tasks) > 1 and not when and all(map(self._is_plain, tasks)):
            machine = self.solver.DisjunctiveConstraint(list(map(self._interval, tasks)), "")
            self.add(machine)
            if all(task.present == number(1) for task in tasks):
                self.machines.append(machine)
            return
        for a, b in _pairs(tasks):
            self.require_any(self._apart(a, b), [*when, a.present, b.present])

    def _post_no_overlap_2d(self, message: Any, when: When) -> None:
        boxes = zip(self._tasks(message.x_intervals), self._tasks(message.y_intervals), strict=True)
        for (ax, ay), (bx, by) in _pairs(list(boxes)):
            present = [task.present for task in (ax, ay, bx, by)]
            self.require_any([*self._apart(ax, bx), *self._apart(ay, by)], [*when, *present])

    def _apart(self, a: Task, b: Task) -> list[Sum]:
        ways = [self.at_most(a.end - b.start, 0), self.at_most(b.end - a.start, 0)]
        self.orders += ways
        return ways

    def _post_cumulative(self, message: Any, when: When) -> None:
        tasks, demands = self._tasks(message.intervals), self._expressions(message.demands)
        capacity = self._expression(message.capacity)
        self.require(capacity, 0, inf, when)
        loads = [(task, d) for task, d in zip(tasks, demands, strict=True) if d != number(0)]
        fixed = not capacity.terms and capacity.constant < HEAVIEST
        if (
            fixed
            and loads
            and not when
            and all(
                self._is_plain(task) and not d.terms and 0 < d.constant <= capacity.constant
                for task, d in loads
            )
        ):
            intervals = [self._interval(task) for task, _ in loads]
            amounts = [demand.constant for _, demand in loads]
            self.add(self.solver.Cumulative(intervals, amounts, capacity.constant, ""))
            return
        _check_pairs(len(loads) ** 2)
        rises = [task.start for task, _ in loads]
        rises += [task.end for task, demand in loads if self.range(demand)[0] < 0]
        for now in rises:
            load = total(self.product(self._runs(task, now), demand) for task, demand in loads)
            self.require(capacity - load, 0, inf, when)

    def _runs(self, task: Task, now: Sum) -> Sum:
        begun, ended = self.at_most(task.start - now, 0), self.at_most(task.end - now, 0)
        return self.all_of([task.present, begun, ~ended])

    def _is_plain(self, task: Task) -> bool:
        lasts = not task.size.terms and task.size.constant > 0
        earliest, latest = self.range(task.start)
        return lasts and earliest >= 0 and latest + task.size.constant < LATEST

    def _interval(self, task: Task) -> Any:
        start, size = self.native(task.start), task.size.constant
        if task.present == number(1):
            return self.solver.FixedDurationIntervalVar(start, size, "")
        made = self.solver.FixedDurationIntervalVar(*self.range(task.start), size, True, "")
        self.require_equal(self.adopt(made.PerformedExpr()), task.present)
        # An absent task leaves its start free, so the solver's own task has a start of its own.
        own_start = self.adopt(made.SafeStartExpr(self.range(task.start)[0]))
        self.require_equal(own_start, task.start, [task.present])
        return made

    def _post_reservoir(self, message: Any, when: When) -> None:
        times, changes = map(self._expressions, (message.time_exprs, message.level_changes))
        active = self._literals(message.active_literals) or [number(1)] * len(times)
        _check_pairs(len(times) ** 2)
        self.require(number(0), message.min_level, message.max_level, when)
        for now in times:
            level = total(
                self.product(self.all_of([counts, self.at_most(time - now, 0)]), change)
                for time, change, counts in zip(times, changes, active, strict=True)
            )
            self.require(level, message.min_level, message.max_level, when)


def _is_variable(item: Sum) -> bool:
    return not item.constant and list(item.terms.values()) == [1]


def _pairs(items: Sequence[Any]) -> Iterable[tuple[Any, Any]]:
    _check_pairs(len(items) * (len(items) - 1) // 2)
    return combinations(items, 2)


def _check_pairs(pairs: int) -> None:
    if pairs > MOST_PAIRS:
        raise TooLarge(f"it needs {pairs:,} pairs of its items, and the limit is {MOST_PAIRS:,}")
