"""A reading says where a program's answer is and how it is written, and reads it that way."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...core.answers import Misfit
from ...core.problem import AnyProblem, Partial
from ...core.solver import Ask
from ..call.program import Output
from .convention import Answer, Convention, Given, Reply, Unreadable, shown
from .printed import Printed, literal

__all__ = ["Answer", "Given", "Reading", "Unreadable", "says_no_solution", "shown"]


def says_no_solution(text: str) -> bool:
    return Printed(text).says_none


@dataclass(frozen=True)
class Reading:
    problem: AnyProblem
    convention: Convention
    ask: Ask
    is_default: bool = True
    shown: bool = True

    @property
    def name(self) -> str:
        return self.convention.name

    cuts_name = name

    @property
    def lists(self) -> bool:
        return self.convention.form is not None

    @property
    def from_print(self) -> bool:
        return self.convention.source == "printed"

    def __str__(self) -> str:
        return str(self.convention)

    def answer(self, instance: Any, output: Output) -> Answer:
        reply = Reply(self.problem, instance, output)
        answer = self.convention.answer(reply, self.ask == "count")
        if not answer.listed and answer.figure is None:
            answer.says_none = not self.from_print or reply.printed.says_none
            answer.unread = not answer.says_none and any(reply.printed.lines)
        return answer

    def partials(self, instance: Any, cuts: Sequence[str]) -> list[Partial] | None:
        if (form := self.convention.form) is None:
            return None
        found = []
        for cut in cuts:
            with contextlib.suppress(Misfit):
                read = form.read(instance, literal(cut))
                if read.in_range and not read.flaw:
                    found.append(read.items)
        return found
