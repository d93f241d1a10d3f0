"""Starts a worker's process. This file imports little, so that a command can use it first."""

import atexit
import os
import subprocess
import sys
from collections.abc import Mapping
from typing import IO

from .process_group import ProcessGroup, start_group
from .system import cores

# Every solver gets the same threads, and a replay meets sets in the same order.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
_SPARES_IMPORTS = ("cloudpickle", "numpy")  # Nearly every built-in solver needs these.

_spares: list[ProcessGroup] = []


def launch(
    *imports: str, variables: Mapping[str, str] | None = None, errors: IO[bytes] | None = None
) -> ProcessGroup:
    """The worker imports these modules before it reads its first batch."""
    return start_group(
        [sys.executable, "-P", "-m", f"{__package__}.worker_main", *imports],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={**os.environ, **ENVIRONMENT, **(variables or {})},
    )


def launch_spare() -> None:
    """Start a worker for a built-in solver, to load on another core while this process does."""
    if cores() > 1:
        _spares.append(launch(*_SPARES_IMPORTS))


def take_spare() -> ProcessGroup | None:
    try:
        return _spares.pop()
    except IndexError:
        return None


@atexit.register
def _end_spare() -> None:
    if spare := take_spare():
        spare.kill()
