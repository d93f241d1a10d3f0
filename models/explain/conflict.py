"""Why a model has no solution: the lines that conflict, and lines without which it has one."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from time import monotonic

from ortools.sat.python.cp_model import CpModel

from ...core.reason import Reason, SourceLine
from ...core.text import counted
from ...core.user_errors import short_path
from ..asks.solution_space import SolutionSpace
from ..cpsat.model import Growing, ModelFunction, as_model
from ..cpsat.origins import origins_of, recording, source_line
from ..flat.reader import proto_of
from .constraint_text import ConstraintText
from .forbidding import has_solution, session_for
from .lines import parts_by_line
from .submodels import Part, Submodels, without

MOST_SHOWN = 5  # Constraints under one line.
MOST_TESTED = 20  # Constraints. A larger conflict of sums is as good as minimal, and slow to test.
DETAIL_SECONDS = 1.5  # For narrowing the lines down to constraints, if the lines took no longer.


def why_no_solution(
    model: ModelFunction, instance: object, seconds: float = 30, proved: bool = False
) -> Reason:
    """`proved` says that CP-SAT has already found that this model has no solution.

    Raises `TimeoutError` if that is not so, and it cannot tell in time.
    """
    submodels, session, space = Submodels(seconds), session_for(seconds), None
    with recording():
        built = model(instance)
        for each in built.rounds(()) if isinstance(built, Growing) else [built]:
            space = SolutionSpace(as_model(each), session)
            is_whole = not (isinstance(built, Growing) or space.model.refine)
            if not (proved and is_whole) and has_solution(space):
                return Reason("the model has a solution; run compare to see which solver is wrong")
    if space is None:
        return Reason("it took no model to see that there is no solution")
    space.cp.clear_hints()
    explainer = _Explainer(space.cp, submodels)
    reason = explainer.lines(may_relax=not space.model.refine)
    return explainer.labels(reason)


class _Explainer:
    def __init__(self, cp: CpModel, submodels: Submodels) -> None:
        self.cp, self.submodels, self.text = cp, submodels, ConstraintText(proto_of(cp))

    def lines(self, may_relax: bool) -> Reason:
        """Lines are few, so they are searched first. Only then are their constraints."""
        began, parts = monotonic(), parts_by_line(self.cp, self.text)
        lines, minimal = self._conflicting(parts)
        narrowed = without(self.cp, (Part(p.constraints) for p in parts if p not in lines))
        # Wide bounds make proofs slow, so they come second. That can make no line needless.
        bounds, minimal_bounds = self._bounds(narrowed, lines, parts)
        conflict = sorted([*lines, *bounds], key=_in_source_order)
        relax, minimal_relax = [], True
        if may_relax and conflict:
            rest = [part for part in parts[::-1] if part not in conflict]
            relax, minimal_relax = self.submodels.correction(self.cp, lines[::-1] + bounds + rest)
        needed = self._constraints(narrowed, lines, max(DETAIL_SECONDS, monotonic() - began))
        minimal &= minimal_bounds
        noun = "line" if all(part.place for part in conflict) else "part"
        entries = [self._entry(part, needed) for part in conflict]
        several = f"{counted(len(conflict), noun)} cannot hold together; {_how(minimal)}"
        return Reason(
            f"this {noun} cannot hold" if len(conflict) == 1 else several,
            [entry.heading for entry in entries],
            lines=entries,
            relax=[self._entry(part, needed) for part in sorted(relax, key=_in_source_order)],
            minimal=minimal and minimal_relax,
        )

    def labels(self, reason: Reason) -> Reason:
        """Add the labels that conflict, if any do. Here constraints with no label always hold."""
        labelled, places = defaultdict(list), origins_of(self.cp).constraints
        for index, constraint in enumerate(self.text.proto.constraints):
            if constraint.name and self.text.kind(index) != "interval":
                labelled[constraint.name].append(index)
        parts = [Part(at, place=places.get(at[0]), label=name) for name, at in labelled.items()]
        if not parts or monotonic() > self.submodels.deadline:
            return reason
        needed, minimal = self.submodels.conflict(self.cp, parts)
        items = [
            f"{part.label} ({short_path(part.place[0])}, line {part.place[1]})"
            if part.place
            else part.label
            for part in needed
        ]
        summary = f"{counted(len(items), 'constraint')} cannot hold together; {_how(minimal)}"
        return (
            replace(reason, summary=summary, items=items, by_lines=reason.summary)
            if items
            else reason
        )

    def _conflicting(self, parts: Sequence[Part]) -> tuple[list[Part], bool]:
        """The parts whose constraints conflict while every variable has its bounds."""
        every = [index for part in parts for index in part.constraints]
        suspects = set(self.submodels.counting_core(self.cp, every) or every)
        tried = {Part(p.constraints): p for p in parts if not suspects.isdisjoint(p.constraints)}
        cleared = (Part(p.constraints) for p in parts if suspects.isdisjoint(p.constraints))
        needed, minimal = self.submodels.conflict(without(self.cp, cleared), list(tried))
        return [tried[part] for part in needed], minimal

    def _bounds(
        self, narrowed: CpModel, lines: Sequence[Part], parts: Sequence[Part]
    ) -> tuple[list[Part], bool]:
        """Of the other parts, those whose bounds the conflict needs."""
        used = {v for part in lines for at in part.constraints for v in self.text.variables(at)}
        setting = {
            Part(bounds=part.bounds): part
            for part in parts
            if part not in lines and not used.isdisjoint(part.bounds)
        }
        needed, minimal = self.submodels.conflict(narrowed, list(setting))
        return [setting[part] for part in needed], minimal

    def _constraints(self, narrowed: CpModel, lines: Sequence[Part], seconds: float) -> set[int]:
        """Some constraints of these lines that still conflict: the fewest that time allows."""
        brief = Submodels(min(seconds, self.submodels.deadline - monotonic()))
        constraints = [index for part in lines for index in part.constraints]
        core = brief.counting_core(narrowed, constraints)
        if core and len(core) > MOST_TESTED:
            return set(core)
        core = core or brief.logical_core(narrowed, constraints) or constraints
        narrowed = without(narrowed, [Part([*{*constraints} - {*core}])])
        needed, _ = brief.conflict(narrowed, [Part([index]) for index in core])
        return {part.constraints[0] for part in needed}

    def _entry(self, part: Part, needed: Collection[int]) -> SourceLine:
        text = self.text
        used = {variable for index in needed for variable in text.variables(index)}
        constraints = [index for index in part.constraints if index in needed]
        bounded = [variable for variable in part.bounds if variable in used]
        if not (constraints or bounded):  # It is a line to relax, from another conflict.
            constraints, bounded = list(part.constraints), list(part.bounds)
        shown = list(map(text.text, constraints[:MOST_SHOWN]))
        shown += map(text.domain_text, bounded[: MOST_SHOWN - len(shown)])
        if more := len(constraints) + len(bounded) - len(shown):
            shown.append(f"... and {more:,} more")
        variables = [*(v for index in constraints for v in text.variables(index)), *bounded]
        names = list(dict.fromkeys(map(text.name, variables)))
        if part.place is None:
            return SourceLine(None, None, part.label, names, shown)
        return source_line(part.place)._replace(names=names, constraints=shown)


def _in_source_order(part: Part) -> tuple[str, int]:
    return part.place or ("", 0)


def _how(minimal: bool) -> str:
    return "each is needed for that" if minimal else "time ran out, so the set may not be minimal"
