"""Superprimes, addition chains, knight cover and Betsy's tour: the instance is only a size."""

from itertools import combinations, product

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.problems import betsy

SUPERPRIME, CHAIN = built_in("superprime").problem, built_in("addition-chain").problem
KNIGHTS, BETSY = built_in("knight-cover").problem, built_in("betsy").problem


def judged(problem, instance, solution):
    instance = problem.read(instance)
    return problem.rules(instance, problem.read_solution(instance, solution))


@pytest.mark.parametrize(
    ("problem", "instance", "solution", "rule"),
    [
        (SUPERPRIME, "8", "73939133", None),
        (SUPERPRIME, "3", "2 3 3", None),
        (SUPERPRIME, "3", "23", "it has 2 digits, not 3"),
        (SUPERPRIME, "2", "13", "1 is not prime"),
        (SUPERPRIME, "2", "03", "0 is not prime"),
        (SUPERPRIME, "3", "211", "21 is not prime: it is 3 x 7"),
        (SUPERPRIME, "2", "25", "25 is not prime: it is 5 x 5"),
        (SUPERPRIME, "100", "2" + "3" * 99, "233333 is not prime: it is 353 x 661"),
        (CHAIN, "1", "1", None),
        (CHAIN, "13", "1 2 4 5 8 13", None),
        (CHAIN, "5", "1 2 3 4 5", None),
        (CHAIN, "5", "-", "it does not start at 1"),
        (CHAIN, "5", "2 3 5", "it does not start at 1"),
        (CHAIN, "5", "1 2 4 3 5", "it does not rise from 4 to 3"),
        (CHAIN, "4", "1 2 2 4", "it does not rise from 2 to 2"),
        (CHAIN, "7", "1 2 4 7", "7 is not the sum of two earlier terms"),
        (CHAIN, "5", "1 2 4", "it ends at 4, not at 5"),
        (KNIGHTS, "2x4", "1,1 1,2 1,3 1,4 2,1 2,2 2,3 2,4", None),
        (KNIGHTS, "2x4", "1,1 1,2 1,3 1,4 2,1 2,2 2,3", "no knight attacks 1,2"),
        (KNIGHTS, "1", "1,1", "no knight attacks 1,1"),
        (KNIGHTS, "2x4", "4,2", "the knight at 4,2 is off the board"),
        (KNIGHTS, "2x4", "0,2", "the knight at 0,2 is off the board"),
        (KNIGHTS, "2x4", "1,2 1,2", "2 knights stand on 1,2"),
        (BETSY, "1", "-", None),
        (BETSY, "2x3", "RRDLL", None),
        (BETSY, "2x3", "RDL", "it misses 2 squares"),
        (BETSY, "2", "DRU", "it ends at 1,2, not at the bottom left"),
        (BETSY, "2", "RRD", "move 2 leaves the board"),
        (BETSY, "2", "URD", "move 1 leaves the board"),
        (BETSY, "2", "RDLUD", "move 4 comes back to 1,1"),
    ],
)
def test_each_rule_tells_a_solution_from_a_near_miss(problem, instance, solution, rule):
    assert judged(problem, instance, solution) == rule


def test_items_that_no_text_can_hold_are_judged_too():
    assert SUPERPRIME.rules(2, (1, 13)) and SUPERPRIME.rules(2, (2, 11)) == "11 is not a digit"
    assert "not U, D, L or R" in BETSY.rules(BETSY.read("2"), "RXL")


def test_a_broken_rule_points_at_its_squares():
    assert judged(BETSY, "2x3", "RDL").squares == {(1, 3), (2, 3)}
    assert judged(CHAIN, "7", "1 2 4 7").squares == {(1, 4)}


def test_the_rules_admit_the_published_numbers_of_solutions():
    def superprimes(n):
        return sum(not SUPERPRIME.rules(n, digits) for digits in product(range(10), repeat=n))

    def covers(knights):
        board, squares = KNIGHTS.read("4"), list(product(range(1, 5), repeat=2))
        return any(not KNIGHTS.rules(board, chosen) for chosen in combinations(squares, knights))

    assert [superprimes(n) for n in (1, 2, 3, 4)] == [4, 9, 14, 16]
    assert covers(6) and not covers(5)
    assert sum(not CHAIN.rules(7, (1, *mid, 7)) for mid in combinations(range(2, 7), 3)) == 5


def tours(town, start=()):
    parts = BETSY.split(town, start)
    if parts is None:
        return [] if BETSY.rules(town, start) else [start]
    return [tour for part in parts for tour in tours(town, part)]


def test_splitting_betsy_to_the_end_meets_each_tour_once():
    assert [len(tours(BETSY.read(side))) for side in "1234"] == [1, 1, 2, 8]


def test_betsy_has_a_remark_just_where_there_is_no_tour():
    for rows, cols in product(range(1, 5), repeat=2):
        town = betsy.Betsy(rows, cols)
        assert bool(BETSY.remark(town)) == (not tours(town))


def test_a_square_out_of_every_knights_reach_is_remarked_on():
    assert KNIGHTS.remark(KNIGHTS.read("3")) == "no knight can attack 2,2"
    assert KNIGHTS.remark(KNIGHTS.read("4")) is None


@pytest.mark.parametrize(
    ("problem", "text", "cause"),
    [
        (SUPERPRIME, "0", "at least 1"),
        (SUPERPRIME, "101", "at most 100"),
        (CHAIN, "9" * 10**6, "at most 1,000,000,000"),
        (CHAIN, "five", "whole number"),
        (KNIGHTS, "5x101", "at most 100"),
        (BETSY, "4x", "expected a size"),
    ],
    ids=lambda value: str(getattr(value, "name", value))[:20],
)
def test_a_bad_size_is_refused_with_its_cause(problem, text, cause):
    with pytest.raises(InputError, match=cause):
        problem.read(text)


def test_a_list_of_superprimes_is_not_read_as_one():
    with pytest.raises(InputError, match="expected one number"):
        SUPERPRIME.read_solution(1, "2 3 5 7")
