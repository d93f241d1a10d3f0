"""Other ways to state the constraints that CP-SAT gets wrong, with exactly the same solutions.

Each function takes a copy of the model and the message of a constraint that was removed from it,
and adds the replacement. A new variable is always determined by the old ones, so no solution is
counted twice.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from ortools.sat.python.cp_model import CpModel, LinearExpr, LiteralT

from .expressions import extremes


def boxes_with_one_presence(cp: CpModel, constraint: Any) -> None:
    """For boxes of fixed size: both intervals of each become optional through the same literal."""
    xs, ys = [], []
    for present, *sides in _boxes(cp, constraint):
        for intervals, side in zip((xs, ys), sides, strict=True):
            start, size = _expression(cp, side.start), max(0, side.size.offset)
            intervals.append(cp.new_optional_fixed_size_interval_var(start, size, present, ""))
    cp.add_no_overlap_2d(xs, ys)


def boxes_in_pairs(cp: CpModel, constraint: Any) -> None:
    """Of any two boxes that are present, one ends before the other starts, in x or in y."""
    boxes = [
        (present, [(_expression(cp, side.start), _expression(cp, side.end)) for side in sides])
        for present, *sides in _boxes(cp, constraint)
    ]
    for (present, spans), (other_present, other_spans) in combinations(boxes, 2):
        apart = []
        for (start, end), (other_start, other_end) in zip(spans, other_spans, strict=True):
            apart += [_at_most(cp, end, other_start), _at_most(cp, other_end, start)]
        cp.add_bool_or(apart).only_enforce_if(present, other_present)


def _boxes(cp: CpModel, constraint: Any) -> Iterator[tuple[Any, Any, Any]]:
    """For each box, a literal that says whether it counts, and its two intervals."""
    boxes = constraint.no_overlap_2d
    for pair in zip(boxes.x_intervals, boxes.y_intervals, strict=True):
        x, y = (cp.proto.constraints[index] for index in pair)
        conditions = {each for part in (x, y, constraint) for each in part.enforcement_literal}
        yield _all_of(cp, _literals(cp, sorted(conditions))), x.interval, y.interval


def routes_with_a_spare_node(cp: CpModel, constraint: Any) -> None:
    """One more route goes to a new node and back, so that the depot is always used."""
    routes = constraint.routes
    arcs = zip(routes.tails, routes.heads, _literals(cp, routes.literals), strict=True)
    spare = max(*routes.tails, *routes.heads) + 1
    added = cp.add_multiple_circuit([*arcs, (0, spare, True), (spare, 0, True)])
    added.only_enforce_if(_literals(cp, constraint.enforcement_literal))


def arithmetic_then_equality(cp: CpModel, constraint: Any) -> None:
    """A new variable always holds the result. Only its equality with the target is enforced."""
    kind = constraint.WhichOneof("constraint")
    written = getattr(constraint, kind)
    items = [_expression(cp, each) for each in written.exprs]
    reach = max(map(abs, extremes(items[0])))
    result = cp.new_int_var(-reach, reach, "")
    (cp.add_division_equality if kind == "int_div" else cp.add_modulo_equality)(result, *items)
    equal = cp.add(result == _expression(cp, written.target))
    equal.only_enforce_if(_literals(cp, constraint.enforcement_literal))


def reservoir_without_negations(cp: CpModel, constraint: Any) -> None:
    """A new variable stands for each negated literal."""
    actives = constraint.reservoir.active_literals
    for place, reference in enumerate(actives):
        if reference < 0:
            opposite = cp.new_bool_var("")
            cp.add(opposite == _literals(cp, [reference])[0])
            actives[place] = opposite.index
    cp.proto.constraints.add().parse_text_format(str(constraint))


def reservoir_as_sums(cp: CpModel, constraint: Any) -> None:
    """At the time of each active event, the active changes so far add up to an allowed level."""
    reservoir = constraint.reservoir
    times = [_expression(cp, each) for each in reservoir.time_exprs]
    changes = [_expression(cp, each) for each in reservoir.level_changes]
    actives = [[each] for each in _literals(cp, reservoir.active_literals)] or [[]] * len(times)
    enforcement = _literals(cp, constraint.enforcement_literal)
    for now, is_active in zip(times, actives, strict=True):
        parts = []
        for time, change, its_active in zip(times, changes, actives, strict=True):
            counts: Any = _all_of(cp, [*its_active, _at_most(cp, time, now)])
            least, most = extremes(change)
            parts.append(part := cp.new_int_var(min(least, 0), max(most, 0), ""))
            cp.add(part == change).only_enforce_if(counts)
            cp.add(part == 0).only_enforce_if(~counts)
        level = cp.add_linear_constraint(sum(parts), reservoir.min_level, reservoir.max_level)
        level.only_enforce_if([*enforcement, *is_active])


def _expression(cp: CpModel, message: Any) -> LinearExpr:
    variables = [cp.get_int_var_from_proto_index(index) for index in message.vars]
    return LinearExpr.weighted_sum(variables, list(message.coeffs)) + message.offset


def _literals(cp: CpModel, references: Sequence[int]) -> list[Any]:
    variable = cp.get_bool_var_from_proto_index
    return [variable(each) if each >= 0 else ~variable(~each) for each in references]


def _all_of(cp: CpModel, literals: Sequence[Any]) -> LiteralT:
    if len(literals) < 2:
        return literals[0] if literals else True
    result = cp.new_bool_var("")
    cp.add_bool_and(literals).only_enforce_if(result)
    cp.add_bool_or(result, *(~each for each in literals))
    return result


def _at_most(cp: CpModel, left: LinearExpr, right: LinearExpr) -> LiteralT:
    result = cp.new_bool_var("")
    cp.add(left <= right).only_enforce_if(result)
    cp.add(left > right).only_enforce_if(~result)
    return result
