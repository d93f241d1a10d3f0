"""Past a limit the refusal is one line, under a cap on memory. At a limit, a timeout holds."""

import io
import itertools
import subprocess
import sys
import tracemalloc

import pytest
from support import TWOFOLD, answers, count

from twofold.api import InputError, solve
from twofold.backtrack import maze
from twofold.catalogue.built_in import built_in, problem_names
from twofold.core.source import read_instances

pytestmark = pytest.mark.slow


def grid(cell, rows, cols):
    return "\n".join([cell * cols] * rows)


def words(number):
    spellings = itertools.product("abcdefghijklmnopqrstuvwxyz", repeat=4)
    return "aaaa aaab\n" + "\n".join(map("".join, itertools.islice(spellings, number)))


def items(number):
    return " ".join(f"i{item}" for item in range(number)) + "\ni0"


# A problem, an instance of any size, and the largest size that is read.
LIMITS = [
    ("queens", str, 10_000),
    ("queens", lambda n: grid(".", n, n), 1_000),
    ("sudoku", lambda n: grid(". ", n, n), 25),
    ("superprime", str, 100),
    ("exact-cover", items, 100_000),
    ("nurikabe", lambda n: "2 " + grid(". ", 1, n - 1) + "\n" + grid(". ", n - 1, n), 100),
    ("knight-cover", str, 100),
    ("betsy", lambda n: f"2x{n}", 100),
    ("udder", lambda n: "0 1\n1 0\n" + "A B\n" * n, 1_000),
    ("udder", lambda n: grid("0 ", n, n), 26),
    ("desert", lambda n: "9\n" + "5 1\n" * n, 100),
    ("desert", lambda n: f"{n}\n5 1", 365),
    ("addition-chain", str, 10**9),
    ("doublets", words, 200_000),
    ("doublets", lambda n: f"{'a' * n} {'b' * n}\n{'c' * n}", 40),
    ("maze", lambda n: "S" + "." * (n - 2) + "E", 4_001),
    ("fifteen", lambda n: "\n".join(f"{2 * r} {2 * r + 1}" for r in range(n)), 4),
]


@pytest.mark.parametrize(("name", "text", "limit"), LIMITS)
def test_the_stated_limit_is_the_real_one(name, text, limit):
    problem = built_in(name).problem
    assert f"{limit:,}" in problem.limits
    problem.read(text(limit))
    with pytest.raises(InputError, match=f"{limit:,}"):
        problem.read(text(limit + 1))


@pytest.mark.parametrize("name", [n for n in problem_names() if built_in(n).problem.limits])
def test_a_million_digits_get_a_short_refusal(name):
    [error] = read_instances(built_in(name).problem, ["9" * 10**6])
    assert isinstance(error, InputError)
    assert len(str(error)) < 200


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.piece = piece * (65_536 // len(piece))

    def readable(self):
        return True

    def readinto(self, buffer):
        size = min(len(buffer), len(self.piece))
        buffer[:size] = self.piece[:size]
        return size


@pytest.mark.parametrize(
    ("name", "piece", "cause"),
    [
        ("sudoku", b"1", "the line is longer than"),
        ("queens", b"....\n", "more than 10,000 rows"),
        ("maze", b"." * 1023 + b"\n", "too long"),
        ("udder", b"\0", "not text"),
    ],
    ids=["a line", "a grid", "a text", "zeros"],
)
def test_endless_input_is_refused(monkeypatch, name, piece, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless(piece))))
    [error] = read_instances(built_in(name).problem, ["-"])
    assert cause in str(error)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits")
@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("solve queens 10000000000", "10,000"),
        ("compare queens 1..999999999", "10,000"),
        ("solve addition-chain 1..999999999", "100,000"),
    ],
)
def test_a_refusal_takes_little_memory_and_time(command, limit):
    capped = ["sh", "-c", 'ulimit -v 1000000; ulimit -t 20; exec "$@"', "sh", *TWOFOLD]
    done = subprocess.run([*capped, *command.split()], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert limit in message


@pytest.mark.parametrize("solver", ["cpsat", "constraint", "wirth"])
def test_a_timeout_holds_while_a_hundred_million_squares_are_set_up(solver):
    run = solve("queens", 10_000, ask="count", solver=solver, timeout=0.1, threads=1, memory=4000)
    assert (run.status, run.complete, run.count, run.error) == ("timeout", False, 0, None)


def test_a_long_route_takes_little_memory_for_each_step():
    steps = 4_000
    corridor = built_in("maze").problem.read("S" + "." * (steps - 1) + "E")
    tracemalloc.start()
    try:
        assert answers(maze.search, corridor, "best") == ["R" * steps]
        assert count(maze.search, corridor) == 1
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 300 * steps
