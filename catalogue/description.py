"""What `twofold describe` shows about a problem."""

from random import Random
from typing import Any

from ..core.picture import Picture
from ..core.problem import Family
from ..core.subject import Subject
from .engines import ENGINES


def description(subject: Subject) -> tuple[dict[str, Any], Picture | None]:
    """The facts as JSON data, and a picture of the first example."""
    problem = subject.problem
    example = problem.read(problem.examples[0]) if problem.examples else None
    facts = {
        "problem": problem.name,
        "description": problem.description.strip(),
        "other_names": list(problem.other_names),
        "cost": problem.cost_name if problem.cost else None,
        "example": None if example is None else problem.write(example),
        "solvers": list(subject.exact_solvers),
        "heuristics": subject.heuristics,
        "solver_summaries": {name: solver.summary for name, solver in subject.solvers.items()},
        "model_solvers": {
            name: each.make.summary for name, each in ENGINES.items() if subject.models
        },
        "families": [_family(name, family) for name, family in problem.families.items()],
        "options": [f"--{name.replace('_', '-')}" for name in problem.options],
        "limits": problem.limits,
    }
    return facts, problem.draw(example, ()) if problem.draw and example is not None else None


def _family(name: str, family: Family[Any, Any]) -> dict[str, Any]:
    sample = family.random(Random(0), family.sizes[0])
    return {"name": name, "summary": family.summary, "arguments": list(family.arguments(sample))}
