"""The forms that the grid puzzles and exact covers are kept in, and the faults in them."""

from collections import deque

import pytest
from support import DATA, needs_data

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.core.source import read_instances, read_text

QUEENS, SUDOKU, COVER, NURIKABE, MAZE, FIFTEEN = (
    built_in(name).problem
    for name in ("queens", "sudoku", "exact-cover", "nurikabe", "maze", "fifteen")
)
FOUR, NINE = "1..4.....1....2.", SUDOKU.examples[-1]
ROWS = [NINE[start : start + 9] for start in range(0, 81, 9)]
EIGHT = "1 2 3\n4 0 6\n7 5 8"
DRAWN = "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+"


def instances(problem, argument, **options):
    found = list(read_instances(problem, [str(argument)], options))
    for entry in found:
        if isinstance(entry, InputError):
            raise entry
    return [entry.instance for entry in found]


def canonical(problem, text, **options):
    return [problem.write(instance) for instance in instances(problem, text, **options)]


@pytest.mark.parametrize(
    ("problem", "text", "expected"),
    [
        (QUEENS, "Sizes\n4\n# more\n8x8\n", ["4", "8"]),
        (QUEENS, "2\nq.\n.#\n", ["Q.\n.#"]),
        (QUEENS, "# my board\n#,\n,Q\n", ["#.\n.Q"]),
        (QUEENS, "Q . \n. .\n\n# #\n. .", ["Q.\n..", "##\n.."]),
        (QUEENS, "../..", ["2"]),
        (SUDOKU, "1004\n0000\n0100\n0020", [FOUR]),
        (SUDOKU, "1--4\n----\n-1--\n--2-", [FOUR]),
        (SUDOKU, "1  4\n    \n 1  \n  2 ", [FOUR]),
        (SUDOKU, "1,,,4\n,,,\n,1,,\n,,2,", [FOUR]),
        (SUDOKU, "My puzzle,,,\n,,,\n1,,,4\n,,,\n,1,,\n,,2,", [FOUR]),
        (SUDOKU, "1\t\t\t4\n\t\t\t\n\t1\t\t\n\t\t2\t", [FOUR]),
        (SUDOKU, "A;B;C;D\n1.0;0;0;4\n0;0;0;0\n0;1;0;0\n0;0;2;0", [FOUR]),
        (SUDOKU, "4 4\n1 . | . 4\n. . | . .\n----+----\n. 1 | . .\n. . | 2 .", [FOUR]),
        (SUDOKU, "[[1, 0, 0, 4],\n [0, 0, 0, 0],\n [0, 1, 0, 0],\n [0, 0, 2, 0]]", [FOUR]),
        (SUDOKU, "1..4/..../.1../..2.", [FOUR]),
        (SUDOKU, "1. .4\n.. ..\n\n.1 ..\n.. 2.\n\n1..4\n....\n.1..\n..2.", [FOUR] * 2),
        (SUDOKU, f"{FOUR}\n" * 16, [FOUR] * 16),
        (SUDOKU, "\n".join(ROWS * 30), [NINE] * 30),
        (SUDOKU, "\n\n".join(ROWS * 30), [NINE] * 30),
        (SUDOKU, "\n".join(["Grid 01", *ROWS, "Grid 02", *ROWS]), [NINE] * 2),
        (SUDOKU, " ".join(ROWS), [NINE]),
        (SUDOKU, f"id,puzzle,rating\n7,{NINE},1.5\n8,{NINE},2", [NINE] * 2),
        (SUDOKU, f"{NINE}  # from 3/4/2020", [NINE]),
        (SUDOKU, "0F" + "." * 254, ["1 16" + " ." * 254]),
        (SUDOKU, "1G" + "0" * 254, ["1 16" + " ." * 254]),
        (SUDOKU, "AKP" + "." * 253, ["1 11 16" + " ." * 253]),
        (COVER, "// c\na \\\n b | x // d\n| e\na x:1\nb", ["a b | x\na x:1\nb"]),
        (COVER, "(1,2) (2,3)\n(1,2)\t(2,3)", ["(1,2) (2,3)\n(1,2) (2,3)"]),
        (COVER, "0,1 #\n# 0,1", ["0,1 #\n# 0,1"]),
        (COVER, "My own problem\na,b,|,x\na,x,,\nb,,,", ["a b | x\na x\nb"]),
        (COVER, "# the items\na b\n# the options\na b", ["a b\na b"]),
        (NURIKABE, "2 3\n- 2 -\n\n? - -", [". 2 .\n? . ."]),
        (NURIKABE, "2 2\n. .\n. .", ["2 2\n. .\n. ."]),
        (NURIKABE, "2 2\n- 1\n- -", ["2 2\n. 1\n. ."]),
        (NURIKABE, "2,,\n,,\n,,12", ["2 . .\n. . .\n. . 12"]),
        (NURIKABE, "Puzzle 1\n2..\n...\nPuzzle 2\n.1\n..", ["2 . .\n. . .", ". 1\n. ."]),
        (NURIKABE, "https://puzz.link/p?nurikabe/3/2/g-11h.a", [". 17 .\n. ? 10"]),
        (NURIKABE, "pzprv3\nnurikabe\n2\n3\n+ 2 # \n# # - \n", [". 2 .\n. . ?"]),
        (MAZE, "# my maze\n****\n*A B\n****", ["####\n#S.E\n####"]),
        (MAZE, "S# \n # \nE  ", ["S#.\n.#.\nE.."]),
        (MAZE, "S#\n # #\nE", ["S#..\n.#.#\nE..."]),
        (MAZE, "  S.# \n  #.E  ", ["S.#\n#.E"]),
        (MAZE, "   \nS#E", ["...\nS#E"]),
        (MAZE, "2 3\ns 0 1\n1 0 e", ["S.#\n#.E"]),
        (MAZE, "S,,#\n,,\n#,,E", ["S.#\n...\n#.E"]),
        (FIFTEEN, "3\n 1 2 3\n 4 _ 6\n 7 5 8", [EIGHT]),
        (FIFTEEN, "123406758\n7 1 2 3 4 0 6 7 5 8", [EIGHT] * 2),
        (FIFTEEN, "1,2,3\n4,,6\n7,5,8\n\n1 2 3/4 0 6/7 5 8", [EIGHT] * 2),
        (FIFTEEN, "1 2 3 0\nGoal blank-first\n1 2 0 3", ["1 2\n3 0\ngoal blank-first", "1 2\n0 3"]),
        (FIFTEEN, "3 2\n1 0\n4 5", ["3 2\n1 0\n4 5"]),
        (FIFTEEN, "2 2\n1 0\n2 3", ["1 0\n2 3"]),
    ],
    ids=lambda value: getattr(value, "name", None) or repr(value)[:24],
)
def test_a_form_is_read_as_meant(problem, text, expected):
    assert canonical(problem, text) == expected


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        (QUEENS, "Q..\n...", "must be square"),
        (QUEENS, "Q..\n..\n...", "line 2: this row has 2 cells"),
        (SUDOKU, "1..5" + "." * 12, "at most 4, not 5|not '5'"),
        (SUDOKU, "\n".join(ROWS[:8]), "8 rows of 9"),
        (SUDOKU, "\n".join([*ROWS, ROWS[0]]), "10 rows of 9"),
        (SUDOKU, "\n".join([*ROWS[:4], ROWS[4][1:], *ROWS[5:]]), "line 5: this row has 8"),
        (COVER, "a b\na\nb c", "line 3: the item 'c' was never declared"),
        (COVER, "a a\na", "line 1: the item 'a' is declared twice"),
        (COVER, "a b\na a", "line 2: the item 'a' is in this option twice"),
        (COVER, "a b\na:1", "line 2: 'a' is a primary item"),
        (COVER, "puzzles", "no such file"),
        (NURIKABE, "3 3\n- 1 -\n- - -", "line 1: the size is given as 3 by 3"),
        (NURIKABE, "1 . .\n. z .", "line 2: a cell is"),
        (NURIKABE, "https://puzz.link/p?akari/2/2/j", "'akari' puzzle"),
        (NURIKABE, "https://puzz.link/p?nurikabe/2/2/1j", "5 cells, not 4"),
        (MAZE, "S.\nSE", "line 2: the maze has 2 starts"),
        (MAZE, "..\n.E", "no start"),
        (MAZE, "  /", "no start"),
        (MAZE, "S..\n#.\n..E", "line 2: this row has 2 cells"),
        (MAZE, "S*#\n#*E", "could be the walls"),
        (MAZE, "1,oops,1\nS,0,E", "line 1: a cell is one character"),
        (MAZE, "S #\n\n# E", "line 2: an empty line"),
        (FIFTEEN, "1 2\n2 0", "line 2: tile 2 is there twice"),
        (FIFTEEN, "1 2\n4 0", "line 2: with 2 rows and 2 filled columns, a tile must be at most 3"),
        (FIFTEEN, "1 2 3 4 5 0", "4, 9 or 16 tiles"),
        (FIFTEEN, "1 2\n3 0\ngoal spiral", "line 3: unknown goal"),
    ],
    ids=lambda value: getattr(value, "name", None) or repr(value)[:24],
)
def test_a_fault_is_refused_with_its_line_and_cause(problem, text, message):
    with pytest.raises(InputError, match=message):
        instances(problem, text)


