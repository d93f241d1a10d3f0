"""Generate and test: make every whole candidate in a space, and only then look at it.

Each space builds one more rule into its candidates, and so is smaller than the one before. A node
is a candidate. Every space holds every solution with its queens in the order of their rows, and
only that order is reported, so each solution comes once, and in lexicographic order.
"""

import itertools
from collections.abc import Iterable, Sequence

from ...core.picture import Cell, Picture, Square
from ...core.solver import Events, Request
from ...problems.queens import Queens
from ..strategies.tally import NodeView, Steps, Tally
from .chessboard import is_wanted, usable_columns

Candidate = Sequence[Square]


def any_square(queens: Queens, request: Request) -> Events:
    """Each queen on any square: (n²)ⁿ candidates."""
    return _test(queens, request, itertools.product(_squares(queens, request), repeat=queens.n))


def distinct_squares(queens: Queens, request: Request) -> Events:
    """No two on one square: n²!/(n²−n)! candidates."""
    return _test(queens, request, itertools.permutations(_squares(queens, request), queens.n))


def one_per_column(queens: Queens, request: Request) -> Events:
    """Each queen in a line of its own (a row, as solutions are written): nⁿ candidates."""
    usable = usable_columns(queens, request.given)
    lines = [[(row, col) for col in usable[row]] for row in usable]
    return _test(queens, request, itertools.product(*lines))


def permutations(queens: Queens, request: Request) -> Events:
    """Each queen in a row and a column of its own: n! candidates."""
    usable = usable_columns(queens, request.given)
    fixed = [(row, columns[0]) for row, columns in usable.items() if len(columns) == 1]
    rows = [row for row, columns in usable.items() if len(columns) > 1]
    columns = sorted(set(usable) - {col for _, col in fixed})
    orders = itertools.permutations(columns) if len(columns) == len(rows) else ()
    candidates = (sorted([*fixed, *zip(rows, order, strict=True)]) for order in orders)
    return _test(queens, request, candidates)


def _squares(queens: Queens, request: Request) -> list[Square]:
    usable = usable_columns(queens, request.given)
    return [(row, col) for row in usable for col in usable[row]]


def _test(queens: Queens, request: Request, candidates: Iterable[Candidate]) -> Events:
    usable = set(_squares(queens, request))
    tally = Tally(request, lambda candidate: _view(queens, candidate))

    def steps() -> Steps[None]:
        yield from tally.node((), 0, held=1)
        for candidate in candidates:
            if not (_has_no_attack(candidate) and usable.issuperset(candidate)):
                yield from tally.node(candidate, 1, "dead", held=1)
                continue
            columns = tuple(col for _, col in candidate)
            if list(candidate) == sorted(candidate) and is_wanted(queens, columns):
                yield from tally.node(candidate, 1, "solution", held=1)
                yield from tally.found(columns)
            else:  # The same solution is reported for another candidate.
                yield from tally.node(candidate, 1, "cut", held=1)

    return tally.run(steps())


def _has_no_attack(candidate: Candidate) -> bool:
    for (row, col), (other_row, other_col) in itertools.combinations(candidate, 2):
        if row == other_row or abs(col - other_col) in (0, abs(row - other_row)):
            return False
    return True


def _view(queens: Queens, candidate: Candidate) -> NodeView:
    lines = range(1, queens.n + 1)
    by_row = dict(candidate)
    if len(by_row) == len(candidate):
        columns = tuple(by_row[row] for row in sorted(by_row))
        return NodeView(columns, " ".join(str(col) for _, col in candidate))

    # Two queens in a row cannot be written as columns: an empty row gets the impossible column 0.
    def cell(square: Square) -> Cell:
        here = candidate.count(square)
        kind = "wall" if square in queens.forbidden else "plain"
        return Cell("Q" if here else "", kind, note=f"×{here}" if here > 1 else "")

    cells = tuple(tuple(cell((row, col)) for col in lines) for row in lines)
    label = " ".join(f"{row},{col}" for row, col in candidate)
    return NodeView(
        tuple(by_row.get(row, 0) for row in lines), label, Picture(cells, checkered=True)
    )
