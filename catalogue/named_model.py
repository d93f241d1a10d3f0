"""A model whose decision variables are known by their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ortools.sat.python.cp_model import CpModel, IntVar

from ..models.cpsat.model import Model
from ..models.flat.reader import proto_of

_UNNAMED = "#"  # A variable with no name is called by its index, as `#12`.
_LONGEST_EXPRESSION = 40


@dataclass(frozen=True)
class NamedModel:
    model: Model  # A solution has one value for each decision variable.
    names: Sequence[str]
    all_names: Sequence[str]  # With those that are no decision variables.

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
        return replace(self, model=model, names=[self.names[position] for position in positions])


def named_model(model: CpModel | Any) -> NamedModel:
    """Every variable of a `CpModel` or a `constraint.Problem` is a decision variable."""
    names = {}
    for index, variable in enumerate(proto_of(model).variables):
        if name := variable.name:
            names[index] = name
        elif variable.domain[0] != variable.domain[-1]:  # OR-Tools makes the others for constants.
            names[index] = f"{_UNNAMED}{index}"
    proto, named = model.proto, list(names.values())
    variables = [IntVar(proto, index) for index in names]
    return NamedModel(Model(model, variables, determined=True), named, named)


def names_of(variables: Sequence[Any]) -> list[str]:
    """For the decision variables that a user chose, some of which may be expressions."""

    def name(position: int, each: Any) -> str:
        if isinstance(each, IntVar):
            return each.name or f"{_UNNAMED}{each.index}"
        text = str(each).removeprefix("(").removesuffix(")")
        is_clear = not isinstance(each, int) and len(text) <= _LONGEST_EXPRESSION
        return text if is_clear else f"item[{position}]"

    return [name(position, each) for position, each in enumerate(variables)]