def test_reader_options_end_up_in_the_canonical_text():
    assert canonical(QUEENS, "8", up_to_symmetry="True") == ["8 up to symmetry"]
    assert canonical(FIFTEEN, "1 2 3 0", goal="blank-first") == ["1 2\n3 0\ngoal blank-first"]
    assert canonical(MAZE, "S.E", start="1,3", end="1,1") == ["E.S"]
    assert canonical(MAZE, "110\n011", start="1,1", end="2,3") == ["S.#\n#.E"]
    with pytest.raises(InputError, match="--start 1,2 is a wall"):
        instances(MAZE, "S#E", start="1,2")


def test_a_drawn_maze_counts_in_rooms():
    (entry,) = read_instances(MAZE, [DRAWN], {"start": "1,1", "end": "2,1"})
    assert entry.instance.rows == ("#####", "#S..#", "###.#", "#E..#", "#####")
    assert MAZE.rules(entry.instance, "RDL") is None
    assert MAZE.rules(entry.instance, "D") == "move 1 walks into the wall at 3,2"
    assert MAZE.read(MAZE.write(entry.instance)) == entry.instance


@needs_data
def test_published_sudoku_solutions_fit_the_puzzles_as_read():
    folder = DATA / "sudoku"
    for answers in folder.glob("*.sol*"):
        text = read_text(answers)
        solutions = [text] if answers.suffix == ".sol" else text.split()
        puzzles = instances(SUDOKU, answers.with_suffix(".txt"))
        for puzzle, solution in zip(puzzles, solutions, strict=True):
            assert SUDOKU.rules(puzzle, SUDOKU.read_solution(puzzle, solution)) is None
    assert instances(SUDOKU, folder / "p096_sudoku.txt") == instances(SUDOKU, folder / "easy50.txt")


