"""Pick a number from 1 to n, the higher the better. This file defines every name that one may."""

from ortools.sat.python.cp_model import CpModel

EXAMPLES = ["n=3"]
SIZES = range(4, 6)
MAXIMISE = True


def model(n):
    cp = CpModel()
    pick = cp.new_int_var(1, n, "pick")
    cp.maximize(pick)
    return cp, [pick]


def search(n, given=()):
    yield from ((pick,) for pick in range(1, n + 1) if given in ((), (pick,)))


MODELS = {"second": model}
SEARCHES = {"lazy": lambda n, given=(): [(1,)], "greedy": lambda n, given=(): [(n + 1,)]}


def rules(n, solution):
    return None if 1 <= solution[0] <= n else "out of range"


def cost(n, solution):
    return solution[0]


def draw(n, solution):
    return "*" * sum(solution)


def read(text):
    return int(text.removeprefix("n="))


def write(n):
    return f"n={n}"


def read_solution(n, text):
    return (int(text.removeprefix("pick ")),)


def write_solution(n, solution):
    return f"pick {solution[0]}"


def random_instance(random, size):
    return size


def shrink(n):
    return [n - 1] if n > 1 else []


def split(n, partial):
    return None if partial else [(pick,) for pick in range(1, n + 1)]
