"""A script or a model file, and the model that it gives. It is used inside workers."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ...core.errors import InputError, Unanswered
from ...core.names import listed, matching, picked, summary_of, vars_options
from ...core.solver import off_the_clock
from ...models.cpsat.model import Model
from ...models.flat.reader import bytes_of
from ..named_model import NamedModel, named_model
from .capture import Captured, capture
from .file_kinds import is_model_file
from .invocation import Invocation
from .model_file import read_model_file

SECONDS = 60.0  # For reaching its solve, where the run has no time limit.

# The latest model of each file. An explanation can then be of the very model that was solved.
_latest: dict[str, tuple[Invocation, Captured]] = {}


@dataclass(frozen=True)
class Source:
    path: str
    # If this is a second model of the problem: the file whose decision variables it must have.
    first: "Source | None" = None
    quiet: bool = False  # Another solver shows what the script prints.

    def captured(
        self, instance: Invocation, seconds: float | None = None, fresh: bool = False
    ) -> Captured:
        """`fresh` runs the script again, so that a timed run includes the building of its model."""
        known, latest = _latest.get(self.path, (None, None))
        if latest and known == instance and not fresh:
            return latest
        if is_model_file(self.path):
            latest = Captured(read_model_file(self.path))
        else:
            latest = capture(
                self.path, instance, seconds or SECONDS, self.quiet or known == instance
            )
        _latest[self.path] = instance, latest
        return latest

    def named_model(
        self, instance: Invocation, seconds: float | None = None, fresh: bool = False
    ) -> NamedModel:
        """With the decision variables that `--vars` picks, in the order of the first model's."""
        captured = self.captured(instance, seconds, fresh)
        try:
            whole = named_model(captured.model)
        except InputError as error:
            raise InputError(error.cause, error.line, error.source or self.path) from None
        whole = replace(whole, model=replace(whole.model, parameters=captured.parameters))
        if self.first:
            with off_the_clock():
                wanted = self.first.named_model(instance, seconds)
            return whole.with_decisions(self._matched(whole, wanted, instance))
        try:
            return whole.with_decisions(picked(instance.patterns, whole.names))
        except InputError as error:
            raise InputError(error.cause, source=self.path) from None

    def model(self, instance: Invocation) -> Model:
        return self.named_model(instance).model

    def _matched(self, whole: NamedModel, first: NamedModel, instance: Invocation) -> list[int]:
        """The positions of the first model's decision variables among this one's."""
        assert self.first
        mine, theirs = whole.unambiguous, first.unambiguous
        patterns = [p for p in instance.patterns if matching(p, whole.names)]
        own = [whole.names[at] for at in picked(patterns, whole.names)]
        own = own if patterns or not instance.patterns else []
        shared = [name for name in first.names if name in mine and name in theirs]
        unmatched = {
            self.first.path: [
                name for name in first.names if not (name in mine and name in theirs)
            ],
            self.path: [name for name in own if not (name in mine and name in theirs)],
        }
        if not any(unmatched.values()):
            return [mine[name] for name in first.names]
        where = [f"{summary_of(names)} in {path}" for path, names in unmatched.items() if names]
        others = {*first.all_names, *whole.names}.difference(shared)
        advice = (
            f"to compare the others, use {vars_options(shared, others)}"
            if shared
            else "give each decision variable a name of its own, the same in both"
        )
        raise Unanswered("limit", f"no variable of the same name matches {listed(where)}; {advice}")


def digest_of(model: Any) -> str | None:
    """It tells whether two runs of a script built the very same model."""
    return hashlib.sha256(bytes_of(model)).hexdigest()[:16] if isinstance(model, CpModel) else None