@needs_data
def test_published_nurikabe_solutions_fit_the_puzzles_as_read():
    for answer in (DATA / "nurikabe" / "janko").glob("*.sol"):
        (puzzle,) = instances(NURIKABE, answer.with_suffix(".txt"))
        assert NURIKABE.rules(puzzle, NURIKABE.read_solution(puzzle, read_text(answer))) is None
    saved = instances(NURIKABE, DATA / "nurikabe" / "pzprv3_5x5_solved.txt")
    assert saved == instances(NURIKABE, DATA / "nurikabe" / "puzzlink_urls.txt")[:1]


@needs_data
@pytest.mark.parametrize("problem", [SUDOKU, NURIKABE, COVER], ids=lambda problem: problem.name)
def test_every_outside_file_is_read_and_writes_back(problem):
    for path in (DATA / problem.name).rglob("*.*"):
        if not path.suffix.startswith(".sol"):
            first = instances(problem, path)[0]
            assert problem.read(problem.write(first)) == first


@needs_data
def test_korfs_positions_reach_the_goal_with_the_blank_first():
    boards = instances(FIFTEEN, DATA / "fifteen" / "korf100.txt", goal="blank-first")
    assert [FIFTEEN.remark(board) for board in boards] == [None] * 100


def shortest(rows):
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    queue = deque((square, 0) for square, cell in cells.items() if cell == "S")
    while queue:
        (r, c), steps = queue.popleft()
        cell = cells.pop((r, c), "#")
        if cell == "E":
            return steps
        if cell != "#":
            queue += [
                (near, steps + 1) for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            ]
    return None


@needs_data
@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [
        ("cs50_maze1.txt", {}, 10),
        ("cs50_maze2.txt", {}, 30),
        ("cs50_maze3.txt", {}, 4),
        ("stars_SE.txt", {}, 61),
        ("matrix01.txt", {}, 23),
        ("matrix01_nopath.txt", {}, None),
        ("lines_16x8.txt", {"start": "1,1", "end": "8,16"}, 40),
        ("micromouse_apec2019.txt", {"end": "8,8"}, 105),
        ("usaco_maze1.in", {"start": "3,1", "end": "3,2"}, 9),
        ("arena.map", {"start": "12,2", "end": "13,2"}, 1),
    ],
)
def test_outside_mazes_have_their_known_lengths(name, options, steps):
    (found,) = instances(MAZE, DATA / "maze" / name, **options)
    assert shortest(found.rows) == (steps and steps * found.stride)


def test_one_bad_four_by_four_does_not_take_its_neighbours_with_it():
    good = "1.....2..3.....4"
    first, bad, last = read_instances(SUDOKU, [f"{good}\n{good[:-1]}9\n{good}"])
    assert SUDOKU.write(first.instance) == SUDOKU.write(last.instance) == good
    assert bad.line == 2
