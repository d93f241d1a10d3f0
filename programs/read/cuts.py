"""Reads the partial solutions that a program says it abandoned."""

from collections.abc import Sequence
from typing import Any

from ...core.answers import Form, Misfit
from ...core.cells import boards_within
from ...core.problem import AnyProblem, Partial
from ...core.tokens import literal
from .default_forms import answers_of

_MOST_SAMPLED = 100  # Of one instance.


def partial_of(form: Form, instance: Any, cut: str) -> Partial | None:
    try:
        read = form.read(instance, literal(cut))
    except Misfit:
        return None
    return read.items if read.in_range and not read.flaw else None


def form_of_cuts(
    problem: AnyProblem, samples: Sequence[tuple[Any, Sequence[str]]], own: Form | None
) -> Form | None:
    """The form in whose range the most cuts lie. Between equals, `own`: that of the answers."""
    cuts = [(i, cut) for i, some in samples for cut in some[:: 1 + len(some) // _MOST_SAMPLED]]
    if not cuts:
        return own
    answers, boards = answers_of(problem), []
    for instance, cut in cuts if answers.board else ():
        assert answers.board is not None
        boards += [
            (instance, each) for each in boards_within(literal(cut), *answers.board(instance))
        ]
    forms = [
        form for form in (own, *answers.forms(boards)) if form and (form is own or not form.only_if)
    ]
    reads = {form: [partial_of(form, *cut) for cut in cuts] for form in forms}
    fewest = min(each.count(None) for each in reads.values())
    best = [form for form, each in reads.items() if each.count(None) == fewest < len(cuts)]
    if best and (best[0] is own or all(reads[form] == reads[best[0]] for form in best)):
        return best[0]
    return None
