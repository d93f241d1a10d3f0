"""Entries for `MODELS` and `SEARCHES` that name a solver without importing it."""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple


class Lazy(NamedTuple):
    """A function that only the process which runs it imports."""

    place: str  # As "package.module:function".
    summary: str = ""

    def load(self) -> Callable[..., Any]:
        module, _, name = self.place.partition(":")
        return getattr(importlib.import_module(module), name)


class General(NamedTuple):
    """One of twofold's own searches, which works on any problem that is described to it."""

    name: str


def general_searches(*names: str) -> dict[str, General]:
    """Entries for `SEARCHES`, such as `general_searches("dfs", "bfs")`.

    `dfs`, `bfs` and `iddfs` search the problem's `tree(instance)`. `copy`, `trail` and `heights`
    search its `bits(instance)`, and `constraint` solves its `constraint_model(instance)`.
    """
    return {name: General(name) for name in names}
