"""Runs a wrong program with one edit at a time, and says what that shows about its lines.

An edit that makes it right on the failing instance, and on the others, is a repair. Where no edit
is one, as when a test is missing, the evidence is in the tests that decide which branches it takes.
"""

import ast
import builtins
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import process_time
from types import CodeType
from typing import Any

from ...core.costs import beats
from ...core.errors import InputError
from ...core.judge import conflicts, standard_for
from ...core.problem import AnyProblem
from ...core.run import Run
from ...core.solver import Events, Search, Solver
from ...core.suspects import Experiment, Suspect
from ...core.text import counted
from ...core.transcript import Transcript
from ...run.recorder import run_here
from .edit import KINDS, STEP, Edit
from .edits import edits_of, pruning_lines

_MOST_STEPS = 300_000  # Of the unchanged program. An edit may take some times as many as it took.
_AFTER_ENDLESS = 30_000  # For the edits, where the unchanged program did not end.
_DEEPEST = 400  # Calls. An edit may make the recursion endless.
_TOO_FEW = ("missed", "not-optimal", "not-first")
_BY_CHANCE = ("forced", "name")  # Such an edit often mends a fault that lies in another line.
Loader = Callable[[Sequence[CodeType]], Search]  # The program, from the code of each of its trees.


class _TooLong(BaseException):
    pass


@dataclass
class _Lab:
    problem: AnyProblem
    experiment: Experiment
    path: str
    trees: Sequence[ast.Module]
    load: Loader
    steps: int = 0  # Those that the run has left.
    used: int = 0  # By the latest run.
    stopped_in: int = 0  # The line of the loop or function in which a run was last cut short.
    limits: dict[int, int] = field(default_factory=dict)  # On the steps, for each instance.

    def __post_init__(self) -> None:
        self.codes = list(map(self.compiled, self.trees))

    def compiled(self, tree: ast.Module) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            return compile(tree, self.path, "exec", dont_inherit=True)

    def edited(self, place: int, edit: Edit) -> Search | None:
        try:
            with edit.made():
                code = self.compiled(self.trees[place])
            return self.load([*self.codes[:place], code, *self.codes[place + 1 :]])
        except (Exception, _TooLong):
            return None

    def step(self, line: int) -> None:
        self.steps -= 1
        if self.steps < 0:
            self.stopped_in = line
            raise _TooLong

    def run(self, search: Search, trial: int, has_rules: bool = True) -> Run | None:
        problem = self.problem if has_rules else replace(self.problem, rules=None)
        instance, allowed = self.experiment.trials[trial][0], self.limits.get(trial, _MOST_STEPS)
        self.steps = allowed
        try:
            return run_here(problem, Solver("", lambda: search), instance, self.experiment.request)
        except InputError:
            return None
        finally:
            self.used = allowed - self.steps
            roomy = min(_MOST_STEPS, 8 * self.used + 5000)
            self.limits.setdefault(trial, _AFTER_ENDLESS if self.steps < 0 else roomy)

    def is_right(self, search: Search, trial: int) -> bool:
        instance, reference = self.experiment.trials[trial]
        if not (run := self.run(search, trial)) or not run.complete:
            return False
        is_alike = bool(run.count) == bool(reference.count)
        return is_alike and not conflicts([run, reference], standard_for(self.problem, instance))


