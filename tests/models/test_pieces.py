from functools import partial
from itertools import compress, permutations, product

from ortools.sat.python.cp_model import CpModel
from support import answers

from twofold.models.asks.runner import search
from twofold.models.cpsat.model import Model
from twofold.models.cpsat.pieces.connectivity import add_connected, cut_disconnected
from twofold.models.cpsat.pieces.grids import neighbours
from twofold.models.cpsat.pieces.lexicographic import add_lex_at_most
from twofold.models.cpsat.pieces.paths import add_path

run = partial(search, lambda built: built)
GRID = list(product(range(3), repeat=2))
beside = partial(neighbours, squares=GRID)


def connected_sets():
    found = [frozenset(), *(frozenset([square]) for square in GRID)]
    for piece in found:
        grown = {piece | {other} for square in piece for other in beside(square)}
        found += grown - set(found)
    return sorted(tuple(int(square in piece) for square in GRID) for piece in found)


def squares():
    cp = CpModel()
    return cp, {square: cp.new_bool_var("") for square in GRID}


def test_both_kinds_of_connectivity_allow_just_the_connected_sets():
    expected = connected_sets()
    assert len(expected) == 219  # OEIS A059525, and the empty set.
    cp, chosen = squares()

    def refine(cp, values):
        cut_disconnected(cp, chosen, beside, list(compress(GRID, values)))

    assert sorted(answers(run, Model(cp, chosen, refine=refine))) == expected
    add_connected(cp, chosen, beside)
    assert sorted(answers(run, (cp, chosen))) == expected
    cp, chosen = squares()
    add_connected(cp, chosen, beside, root=GRID[-1])
    assert sorted(answers(run, (cp, chosen))) == [values for values in expected if values[-1]]


def paths(arcs, start, end, ask="all", through=()):
    cp = CpModel()
    path = add_path(cp, [(a, b, b) for a, b in arcs], start, end, through)
    return answers(run, Model(cp, path.used, path.read, determined=True, order=path.order), ask)


def test_a_path_has_no_loops_beside_it():
    complete = list(product("abcde", repeat=2))
    expected = sorted((*middle, "c") for size in range(4) for middle in permutations("bde", size))
    assert sorted(paths(complete, "a", "c")) == expected
    assert paths(complete, "a", "c", "first") == expected[:1]
    assert paths(complete, "a", "a") == [()]


def test_a_node_without_arcs_is_not_overlooked():
    assert paths(["ab"], "a", "b") == [("b",)]
    assert paths(["ab"], "a", "b", through="z") == []
    assert paths([], "a", "b") == []


def test_lexicographic_order_adds_no_repeats():
    cp = CpModel()
    x = [cp.new_int_var(0, 2, "") for _ in range(4)]
    add_lex_at_most(cp, x[:2], x[2:])
    expected = [values for values in product(range(3), repeat=4) if values[:2] <= values[2:]]
    assert sorted(answers(run, Model(cp, x, determined=True))) == expected
