from collections import Counter
from itertools import product
from random import Random

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.problems.desert import Desert

PROBLEM = built_in("desert").problem


def judged(instance, party):
    desert = PROBLEM.read(instance.replace(", ", "\n"))
    return PROBLEM.rules(desert, PROBLEM.read_solution(desert, party))


@pytest.mark.parametrize(
    ("instance", "party"),
    [
        ("6, 5 1, 5 1, 5 1", "1:1 2:6"),
        ("3, 6 1, 2 1, 2 1", "1:2 2:3 3:3"),
        ("3, 3 1", "1:3"),
        ("7, 69 10, 19 3, 3 1", "1:3 2:4 3:7"),  # Filling nomad 2 first leaves nomad 3 dry.
    ],
)
def test_a_party_is_valid_if_some_hand_overs_work(instance, party):
    assert judged(instance, party) is None


@pytest.mark.parametrize(
    ("instance", "party", "rule"),
    [
        ("3, 2 1", "1:3", "nomad 1 runs dry by day 3"),
        ("3, 2 1, 2 1", "1:1 2:3", "nomad 2 runs dry by day 3"),  # Nomad 1 needs the rest.
        ("4, 9 1, 2 1", "1:1 2:4", "nomad 2 runs dry by day 4"),  # There is no room for it.
        ("3, 9 1, 2 1", "1:3 2:3", "nomad 2 runs dry by day 3"),  # Who walks on gives nothing.
        ("3, 9 1, 1 1, 3 1", "1:1 2:1 3:3", "nomad 2 cannot get home from day 1"),
        ("3, 9 1", "1:2", "nobody finishes day 3"),
        ("3, 9 1", "-", "nobody finishes day 3"),
        ("3, 9 1", "2:3", "there is no nomad 2"),
        ("3, 9 1", "1:4", "the days are 1 to 3"),
        ("3, 9 1, 9 1", "1:0 2:3", "the days are 1 to 3"),
        ("3, 9 1", "1:1 1:3", "nomad 1 is in the party twice"),
    ],
)
def test_each_rule_rejects_a_near_miss(instance, party, rule):
    assert judged(instance, party).endswith(rule)


def works_by_trying_every_hand_over(desert, last_days):
    stocks = {tuple(capacity for capacity, _ in desert.nomads)}
    for day in range(1, desert.days + 1):
        evenings = set()
        for stock in stocks:
            spare, choices = 0, []
            for held, (capacity, drink), last in zip(stock, desert.nomads, last_days, strict=True):
                left = held - drink * (1 + day * (last == day < desert.days)) if last >= day else 0
                spare += left
                choices.append([] if left < 0 else range(left, capacity + 1) if last > day else [0])
            evenings.update(after for after in product(*choices) if sum(after) <= spare)
        stocks = evenings
    return bool(stocks)


def test_the_rule_agrees_with_trying_every_hand_over():
    rng, verdicts = Random(0), Counter()
    for _ in range(1500):
        days, drinks = rng.randint(2, 6), rng.choices([1, 1, 2], k=rng.randint(2, 4))
        desert = Desert(days, tuple((rng.randint(2 * k, k * days + 2), k) for k in drinks))
        last_days = [days, *(rng.choice([1, 1, 2, rng.randint(1, days)]) for _ in drinks[1:])]
        rng.shuffle(last_days)
        works = works_by_trying_every_hand_over(desert, last_days)
        assert (PROBLEM.rules(desert, tuple(enumerate(last_days, 1))) is None) == works, desert
        verdicts[works] += 1
    assert min(verdicts[True], verdicts[False]) > 300


def test_the_picture_shows_the_water_held_each_morning():
    picture = PROBLEM.draw(Desert(6, ((5, 1), (5, 1))), ((1, 1), (2, 6)))
    assert [cell.text for cell in picture.cells[2]] == ["#2", "5", "5", "4", "3", "2", "1"]
    assert "takes 1 after day 1" in picture.lines[1]


@pytest.mark.parametrize(
    "text",
    ["6\n5 1\n9 2", "Caravan of May\n6 days\n\n5\t1\n9\t2\n", "days,6\ncapacity,drink\n5,1\n9,2"],
)
def test_an_instance_is_read_however_it_was_typed(text):
    assert PROBLEM.read(text) == Desert(6, ((5, 1), (9, 2)))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("5 1\n5 1", 1, "the days alone"),
        ("0\n5 1", 1, "at least 1"),
        ("366\n5 1", 1, "at most 365"),
        ("6\n5 1\n5", 3, "a capacity and a drink"),
        ("6\n5 0", 2, "drink must be at least 1"),
        ("6\n5.5 1", 2, "whole number"),
        ("6\n" + "5 1\n" * 101, 102, "too many nomads"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_instance_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        PROBLEM.read(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "text", ["6\ndrink capacity\n1 5", "drink,capacity\ndays = 6\n1,5", "6 # days\n5 1 // Ali"]
)
def test_headers_and_remarks_keep_their_meaning(text):
    assert PROBLEM.read(text) == Desert(6, ((5, 1),))
