"""One check, from the choice of how to call the program to its verdict."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.program import Program
from ..run.supervisor import Workers
from .choice import Choice
from .chooser import Chooser
from .entry_check import EntryCheck
from .examiner import Examined
from .failure_tree import failure_trace
from .notes_and_advice import Messages
from .plan import Instances
from .references import Doubt, References
from .result import Checked
from .saved import SavedFailures
from .suspects import suspect_lines


@dataclass
class Checker:
    program: Program
    references: References
    workers: Workers
    problem_word: str  # Names the problem in a command.
    saved: str | os.PathLike[str] | None = None  # The folder in which failures are kept.
    progress: Callable[[Checked], None] = lambda _: None
    out: Path | None = None  # The file for the tree of a failing run.

    def run(self, given: CheckOptions) -> Checked:
        """Raises InputError where the program can be neither passed nor blamed."""
        given, problem = self._with_family(given), self.references.problem
        chooser = Chooser(self.program, given, self.references, self.workers)
        try:
            choices = chooser.choices()
        except Doubt as doubt:
            return Checked(problem.name, self.program.name(given), scope=doubt.scope)

        def checked(choice: Choice) -> Checked:
            name = self.program.name(choice.options)
            saved = None if self.saved is None else SavedFailures(self.saved, problem, name)
            messages = Messages(self.program, given, self.problem_word)
            seconds = given.budget / len(choices)
            entry = EntryCheck(chooser, choice, seconds, messages, saved, self.progress)
            result = entry.run()
            result.notes += filter(None, [saved and saved.note])
            if result.failure and entry.failure:
                evidence = entry.choice, entry.failure
                if self.out:
                    result.notes.append(self._save_tree(*evidence, self.out))
                result.failure.lines = suspect_lines(
                    self.program, *evidence, entry.others, self.workers
                )
            return result

        # A file may hold several searches side by side, and a bug in any of them fails it.
        first = checked(choices[0])
        for choice in choices[1:] if first.passed else ():
            name = (
                self.program.name(choice.options)
                if not choice.options.call
                else choice.options.entry
            )
            try:
                other = checked(choice)
            except InputError:
                first.notes.append(f"{name} was not checked; name it to see why")
                continue
            if other.failure and not (other.failure.kind == "not-optimal" and other.would_pass_as):
                return other
            gets = "a solution that need not be the best" if other.failure else other.verdict
            first.notes.append(f"{name} was checked too, and gets {gets}")
            first.program_seconds = round(first.program_seconds + other.program_seconds, 3)
            first.seconds = round(first.seconds + other.seconds, 3)
        return first

    def _save_tree(self, choice: Choice, failure: Examined, path: Path) -> str:
        """A note on how that went. The verdict stands either way."""
        try:
            failure_trace(choice, failure, self.workers).save(path)
        except InputError as error:
            return f"{path} was not written: {error}"
        return f"the tree of this run is in {path}"

    def _with_family(self, given: CheckOptions) -> CheckOptions:
        """`--instance` or `--only` may call for another family than the usual one."""
        problem = self.references.problem
        usual = name = problem.family_name(given.family)
        if given.instance is not None:
            name = problem.family_name(given.family, problem.read(given.instance))
        elif given.only and not given.family:
            fitting = (each for each in problem.families if self._mostly_allows(given, each))
            name = next(fitting, usual)
        return given if name == usual else replace(given, family=name)

    def _mostly_allows(self, given: CheckOptions, family: str) -> bool:
        options = replace(given, family=family)
        try:
            accepts = self.program.guess(options).accepts
            instances = Instances(self.references.problem, options, accepts)
        except InputError:  # That family has other arguments.
            return False
        return 3 * len(instances.required) >= len(instances.family.required)
