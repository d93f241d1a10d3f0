"""Hands the explanations of models to `solve/`. Importing this file does not load OR-Tools."""

from typing import Any

from ..core.reason import Reason


def explain_model(model: Any, instance: Any, solution: Any, seconds: float, proved: bool) -> Reason:
    """Why the model forbids `solution`, or, if that is None, why it has no solution at all."""
    from ..models.explain.conflict import why_no_solution
    from ..models.explain.text import why_forbidden

    if solution is None:
        return why_no_solution(model, instance, seconds, proved)
    heading, *lines = why_forbidden(model, instance, solution, seconds) or [""]
    return Reason(heading, lines)
