"""What `twofold solve` prints: for a person, or as JSON Lines."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Request
from ..core.source import Entry
from ..render.answers import answer_text, effort_text, is_bare, one_line
from ..render.named_values import named_lines
from .json_lines import JsonLines
from .output import print_json, say, style
from .progress import Progress


class View(ABC):
    """For the ask `all`, the solutions are printed as they are found."""

    def __init__(
        self, problem: AnyProblem, request: Request, several: bool, progress: Progress
    ) -> None:
        self.problem, self.request = problem, request
        self.several, self.progress = several, progress
        self.streamed = 0
        self.names: list[str] | None = None  # Of the run that is under way.

    def refuse(self, error: InputError) -> None:
        self.progress.hide()
        sys.stdout.flush()
        say(str(error))

    def show(self, entry: Entry | None, run: Run) -> None:
        self.progress.hide()
        if run.fault in ("input", "unsupported"):
            self.progress.say(str(run.error))
        for note in run.notes:
            self.progress.say(note)
        self._print(entry, run)
        self.streamed, self.names = 0, None

    def _remark(self, entry: Entry | None, run: Run) -> str | None:
        if entry and self.problem.remark and run.complete and run.count == 0:
            return self.problem.remark(entry.instance)
        return None

    def show_progress(self, run: Run) -> None:
        sys.stdout.flush()
        found = f"{run.count:,} found" if run.cost is None else f"cost {run.cost}"
        nodes = "" if run.nodes is None else f", {run.nodes:,} nodes"
        self.progress.show(f"{run.solver}: {found}{nodes}")

    def take_names(self, names: list[str]) -> None:
        self.names = names

    def stream(self, text: str, value: Any) -> None:
        self.progress.hide()
        self._print_solution(text, value)
        self.streamed += 1

    def show_line(self, line: str) -> None:
        self.progress.hide()
        sys.stdout.write(line)

    @abstractmethod
    def line_writer(self) -> Callable[[str, Run], str] | None:
        """A function for the workers, which formats a label and a plain run as `show` would."""

    @abstractmethod
    def _print(self, entry: Entry | None, run: Run) -> None: ...

    @abstractmethod
    def _print_solution(self, text: str, value: Any) -> None: ...


class JsonView(View):
    def line_writer(self) -> Callable[[str, Run], str]:
        return JsonLines().line

    def _print_solution(self, text: str, value: Any) -> None:
        # The line is written as it goes, so that listing takes constant memory.
        sys.stdout.write((", " if self.streamed else '{"solutions": [') + json.dumps(text))

    def _print(self, entry: Entry | None, run: Run) -> None:
        if remark := self._remark(entry, run):
            say(remark)
            run.notes.append(remark)
        record = run.to_json()
        if not self.streamed:
            return print_json(record)
        del record["solutions"]
        return print("], " + json.dumps(record)[1:])


class PersonView(View):
    """One instance gets its drawing. Several get a line each, to keep a long file readable."""

    def line_writer(self) -> Callable[[str, Run], str] | None:
        return partial(_person_line, self.problem.cost_name) if self.several else None

    def _print_solution(self, text: str, value: Any) -> None:
        sys.stdout.write(f"{one_line(self.names, text, value)}\n")

    def _print(self, entry: Entry | None, run: Run) -> None:
        if run.fault in ("input", "unsupported"):
            return
        remark = f": {cause}" if (cause := self._remark(entry, run)) else ""
        if self.several:
            label = entry.label if entry else "stopped"
            sys.stdout.write(_person_line(self.problem.cost_name, label, run, remark))
        else:
            for text, value in zip(run.solutions or (), run.values, strict=True):
                if entry and self.problem.draw and not (run.reason and run.reason.pictures):
                    print(style().picture(self.problem.draw(entry.instance, value)))
                lines = (
                    named_lines(run.names, value) if run.names and is_bare(text, value) else [text]
                )
                print(*lines, *[""] * (len(lines) > 1), sep="\n")
            answer = answer_text(self.problem.cost_name, run) + remark
            print(f"{answer} ({effort_text(run)})")
        if run.reason:
            print(*run.reason.text(), *map(style().picture, run.reason.pictures), sep="\n")


def _person_line(cost_name: str, label: str, run: Run, remark: str = "") -> str:
    answer = f"{label}: {answer_text(cost_name, run)}{remark}"
    solutions = run.solutions or ()
    if run.names:
        solutions = map(partial(one_line, run.names), solutions, run.values)
    return "  ".join([answer, *solutions]) + "\n"
