"""Wraps a problem's functions, so that they may take any value and answer in several ways."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from ..core.answers import Answers, Misfit
from ..core.costs import MOST_OBJECTIVES, Cost, as_cost
from ..core.errors import InputError
from ..core.input_habits import Method
from ..core.picture import Cell, Picture
from ..core.problem import Family
from ..core.user_errors import as_input_error
from ..run.user_file import prints_aside
from . import forms
from .forms import Held, InstanceForms
from .searches import Function, mistake_in, on_a_copy
from .solvers import Parts

# These need only the user's own value in place of the `Held` instance.
_PLAIN = ("read_solution", "instance_size", "solution_order", "why_no_solution", "list_clues")
# Each of these has a method of `Adapter`, which also converts its result.
_CONVERTED = ("write_solution", "rules", "cost", "draw", "shrink", "split", "without_clues")


def _guarded(role: str, function: Function) -> Function:
    """Keeps its prints out of the results, and makes its exception one line with file and line."""

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            with prints_aside():
                result = function(*map(forms.value_of, arguments), **options)
                return list(result) if isinstance(result, Iterator) else result
        except Misfit:  # This is how a `Form` says that a value is not in that form.
            raise
        except (Exception, SystemExit) as error:
            blamed = as_input_error(error) or InputError(f"{type(error).__name__}: {error}")
            if role in ("rules", "cost"):  # Most often its shape is not the one that they expect.
                cause = f"{blamed.cause}; the solution was {arguments[1]!r:.60}"
                blamed = InputError(cause, blamed.line, blamed.source)
            raise blamed from None

    return call


def _guarded_stream(separate: Function, lines: Iterator[str]) -> Iterator[Any]:
    """As `_guarded`, but an instance at a time, since the input may be long or arrive slowly."""
    [pieces] = _guarded("separate_instances", lambda: [iter(separate(lines))])()
    yield from iter(_guarded("separate_instances", lambda: next(pieces, None)), None)


class Adapter:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        roles = ("read", "write", *_PLAIN, *_CONVERTED)
        self.functions = {role: _guarded(role, parts[role]) for role in roles if role in parts}
        if separate := parts.get("separate_instances"):
            self.functions["separate_instances"] = functools.partial(_guarded_stream, separate)
        classes = {each.__name__: each for each in parts.get("classes", ())}
        self.forms = InstanceForms(self.functions.get("read"), self.functions.get("write"), classes)
        self.known: dict[str, Held] = {}  # Examples by their text, which may not read back.

    def adapted_parts(self) -> Parts:
        """The same parts for `Held` instances, each with just the result that `Problem` expects."""
        parts, examples = self.parts, self._texts(self.parts.get("examples", ()))
        numbered = parts.get(
            "numbered", all(isinstance(self.known[text].value, int) for text in examples)
        )
        adapted = {"solution_order": forms.order, **parts, **self.functions}
        adapted |= {role: getattr(self, role) for role in _CONVERTED if role in parts}
        adapted |= {"read": self.read, "write": lambda instance: instance.text}
        adapted |= {"examples": examples, "numbered": numbered}
        adapted["families"] = {n: self._family(f) for n, f in parts.get("families", {}).items()}
        if "read" not in parts:
            literals = functools.partial(self.forms.separate, numbers=numbered and bool(examples))
            adapted.setdefault("separate_instances", literals)
        if "random_instance" in parts:
            adapted["random_instance"] = self._random(parts["random_instance"])
        if "answers" in parts:
            adapted["answers"] = _answers(parts["answers"])
        return adapted

    def _texts(self, instances: Iterable[Any]) -> tuple[str, ...]:
        held = [self.forms.read(i) if isinstance(i, str) else self.forms.hold(i) for i in instances]
        self.known |= {each.text: each for each in held}
        return tuple(dict.fromkeys(each.text for each in held))

    def _random(self, function: Function) -> Function:
        draw = _guarded("random_instance", function)
        return lambda random, size: self.forms.hold(draw(random, size), size)

    def _family(self, family: Family[Any, Any]) -> Family[Any, Any]:
        def planted(random: Random, size: int) -> tuple[Held, Any]:
            assert family.planted
            value, solution = _guarded("planted", family.planted)(random, size)
            return self.forms.hold(value, size), solution

        return replace(
            family,
            arguments=on_a_copy(_guarded("arguments", family.arguments)),
            random=self._random(family.random),
            required=self._texts(family.required),
            chosen=self._texts(family.chosen),
            holds=_guarded("holds", family.holds),
            planted=planted if family.planted else None,
        )

    def read(self, text: str, **options: str) -> Held:
        return (not options and self.known.get(text)) or self.forms.read(text, **options)

    def shrink(self, instance: Held) -> list[Held]:
        return list(map(self.forms.hold, on_a_copy(self.functions["shrink"])(instance) or ()))

    def without_clues(self, instance: Held, clues: Any) -> Held:
        return self.forms.hold(on_a_copy(self.functions["without_clues"])(instance, clues))

    def split(self, instance: Held, partial: Any) -> Any:
        return self.functions["split"](instance, tuple(partial))

    def write_solution(self, instance: Held, solution: Any) -> str:
        return str(self.functions["write_solution"](instance, solution))

    def rules(self, instance: Held, solution: Any) -> str | None:
        said = self.functions["rules"](instance, solution)
        if said is None or isinstance(said, str):
            return said or None
        if isinstance(said, list | tuple) and all(isinstance(rule, str) for rule in said):
            return said[0] if said else None
        if type(said).__name__ == "bool":  # numpy's too.
            return None if said else "`rules` returns False"
        expected = "`rules` must return the broken rule as text, or None"
        raise mistake_in(self.functions["rules"], f"{expected}, not {type(said).__name__}")

    def cost(self, instance: Held, solution: Any) -> Cost:
        said = self.functions["cost"](instance, solution)
        if (cost := as_cost(said)) is None:
            expected = f"`cost` must return a number, or a tuple of 1 to {MOST_OBJECTIVES} numbers"
            raise mistake_in(self.functions["cost"], f"{expected}, not {said!r:.80}")
        return cost

    def draw(self, instance: Held, solution: Any) -> Picture:
        try:
            drawn = self.functions["draw"](instance, solution)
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


_METHOD_PARTS = ("arguments", "promises", "rules_out")  # Each takes an instance.


def _answers(answers: Answers) -> Answers:
    """The same record for `Held` instances."""

    def wrapped(function: Function) -> Function:
        return on_a_copy(_guarded("answers", function))

    def forms_for(samples: Any) -> list[Any]:
        own = _guarded("answers", answers.forms)(
            [(instance.value, cells) for instance, cells in samples]
        )
        return [replace(form, read=wrapped(form.read)) for form in own]

    def adapted(method: Method) -> Method:
        parts = {part: wrapped(getattr(method, part)) for part in _METHOD_PARTS}
        variants = {key: adapted(each) for key, each in method.variants.items()}
        return replace(method, variants=variants, **parts)

    methods = {name: adapted(each) for name, each in answers.input_habits.methods.items()}
    board = answers.board and wrapped(answers.board)
    habits = replace(answers.input_habits, methods=methods)
    return replace(answers, forms=forms_for, board=board, input_habits=habits)
