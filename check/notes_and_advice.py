"""What a check says about a pass, and about a program that it can neither pass nor blame."""

import re
from dataclasses import dataclass, replace

from ..core.check_options import DEFAULT_BUDGET, CheckOptions, escaped
from ..core.commands import option_words, path_argument, shell_words, twofold_command
from ..core.errors import InputError, quoted
from ..core.problem import AnyProblem
from ..core.program import Program
from ..core.text import counted
from .choice import Choice
from .examiner import Examined
from .failure import failure_of, one_line
from .plan import Outcome, Plan

_KEYWORDS = ("ask", "read", "convention", "family", "sizes", "only", "after", "instance")


@dataclass(frozen=True)
class Messages:
    program: Program
    given: CheckOptions
    problem_word: str

    def command(self, options: CheckOptions, *more: str) -> str:
        """The command with these options, or for a function with no file, the call from Python."""
        ask = option_words("--ask", options.ask) if options.ask else []
        if words := self.program.command(options, [*options.words(), *ask, *more]):
            return twofold_command(["check", path_argument(self.problem_word), *words])
        named = ((name, getattr(options, name)) for name in _KEYWORDS)
        keywords = "".join(f", {name}={value!r}" for name, value in named if value)
        name = re.split("[.:]", self.program.name(options))[-1]
        name = name if name.isidentifier() else "program"
        return f"check({self.problem_word!r}, {name}{keywords})"

    def replay(self, choice: Choice, failure: Examined) -> str:
        text, after = failure.trial.text, failure.after and failure.after.text
        ask = choice.examiner.program.ask
        options = replace(choice.options, ask=ask, instance=text, after=after)
        more = option_words("--after", escaped(after)) if after else []
        if failure.kind == "timeout" and options.budget != DEFAULT_BUDGET:
            more += ["--budget", f"{options.budget:g}"]
        return self.command(options, *more, *option_words("--instance", escaped(text)))

    def scope(self, plan: Plan, up_to: int | None) -> str:
        name = plan.instances.problem.name
        if self.given.instance is not None:
            return f"on this one {name} instance"
        low, high = min(plan.passed.values()), max(plan.passed.values())
        reach = "" if up_to is None else f" up to size {up_to}"
        span = f"size {low}" if low == high else f"sizes {low} to {high}"
        tried = counted(len(plan.passed), "instance")
        return f"on {name}{reach}: {tried} of {span} ({plan.instances.family.summary})"

    def unfinished(self, problem: AnyProblem, done: int, required: int) -> str:
        part = f"{done} of the {required} required instances" if required > 1 else "no instance"
        return f"on {problem.name}: it got through {part}; try a larger --budget"

    def pass_notes(self, choice: Choice, refusals: list[str]) -> list[str]:
        examiner, program, guess = choice.examiner, choice.examiner.program, choice.examiner.guess
        notes = [f"checked only within its limit: {reason}" for reason in refusals]
        notes += [
            f"checked only within its limit: it is written for {limit.summary}"
            for limit in guess.assumed_limits(self.given)
        ]
        used = examiner.references.used
        names = [
            f"{name} (to size {size})" if len(used) > 1 else name for name, size in used.items()
        ]
        names[:0] = ["the rules"] if examiner.problem.rules and program.lists else []
        is_twice = guess.stays_loaded and self.given.instance is None
        notes.append(
            "held against "
            + ", ".join(names).replace("planted", "planted solutions")
            + ("; the small ones were asked twice" if is_twice else "")
        )
        if program.ask == "one" and program.lists:
            left_out = "whether it is the best" if examiner.problem.cost else "completeness"
            notes.append(f"{left_out} was not checked: it gives only one solution")
        if program.ask == "one" and program.convention and not program.lists:
            notes.append("it says only whether there is a solution, so only that was checked")
        if not self.given.read and (choice.options.read or "").startswith("result and result["):
            notes.append("of what it returns, only the part that --read names was checked")
        if self.given.instance is None and (others := _untried_families(choice)):
            notes.append(f"families that were not tried: {', '.join(others)} (use --family)")
        if program.convention is None:
            notes.append("none of these has a solution, and it was never seen to give one")
        return notes + examiner.audit.summary()

    def stop_note(self, problem: AnyProblem, stop: Outcome) -> str:
        text, size = one_line(stop.trial.text), stop.trial.size
        where = f"an instance of size {size} ({quoted(text, 90)})"
        where = f"{problem.name} {text}" if text == str(size) else where
        after = f" after {stop.seconds:.2g} s" if stop.stopped == "ran out of time" else ""
        return f"on {where} it {stop.stopped}{after}, which is not held against it"

    def needs_consent(self, choice: Choice, reason: str, failure: Examined | None) -> InputError:
        """It passes, but under options that would excuse a wrong program too."""
        cause = f"it passes only if {reason}"
        if failure:
            summary = failure_of(choice.examiner.problem, failure, "").summary
            cause = f"{_on(failure, 200)}, {summary}. But {reason}, and otherwise it passes"
        command = self.command(choice.options)
        return self._error(choice, f"{cause}. If that is meant, try: {command}")

    def not_understood(self, choice: Choice, failure: Examined, guesses: int) -> InputError:
        options = choice.options
        if not choice.is_understood:  # The largest sample shows the most.
            failure = next((each for each in reversed(choice.outcomes) if each.kind), failure)
        came = f"{_on(failure, 90)}, {_what_came_back(failure)}"
        is_script = not choice.examiner.guess.is_function
        if choice.is_understood:
            cause = f"{came}, which was not understood"
        elif is_script and choice.ignores_input and failure.transcript.printed.strip():
            cause = f"it ignores its input, and seems to have its instance written in: {came}"
            if right := [
                each.trial.size for each in choice.outcomes if each.passed and each.run.count
            ]:
                options = replace(options, sizes=range(right[-1], right[-1] + 1))
        else:
            ways = counted(guesses, "way")
            cause = f"no answer was recognised in {ways} of calling it. In the nearest, {came}"
        return self._error(
            choice,
            f"{cause}. So it is neither passed nor blamed. --call, --set and --stdin say how to "
            f"call it, and --read where its answer is; try: {self.command(options)}",
        )

    def outside_limits(self, choice: Choice) -> InputError:
        limits = shell_words(choice.options.words())
        return self._error(choice, f"the instance is outside what it is checked on ({limits})")

    def order_only(self, failure: Examined) -> InputError:
        gave = quoted((failure.run.solutions or [""])[0])
        return InputError(
            f"{_on(failure, 90)}, its solutions, such as {gave}, differ from the problem's only in "
            "the order of their items. If that order does not matter, put UNORDERED = True in "
            f"{self.problem_word}",
            source=self.program.name(self.given),
        )

    def _error(self, choice: Choice, cause: str) -> InputError:
        if names := ", ".join(name for name in choice.options.sets if name not in self.given.sets):
            cause = f"it has its instance written in ({names}). With ours in its place, {cause}"
        return InputError(cause, source=self.program.name(choice.options))


def _untried_families(choice: Choice) -> list[str]:
    """Where the program's own signs chose the family: those that have instances outside it."""
    problem, holds = choice.instances.problem, choice.instances.family.holds
    if not (problem.answers and problem.answers.input_habits.families):
        return []
    return [
        name
        for name, family in problem.families.items()
        if not all(holds(problem.read(text)) for text in (*family.required, *family.chosen))
    ]


def _on(outcome: Examined, width: int) -> str:
    return f"on {quoted(one_line(outcome.trial.text), width)}"


def _what_came_back(outcome: Examined) -> str:
    run, transcript = outcome.run, outcome.transcript
    if run.status in ("timeout", "memory") or (run.status == "limit" and not run.count):
        return "it did not end"
    if outcome.kind == "crash":
        return f"it crashed ({run.error})"
    parts = [f"returned {transcript.returned}"] if transcript.returned else []
    if printed := transcript.printed.strip():
        parts.append(f"printed {quoted(printed, 90)}")
    return "it " + (" and ".join(parts) or "gave nothing")
