"""What a run found, in words."""

from typing import Any

from ..core.run import Run, how_it_ended
from ..core.text import counted
from .named_values import named_line
from .quantities import duration


def one_line(names: list[str] | None, text: str, value: Any) -> str:
    return named_line(names, value) if names and is_bare(text, value) else text


def is_bare(text: str, value: Any) -> bool:
    """False if the problem has its own way to write a solution, which is then shown."""
    is_numbers = all(isinstance(item, int) for item in value)
    return not is_numbers or text == " ".join(str(int(item)) for item in value)


def answer_text(cost_name: str, run: Run) -> str:
    cost = "" if run.cost is None else f"{cost_name} {run.cost}"
    if not run.complete:
        return _unfinished(run, cost)
    if run.count == 0:
        return "no solution"
    optimal = "optimal " if cost and run.ask != "one" else ""
    words = {
        "one": "solved",
        "best": "optimal",
        "first": f"the first {optimal}solution",
        "unique": f"one {optimal}solution: unique" if run.count == 1 else "not unique",
    }.get(run.ask) or counted(run.count, f"{optimal}solution")
    return f"{words}, {cost}" if cost else words


def _unfinished(run: Run, cost: str) -> str:
    known = []
    if run.cost is not None and run.cost != run.bound:
        known.append(f"the best so far has {cost}")
    elif run.count:
        known.append(f"at least {counted(run.count, 'solution')}{cost and ' with ' + cost}")
    if run.bound is not None and run.cost != run.bound:
        known.append(f"nothing beats {run.bound}")
    return "; ".join([f"unfinished: {how_it_ended(run)}", *known])


def effort_text(run: Run) -> str:
    nodes = f", {counted(run.nodes, 'node')}" if run.nodes else ""
    return f"{run.solver}, {duration(run.seconds)}{nodes}"
