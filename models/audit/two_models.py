"""Whether two models allow the same solutions, and give each the same objective."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel

from ...core.costs import same_cost
from ...core.solver import Audit, Difference
from ...core.text import counted
from ..cpsat.expressions import copy_of
from ..cpsat.model import Model
from ..cpsat.origins import origins_of
from ..explain.constraint_text import ConstraintText
from ..explain.text import why_forbidden
from ..flat.reader import proto_of
from .negation import add_opposite
from .queries import Queries

MOST_LISTED = 200_000
LISTED_FIRST = 5000  # A longer listing waits until the draws have found no difference.
MOST_DRAWS = 60  # At random, from each model. As many again aim at the other's constraints.


class Side(NamedTuple):
    solver: str
    file: str
    model: Model


def compare_models(one: Side, other: Side, seconds: float, seed: int) -> Audit:
    """The models have the same decision variables, in the same order."""
    pair = _Pair(one, other, seconds)
    try:
        return pair.compared(Random(seed))
    except _Differ as found:
        return Audit("the models differ", complete=True, differences=found.args)
    except TimeoutError:
        return pair.unfinished()


class _Differ(Exception):
    """Its argument is a `Difference`."""


class _Pair:
    def __init__(self, one: Side, other: Side, seconds: float) -> None:
        self.sides, self.seconds = (one, other), seconds
        self.queries = Queries(one.model, seconds), Queries(other.model, seconds)
        self.tested: set[Any] = set()

    def compared(self, random: Random) -> Audit:
        if audit := self._listed(LISTED_FIRST, share=1 / 8):
            return audit
        stop = monotonic() + self.seconds / 2
        for turn in zip_longest(self._drawn(0, random), self._drawn(1, random), fillvalue=()):
            for side, solutions in enumerate(turn):
                for solution in solutions:
                    self._test(side, solution)
            if monotonic() > stop:
                break
        return self._listed(MOST_LISTED, share=1 / 2) or self.unfinished()

    def unfinished(self) -> Audit:
        tested = counted(len(self.tested), "solution")
        return Audit(f"the models allow too much to list; {tested} showed no difference")

    def _listed(self, limit: int, share: float) -> Audit | None:
        """None unless both can be listed. Where one can, what the other has beyond it is found."""
        first, is_all = self.queries[0].solutions(limit + 1, share=share)
        if not is_all and limit == MOST_LISTED:
            return None
        listings = [(first, is_all), self.queries[1].solutions(limit + 1, share=min(1, 2 * share))]
        for side, (solutions, _) in enumerate(listings):
            theirs, has_all = set(listings[1 - side][0]), listings[1 - side][1]
            for solution in (each for each in solutions if has_all and each not in theirs):
                self._test(side, solution)
                raise RuntimeError("CP-SAT's listing lacks a solution that the model allows")
        if not all(is_all for _, is_all in listings):
            return None
        for solution in first:
            self._compare_values(solution)
            self.tested.add(solution)
        valued = ", with the same objective" if first and self.queries[0].objective else ""
        return Audit(f"both models allow the same {counted(len(first), 'solution')}{valued}", True)

    def _drawn(self, side: int, random: Random) -> Iterator[list[Any]]:
        queries = self.queries[side]
        aimed = islice(self._aimed_at_the_other(side, random), MOST_DRAWS)
        for cp in chain([None], aimed, [None] * MOST_DRAWS):
            yield queries.drawn(random, cp)

    def _aimed_at_the_other(self, side: int, random: Random) -> Iterator[CpModel]:
        """Copies of one model, each made to break a constraint that only the other states."""
        cp = self.queries[side].free.cp
        mine, theirs = (ConstraintText(proto_of(self.sides[s].model.cp)) for s in (side, 1 - side))
        stated = set(map(mine.key, range(len(mine.proto.constraints))))
        indices = {variable.name: index for index, variable in enumerate(mine.proto.variables)}
        only_theirs = [
            index
            for index in range(len(theirs.proto.constraints))
            if theirs.key(index) not in stated and indices.keys() >= set(theirs.names(index))
        ]
        for index in _one_of_each_line_first(only_theirs, self.sides[1 - side].model.cp, random):
            copy = copy_of(cp)

            def variable(at: int, copy: CpModel = copy) -> Any:
                if (constant := theirs.constant(at)) is not None:
                    return constant
                return copy.get_int_var_from_proto_index(indices[theirs.name(at)])

            if (
                add_opposite(copy, theirs.proto.constraints[index], variable)
                and not copy.validate()
            ):
                yield copy

    def _test(self, side: int, solution: Any) -> None:
        """Put a solution of one side to the other."""
        if solution in self.tested:
            return
        if not self.queries[1 - side].allows(solution):
            has, lacks = self.sides[side], self.sides[1 - side]
            why = why_forbidden(lambda _: lacks.model, None, solution, self.seconds, lacks.file)
            text = f"{has.file} allows a solution that {lacks.file} forbids"
            raise _Differ(Difference("missed", None, text, solution, why, lacks.solver))
        self._compare_values(solution)
        self.tested.add(solution)

    def _compare_values(self, solution: Any) -> None:
        one, other = values = [queries.value(solution) for queries in self.queries]
        aims = [queries.objective and queries.objective.maximise for queries in self.queries]
        if aims[0] == aims[1] and (one is None or other is None or same_cost(one, other)):
            return
        said = [
            f"{side.file} has no objective"
            if value is None
            else f"{side.file} {'maximises' if aim else 'minimises'} and gives {value}"
            for side, value, aim in zip(self.sides, values, aims, strict=True)
        ]
        text = f"the objectives differ on a solution that both allow: {said[0]}, and {said[1]}"
        raise _Differ(Difference("not-optimal", None, text, solution))


def _one_of_each_line_first(indices: list[int], cp: CpModel, random: Random) -> list[int]:
    """A changed line adds few constraints or many, and each line deserves a try."""
    lines: dict[Any, list[int]] = {}
    for index in random.sample(indices, len(indices)):
        lines.setdefault(origins_of(cp).constraints.get(index), []).append(index)
    return [index for turn in zip_longest(*lines.values()) for index in turn if index is not None]
