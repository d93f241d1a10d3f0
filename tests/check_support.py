"""Runs `check` as a user does, and ends it in a way that does not depend on the machine's load.

The required and chosen instances are tried whatever the clock says, so a pass needs only a short
budget. A check that fails, or uses up its sizes, ends by itself, so it can be given a long one.
"""

import json
from pathlib import Path
from textwrap import dedent

import pytest
from in_process import twofold

from twofold.api import InputError, check
from twofold.core.commands import split_words

SHORT, LONG = 0.4, 30
SIZES = {
    "queens": "1..7",
    "superprime": "1..4",
    "addition-chain": "1..8",
    "betsy": "1..4",
    "knight-cover": "1..4",
}


def write(source, name="mine.py"):
    Path(name).write_text(dedent(source).lstrip("\n"), "utf-8")
    return name


def edited(source, old, new):
    assert source.count(old) == 1
    return source.replace(old, new)


def checked(problem, program, entry="", budget=SHORT, **options):
    """`program` is Python source, the words of a command, or a function."""
    if isinstance(program, str):
        program = write(program) + entry
    if isinstance(problem, str) and problem in SIZES and "family" not in options:
        options.setdefault("sizes", SIZES[problem])
        budget = LONG if budget == SHORT else budget
    return check(problem, program, budget=budget, **options)


def passes(*arguments, **options):
    result = checked(*arguments, **options)
    assert result.verdict == "pass", str(result)
    return result


def fails(problem, program, kind, entry="", budget=LONG, **options):
    result = checked(problem, program, entry, budget, **options)
    assert (result.verdict, result.failure and result.failure.kind) == ("fail", kind), str(result)
    return result


def both_ways(problem, source, mistake, kind, **options):
    """The program passes, and its twin with the mistake fails. Gives both results."""
    right = passes(problem, source, **options)
    return right, fails(problem, edited(source, *mistake), kind, **options)


def refusal(*arguments, **options):
    """The message for a program that is neither passed nor blamed."""
    with pytest.raises(InputError) as error:
        pytest.fail(f"it got a verdict:\n{checked(*arguments, **options)}")
    return str(error.value)


def pasted(command, *more):
    """The exit status and the JSON record of a command that `check` printed."""
    _, name, *words = split_words(command)
    done = twofold(name, "--json", *more, *words)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def assert_offer_passes(message, budget=SHORT):
    status, record = pasted(message.partition("try: ")[2], "--budget", budget)
    assert (status, record["verdict"]) == (0, "pass"), record


def assert_replays(result):
    status, record = pasted(result.failure.replay)
    assert status == 1, record
    for key in ("kind", "instance", "solution", "rule"):
        assert record["failure"][key] == getattr(result.failure, key)
