"""The first calls to a program, from which its reading is inferred once and for all."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.errors import InputError
from ..programs.read.convention import Reply
from ..programs.read.inference import Inference, Reading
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
    _inferred: tuple[tuple[int, bool], Inference] | None = None

    def inference(self) -> Inference:
        state = (len(self.replies), self.caller.echoes)
        if self._inferred is None or self._inferred[0] != state:
            ask: Any = self.options.ask
            replies = [reply for _, reply in self.replies]
            may_print = self.caller.program.method is None
            problem, name = self.caller.problem, self.options.convention
            self._inferred = state, Inference(problem, replies, ask, name, may_print)
        return self._inferred[1]

    def take(self, trials: Iterable[Trial], budget: Budget) -> None:
        self._call(trials, budget)
        self._drop_echoes()

    def glance(self, trials: Iterable[Trial]) -> None:
        """Only until it is plain that the program cannot be called like this."""
        for trial in trials:
            self.replies.append((trial, self.caller.reply(trial.instance, trial.limit)))
            endings = [reply.output.ending for _, reply in self.replies]
            if endings == ["crash"] * _MOST_CRASHES or endings[-1] not in ("ended", "crash"):
                break
        self._drop_echoes()

    def whole_answers(self) -> int:
        """How many replies hold what has the shape of an answer, whether it is right or not."""
        inference = self.inference()
        try:
            return inference.whole_answers(inference.readings()[0].convention)
        except InputError:
            return 0

    def _drop_echoes(self) -> None:
        ended = [reply for _, reply in self.replies if reply.output.ending == "ended"]
        if len(ended) > 2 and all(reply.without_echo() for reply in ended):
            self.caller.echoes = True
            self.replies = [(trial, reply.without_echo() or reply) for trial, reply in self.replies]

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
        inference = self.inference()
        readings = inference.readings()
        return (
            len(readings) == 1 and inference.answers_seen(readings[0].convention) >= least_answers
        )

    def readings(self, problem_word: str) -> tuple[list[Reading], bool]:
        """Those that remain, and whether any reply showed an answer at all."""
        if not self.replies:
            raise InputError("the family has no instance of these sizes")
        inference = self.inference()
        if (place := inference.part_that_fits()) is not None:
            program = self.caller.program
            call = self.options.call or program.implied_call
            words = program.command(replace(self.options, call=f"{call}[{place}]").words())
            command = shlex.join(["twofold", "check", problem_word, *words])
            advice = f"try: {command}" if call else "return the answer alone"
            raise InputError(f"it returns several things at once; {advice}", source=program.name)
        return inference.readings(), inference.shown_any
