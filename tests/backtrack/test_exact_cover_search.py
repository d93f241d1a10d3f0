from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from support import DATA, answers, count, events_of, needs_data, nodes

from twofold.backtrack import exact_cover
from twofold.backtrack.exact_cover import search
from twofold.backtrack.kernels.exact_cover import symmetry
from twofold.backtrack.kernels.exact_cover.matrix import matrix_of
from twofold.backtrack.kernels.exact_cover.symmetry import representative_options
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Node, Part, Progress
from twofold.problems.exact_cover import ExactCover

PROBLEM = built_in("exact-cover").problem


@pytest.fixture(params=["bit sets", "dancing cells"])
def each_kernel(request, monkeypatch):
    monkeypatch.setattr(exact_cover, "FEW_OPTIONS", -1 if request.param == "bit sets" else 10**9)


def cover(primary, secondary, *options):
    uses = [[use.partition(":") for use in option.split()] for option in options]
    options = tuple(tuple((item, colour or None) for item, _, colour in each) for each in uses)
    return ExactCover(tuple(primary.split()), tuple(secondary.split()), options)


def queens(n):
    lines = [f"{kind}{at}" for kind in "rc" for at in range(n)]
    diagonals = [f"{kind}{at}" for kind in "ab" for at in range(2 * n - 1)]
    options = [f"r{r} c{c} a{r + c} b{r - c + n - 1}" for r, c in product(range(n), repeat=2)]
    return cover(" ".join(lines), " ".join(diagonals), *options)


def random_cover(rng, primaries, options, density):
    primary, secondary = [f"p{at}" for at in range(primaries)], ["x", "y", "z"]
    lines = [
        [item for item in primary if rng.random() < density]
        + [item + rng.choice(["", ":A", ":A", ":B"]) for item in secondary if rng.random() < 0.3]
        for _ in range(options)
    ]
    return cover(" ".join(primary), "x y z", *(" ".join(rng.sample(o, len(o))) for o in lines))


def clash(one, other):
    return any(a == b and (c is None or c != d) for a, c in one for b, d in other)


def naive(instance, chosen=()):
    """In the order of `first`."""
    taken = [instance.options[number - 1] for number in chosen]
    wanted = [item for item in instance.primary if not any((item, None) in o for o in taken)]
    if not wanted:
        yield tuple(sorted(chosen))
        return
    for number, option in enumerate(instance.options, 1):
        if (wanted[0], None) in option and not any(clash(option, other) for other in taken):
            yield from naive(instance, (*chosen, number))


def test_every_ask_matches_a_naive_enumeration(each_kernel, monkeypatch):
    monkeypatch.setattr(exact_cover, "BUDGET", 50)
    rng, solved = Random(1), 0
    for _ in range(200):
        instance = random_cover(rng, rng.randint(0, 6), rng.randint(0, 16), 0.3)
        given = rng.sample(range(len(instance.options) + 2), rng.choice([0, 0, 1, 2]))
        expected = [each for each in naive(instance) if set(given) <= set(each)]
        assert sorted(answers(search, instance, given=given)) == sorted(expected)
        assert count(search, instance, given=given) == len(expected)
        assert answers(search, instance, "first", given=given) == expected[:1]
        solved += len(expected) > 1
    assert solved > 20


def test_the_kernels_agree_where_options_are_renumbered_in_frames(monkeypatch):
    instance = random_cover(Random(2), 27, 1500, 0.3)
    by_bits = answers(search, instance)
    monkeypatch.setattr(exact_cover, "MOST_ROWS", 0)
    assert len(by_bits) > 50
    assert sorted(by_bits) == sorted(answers(search, instance))


@pytest.mark.parametrize(
    ("instance", "solutions"),
    [
        (cover("", ""), [()]),
        (cover("", "x", "x"), [()]),
        (cover("a", ""), []),
        (cover("a", "", "a", "a"), [(1,), (2,)]),
        (cover("a", "x", "x", "a"), [(2,)]),
        (cover("a b", "x", "a x", "b x"), []),
        (cover("a b", "x", "a x", "b x:A"), []),
        (cover("a b", "x", "a x:A", "b x:B", "b x:A"), [(1, 3)]),
        (cover("a b", "x y", "a x:A y:B", "b x:B y:A"), []),
        (cover("a b c d e", "", "d", "a b", "c e"), [(1, 2, 3)]),
    ],
)
def test_edge_cases(each_kernel, instance, solutions):
    assert sorted(answers(search, instance)) == solutions
    assert answers(search, instance, "first") == solutions[:1]


@pytest.mark.parametrize("items", [31, 32, 33, 63, 64, 65, 128, 129, 255, 256, 257])
def test_no_number_of_items_or_options_overflows_a_word(each_kernel, items):
    names = [f"i{at}" for at in range(items)]
    singles = tuple(range(1, items + 1))
    instance = cover(" ".join(names), "", *names, f"i0 {names[-1]}")
    assert sorted(answers(search, instance)) == [singles, (*singles[1:-1], items + 1)]
    assert count(search, cover("a", "", *["a"] * items)) == items


