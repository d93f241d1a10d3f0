"""The `assert_correct` fixture. Every pytest run loads this file, so it imports twofold late."""

from collections.abc import Callable
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("twofold").addoption(
        "--twofold-budget",
        type=float,
        metavar="SEC",
        help="seconds for each assert_correct, in place of the test's own budget",
    )


@pytest.fixture
def assert_correct(request: pytest.FixtureRequest) -> Callable[..., Any]:
    """`twofold.api.assert_correct`, with failures saved under the root of the project."""
    from . import checks

    budget = request.config.getoption("--twofold-budget")
    saved = request.config.rootpath / checks.SAVED_FAILURES

    def with_project_options(problem: Any, program: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        chosen = {"saved": saved, **options, **({} if budget is None else {"budget": budget})}
        return checks.assert_correct(problem, program, **chosen)

    return with_project_options
