"""The findings of `explain.py` as lines of text. Importing this file does not load OR-Tools."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...core.text import counted
from ...core.user_errors import short_path

if TYPE_CHECKING:
    from .explain import Culprit, Explanation

MOST_LINES = 12


def explain_model(model: Any, instance: Any, solution: Any, seconds: float) -> Iterator[str]:
    """Why the model forbids `solution`, or, if that is None, why it has no solution at all."""
    from .explain import conflicting, forbidding

    if solution is None:
        return _conflict_lines(conflicting(model, instance, seconds))
    return _forbidding_lines(forbidding(model, instance, solution, seconds))


def _forbidding_lines(explanation: "Explanation | None") -> Iterator[str]:
    if explanation is None:
        yield "no constraint forbids it, so look at the objective, the parameters and any promises"
    elif [culprit.kind for culprit in explanation.culprits] == ["variables"]:
        yield "it does not fit the decision variables: expected one flat tuple of their values"
        yield "for solutions of another shape, return Model(cp, variables, read=...)"
    else:
        together = "this constraint forbids" if len(explanation.culprits) == 1 else "these forbid"
        yield f"in the model, {together} it:"
        yield from _listed(explanation)[:MOST_LINES]


def _conflict_lines(explanation: "Explanation | None") -> Iterator[str]:
    if explanation is None:
        yield "the model has a solution; run compare to see which solver is wrong"
    elif not explanation.culprits:
        yield "it takes no labelled constraint to rule out every solution (label with .with_name)"
    else:
        how = "each is needed for that" if explanation.minimal else "some may not be needed"
        yield f"{counted(len(explanation.culprits), 'constraint')} cannot hold together; {how}"
        yield from _listed(explanation)


def _listed(explanation: "Explanation") -> list[str]:
    return list(dict.fromkeys(map(_described, explanation.culprits)))


def _described(culprit: "Culprit") -> str:
    what = f"the domain of {culprit.name}" if culprit.kind == "domain" else culprit.name
    if culprit.file is None:
        return what or f"a constraint of the kind {culprit.kind}"
    place = f"{short_path(culprit.file)}, line {culprit.line}"
    return f"{what} ({place})" if what else f"{place}: {culprit.code}"
