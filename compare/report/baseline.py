"""What changed between an earlier results folder and this one."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any, Literal, NamedTuple

from ...core.costs import Cost, same_cost
from ...core.run import Run
from ...core.text import counted
from ...render.quantities import duration, significant
from ..comparison import Comparison, Trial
from ..store import Key
from ..timings import Timing, ending_of, factor, timings
from .sections import differences, settings_of
from .speed_changes import Row, limits, row_of

Kind = Literal["answer", "slower", "faster", "ending"]
KINDS: tuple[Kind, ...] = ("answer", "slower", "faster", "ending")


@dataclass(frozen=True)
class Change:
    kind: Kind  # "ending": it finished in only one folder, for a cause other than speed.
    comparison: Comparison = field(repr=False)
    solver: str
    before: str
    now: str
    factor: float | None = None  # The longer time over the shorter.
    at_least: bool = False  # The slower run did not finish.

    @property
    def words(self) -> str:
        if self.factor is None:
            return "answer changed" if self.kind == "answer" else "ends differently"
        return f"{'at least ' * self.at_least}{significant(self.factor)}× {self.kind}"

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "comparison"}


@dataclass
class Changes:
    """Changed answers come first, then the largest changes of each kind."""

    found: list[Change] = field(default_factory=list)
    compared: int = 0  # Pairs of an instance and a solver that both folders hold.
    only_now: int = 0
    only_before: int = 0
    conditions: dict[str, None] = field(default_factory=dict)  # What differs in the set-up.
    clocks: dict[str, None] = field(default_factory=dict)  # By which the times were compared.
    least_seen: float | None = None  # The factor that a typical row had to change by.

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.found if change.kind == kind]

    @property
    def sentences(self) -> list[str]:
        answers, slower, faster, endings = (len(self.of_kind(kind)) for kind in KINDS)
        lines = [f"{counted(answers, 'answer')} changed." if answers else "No answer changed."]
        if self.compared:
            lines.append(
                f"Of {counted(self.compared, 'timing')} in both, {slower:,} got slower and "
                f"{faster:,} got faster beyond the noise."
            )
            if self.clocks:
                lines.append(f"They are compared by {', or by '.join(self.clocks)}.")
            if self.least_seen:
                lines.append(f"One row must change by about {self.least_seen:.1f}× to be reported.")
        else:
            lines = lines if answers else []
            lines.append("The two folders have no instance, ask and solver in common.")
        if endings:
            lines.append(f"{counted(endings, 'timing')} finished in only one of the two.")
        if self.only_now or self.only_before:
            lines.append(
                f"Not compared: {self.only_now:,} new, {self.only_before:,} only in the baseline."
            )
        if self.conditions:
            lines.append(f"The set-up differs, which can move times: {'; '.join(self.conditions)}.")
        return lines


class _Answer(NamedTuple):
    """The part of a result that all right runs share. For `one` and `best`, solutions vary."""

    found: int | None  # None if the run broke a rule.
    cost: Cost | None
    solutions: frozenset[str] | None  # None where they were not listed, or may differ.
    tolerance: float = 0

    def differs_from(self, other: "_Answer") -> bool:
        both_listed = self.solutions is not None and other.solutions is not None
        if self.found != other.found or (both_listed and self.solutions != other.solutions):
            return True
        if self.cost is None or other.cost is None:
            return self.cost is not other.cost
        return not same_cost(self.cost, other.cost, max(self.tolerance, other.tolerance))


class _Timed(NamedTuple):
    """A solver on an instance, in both folders."""

    comparison: Comparison
    old: Timing
    new: Timing
    row: Row | None  # None if the times say nothing about speed.


def changes_since(before: Mapping[Key, Comparison], now: Mapping[Key, Comparison]) -> Changes:
    changes, timed = Changes(), list[_Timed]()
    for old, new in ((before[key], now[key]) for key in now if key in before):
        found = (*_changed_heuristics(old, new), *_changed_answers(old, new))
        answers = {change.solver: change for change in found}
        changes.found += answers.values()
        old_timed, old_settings, settings = _timings(old), settings_of(old), settings_of(new)
        for solver, timing in _timings(new).items():
            if (old_timing := old_timed.get(solver)) is None:
                continue
            changes.compared += 1
            differing = differences(old_settings[solver], settings[solver])
            if old_settings[solver].fingerprint != settings[solver].fingerprint:
                differing.append(f"the source of {solver} changed")
            changes.conditions |= dict.fromkeys(differing)
            if solver not in answers:
                has_ratio = factor(old_timing, timing) is not None
                row = row_of(_trials(old, solver), _trials(new, solver)) if has_ratio else None
                timed.append(_Timed(new, old_timing, timing, row))
    _add_speeds(changes, timed)
    changes.only_now = _pairs(now.values()) - changes.compared
    changes.only_before = _pairs(before.values()) - changes.compared
    changes.found.sort(key=lambda change: (KINDS.index(change.kind), -(change.factor or 0)))
    return changes


def _timings(comparison: Comparison) -> dict[str, Timing]:
    """Against its own earlier times, a heuristic that ran to its end has finished."""
    return {
        solver: replace(timing, status="finished") if timing.status == "heuristic" else timing
        for solver, timing in timings(comparison).items()
    }


def _pairs(comparisons: Iterable[Comparison]) -> int:
    return sum(len(settings_of(comparison)) for comparison in comparisons)


def _trials(comparison: Comparison, solver: str) -> list[Trial]:
    return [trial for trial in comparison.trials if trial.timed and trial.run.solver == solver]


def _add_speeds(changes: Changes, timed: list[_Timed]) -> None:
    rows = [each.row for each in timed if each.row]
    needed = dict(zip(map(id, rows), limits(rows), strict=True))
    for each in timed:
        if each.row and (change := _changed_speed(each, each.row, needed[id(each.row)])):
            changes.found.append(change)
        elif each.old.finished != each.new.finished:
            before, now = (_time(timing, timing.seconds) for timing in (each.old, each.new))
            changes.found.append(Change("ending", each.comparison, each.new.solver, before, now))
    changes.clocks = dict.fromkeys(row.clock.words for row in rows)
    unchanged = (row for row in rows if row.is_long and abs(row.change) <= needed[id(row)])
    if typical := [needed[id(row)] for row in unchanged]:
        changes.least_seen = math.exp(median(typical))


def _changed_speed(timed: _Timed, row: Row, limit: float) -> Change | None:
    kind: Kind = "slower" if row.change > 0 else "faster"
    quick, slow = (timed.old, timed.new) if kind == "slower" else (timed.new, timed.old)
    if abs(row.change) <= limit or not quick.finished:
        return None
    before, now = _time(timed.old, row.before), _time(timed.new, row.now)
    if row.nodes:
        before += f" and {counted(row.nodes[0], 'node')}"
        now += f" and {counted(row.nodes[1], 'node')}"
    times = max(row.before, row.now) / min(row.before, row.now)
    return Change(kind, timed.comparison, row.solver, before, now, times, not slow.finished)


def _time(timing: Timing, seconds: float) -> str:
    if timing.finished:
        return duration(seconds)
    return f"{timing.status} after {duration(timing.seconds)}"


def _changed_answers(old: Comparison, new: Comparison) -> Iterator[Change]:
    """Compare each solver with its own earlier answers, or with the others' if it has none."""
    before = _answers(old)
    others = [] if old.findings else [answer for each in before.values() for answer in each]
    for solver, answers in _answers(new).items():
        earlier = before.get(solver, others)
        gained, lost = _unmatched(answers, earlier), _unmatched(earlier, answers)
        if earlier and (gained or lost):
            was, now = (lost or earlier)[0], (gained or answers)[0]
            words = (_in_words(new.ask, was, now), _in_words(new.ask, now, was))
            yield Change("answer", new, solver, *words)


