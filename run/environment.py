"""Where a run was made. Timings from different environments are never compared."""

import functools
import hashlib
import platform
from pathlib import Path
from typing import Any

import psutil

from .system import cores, processor_name

Environment = dict[str, Any]
_LIBRARIES = ("twofold", "ortools", "numba", "numpy", "python-constraint2")


@functools.cache
def this_environment() -> Environment:
    from importlib import metadata  # It is slow to import.

    return {
        "machine": platform.node(),
        "processor": processor_name(),
        "cores": cores(),
        "memory_bytes": psutil.virtual_memory().total,
        "system": f"{platform.system()} {platform.machine()}",
        "versions": {
            "python": platform.python_version(),
            **{library: metadata.version(library) for library in _LIBRARIES},
            "solvers": solvers_digest(),
        },
    }


def changes(before: Environment, now: Environment, machine_too: bool = True) -> list[str]:
    """The differences that could change a timing or an answer, in words."""

    def facts(environment: Environment) -> dict[str, Any]:
        machine = {key: environment.get(key) for key in ("machine", "processor") if machine_too}
        return machine | environment.get("versions", {})

    old, new = facts(before), facts(now)
    return [f"{key} was {old.get(key)}, is {new[key]}" for key in new if old.get(key) != new[key]]


@functools.cache
def solvers_digest() -> str:
    """A hash of our solvers' source, which can change while the version number does not."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for folder in ("backtrack", "models", "problems"):
        for file in sorted((root / folder).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
