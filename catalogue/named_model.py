"""A model whose decision variables are known by their names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from constraint import Problem
from ortools.sat.python.cp_model import CpModel, IntVar

from ..core.problem import Partial
from ..models.cpsat.model import Model, Values
from ..models.cpsat.origins import origins_of
from ..models.cpsat.pieces.givens import at_positions
from ..models.flat.reader import proto_of
from ..models.from_constraint.codes import Codes
from ..models.from_constraint.translation import Translation

_UNNAMED = "#"  # A variable with no name is called by its index, as `#12`.
_LONGEST_EXPRESSION = 40


@dataclass(frozen=True)
class NamedModel:
    model: Model  # A solution has one value for each decision variable.
    names: Sequence[str]
    all_names: Sequence[str]  # With those that are no decision variables.
    notes: Sequence[str] = ()

    @cached_property
    def unambiguous(self) -> dict[str, int]:
        """The position of each decision variable that has a name of its own."""
        times = Counter(self.all_names)
        named = enumerate(self.names)
        return {name: at for at, name in named if times[name] == 1 and name[:1] != _UNNAMED}

    def with_decisions(self, positions: Sequence[int]) -> Self:
        if positions == range(len(self.names)):
            return self
        variables = [self.model.variables[position] for position in positions]
        determined = self.model.determined and len(positions) == len(self.names)
        model = replace(self.model, variables=variables, determined=determined)
        names = [self.names[position] for position in positions]
        return replace(self, model=_with_labels(model), names=names)


def named_model(model: CpModel | Problem, keep_objects: bool = False) -> NamedModel:
    """Every variable is a decision variable. `keep_objects` is as for `Codes`."""
    if isinstance(model, Problem):
        return _translated(model, Codes(model, keep_objects))
    names = {}
    for index, variable in enumerate(proto_of(model).variables):
        if name := variable.name:
            names[index] = name
        elif variable.domain[0] != variable.domain[-1]:  # OR-Tools makes the others for constants.
            names[index] = f"{_UNNAMED}{index}"
    proto, named = model.proto, list(names.values())
    variables = [IntVar(proto, index) for index in names]
    return NamedModel(Model(model, variables, determined=True), named, named)


def _translated(problem: Problem, codes: Codes) -> NamedModel:
    translation, names = Translation(problem, codes), list(map(str, codes.values))
    model = Model(translation.cp, list(translation.variables.values()), determined=True)
    notes = list(translation.notes.values())
    if codes.repeating:
        notes.append(
            f"the domain of {codes.repeating[0]} repeats a value; each solution counts once here, "
            "where python-constraint by itself would repeat it"
        )
    return NamedModel(_with_labels(model), names, names, notes)


def _with_labels(model: Model) -> Model:
    """Have its solutions hold the user's own values, where the variables hold numbers for them."""
    labels = [origins_of(model.cp).labels.get(variable.index) for variable in model.variables]
    if not any(labels):
        return replace(model, read=tuple, given=None)
    codes = [each and {label: code for code, label in each.items()} for each in labels]

    def read(values: Values) -> tuple[Any, ...]:
        return tuple(
            each[code] if each else code for each, code in zip(labels, values, strict=True)
        )

    def given(cp: CpModel, partial: Partial) -> None:
        # No code is negative, so -1 stands for a value that the variable lacks.
        pairs = zip_longest(partial, codes[: len(partial)])
        coded = [each.get(x, -1) if each and x is not None else x for x, each in pairs]
        at_positions(model.variables)(cp, coded)

    return replace(model, read=read, given=given)


def names_of(variables: Sequence[Any]) -> list[str]:
    """For the decision variables that a user chose, some of which may be expressions."""

    def name(position: int, each: Any) -> str:
        if isinstance(each, IntVar):
            return each.name or f"{_UNNAMED}{each.index}"
        text = str(each)[1:-1] if re.fullmatch(r"\([^()]*\)", str(each)) else str(each)
        is_clear = not isinstance(each, int) and len(text) <= _LONGEST_EXPRESSION
        return text if is_clear else f"item[{position}]"

    return [name(position, each) for position, each in enumerate(variables)]
