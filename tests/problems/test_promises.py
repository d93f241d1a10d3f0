"""What every problem promises, whatever its rules: each one is tested by being in `problems/`."""

import io
import itertools
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from twofold.catalogue.built_in import built_in, problem_names
from twofold.core.errors import InputError
from twofold.core.source import Entry, read_instances

PROBLEMS = [built_in(name).problem for name in problem_names()]
FAMILIES = [(problem, name) for problem in PROBLEMS for name in problem.families]

each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
each_family = pytest.mark.parametrize(
    ("problem", "name"), FAMILIES, ids=lambda value: getattr(value, "name", value)
)
fuzzing = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
PIECES = [*' \n\r\t,;"/|#.-:?\\01249xQSEa²٣', "//", "\n\n", "10", "99999", "goal", "+--+", "title"]


def entries(problem, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return list(read_instances(problem, ["-"]))


def assert_reads_or_refuses(problem, data):
    found = entries(problem, data)
    assert found, "neither an instance nor an error"
    for entry in found:
        if isinstance(entry, Entry):
            assert_writes_back(problem, entry.instance)
        else:
            assert isinstance(entry, InputError)
            assert "\n" not in str(entry)


def assert_writes_back(problem, instance):
    text = problem.write(instance)
    assert problem.read(text) == instance
    assert [getattr(e, "instance", e) for e in entries(problem, text.encode())] == [instance]


def small_texts(problem):
    fixed = [text for family in problem.families.values() for text in family.required]
    return [text for text in (*problem.examples, *fixed) if len(text) < 2000]


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 1, 5]) :]
    return text


def samples(problem, name):
    family, rng = problem.families[name], Random(1)
    return [family.random(rng, size) for size in family.sizes[:12]]


@each_problem
@fuzzing
@given(data=st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_give_an_instance_or_an_input_error(problem, data):
    assert_reads_or_refuses(problem, data)


@each_problem
def test_a_damaged_instance_gives_an_instance_or_an_input_error(problem):
    rng, texts = Random(0), small_texts(problem)
    for _ in range(300):
        assert_reads_or_refuses(problem, damaged(rng.choice(texts), rng).encode())


@each_problem
def test_any_text_gives_a_candidate_that_can_be_judged_and_drawn_or_an_input_error(problem):
    rng, instance = Random(0), problem.read(problem.examples[0])
    for _ in range(300):
        text = "".join(rng.choices([*PIECES, *"UDLR1234  "], k=rng.randint(0, 6)))
        try:
            candidate = problem.read_solution(instance, text)
        except InputError:
            continue
        try:
            assert isinstance(problem.rules(instance, candidate), str | None)
        except InputError:  # Wrapped rules may refuse a candidate of the wrong shape.
            assert built_in(problem.name).own_instance
            continue
        assert "\n" not in problem.write_solution(instance, candidate)
        if problem.draw:
            problem.draw(instance, candidate)


@each_problem
def test_examples_are_canonical_and_can_be_drawn(problem):
    for text in problem.examples:
        instance = problem.read(text)
        assert problem.write(instance) == text
        if problem.draw:
            assert len({len(row) for row in problem.draw(instance, ()).cells}) <= 1


@each_family
def test_a_family_holds_its_own_instances(problem, name):
    family = problem.families[name]
    assert list(family.sizes) == sorted(set(family.sizes))
    fixed = [problem.read(text) for text in (*family.required, *family.chosen)]
    for instance in fixed + samples(problem, name):
        assert family.holds(instance), problem.write(instance)
        assert_writes_back(problem, instance)


@each_family
def test_the_same_seed_gives_the_same_instances(problem, name):
    assert samples(problem, name) == samples(problem, name)


@each_family
def test_arguments_are_fresh_on_each_call(problem, name):
    family, instance = problem.families[name], samples(problem, name)[-1]
    before = repr(family.arguments(instance))
    for value in family.arguments(instance).values():
        if isinstance(value, list):
            for part in [*(item for item in value if isinstance(item, list)), value]:
                part.clear()
    assert repr(family.arguments(instance)) == before


@pytest.mark.parametrize(
    ("problem", "name"),
    [(problem, name) for problem, name in FAMILIES if problem.families[name].planted],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_planted_solution_obeys_the_rules_and_lies_in_one_part_of_each_split(problem, name):
    family, rng = problem.families[name], Random(2)
    for size in family.sizes:
        instance, solution = family.planted(rng, size)
        assert family.holds(instance)
        assert problem.rules(instance, solution) is None
        text = problem.write_solution(instance, solution)
        assert problem.read_solution(instance, text) == solution
        partial = ()
        for _ in range(4):
            if problem.draw:
                problem.draw(instance, partial)
            if not problem.split or (parts := problem.split(instance, partial)) is None:
                break
            (partial,) = [part for part in parts if problem.extends(solution, part)]


@each_family
def test_shrinking_gives_instances_that_are_no_larger_and_comes_to_an_end(problem, name):
    rng, instance = Random(3), samples(problem, name)[-1]
    seen = {problem.write(instance)}
    while problem.shrink and (steps := list(itertools.islice(problem.shrink(instance), 10))):
        assert all(problem.size(step) <= problem.size(instance) for step in steps)
        instance = rng.choice(steps)
        assert_writes_back(problem, instance)
        assert problem.write(instance) not in seen
        seen.add(problem.write(instance))


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p.clues], ids=lambda p: p.name)
def test_any_clues_can_be_taken_away(problem):
    for text in small_texts(problem):
        instance = problem.read(text)
        clues = problem.clues(instance)
        assert len(set(clues)) == len(clues)
        for gone in ([], clues[:1], clues[1:], clues):
            assert_writes_back(problem, problem.without(instance, gone))
