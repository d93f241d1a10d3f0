"""What changed between an earlier results folder and this one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...core.costs import Cost, same_cost
from ...core.run import Run
from ...core.text import counted
from ...render.quantities import duration, significant
from ..comparison import Comparison
from ..store import Key
from ..timings import Timing, is_faster, timings
from .sections import differences, settings_of

# Times vary more between two commands than between repeats. So a change must also exceed this
# factor plus these seconds.
DRIFT, DRIFT_SECONDS = 1.25, 0.0005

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


def changes_since(before: Mapping[Key, Comparison], now: Mapping[Key, Comparison]) -> Changes:
    changes = Changes()
    for old, new in ((before[key], now[key]) for key in now if key in before):
        answers = list(_changed_answers(old, new))
        changes.found += answers
        old_timed, old_settings, settings = timings(old), settings_of(old), settings_of(new)
        for solver, timing in timings(new).items():
            if solver not in old_timed:
                continue
            changes.compared += 1
            differing = differences(old_settings[solver], settings[solver])
            if old_settings[solver].fingerprint != settings[solver].fingerprint:
                differing.append(f"the source of {solver} changed")
            changes.conditions |= dict.fromkeys(differing)
            if not (answers or old.findings or new.findings):
                changes.found += _changed_speed(new, old_timed[solver], timing)
    changes.only_now = _pairs(now.values()) - changes.compared
    changes.only_before = _pairs(before.values()) - changes.compared
    changes.found.sort(key=lambda change: (KINDS.index(change.kind), -(change.factor or 0)))
    return changes


def _pairs(comparisons: Iterable[Comparison]) -> int:
    return sum(len(settings_of(comparison)) for comparison in comparisons)


def _changed_speed(comparison: Comparison, old: Timing, new: Timing) -> Iterator[Change]:
    times = (_time(old), _time(new))
    ways: list[tuple[Kind, Timing, Timing]] = [("faster", new, old), ("slower", old, new)]
    for kind, quick, slow in ways:
        longer = slow.seconds if slow.finished else slow.fastest
        if is_faster(quick, slow) and longer > quick.seconds * DRIFT + DRIFT_SECONDS:
            factor = longer / max(quick.seconds, 1e-9)
            yield Change(kind, comparison, new.solver, *times, factor, not slow.finished)
            return
    if old.finished != new.finished:
        yield Change("ending", comparison, new.solver, *times)


def _time(timing: Timing) -> str:
    shown = duration(timing.seconds)
    return shown if timing.finished else f"{timing.status} after {shown}"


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
