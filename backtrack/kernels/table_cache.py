"""Tables that take seconds to build, kept in the user's cache folder between runs.

A file is a checksum and then the table. It is put in place whole, so runs that build at the same
time do no harm, and one that fails its checksum is built again. Whatever else goes wrong with the
folder costs the next run a build, and nothing more.
"""

import hashlib
import os
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...core.solver import off_the_clock

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cached_table(name: str, recipe: bytes, build: Callable[[], np.ndarray]) -> np.ndarray:
    """An array of bytes, for reading only. A file that was made by another `recipe` is not used."""
    recipe += name.encode()
    with off_the_clock(), suppress(OSError, RuntimeError):
        content = np.fromfile(_path(name), np.uint8)
        table = content[_CHECKSUM_BYTES:]
        if content[:_CHECKSUM_BYTES].tobytes() == _checksum(recipe, table):
            return table
    with off_the_clock(f"building the {name} (first use only)"):
        table = build()
        with suppress(OSError, RuntimeError):
            _write(_path(name), _checksum(recipe, table), table)
    return table


def _path(name: str) -> Path:
    """Raises RuntimeError for a user with no home folder."""
    if chosen := os.environ.get("TWOFOLD_CACHE"):
        folder = Path(chosen).expanduser()
    elif caches := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        folder = Path(caches, "twofold")
    else:
        folder = (
            Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "twofold"
        )
    return folder / f"{name.replace(' ', '-')}.table"


def _checksum(recipe: bytes, table: np.ndarray) -> bytes:
    checksum = hashlib.sha256(recipe)
    checksum.update(table.data)
    return checksum.digest()


def _write(path: Path, checksum: bytes, table: np.ndarray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.write(checksum)
            file.write(table.data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
