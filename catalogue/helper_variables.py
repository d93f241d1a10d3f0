"""Tells the user of a script when variables that may be mere helpers multiply a count."""

from contextlib import suppress

from ..core.names import groups_of, summary_of, vars_options
from ..models.audit.queries import Queries
from .named_model import NamedModel

SECONDS = 1.0
MOST_GROUPS = 12
MOST_VARIABLES = 5000  # A larger model is not tested, since that would delay its count.


def helpers_note(named: NamedModel) -> str | None:
    names = named.names
    groups = list(groups_of(names).values())
    if len(groups) < 2:
        return None
    every = f"a solution has a value for every variable: {summary_of(names)}"
    if free := _free(named, groups[1:]):
        loose = [name for position, name in enumerate(names) if position in free]
        others = [name for position, name in enumerate(names) if position not in free]
        return (
            f"{every}. {summary_of(loose)} can change while the others stay the same, which can "
            f"add solutions; if they are only helpers, use {vars_options(others, loose)}"
        )
    if len(groups) == len(names):
        return None
    first = [names[position] for position in max(groups[:2], key=lambda group: len(group) > 1)]
    example = vars_options(first, set(names) - set(first))
    return f"{every}; to leave helpers out, pick the others, as in {example}"


def _free(named: NamedModel, groups: list[list[int]]) -> set[int]:
    """The groups that have a choice in one solution. Helpers are seldom the first to be made."""
    free: set[int] = set()
    if len(named.names) > MOST_VARIABLES:
        return free
    queries = Queries(named.model, SECONDS)
    with suppress(TimeoutError):
        for solution in queries.solutions(1)[0]:
            for group in groups[-MOST_GROUPS:]:
                given = [None if at in group else value for at, value in enumerate(solution)]
                if len(queries.solutions(2, given)[0]) > 1:
                    free.update(group)
    return free
