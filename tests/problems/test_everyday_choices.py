"""The rules and readers of the problems on lists, sums, words and small grids."""

from itertools import product

import pytest

from twofold.core.errors import InputError
from twofold.problems import (
    combination_sum,
    combinations,
    cryptarithm,
    palindromes,
    parentheses,
    permutations,
    rat,
    subset_sum,
    subsets,
    word_search,
)


def name(value):
    return value.__name__.rpartition(".")[2] if hasattr(value, "rules") else str(value)[:30]


@pytest.mark.parametrize(
    ("problem", "instance", "solution", "fault"),
    [
        (permutations, "1 1 2", "1 2 1", None),
        (permutations, "[]", "-", None),
        (permutations, "cab", "b c a", None),
        (permutations, "1 1 2", "1 2", "it has 2 items, not 3"),
        (permutations, "1 1 2", "1 2 3", "3 is not in the list"),
        (permutations, "aab", "b a b", "b is used 2 times, but listed 1 time"),
        (subsets, "1 2 2", "2 2", None),
        (subsets, "1 2 2", "-", None),
        (subsets, "1 2 2", "1 1", "1 is used 2 times, but listed 1 time"),
        (combinations, "4 2", "1 3", None),
        (combinations, "4 0", "-", None),
        (combinations, "4 2", "1", "it has 1 number, not 2"),
        (combinations, "4 2", "0 1", "0 is not from 1 to 4"),
        (combinations, "4 2", "3 3", "3 is used 2 times, but listed 1 time"),
        (combination_sum, "7/2 3 6 7", "2 2 3", None),
        (combination_sum, "0/2", "-", None),
        (combination_sum, "7/2 3 6 7", "3 4", "4 is not a candidate"),
        (combination_sum, "7/2 3 6 7", "2 6", "it adds up to 8, not to 7"),
        (subset_sum, "8/10 1 2 7 6 1 5", "1 1 6", None),
        (subset_sum, "-1/2 0 -3", "-3 0 2", None),
        (subset_sum, "0/[]", "-", None),
        (subset_sum, "4/2 3", "2 2", "2 is used 2 times, but listed 1 time"),
        (subset_sum, "4/2 3", "-", "it adds up to 0, not to 4"),
        (parentheses, "3", "(())()", None),
        (parentheses, "0", "-", None),
        (parentheses, "2", "())(", "the ) at place 3 closes nothing"),
        (parentheses, "2", "((()", "it leaves 2 open"),
        (parentheses, "2", "()", "it has 1 pair, not 2"),
        (palindromes, "aab", "aa b", None),
        (palindromes, "''", "-", None),
        (palindromes, "Aa", "Aa", "Aa is not a palindrome"),
        (palindromes, "aab", "b aa", "the pieces spell baa, not aab"),
        (word_search, "ABA/AB/BA", "1,1 1,2 2,2", None),
        (word_search, "ABA/AB/BA", "1,1 1,2", "it has 2 cells, not 3"),
        (word_search, "ABA/AB/BA", "1,1 1,2 1,1", "it uses 1,1 twice"),
        (word_search, "AB/AB/BA", "1,1 1,0", "1,0 is not in the grid"),
        (word_search, "AB/AB/BA", "1,2 1,1", "1,2 holds B, not A"),
        (word_search, "AA/AB/BA", "1,1 2,2", "2,2 is not next to 1,1"),
        (rat, "111/111/111", "DDRR", None),
        (rat, "1", "-", None),
        (rat, "0", "-", "it starts in a wall"),
        (rat, "11/10", "RD", "move 2 walks into the wall at 2,2"),
        (rat, "11/11", "RLDR", "move 2 comes back to 1,1"),
        (rat, "11/11", "U", "move 1 leaves the grid"),
        (rat, "11/11", "R", "it ends at 1,2, not at the bottom right"),
        (rat, "111/111/moves DR", "DRURD", "move 3 is U, not one of DR"),
        (cryptarithm, "SEND+MORE=MONEY", "9567+1085=10652", None),
        (cryptarithm, "A+B=A", "5+0=5", None),
        (cryptarithm, "A+B=CD", "1+2=03", "CD starts with 0"),
        (cryptarithm, "A+B=C", "1+1=2", "A and B are both 1"),
        (cryptarithm, "A+B=C", "1+2=4", "the words add up to 3, not to 4"),
    ],
    ids=name,
)
def test_the_rules_name_what_is_broken(problem, instance, solution, fault):
    instance = problem.read(instance)
    candidate = problem.read_solution(instance, solution)
    assert problem.rules(instance, candidate) == fault
    assert problem.write_solution(instance, candidate) == solution


