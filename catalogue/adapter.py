"""A user's optional functions, each given the strictness of its counterpart in `Problem`."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

from ..core.blame import as_input_error
from ..core.costs import Cost, as_cost
from ..core.errors import InputError
from ..core.picture import Cell, Picture
from ..core.problem import AnyProblem, Family, Problem
from ..run.user_file import prints_aside
from . import forms
from .forms import Held, InstanceForms
from .searches import Function, mistake_in, on_a_copy


def _guarded(role: str, function: Function) -> Function:
    """Keeps its prints out of the results, and makes its exception one line with file and line."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            with prints_aside():
                result = function(*arguments)
                return list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            blamed = as_input_error(error) or InputError(f"{type(error).__name__}: {error}")
            if role in ("rules", "cost"):  # Most often its shape is not the one that they expect.
                cause = f"{blamed.cause}; the solution was {arguments[1]!r:.60}"
                blamed = InputError(cause, blamed.line, blamed.source)
            raise blamed from None

    return call


class Adapter:
    def __init__(self, functions: Mapping[str, Function], classes: Iterable[type]) -> None:
        self.functions = {role: _guarded(role, each) for role, each in functions.items()}
        by_name = {each.__name__: each for each in classes}
        self.forms = InstanceForms(self.functions.get("read"), self.functions.get("write"), by_name)
        self.examples: dict[str, Held] = {}

    def problem(
        self, name: str, description: str, examples: Iterable[Any], sizes: list[int], maximise: bool
    ) -> AnyProblem:
        held = [self.forms.read(e) if isinstance(e, str) else self.forms.hold(e) for e in examples]
        self.examples = {example.text: example for example in held}

        def part(name: str, otherwise: Any = None) -> Any:
            return getattr(self, name) if name in self.functions else otherwise

        numbered = all(isinstance(example.value, int) for example in held)
        separate = functools.partial(self.forms.separate, numbers=numbered and bool(held))
        families = {}
        if "random_instance" in self.functions:
            summary = "instances from random_instance"
            families["random"] = Family(
                summary, self.arguments, sizes, self.random, (*self.examples,)
            )
        return Problem(
            name=name,
            description=description,
            examples=(*self.examples,),
            read=self.read,
            separate=None if "read" in self.functions else separate,
            numbered=numbered,
            write=lambda instance: instance.text,
            read_solution=part("read_solution", forms.read_solution),
            write_solution=part("write_solution", forms.write_solution),
            rules=part("rules"),
            cost=part("cost"),
            maximise=maximise,
            order=forms.order,
            split=part("split"),
            draw=part("draw"),
            size=lambda instance: instance.size,
            families=families,
            shrink=part("shrink"),
        )

    def read(self, text: str) -> Held:
        return self.examples.get(text) or self.forms.read(text)

    def instance(self, value: Any) -> Held:
        return self.forms.hold(value)

    def arguments(self, instance: Held) -> dict[str, Any]:
        return {"instance": on_a_copy(lambda value: value)(instance)}

    def random(self, random: Random, size: int) -> Held:
        return self.forms.hold(self.functions["random_instance"](random, size), size)

    def shrink(self, instance: Held) -> list[Held]:
        simpler = on_a_copy(self.functions["shrink"])(instance)
        return [self.forms.hold(value, instance.size) for value in simpler or ()]

    def split(self, instance: Held, partial: Any) -> Any:
        return self.functions["split"](instance.value, tuple(partial))

    def read_solution(self, instance: Held, text: str) -> Any:
        return self.functions["read_solution"](instance.value, text)

    def write_solution(self, instance: Held, solution: Any) -> str:
        return str(self.functions["write_solution"](instance.value, solution))

    def rules(self, instance: Held, solution: Any) -> str | None:
        said = self.functions["rules"](instance.value, solution)
        if said is None or isinstance(said, str):
            return said or None
        if isinstance(said, list | tuple) and all(isinstance(rule, str) for rule in said):
            return said[0] if said else None
        if type(said).__name__ == "bool":  # numpy's too.
            return None if said else "`rules` returns False"
        expected = "`rules` must return the broken rule as text, or None"
        raise mistake_in(self.functions["rules"], f"{expected}, not {type(said).__name__}")

    def cost(self, instance: Held, solution: Any) -> Cost:
        said = self.functions["cost"](instance.value, solution)
        if (cost := as_cost(said)) is None:
            raise mistake_in(self.functions["cost"], f"`cost` must return a number, not {said!r}")
        return cost

    def draw(self, instance: Held, solution: Any) -> Picture:
        try:
            drawn = self.functions["draw"](instance.value, solution)
        except InputError:
            if solution == () or ("rules" in self.functions and self.rules(instance, solution)):
                return Picture()  # It need only manage what obeys the rules.
            raise
        if isinstance(drawn, Picture):
            return drawn
        if isinstance(drawn, str):
            return Picture(lines=tuple(drawn.splitlines()))
        try:
            rows = [[c if isinstance(c, Cell) else Cell(str(c)) for c in row] for row in drawn]
        except TypeError:
            expected = "`draw` must return text, rows of cells or a Picture"
            raise mistake_in(self.functions["draw"], expected) from None
        width = max(map(len, rows), default=0)
        return Picture(tuple((*row, *[Cell()] * (width - len(row))) for row in rows))
