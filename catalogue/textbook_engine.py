"""Joins a CP-SAT model to the textbook searches, which know only the flat model."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from math import comb

from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from ..backtrack.general import packed
from ..backtrack.general.csp import Csp
from ..backtrack.general.inference import INFERENCES
from ..backtrack.general.orders import VALUE_ORDERS, VARIABLE_ORDERS
from ..backtrack.general.search import search
from ..backtrack.strategies.tally import NodeView, Tally
from ..core.flat_model import Domain, Goal
from ..core.solver import Built, Event, Found, Request
from ..models.asks.engine_session import Engine, Refusal
from ..models.flat.pairs import items_of
from ..models.flat.reader import flatten, proto_of
from .textbook_view import TextbookView

LARGEST_DOMAIN = 100_000
MOST_VALUES = 2_000_000  # In all domains together.
MOST_PAIRS = 500_000


def engine(request: Request) -> Engine:
    tally = Tally(request, lambda _: NodeView(()))  # One for all its searches, to number the nodes.
    return partial(_solve, request, tally)


def _solve(
    request: Request, tally: Tally, cp: CpModel, goal: Goal
) -> Generator[list[int] | Event, None, None]:
    name, order, values = (request.options[key] for key in ("engine", "order", "values"))
    if goal.in_order:
        order, values = "input", "ascending"
    proto = proto_of(cp)
    _check_size(proto, Refusal(name, cp))
    csp = Csp(flatten(proto, for_search=True), goal.decisions, looks_ahead=name != "bt")
    yield Built()
    if request.trace:
        tally.view = TextbookView(cp, proto)
        tally.round = "branch and bound" if csp.objective else ""
    can_pack = name == "fc" and order in ("input", "mrv") and values == "ascending"
    if can_pack and not request.trace and packed.suits(csp):
        steps = packed.search(csp, goal, order == "mrv", tally)
    else:
        orders = VARIABLE_ORDERS[order], VALUE_ORDERS[values]
        steps = search(csp, goal, INFERENCES[name], *orders, tally)
    with closing(tally.run(steps)) as events:
        for event in events:
            yield event.solution if isinstance(event, Found) else event


def _check_size(proto: CpModelProto, refusal: Refusal) -> None:
    values = pairs = 0
    for index, variable in enumerate(proto.variables):
        values += (size := Domain(variable.domain[:]).size)
        if size > LARGEST_DOMAIN:
            why = f"it has {size:,} values, and the limit is {LARGEST_DOMAIN:,}"
            raise refusal.of_variable(index, why)
        if values > MOST_VALUES:
            raise refusal.of_variable(
                index, f"with it there are over {MOST_VALUES:,} values in all"
            )
    for index, constraint in enumerate(proto.constraints):
        pairs += comb(items_of(constraint), 2)
        if pairs > MOST_PAIRS:
            why = f"it counts as its pairs, and with it there are over {MOST_PAIRS:,} in all"
            raise refusal.of_constraint(index, why)
