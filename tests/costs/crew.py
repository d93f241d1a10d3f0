"""Hire workers who cover every skill: the fewest workers, and then the lowest wages."""

from itertools import product

from ortools.sat.python.cp_model import CpModel

from twofold.api import ConstraintModel, Model, Tree, general_searches

# Each worker is a wage and some skills. The cheapest crew has three, and the smallest has two.
EXAMPLES = [((1, "a"), (1, "b"), (1, "c"), (5, "ab"), (4, "ab"), (4, "bc"))]


def skills(workers):
    return {skill for _, known in workers for skill in known}


def model(workers):
    cp = CpModel()
    hired = [cp.new_bool_var(f"hired[{w}]") for w in range(len(workers))]
    for skill in skills(workers):
        cp.add_bool_or(x for x, (_, known) in zip(hired, workers, strict=True) if skill in known)
    wages = sum(x * wage for x, (wage, _) in zip(hired, workers, strict=True))
    return Model(cp, hired, objectives=[sum(hired), wages])


def search(workers):
    yield from (crew for crew in product((0, 1), repeat=len(workers)) if not rules(workers, crew))


def rules(workers, crew):
    hired = [worker for worker, is_hired in zip(workers, crew, strict=True) if is_hired]
    return None if skills(hired) == skills(workers) and {*crew} <= {0, 1} else "a skill is missing"


def cost(workers, crew):
    return sum(crew), sum(
        wage * is_hired for (wage, _), is_hired in zip(workers, crew, strict=False)
    )


def cheapest_first(workers):
    crew, lacking = [0] * len(workers), skills(workers)
    for place in sorted(range(len(workers)), key=lambda place: workers[place][0]):
        if lacking & set(workers[place][1]):
            crew[place], lacking = 1, lacking - set(workers[place][1])
    return crew


def tree(workers):
    return Tree(
        root=(),
        children=lambda crew: [(*crew, 0), (*crew, 1)] * (len(crew) < len(workers)),
        partial=lambda crew: crew,
        is_solution=lambda crew: len(crew) == len(workers) and not rules(workers, crew),
        cost=lambda crew: cost(workers, crew),
    )


def constraint_model(workers):
    places = range(len(workers))
    return ConstraintModel(
        [(0, 1)] * len(workers),
        [(lambda *crew: not rules(workers, crew), places)],
        cost=lambda chosen: cost(workers, [chosen.get(place, 0) for place in places]),
    )


def random_instance(random, size):
    return tuple(
        (random.randint(1, 9), "".join(sorted(random.sample("abcd", random.randint(1, 2)))))
        for _ in range(size)
    )


def shrink(workers):
    return (workers[:at] + workers[at + 1 :] for at in range(len(workers)) if len(workers) > 1)


SIZES = range(1, 7)
SEARCHES = general_searches("dfs", "bfs", "constraint")
HEURISTICS = {"cheapest": cheapest_first}
