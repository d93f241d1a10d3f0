"""Why a model forbids a solution, as lines of text."""

from typing import Any

from ...core.user_errors import short_path
from ..cpsat.model import ModelFunction
from .forbidding import Culprit, forbidding

MOST_LINES = 12


def why_forbidden(
    model: ModelFunction, instance: Any, solution: Any, seconds: float, name: str = "the model"
) -> list[str]:
    """A heading, and the lines below it. Empty if that cannot be told in time."""
    try:
        explanation = forbidding(model, instance, solution, seconds)
    except TimeoutError:
        return []
    if explanation is None:
        return [
            "no constraint forbids it, so look at the objective, the parameters and any promises"
        ]
    if [culprit.kind for culprit in explanation.culprits] == ["variables"]:
        return [
            "it does not fit the decision variables: expected one flat tuple of their values",
            "for solutions of another shape, return Model(cp, variables, read=...)",
        ]
    together = "this constraint forbids" if len(explanation.culprits) == 1 else "these forbid"
    described = list(dict.fromkeys(map(_described, explanation.culprits)))
    return [f"in {name}, {together} it:", *described[:MOST_LINES]]


def _described(culprit: Culprit) -> str:
    what = f"the domain of {culprit.name}" if culprit.kind == "domain" else culprit.name
    if culprit.file is None:
        return what or culprit.code
    place = f"{short_path(culprit.file)}, line {culprit.line}"
    if culprit.kind == "domain":
        return f"{what} ({place}): {culprit.code}"
    return f"{what} ({place})" if what else f"{place}: {culprit.code}"
