"""A solver that puts a user's model to their rules, for a comparison that has no search in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..core.problem import AnyProblem
from ..core.solver import Audit, Events, Names, Request, Search, Solver
from ..core.subject import Subject
from .forms import in_order

MOST_SECONDS = 10.0


def rules_audit(subject: Subject, model: str) -> Solver:
    load = partial(_search, subject.problem, model, subject.models[model])
    return replace(subject.solvers[model], name="the rules", load=load, options={"audit": "rules"})


def _search(problem: AnyProblem, name: str, load_model: Callable[[], Any]) -> Search:
    from ..models.audit.rules import Rules, compare_with_rules
    from ..models.cpsat.model import Growing, as_model
    from ..models.cpsat.origins import recording
    from .named_model import names_of

    def search(instance: Any, request: Request) -> Events:
        assert problem.rules
        with recording():
            built = load_model()(instance)
        if isinstance(built, Growing):
            yield Audit("the rules were tried only on the answers, since the model grows")
            return True
        model = as_model(built)
        if model.read is tuple and not problem.unordered:
            yield Names(names_of(model.variables))
        rules = Rules(
            partial(problem.rules, instance),
            in_order if problem.unordered else None,
            problem.cost and partial(problem.cost, instance),
            problem.maximise,
            ties_matter=request.options["ask"] not in ("best", "one"),
        )
        seconds = min(request.options["seconds"], MOST_SECONDS)
        yield compare_with_rules(model, rules, name, seconds, request.seed)
        return True

    return search
