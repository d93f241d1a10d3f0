from functools import partial
from itertools import product
from math import comb, factorial
from random import Random

import pytest
from support import DATA, answers, count, events_of, needs_data

from twofold.backtrack import desert, doublets, knight_cover, maze, nurikabe, superprime, udder
from twofold.backtrack.strategies import bfs, branch_and_bound, dfs, ida_star, iddfs, tally
from twofold.core.solver import Bound, Found, Improved, Node, Progress, Request
from twofold.problems.desert import Desert
from twofold.problems.doublets import Doublets
from twofold.problems.knight_cover import KnightCover
from twofold.problems.maze import Maze
from twofold.problems.nurikabe import ANY_SIZE, Nurikabe
from twofold.problems.udder import Udder

GENERAL = [dfs, bfs, iddfs, ida_star, branch_and_bound]
ON_MAZES = [maze.search, *(partial(strategy.search, maze.tree) for strategy in GENERAL)]


def room(side, last_row):
    return Maze(("S".ljust(side, "."), *["." * side] * (side - 2), last_row))


@pytest.mark.parametrize("search", ON_MAZES)
def test_the_routes_across_an_open_room_are_counted_without_walking_each(search):
    assert count(search, room(20, "E".rjust(20, "."))) == comb(38, 19)


@pytest.mark.parametrize("search", ON_MAZES)
def test_an_open_room_with_no_way_out_ends_with_a_proof(search):
    assert answers(search, Maze((*room(15, "#" * 15).rows, "E" + "#" * 14))) == []


@pytest.mark.parametrize("strategy", [dfs, bfs, branch_and_bound])
def test_a_route_may_be_longer_than_the_recursion_limit(strategy):
    corridor = Maze(("S" + "." * 5000 + "E",))
    assert answers(partial(strategy.search, maze.tree), corridor, "unique") == ["R" * 5001]
    assert answers(maze.search, corridor, "unique") == ["R" * 5001]


@pytest.mark.parametrize("search", ON_MAZES)
def test_a_given_prefix_may_pass_the_goal(search):
    assert answers(search, Maze(("SE..",)), given="RRR") == ["RRRLL"]


def test_a_given_ladder_may_pass_the_goal():
    puzzle = Doublets("aa", "ab", ("ba",))
    assert answers(doublets.search, puzzle, given=("aa", "ab", "aa")) == [("aa", "ab", "aa", "ab")]


def test_breadth_first_holds_a_level_and_iterative_deepening_a_path():
    def last_progress(strategy):
        events = events_of(partial(strategy.search, knight_cover.tree), KnightCover(6, 6), "best")
        return [event for event in events if isinstance(event, Progress)][-1]

    wide, deep = last_progress(bfs), last_progress(iddfs)
    assert wide.depth == deep.depth == 8
    assert deep.held == 9 < wide.held


def test_iterative_deepening_traces_each_round_from_a_root_of_its_own():
    events = events_of(partial(iddfs.search, maze.tree), Maze(("S.E",)), trace=True)
    roots = [event.label for event in events if isinstance(event, Node) and event.parent is None]
    assert roots == ["limit 0", "limit 1", "limit 2"]


def test_a_round_of_iterative_deepening_makes_no_node_below_its_limit():
    events = events_of(partial(iddfs.search, knight_cover.tree), KnightCover(4, 4), trace=True)
    limit = 0
    for node in (event for event in events if isinstance(event, Node)):
        if node.parent is None:
            limit = int(node.label.removeprefix("limit "))
        assert len(node.partial) <= limit
    assert limit == 6


def test_breadth_first_search_stops_when_it_outgrows_its_memory():
    with pytest.raises(MemoryError):
        answers(partial(bfs.search, knight_cover.tree), KnightCover(8, 8), memory=1)


def test_an_unfinished_search_has_sent_its_best_and_its_bound(monkeypatch):
    monkeypatch.setattr(tally, "HEARTBEAT", -1)
    seen = {}
    for event in knight_cover.search(KnightCover(14, 14), Request("best")):
        seen[type(event)] = event
        if Bound in seen and Progress in seen:
            break
    assert Found not in seen
    assert 0 < seen[Bound].cost <= 36 <= len(seen[Improved].solution)


def test_superprimes_die_out():
    counts = [count(superprime.search, length) for length in (*range(1, 10), 10**9)]
    assert counts == [4, 9, 14, 16, 15, 12, 8, 5, 0, 0]


def test_the_fewest_knights_for_sides_4_to_10():
    covers = [answers(knight_cover.search, KnightCover(n, n), "best")[0] for n in range(4, 11)]
    assert [len(cover) for cover in covers] == [6, 7, 8, 10, 14, 18, 22]


def test_identical_orders_are_counted_in_every_sequence():
    assert count(udder.search, Udder(((0, 3), (3, 0)), ((0, 1),) * 11)) == factorial(11)


@pytest.mark.parametrize("seed", range(30))
def test_the_trucks_prices_lose_no_best_sequence(seed, monkeypatch):
    monkeypatch.setattr(udder, "ENDGAME", 0)
    random, farms = Random(seed), range(5)
    legs = {(a, b): random.randrange(9) * (a != b) for a, b in product(farms, farms)}
    table = tuple(tuple(legs[min(a, b), max(a, b)] for b in farms) for a in farms)
    instance = Udder(table, tuple(tuple(random.choices(farms, k=2)) for _ in range(6)))
    assert answers(udder.search, instance) == answers(partial(dfs.search, udder.tree), instance)


def test_spare_water_goes_where_it_is_needed_not_to_the_first_friend():
    party = ((1, 2), (2, 3), (3, 3))
    assert answers(desert.search, Desert(3, ((6, 1), (2, 1), (2, 1))), given=party) == [party]


@pytest.mark.parametrize("seed", range(25))
def test_pooling_the_water_loses_no_smallest_party(seed):
    random = Random(seed)
    nomads = tuple((random.randint(4 * d, 6 * d), d) for d in random.choices([1, 2, 3], k=5))
    instance, given = Desert(8, nomads), [(2, random.randint(1, 3))][: seed % 2]
    expected = sorted(answers(partial(bfs.search, desert.tree), instance, given=given))
    assert sorted(answers(desert.search, instance, given=given)) == expected
    assert answers(desert.search, instance, "first", given=given) == expected[:1]


@needs_data
@pytest.mark.parametrize("strategy", [None, bfs, iddfs])
def test_tears_turn_to_smile_in_six_steps_and_never_to_aloof(strategy):
    search = partial(strategy.search, doublets.tree) if strategy else doublets.search
    words = tuple(sorted((DATA / "doublets/sgb-words.txt").read_text().split()))
    assert len(answers(search, Doublets("tears", "smile", words), "best")[0]) == 7
    assert answers(search, Doublets("tears", "aloof", words)) == []


@needs_data
def test_published_nurikabe_up_to_side_15_have_just_their_published_solution():
    def rows(path):
        return [line.split() for line in path.read_text().strip().splitlines()[1:]]

    paths = [p for p in (DATA / "nurikabe/janko").glob("*.txt") if int(p.name[3:5]) <= 15]
    assert paths
    for path in paths:
        clues = tuple(
            tuple(int({"-": 0, "?": ANY_SIZE}.get(clue, clue)) for clue in row)
            for row in rows(path)
        )
        shading = tuple(".#"[cell == "x"] for row in rows(path.with_suffix(".sol")) for cell in row)
        assert answers(nurikabe.search, Nurikabe(clues), "unique") == [shading], path.name
