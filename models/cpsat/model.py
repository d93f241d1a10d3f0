"""The types that a model function returns. It only builds, and the runner does the solving."""

from collections.abc import Callable, ItemsView, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from ...core.costs import MOST_OBJECTIVES
from ...core.errors import InputError
from ...core.problem import Partial
from ...core.solver import Ask
from .expressions import terms, whole

Values = tuple[int, ...]  # Of the decision variables, in their order.
Given = Callable[[CpModel, Partial], object]
Weight = Callable[[Values], int]


@dataclass(frozen=True)
class Model:
    """A `CpModel` and what the runner must know about it.

    The runner never changes `cp`. Each hook that takes a `CpModel` is handed a copy, in which the
    variables of `cp` can be used as they are.
    """

    cp: CpModel
    # Variables or whole linear expressions, in nested lists or dicts. Two solutions are the same
    # when these are.
    variables: Any
    read: Callable[[Values], Any] = tuple
    # A promise that the decision variables leave no choice for any other variable.
    determined: bool = False
    # Says that they do leave a choice, so the runner neither finds that out nor adds a note.
    repeats: bool = False
    # Adds the constraints that make a solution extend a partial one. Without `read`, the default
    # fixes the variables by position.
    given: Given | None = None
    # What `first` minimises, one after another; by default the variables. As a function of a
    # solution's values, it may choose each expression only by the values of those before it.
    order: Sequence[LinearExprT] | Callable[[Values], Sequence[LinearExprT]] | None = None
    # Sees each candidate, and rejects it by adding a constraint that it breaks and that every
    # solution obeys.
    refine: Callable[[CpModel, Values], object] | None = None
    # Once the optimal cost is known: adds constraints that every optimal solution obeys, to speed
    # up the search among them, and may return the parameters for it.
    optima: Callable[[CpModel, float], Mapping[str, Any] | None] | None = None
    # For counting: adds constraints that drop symmetric copies, and returns how many solutions
    # each one that is left stands for.
    symmetry: Callable[[CpModel], Weight] | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict)
    # Further parameters for single asks, which override those above.
    parameters_for: Mapping[Ask, Mapping[str, Any]] = field(default_factory=dict)
    # Several objectives in place of `cp`'s own, the most important first. Each is minimised.
    objectives: Sequence[Any] = ()


@dataclass(frozen=True)
class Growing:
    """A series of models with a growing horizon, for solutions whose length is not known.

    `rounds(given)` yields models whose solutions extend `given`. Each has the cost as its
    objective, even if that is a constant. Each must hold every optimal solution, unless the optimum
    is above the range of its objective. So the first model that has a solution has the answers, and
    running out of rounds proves that there is none.
    """

    rounds: Callable[[Partial], Iterable[Any]]
    # For a `given`, a model in which some solution is easy to find, or None. It answers `one`,
    # and gives a run that is cut short something to show.
    loose: Callable[[Partial], Model | None] | None = None


ModelFunction = Callable[[Any], Model | Growing | tuple[CpModel, Any]]


def as_model(built: Any) -> Model:
    """What a model function returned, checked, with its variables in one flat list."""
    if isinstance(built, tuple | list) and len(built) == 2:
        built = Model(*built)
    if not isinstance(built, Model) or not isinstance(built.cp, CpModel):
        raise InputError("a model function must return (CpModel, variables) or a Model")
    variables = _flattened([built.variables])
    objectives = _objectives(built)
    used = [each for each in (*variables, *objectives) if isinstance(each, IntVar)]
    sums = [each for each in variables if not isinstance(each, IntVar | int)]
    # Looking inside every sum can take as long as a small solve. Whoever promises `determined` has
    # tuned the model for speed, so there the first sum stands for all.
    for each in sums[:1] if built.determined else sums:
        used += [variable for variable, _ in terms(each)[0]]
    proto = built.cp.proto
    for variable in used:
        if variable.model_proto is not proto and not _looks_cloned(variable, built.cp):
            raise InputError(f"the decision variable {variable} belongs to another CpModel")
    return replace(built, variables=variables, objectives=objectives)


def _objectives(model: Model) -> list[Any]:
    if not isinstance(model.objectives, Sequence) or len(model.objectives) > MOST_OBJECTIVES:
        raise InputError(f"`objectives` must be a list of at most {MOST_OBJECTIVES} expressions")
    if model.objectives and model.cp.has_objective():
        raise InputError("a Model with `objectives` must not call minimize or maximize as well")
    for each in model.objectives:
        if not isinstance(each, LinearExpr | Real):
            raise InputError(f"an objective must be a linear expression, not {each!r:.60}")
    return list(model.objectives)


def refuse_labels(model: Model) -> None:
    """Raise `InputError` if the model has choices to make, and no decision variable shows any."""
    only_numbers = len(model.variables) > 1 and all(
        isinstance(each, int) for each in model.variables
    )
    if only_numbers and any(len(set(each.domain)) > 1 for each in model.cp.proto.variables):
        raise InputError(
            "the decision variables are all plain numbers; if they are the keys of a dict or the "
            "labels of a DataFrame, give the dict or the DataFrame itself"
        )


def _looks_cloned(variable: IntVar, cp: CpModel) -> bool:
    """Whether it looks like a variable of a model that `cp` was cloned from."""
    own = cp.proto.variables
    return variable.index < len(own) and str(own[variable.index]) == str(variable.proto)


def _flattened(nested: Iterable[Any]) -> list[LinearExprT]:
    flat: list[LinearExprT] = []
    for item in nested:
        if type(item) is IntVar:  # The usual case is tested first, for speed.
            flat.append(item)
        elif isinstance(item, LinearExpr):
            if not item.is_integer():
                raise InputError(f"the decision variable {item} has a fractional coefficient")
            flat.append(item)
        elif (number := whole(item)) is not None:
            flat.append(number)
        elif isinstance(item, Mapping):
            flat += _flattened(item.values())
        elif hasattr(item, "__array__"):  # Iterating over a DataFrame would give its labels.
            flat += _flattened([numpy.asarray(item, dtype=object).tolist()])
        elif isinstance(item, ItemsView):
            raise InputError("a dict's items() holds its keys too; give the dict itself")
        elif isinstance(item, Iterable) and not isinstance(item, str | bytes | set | frozenset):
            flat += _flattened(item)
        else:
            raise InputError(
                "expected decision variables, in lists or dicts so that they have an order, "
                f"but found {type(item).__name__}"
            )
    return flat