@pytest.mark.parametrize("given", [(0,), (-1,), (5,), (10**30,), (1, 2), (4,)])
def test_an_impossible_given_has_no_solution(given):
    assert answers(search, cover("a b", "x", "a", "a b", "b", "x"), given=given) == []


def test_the_givens_of_a_split_add_up(each_kernel):
    pairs = product(range(1, 9), range(9, 17))
    assert sum(count(search, queens(8), given=pair) for pair in pairs) == 92


def mirrored(instance):
    """With the image of each option under a swap of p1 with p2, x with y, and A with B."""
    swap = {"p1": "p2", "p2": "p1", "x": "y", "y": "x", "A": "B", "B": "A"}
    images = [tuple((swap.get(a, a), swap.get(b, b)) for a, b in o) for o in instance.options]
    return replace(instance, options=(*instance.options, *images))


def test_symmetry_and_near_symmetry_change_no_count(monkeypatch):
    monkeypatch.setattr(exact_cover, "FEW_OPTIONS", 0)
    rng, symmetric = Random(4), 0
    for _ in range(200):
        instance = mirrored(random_cover(rng, rng.randint(3, 5), rng.randint(4, 9), 0.35))
        nearly = replace(instance, options=instance.options[1:])
        for each in instance, nearly:
            assert count(search, each) == len(list(naive(each)))
        symmetric += bool(representative_options(matrix_of(instance)))
    assert symmetric > 50


def test_a_renaming_that_tells_nothing_apart_invents_no_symmetry(monkeypatch):
    monkeypatch.setattr(exact_cover, "FEW_OPTIONS", 0)
    monkeypatch.setattr(symmetry, "MOST_ROUNDS", 0)
    rng = Random(5)
    for _ in range(200):
        instance = random_cover(rng, rng.randint(1, 3), rng.randint(3, 8), 0.45)
        assert count(search, instance) == len(list(naive(instance)))


def test_a_mirror_halves_a_count_whole_or_in_parts_but_not_one_given():
    board, firsts = queens(10), [(number,) for number in range(1, 11)]
    assert 1.8 * nodes(search, board, "count") < nodes(search, board, "all")
    alone = [count(search, board, given=given) for given in firsts]
    assert alone == [64, 48, 65, 93, 92, 92, 93, 65, 48, 64]
    for row in range(3):
        parts = [(Part(at, 10), (10 * row + at + 1,)) for at in range(10)]
        assert sum(count(search, board, part=part, given=given) for part, given in parts) == 724


@needs_data
def test_the_four_symmetries_of_a_rectangle_are_found():
    instance = PROBLEM.read((DATA / "exact-cover" / "pentominoes_6x10.dlx").read_text())
    assert list(representative_options(matrix_of(instance)).values()) == [4] * 8


def test_first_on_32_queens():
    (chosen,) = answers(search, queens(32), "first")
    assert " ".join(str((number - 1) % 32 + 1) for number in chosen) == (
        "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22"
    )


def test_a_deep_search_needs_no_recursion_and_no_test_for_each_item():
    names = [f"i{at}" for at in range(20_000)]
    events = events_of(search, cover(" ".join(names), "", *names), "first")
    assert events[-1].solution == tuple(range(1, 20_001))
    assert sum(event.nodes for event in events if isinstance(event, Progress)) == 20_000


def test_solutions_stream_from_an_endless_supply(each_kernel):
    names = [f"i{at}" for at in range(80)]
    assert len(set(answers(search, cover(" ".join(names), "", *names * 2), limit=600))) == 600


def test_a_trace_shows_the_same_answers():
    rng = Random(3)
    for _ in range(30):
        instance = random_cover(rng, 4, 12, 0.35)
        expected = list(naive(instance))
        seen = [e for e in events_of(search, instance, trace=True) if isinstance(e, Node)]
        assert sorted(n.partial for n in seen if n.outcome == "solution") == sorted(expected)
        assert answers(search, instance, "first", trace=True) == expected[:1]


def test_partitions_of_a_set_are_counted_by_bell_numbers(each_kernel):
    subsets = [" ".join(each) for size in range(1, 11) for each in combinations("abcdefghij", size)]
    assert count(search, cover("a b c d e f g h i j", "", *subsets)) == 115_975


@needs_data
@pytest.mark.parametrize(
    ("file", "solutions"),
    [
        ("pentominoes_3x20.dlx", 8),
        ("pentominoes_4x15.dlx", 1472),
        ("pentominoes_6x10.dlx", 9356),
        ("pentominoes_8x8.dlx", 520),
        ("filomino_10x10.dlx", 1),
        ("knuth_dlx1_example.dlx", 1),
        ("knuth_dlx2_example.dlx", 1),
        ("gen_queens12.dlx", 14200),
        ("gen_wordsearch_numbers_6x6.dlx", 352),
        ("xcover_langford8.txt", 150),
        ("xcover_dodecahedron.txt", 300),
    ],
)
def test_counts_of_outside_files(file, solutions):
    assert count(search, PROBLEM.read((DATA / "exact-cover" / file).read_text())) == solutions
