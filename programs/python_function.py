"""A function that is handed to `check` from Python, as it stands: closure, globals and all."""

import hashlib
import inspect
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.input_habits import Hints
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess
from ..core.program_text import ProgramText
from ..core.user_errors import short_path
from ..run.pickling import dumps_as_it_stands
from .call.at_hand import names_in
from .call.function import CALLABLE, Function
from .call.recipes import callable_recipe
from .cell_functions import CELLS_PATH, CellFunctions
from .guess.forms import argument_forms
from .program import UserProgram
from .python_file import FileProgram


class FunctionProgram(UserProgram):
    def __init__(self, problem: AnyProblem, function: Callable[..., Any]) -> None:
        super().__init__(problem)
        self._function = function
        self._file = getattr(inspect.getmodule(function), "__file__", None) or ""
        self._name = getattr(function, "__qualname__", type(function).__name__)
        try:
            self._pickled = dumps_as_it_stands(function)
        except Exception as error:
            raise InputError(f"{self._name} cannot be sent to another process: {error}") from None
        self.fingerprint = hashlib.sha256(self._pickled).hexdigest()[:16]

    def name(self, options: CheckOptions) -> str:
        return f"{short_path(self._file)}:{self._name}" if self._file else self._name

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str] | None:
        is_named = os.path.isfile(self._file) and self._name.isidentifier() and not options.call
        return [self.name(options), *flags] if is_named else None

    def recipe(self, options: CheckOptions) -> Function:
        call = options.call or self._call(self.input_habits(options).signatures[0])
        return callable_recipe(self._pickled, self._file, options, call, self.roles(options).names)

    @property
    def source(self) -> ProgramText | None:
        if self._cells.text:
            return self._cells.text
        return ProgramText.of_file(self._file) if os.path.isfile(self._file) else None

    @cached_property
    def _cells(self) -> CellFunctions:
        return CellFunctions(self._function)

    def editable(self, options: CheckOptions) -> Function:
        """As its cells or its file have it. A file leaves out closures and nameless functions."""
        if cells := self._cells.text:
            trees = self._cells.trees()
            return replace(self.recipe(options), path=CELLS_PATH, trees=trees, cells=cells)
        if not self._name.isidentifier():
            raise InputError(f"{self._name} is not defined at the top of a file")
        call = options.call or self._call(self.input_habits(options).signatures[0])
        named = replace(options, call=call.replace(f"{CALLABLE}(", f"{self._name}("))
        return FileProgram(self.problem, self._file).editable(named)

    def hints(self, options: CheckOptions) -> Hints:
        call = options.call or self._call(self.input_habits(options).signatures[0])
        return Hints(
            has_source=True,
            tests_bounds=True,
            measures_rows=True,
            call=call,
            handed=frozenset(names_in(call)),
        )

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        if options.call or options.sets or options.stdin:
            raise InputError(
                "call, set and stdin are for files; wrap a function in a lambda instead"
            )
        return [Entry(lambda: self._guesses(options))]

    def guess(self, options: CheckOptions) -> Guess:
        is_certain = self.problem.numbered or "instance" in self.roles(options).names
        return replace(
            super().guess(options),
            is_certain=is_certain and not options.call,
            is_function=True,
            stays_loaded=True,
        )

    def _guesses(self, options: CheckOptions) -> Iterator[Guess]:
        habits, roles = self.input_habits(options), self.roles(options)
        plain = self._call(habits.signatures[0])
        calls = [self._call(each) for each in habits.signatures if self._takes(each, roles.names)]
        for call in calls or [plain]:
            start = replace(options, call=call)
            for each in argument_forms(start, habits, self.hints(start), roles, None):
                each = replace(each, call=None) if each.call == plain else each
                yield from map(self.guess, self.within_limits(each))

    def _call(self, signature: str) -> str:
        return f"{CALLABLE}({signature})"

    def _takes(self, signature: str, names: Any) -> bool:
        try:
            eval(f"bind({signature})", {**names, "bind": inspect.signature(self._function).bind})
        except (TypeError, ValueError):
            return False
        return True