def suspects(
    problem: AnyProblem,
    experiment: Experiment,
    path: str,
    trees: Sequence[ast.Module],
    load: Loader,
) -> Events:
    """Each `Transcript` has the suspects so far, the likeliest first."""
    deadline = process_time() + experiment.seconds  # So a busy machine finds the same lines.
    own = {n.name for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    for tree in trees:
        _count_steps_in(tree)
    edits = [(at, edit) for at, tree in enumerate(trees) for edit in edits_of(tree, own)]
    edits.sort(key=lambda each: KINDS.index(each[1].kind))
    lab = _Lab(problem, experiment, path, trees, load)
    with _limited(lab):
        evidence = _Evidence(lab)
        yield Transcript(output=evidence.suspects())
        for place, edit in _in_turn(edits, deadline - experiment.seconds / 2):
            if evidence.is_right_as_it_is or process_time() > deadline:
                break
            if edit.kind in _BY_CHANCE and evidence.has_repair:
                continue
            if (search := lab.edited(place, edit)) and evidence.take(edit, search):
                yield Transcript(output=evidence.suspects())
    return True


def _in_turn(edits: list[tuple[int, Edit]], half_time: float) -> Iterator[tuple[int, Edit]]:
    """Forcing a test is evidence where nothing is a repair, so it has its turn by half time."""
    forced = [each for each in edits if each[1].kind == "forced"]
    for each in (each for each in edits if each[1].kind != "forced"):
        while forced and (each[1].kind == "name" or process_time() > half_time):
            yield forced.pop(0)
        yield each
    yield from forced


class _Evidence:
    def __init__(self, lab: _Lab) -> None:
        self._lab, search = lab, lab.load(lab.codes)
        self.is_right_as_it_is = lab.is_right(search, 0)
        self._endless_line = lab.stopped_in if lab.experiment.kind == "timeout" else 0
        self._as_it_is = lab.run(search, 0, has_rules=False)
        self._steps_as_it_is = lab.used
        self._pruning = set().union(*map(pruning_lines, lab.trees))
        others = range(1, len(lab.experiment.trials))
        self._was_right = {each: lab.is_right(search, each) for each in others}
        self._repairs: list[tuple[int, Edit]] = []  # Each with how many others it gets wrong.
        self._tests: list[Edit] = []
        self._near_misses: list[tuple[int, Edit]] = []  # Each with how many others it left right.
        self._not_undone: list[Edit] = []
        self._accepting: list[Suspect] = []

    @property
    def has_repair(self) -> bool:
        return any(not wrong for wrong, _ in self._repairs)

    def take(self, edit: Edit, search: Search) -> bool:
        """Whether the edit shows anything."""
        if is_mended := self._lab.is_right(search, 0):
            wrong, allowed = 0, 0 if self.has_repair else [*self._was_right.values()].count(False)
            for place, (trial, was_right) in enumerate(self._was_right.items()):
                is_right = self._lab.is_right(search, trial)
                wrong += not is_right
                if wrong > allowed or (was_right and not is_right):
                    self._near_misses.append((place - wrong + 1, edit))
                    break
            else:
                self._repairs.append((wrong, edit))
                return True
        if edit.kind == "undo" and self._gives_more(search):
            self._not_undone.append(edit)
            return True
        if edit.kind == "forced" and self._lets_more_through(edit, search):
            self._tests.append(edit)
            return True
        if edit.kind == "forced" and self._stops_the_bad_answer(edit, search):
            why = "the wrong answer is accepted here, with no further test"
            self._accepting += [Suspect(line, why) for line in edit.nearby]
            return True
        return is_mended

    def _stops_the_bad_answer(self, edit: Edit, search: Search) -> bool:
        """Then it is the test for the end of the search."""
        is_off = getattr(edit.new, "value", None) is False and edit.line not in self._pruning
        if not (is_off and self._lab.experiment.kind in ("invalid", "wrong-count")):
            return False
        run = self._lab.run(search, 0)
        return bool(run and not run.count and not run.invalid and not self._has_too_few)

    def _gives_more(self, search: Search) -> bool:
        """Undoing a change that is meant to last, such as one to the results, gives less."""
        before, run = self._as_it_is, self._lab.run(search, 0, has_rules=False)
        if not (before and run):
            return False
        said = [
            (each.count, each.transcript and each.transcript.returned) for each in (before, run)
        ]
        is_changed = (run.complete and said[0] != said[1]) or self._lab.used > self._steps_as_it_is
        return is_changed and (run.count >= before.count or not run.complete)

    def _lets_more_through(self, edit: Edit, search: Search) -> bool:
        lab, before = self._lab, self._as_it_is
        run = lab.run(search, 0, has_rules=False)
        if lab.used > self._steps_as_it_is and edit.line in self._pruning:
            return True
        if before and before.complete and run and run.complete:
            costs = run.precise_cost, before.precise_cost
            is_better = None not in costs and beats(*costs, run.maximise)  # pyright: ignore[reportArgumentType]
            if (run.count > before.count or is_better) and _is_whole(run):
                return True
        if lab.experiment.kind in _TOO_FEW:
            return False
        # The failing instance may be so small that the test turns nothing away there.
        for trial in [each for each, was_right in self._was_right.items() if was_right][:6]:
            run, right = lab.run(search, trial), lab.experiment.trials[trial][1]
            if (
                run
                and _is_whole(run)
                and (run.invalid or (run.complete and run.count > right.count))
            ):
                return True
        return False

    def suspects(self) -> list[Suspect]:
        # A faulty line can be mended for one instance in more ways than a sound one.
        ways = Counter(edit.line for _, edit in [*self._repairs, *self._near_misses])
        self._repairs.sort(key=lambda each: (each[0], KINDS.index(each[1].kind)))
        few = len(self._was_right) // 4
        failing = [*self._was_right.values()].count(False)
        close = [(n, edit) for n, edit in self._repairs if n <= few and (not n or n < failing)]
        loose = [each for each in self._repairs if each not in close]
        loose.sort(key=lambda each: (each[0] >= failing, -ways[each[1].line]))
        near = [
            Suspect(edit.line, f"{edit.words}, it is right on this instance, but not on all others")
            for right, edit in sorted(self._near_misses, key=lambda x: (-x[0], -ways[x[1].line]))
            if right > 1
        ]
        repairs = [each for wrong, edit in close for each in self._of(edit, wrong)]
        if close and not close[0][0] and close[0][1].kind not in _BY_CHANCE:
            return repairs
        kept = [each for edit in self._not_undone[:1] for each in _never_undone(edit)]
        partly = [each for wrong, edit in loose for each in self._of(edit, wrong)]
        is_sound = bool(loose) and loose[0][0] < failing and loose[0][1].kind not in _BY_CHANCE
        endless = [Suspect(self._endless_line, "the search was still running here")]
        tests = self._deciding_tests()
        return [
            *repairs,
            *kept,
            *partly[:is_sound],
            *endless[: bool(self._endless_line)],
            *tests[:2],
            *self._accepting[:1],
            *partly,
            *near,
            *tests,
        ]

    def _deciding_tests(self) -> list[Suspect]:
        if self._lab.experiment.kind == "crash":  # They say what is searched, not why it crashes.
            return []
        if self._has_too_few:
            why = "this test turns away a branch that leads to more; look at what it rejects"
        else:
            why = "this test turns other bad steps away, and lets this one through"
        tests = [each for each in self._tests if each.line in self._pruning] or self._tests
        # A test that only calls a helper says less than the helper's own tests.
        tests.sort(key=lambda edit: not {*"=<>["} & {*edit.words})
        return [Suspect(edit.line, why) for edit in tests]

    @property
    def _has_too_few(self) -> bool:
        experiment, run = self._lab.experiment, self._as_it_is
        is_low = (
            experiment.kind == "wrong-count" and run and run.count < experiment.trials[0][1].count
        )
        return experiment.kind in _TOO_FEW or bool(is_low)

    def _of(self, edit: Edit, wrong: int) -> Iterator[Suspect]:
        others = len(self._was_right) - wrong
        right = f"{edit.words}, it is right on this instance"
        right += f" and on {counted(others, 'other')}" if others else ""
        right += f", though not on {wrong}" if wrong else ""
        if edit.kind == "undo":
            yield from _never_undone(edit, f"; {right}")
        elif edit.kind == "copy":
            yield Suspect(edit.line, f"what is kept here goes on changing; {right}")
        elif edit.is_in_test and self._has_too_few:
            yield Suspect(edit.line, f"this test turns a solution's branch away; {right}")
        elif edit.is_in_test and self._lab.experiment.kind == "invalid":
            yield Suspect(edit.line, f"this test lets a bad step through; {right}")
        else:
            yield Suspect(edit.line, right)
            gaps = edit.nearby if edit.kind == "statement" else ()
            yield from (Suspect(line, "or the missing line belongs here") for line in gaps)


def _never_undone(edit: Edit, proof: str = "") -> Iterator[Suspect]:
    yield Suspect(edit.line, f"this change to {edit.changed} is never undone{proof}")
    for line in edit.nearby:
        yield Suspect(line, f"after this, {edit.changed} is not what it was before")


def _is_whole(run: Run) -> bool:
    """If its answers are cut short, the test was the one for the end of the search."""
    return not run.transcript or run.transcript.raw is None or run.transcript.is_neat


def _count_steps_in(tree: ast.Module) -> None:
    """An edit may make a loop endless. What is added here has no line, and so is not edited."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.While | ast.For):
            [step] = ast.parse(f"{STEP}({node.lineno})").body
            for each in ast.walk(step):
                vars(each).update(lineno=0, end_lineno=0)
            node.body.insert(0, step)


@contextmanager
def _limited(lab: _Lab) -> Iterator[None]:
    before: Any = sys.getrecursionlimit()
    setattr(builtins, STEP, lab.step)
    sys.setrecursionlimit(_DEEPEST)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
