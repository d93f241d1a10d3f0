"""Tables that take seconds to build, kept in the user's cache folder between runs.

Any failure of that folder only means building the table again.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...core.solver import off_the_clock
from . import checked_file


def cached_table(name: str, recipe: bytes, build: Callable[[], np.ndarray]) -> np.ndarray:
    """An array of bytes, for reading only. A file that was made by another `recipe` is not used."""
    recipe += name.encode()
    with off_the_clock(), suppress(RuntimeError):
        if (content := checked_file.read(_path(name), recipe)) is not None:
            return np.frombuffer(content, np.uint8)
    with off_the_clock(f"building the {name} (first use only)"):
        table = build()
        with suppress(OSError, RuntimeError):
            checked_file.write(_path(name), recipe, table.tobytes())
    return table


def _path(name: str) -> Path:
    return checked_file.users_cache_folder() / f"{name.replace(' ', '-')}.table"
