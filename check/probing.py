"""The first calls to a program, from which its reading is inferred once and for all."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.errors import InputError
from ..programs.read.convention import Reply
from ..programs.read.inference import infer_readings
from ..programs.read.reading import Reading, Unreadable
from .budget import Budget
from .examiner import Caller
from .options import Options
from .plan import Trial

_MOST_SPARE = 24
_MOST_CRASHES = 3
_SLOW = 0.25  # Seconds. Larger instances would cost more than they tell.
_ENOUGH_ANSWERS = 4  # Replies that hold one. Fewer could all be tiny, and fit several forms.


@dataclass
class Probes:
    caller: Caller
    options: Options
    replies: list[tuple[Trial, Reply]] = field(default_factory=list)

    def inferred(self) -> list[Reading]:
        ask: Any = self.options.ask
        return infer_readings(
            self.caller.problem,
            [(reply.instance, reply.output) for _, reply in self.replies],
            ask=ask,
            form_name=self.options.convention,
            may_print=self.caller.program.method is None,
        )

    def part_that_fits(self) -> int | None:
        """If it returns a tuple such as (path, nodes): the place of the solutions in it."""
        values = [reply.output.value for _, reply in self.replies]
        tuples = [value for value in values if isinstance(value, tuple) and 1 < len(value) < 5]
        mixed = [value for value in tuples if len({type(item) for item in value}) > 1]
        if not mixed or len(tuples) < sum(isinstance(value, list | tuple) for value in values):
            return None
        kinds = [[isinstance(item, list | tuple | str) for item in value] for value in mixed]
        return next((each.index(True) for each in kinds if any(each)), 0)

    def take(self, trials: Iterable[Trial], budget: Budget) -> None:
        self._call(trials, budget)

    def glance(self, trials: Iterable[Trial]) -> None:
        """Only until it is plain that the program cannot be called like this."""
        for trial in trials:
            self.replies.append((trial, self.caller.reply(trial.instance, trial.limit)))
            endings = [reply.output.ending for _, reply in self.replies]
            if endings == ["crash"] * _MOST_CRASHES or endings[-1] not in ("ended", "crash"):
                break

    def whole_answers(self) -> int:
        """How many replies hold what has the shape of an answer, whether it is right or not."""
        reading, count = self.inferred()[0], 0
        for _, reply in self.replies if reading.shown else ():
            with suppress(Unreadable):
                answer = reading.answer(reply.instance, reply.output)
                count += answer.figure is not None or any(each.neat for each in answer.listed or ())
        return count

    def _call(self, trials: Iterable[Trial], budget: Budget) -> None:
        """Every required instance, and then others for as long as the reading is in doubt."""
        spare = 0
        for trial in trials:
            if not trial.required and self.replies:
                if spare >= _MOST_SPARE or budget.spent > budget.seconds / 4:
                    return
                if len(self.replies) > _MOST_CRASHES and all(
                    reply.output.at_input for _, reply in self.replies
                ):
                    return
                is_slow = self.replies[-1][1].output.seconds > _SLOW
                if (is_slow or spare % 4 == 0) and self._is_settled(
                    0 if is_slow else _ENOUGH_ANSWERS
                ):
                    return
                spare += 1
            if budget.left <= 0 and self.replies:
                return
            began, reply = budget.spent, self.caller.reply(trial.instance, trial.limit)
            output = reply.output
            if not self.replies:  # Heavy imports are not the search's time.
                budget.refund(budget.spent - began - output.seconds)
            self.replies.append((trial, reply))
            # A script that refuses a size by asking again may well take the next.
            asks_again = output.ending == "flood" and output.at_input
            if output.ending not in ("ended", "crash") and not asks_again:
                return

    def _is_settled(self, least_answers: int) -> bool:
        return self.whole_answers() >= least_answers

    def readings(self, problem_word: str) -> tuple[list[Reading], bool]:
        """Those that remain, and whether any reply showed an answer at all."""
        if not self.replies:
            raise InputError("the family has no instance of these sizes")
        if (place := self.part_that_fits()) is not None:
            program = self.caller.program
            call = self.options.call or program.implied_call
            words = program.command(replace(self.options, call=f"{call}[{place}]").words())
            command = shlex.join(["twofold", "check", problem_word, *words])
            advice = f"try: {command}" if call else "return the answer alone"
            raise InputError(f"it returns several things at once; {advice}", source=program.name)
        readings = self.inferred()
        return readings, readings[0].shown
