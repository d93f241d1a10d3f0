"""Puts a fault into words, a picture and a command that shows it again."""

import re
import shlex
from dataclasses import replace
from typing import Any

from ..core.commands import option_words, path_argument
from ..core.picture import Picture
from ..core.problem import AnyProblem
from .examiner import Examiner, Outcome
from .options import Options
from .partials import Solutions, partial_text, what_is_missed
from .result import Failure

_MOST_LINES_SHOWN = 6


def failure_of(
    examiner: Examiner, outcome: Outcome, options: Options, problem_word: str
) -> Failure:
    fault, problem, instance = outcome.fault, examiner.oracle.problem, outcome.trial.instance
    assert fault is not None
    after = None if outcome.after is None else problem.write(outcome.after)
    failure = Failure(
        fault.kind, problem.write(instance), fault.summary, "", label=fault.label, after=after
    )
    failure.replay = _replay(examiner, failure, options, problem_word)
    failure.rule = fault.rule and str(fault.rule)
    failure.details = list(fault.details)
    if fault.solution is not None:
        failure.solution = partial_text(problem, instance, fault.solution)
        failure.picture = _picture(problem, instance, fault.solution, fault.rule)
    if fault.everything and (
        common := what_is_missed(
            Solutions(problem, instance, fault.everything), set(outcome.listed)
        )
    ):
        failure.details.append(common)
    if after is not None:
        before = (
            "the same instance" if after == failure.instance else " / ".join(after.splitlines())
        )
        failure.details.append(
            f"it keeps state between calls: right when fresh, wrong after answering {before}"
        )
    printed = outcome.reply.output.printed.strip().splitlines()
    is_unread = fault.kind == "unreadable" or (fault.kind == "missed" and not outcome.listed)
    if printed and is_unread and examiner.reading.from_print:
        failure.details += [
            "it printed:",
            *(f"  {line[:100]}" for line in printed[:_MOST_LINES_SHOWN]),
        ]
    return failure


def _picture(problem: AnyProblem, instance: Any, solution: Any, rule: str | None) -> Picture | None:
    if problem.draw is None:
        return None
    try:
        picture = problem.draw(instance, solution)
    except (LookupError, ValueError, TypeError):  # A wrong answer may be beyond drawing.
        return None
    return replace(picture, marked=picture.marked | getattr(rule, "squares", frozenset()))


def _replay(examiner: Examiner, failure: Failure, options: Options, problem_word: str) -> str:
    program = examiner.caller.program
    ask = examiner.reading.ask
    words = [*options.words(), "--ask", ask]
    if failure.after is not None:
        words += option_words("--after", escaped(failure.after))
    if failure.kind == "timeout" and options.budget != Options().budget:
        words += ["--budget", f"{options.budget:g}"]
    words += option_words("--instance", escaped(failure.instance))
    if not program.has_command:
        named = {
            "ask": ask,
            "family": options.family,
            "after": failure.after,
            "instance": failure.instance,
        }
        settings = ", ".join(f"{name}={value!r}" for name, value in named.items() if value)
        name = re.split("[.:]", program.name)[-1]
        return f"check({problem_word!r}, {name if name.isidentifier() else 'program'}, {settings})"
    return shlex.join(["twofold", "check", path_argument(problem_word), *program.command(words)])


def escaped(instance: str) -> str:
    """On one line, so that the command can be copied from a report."""
    return instance.replace("\\", "\\\\").replace("\n", "\\n")


def unescaped(word: str) -> str:
    return "\\".join(part.replace("\\n", "\n") for part in word.split("\\\\"))