@pytest.mark.parametrize(
    ("problem", "instance", "items", "longest", "count"),
    [
        (permutations, "1 1 2", (1, 2), 4, 3),
        (subsets, "1 2 2", (1, 2), 4, 6),
        (combinations, "4 2", range(6), 3, 6),
        (combination_sum, "7/2 3 6 7", range(8), 4, 2),
        (subset_sum, "8/10 1 2 7 6 1 5", range(9), 4, 4),
        (parentheses, "3", "()", 8, 5),
        (palindromes, "aab", ("", "a", "b", "aa", "ab", "aab"), 4, 2),
        (word_search, "ABA/AB/BA", list(product(range(3), repeat=2)), 3, 4),
        (rat, "111/111/111", "DLRU", 8, 12),
        (cryptarithm, "TO+GO=OUT", range(10), 4, 1),
    ],
    ids=name,
)
def test_the_rules_allow_the_known_number_of_all_sequences(
    problem, instance, items, longest, count
):
    instance = problem.read(instance)
    candidates = (each for length in range(longest + 1) for each in product(items, repeat=length))
    assert sum(problem.rules(instance, each) is None for each in candidates) == count


@pytest.mark.parametrize(
    ("problem", "source", "canonical"),
    [
        (permutations, "nums = [3,-1,3]", "3 -1 3"),
        (permutations, "[100,200,300]", "100 200 300"),
        (permutations, "cab", "c a b"),
        (subsets, "['red', 'green']", "red green"),
        (subsets, '["red"]', "['red']"),
        (combinations, "k = 2, n = 4", "4 2"),
        (combination_sum, "candidates = [2,3,6,7], target = 7", "7\n2 3 6 7"),
        (subset_sum, "-3\n[1,\n -4]  # Two of them", "-3\n1 -4"),
        (subset_sum, "3\n1\n2", "3\n1 2"),
        (subset_sum, "0/[]", "0\n[]"),
        (palindromes, 's = "aab"', "aab"),
        (palindromes, '""', "''"),
        (word_search, 'board = [["A","B"],["C","D"]], word = "AB"', "AB\nAB\nCD"),
        (word_search, "cat\nc a t\nd o g", "cat\ncat\ndog"),
        (rat, "[[1, 0], [1, 1]]", "10\n11"),
        (rat, "maze = [\n [1, 0],\n [1, 1],\n]", "10\n11"),
        (rat, "2\n1 0\n1 1\nmoves right, down", "10\n11\nmoves DR"),
        (cryptarithm, "money == send + more", "SEND+MORE=MONEY"),
        (cryptarithm, 'words = ["SEND","MORE"], result = "MONEY"', "SEND+MORE=MONEY"),
    ],
    ids=name,
)
def test_the_usual_forms_are_read(problem, source, canonical):
    instance = problem.read(source)
    assert problem.write(instance) == canonical
    assert problem.read(canonical) == instance


@pytest.mark.parametrize(
    ("problem", "source", "cause"),
    [
        (permutations, "1 2 x", "whole number, not 'x'"),
        (permutations, "[[1, 2], [3]]", "expected one list"),
        (permutations, "[1, 2", "expected one list"),
        (subsets, "1,500 2,300", "without commas"),
        (subsets, "1 " * 1001, "the limit is 1,000"),
        (combinations, "4", "expected n and k"),
        (combination_sum, "7/2 0", "at least 1, not 0"),
        (combination_sum, "100001/2", "at most 100,000"),
        (subset_sum, "7 2 3", "expected the target, then the list"),
        (subset_sum, "7\n2\n3 4", "line 3: expected only the target and one list"),
        (subset_sum, "nums = [1], k = 1", "expected target = ..., nums = ..."),
        (parentheses, "1001", "at most 1,000"),
        (palindromes, "two words", "expected one word"),
        (word_search, "AB\nAB\nAB\nA", "line 4: this row has 1 cell"),
        (word_search, "A/" + "A" * 101, "the limit is 100"),
        (rat, "11\n12", "line 2: a cell is 1"),
        (rat, "11\nmoves X", "line 2: a move is one of"),
        (cryptarithm, "A*B=C", "expected a word of letters"),
        (cryptarithm, "A+B=C+D", "expected a sum"),
    ],
    ids=name,
)
def test_bad_input_is_refused_with_its_cause(problem, source, cause):
    with pytest.raises(InputError, match=cause):
        problem.read(source)


def test_a_letter_cannot_stand_for_two_digits():
    with pytest.raises(InputError, match="A is both 1 and 2"):
        cryptarithm.read_solution(cryptarithm.read("A+A=B"), "1+2=3")
