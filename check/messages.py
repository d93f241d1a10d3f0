"""What a check says about a pass, and about a program that it can neither pass nor blame."""

import re
import shlex
from dataclasses import dataclass, replace

from ..core.check_options import DEFAULT_BUDGET, CheckOptions, escaped
from ..core.commands import option_words, path_argument
from ..core.errors import InputError, quoted
from ..core.problem import AnyProblem
from ..core.program import Program
from ..core.text import counted
from .choice import Choice
from .examiner import Examined
from .excuses import Excuse
from .failure import failure_of, one_line
from .plan import Outcome, Plan


@dataclass(frozen=True)
class Messages:
    program: Program
    given: CheckOptions
    problem_word: str

    def command(self, options: CheckOptions, *more: str) -> str:
        """The command with these options, or for a function with no file, the call from Python."""
        flags = [
            *options.words(),
            *(option_words("--ask", options.ask) if options.ask else ()),
            *more,
        ]
        if words := self.program.command(options, flags):
            return shlex.join(["twofold", "check", path_argument(self.problem_word), *words])
        sizes = options.sizes and f"{options.sizes[0]}..{options.sizes[-1]}"
        names = ("ask", "read", "convention", "family", "only", "after", "instance")
        named = {name: getattr(options, name) for name in names} | {"sizes": sizes}
        settings = "".join(f", {name}={value!r}" for name, value in named.items() if value)
        name = re.split("[.:]", self.program.name(options))[-1]
        return (
            f"check({self.problem_word!r}, {name if name.isidentifier() else 'program'}{settings})"
        )

    def replay(self, choice: Choice, failure: Examined) -> str:
        after = failure.after and failure.after.text
        options = replace(
            choice.options,
            ask=choice.examiner.program.ask,
            instance=failure.trial.text,
            after=after,
        )
        more = option_words("--after", escaped(after)) if after else []
        if failure.kind == "timeout" and options.budget != DEFAULT_BUDGET:
            more += ["--budget", f"{options.budget:g}"]
        return self.command(
            options, *more, *option_words("--instance", escaped(failure.trial.text))
        )

    def scope(self, plan: Plan, up_to: int | None) -> str:
        name = plan.instances.problem.name
        if self.given.instance is not None:
            return f"on this one {name} instance"
        low, high = min(plan.passed.values()), max(plan.passed.values())
        reach = "" if up_to is None else f" up to size {up_to}"
        span = f"size {low}" if low == high else f"sizes {low} to {high}"
        tried = counted(len(plan.passed), "instance")
        return f"on {name}{reach}: {tried} of {span} ({plan.instances.family.summary})"

    def pass_notes(self, choice: Choice, refusals: list[str]) -> list[str]:
        examiner, options = choice.examiner, choice.options
        program, used = examiner.program, examiner.references.used
        names = (
            [f"{name} (to size {size})" for name, size in used.items()] if len(used) > 1 else used
        )
        rules = ["the rules"] if examiner.problem.rules and program.lists else []
        against = ", ".join([*rules, *names]).replace("planted", "planted solutions")
        twice = examiner.guess.stays_loaded and self.given.instance is None
        notes = [f"checked only within its limit: {reason}" for reason in refusals]
        notes += [
            f"checked only on {limit.summary}, since it is written for them"
            for limit in examiner.guess.shown_limits
            if (limit.family == options.family != self.given.family and limit.family)
            or (limit.only and limit.only in (options.only or ""))
        ]
        notes.append(f"held against {against}" + "; the small ones were asked twice" * twice)
        if program.ask == "one":
            left_out = "that it is the best" if examiner.problem.cost else "completeness"
            notes.append(f"{left_out} was not checked: it gives only one solution")
        if program.convention is None:
            notes.append("none of these has a solution, and it was never seen to give one")
        return notes + examiner.audit.summary()

    def stop_note(self, problem: AnyProblem, stop: Outcome) -> str:
        text, size = one_line(stop.trial.text), stop.trial.size
        where = (
            f"{problem.name} {text}"
            if text == str(size)
            else f"an instance of size {size} ({quoted(text, 90)})"
        )
        seconds = (
            f" after {stop.seconds:.2g} s" if "time" in str(stop.stopped) and stop.seconds else ""
        )
        return f"on {where} it {stop.stopped}{seconds}, which is not held against it"

    def needs_consent(self, choice: Choice, excuse: Excuse, failure: Examined) -> InputError:
        """It passes under options that would excuse a wrong program too."""
        summary = failure_of(choice.examiner.problem, failure, "").summary
        cause = f"on {quoted(one_line(failure.trial.text), 200)}, {summary}. But {excuse.reason}"
        options = choice.options
        return self._error(
            choice, f"{cause}, and then it passes. If that is meant, try: {self.command(options)}"
        )

    def not_understood(self, choice: Choice, tried: int) -> InputError:
        outcomes, options = choice.outcomes, choice.options
        is_constant = choice.ignores_input and outcomes[0].transcript.printed.strip()
        example = next((each for each in reversed(outcomes) if each.kind), outcomes[-1])
        came = f"on {quoted(one_line(example.trial.text), 90)}, {_what_came_back(example)}"
        if is_constant and not choice.examiner.guess.is_function:
            right = [each.trial.size for each in outcomes if each.passed]
            options = (
                replace(options, sizes=range(right[0], right[0] + 1))
                if len(right) == 1
                else options
            )
            cause = f"it seems to have its instance written in, and to ignore its input: {came}"
        else:
            cause = (
                f"no answer was recognised in {counted(tried, 'way')} of calling it, so it is "
                f"neither passed nor blamed. In the nearest, {came}"
            )
        advice = "--call, --set and --stdin say how to call it, and --read where its answer is"
        return self._error(choice, f"{cause}. {advice}; try: {self.command(options)}")

    def outside_limits(self, choice: Choice) -> InputError:
        limits = shlex.join(choice.options.words())
        return self._error(choice, f"the instance is outside what it is checked on ({limits})")

    def order_only(self, failure: Examined) -> InputError:
        gave = quoted((failure.run.solutions or [""])[0])
        return InputError(
            f"on {quoted(one_line(failure.trial.text), 90)}, its solutions, such as {gave}, "
            "differ from "
            "the problem's only in the order of their items. If that order does not matter, put "
            f"UNORDERED = True in {self.problem_word}",
            source=self.program.name(self.given),
        )

    def _error(self, choice: Choice, cause: str) -> InputError:
        if written := [name for name in choice.options.sets if name not in self.given.sets]:
            cause = f"it has its instance written in ({', '.join(written)}); with ours, {cause}"
        return InputError(cause, source=self.program.name(choice.options))


def _what_came_back(outcome: Examined) -> str:
    run, transcript = outcome.run, outcome.transcript
    if run.status in ("timeout", "memory") or (run.status == "limit" and not run.count):
        return "it did not end"
    if outcome.kind == "crash":
        return f"it crashed ({run.error})"
    parts = [f"returned {transcript.returned}"] if transcript.returned else []
    parts += (
        [f"printed {quoted(transcript.printed.strip(), 90)}"] if transcript.printed.strip() else []
    )
    return "it " + (" and ".join(parts) or "gave nothing")