def _changed_heuristics(old: Comparison, new: Comparison) -> Iterator[Change]:
    """Only a heuristic whose repeats all reach one cost is held to it, since others draw lots."""

    def steady_cost(comparison: Comparison, solver: str) -> Cost | None:
        runs = [run for run in comparison.runs if run.solver == solver]
        is_steady = len({(ending_of(run), run.precise_cost) for run in runs}) == 1 < len(runs)
        return runs[0].precise_cost if is_steady and ending_of(runs[0]) == "heuristic" else None

    for solver in new.heuristics:
        before, now = steady_cost(old, solver), steady_cost(new, solver)
        if before is not None and now is not None and not same_cost(before, now):
            yield Change("answer", new, solver, f"cost {before}", f"cost {now}")


def _unmatched(answers: list[_Answer], others: list[_Answer]) -> list[_Answer]:
    return [answer for answer in answers if all(map(answer.differs_from, others))]


def _answers(comparison: Comparison) -> dict[str, list[_Answer]]:
    """Each solver's distinct answers. A listing of solutions is preferred to their count."""
    answers: dict[str, list[_Answer]] = {}
    for run in sorted(comparison.evidence, key=lambda run: run.solutions is None):
        if run.solver in comparison.solvers and (run.complete or run.invalid):
            known = answers.setdefault(run.solver, [])
            known += _unmatched([_answer(run)], known)
    return answers


def _answer(run: Run) -> _Answer:
    if run.invalid:
        return _Answer(None, None, None)
    settled = run.ask in ("first", "all") or (run.ask == "unique" and run.count == 1)
    solutions = frozenset(run.solutions or ()) if settled else None
    cost = None if run.ask == "one" else run.precise_cost
    return _Answer(run.count, cost, solutions, run.tolerance)


def _in_words(ask: str, answer: _Answer, other: _Answer) -> str:
    if not answer.found:
        return "a solution that breaks the rules" if answer.found is None else "no solution"
    if ask in ("all", "count"):
        words = counted(answer.found, "solution")
    else:
        words = "a solution" if answer.found == 1 else "several solutions"
    if answer.cost is not None:
        words += f" at cost {answer.cost}"
    if answer[:2] == other[:2] and (
        own := (answer.solutions or set()) - (other.solutions or set())
    ):
        words += f"{',' if answer.found == 1 else ', such as'} {min(own)[:200]}"
    return words
