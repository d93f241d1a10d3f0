"""Where a run was made. Timings from different environments are never set against each other."""

import functools
import hashlib
import platform
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from .system import cores, processor_name

Environment = dict[str, Any]
_LIBRARIES = ("twofold", "ortools", "numba", "numpy", "python-constraint2")


@functools.cache
def this_environment() -> Environment:
    return {
        "machine": platform.node(),
        "processor": processor_name(),
        "cores": cores(),
        "memory_bytes": psutil.virtual_memory().total,
        "system": f"{platform.system()} {platform.machine()}",
        "versions": {
            "python": platform.python_version(),
            **{library: metadata.version(library) for library in _LIBRARIES},
            "solvers": _solvers_digest(),
        },
    }


def changes(before: Environment, now: Environment, machine_too: bool = True) -> list[str]:
    """What differs that could move a timing or an answer, in words."""

    def facts(environment: Environment) -> dict[str, Any]:
        machine = {key: environment.get(key) for key in ("machine", "processor") if machine_too}
        return machine | environment.get("versions", {})

    old, new = facts(before), facts(now)
    return [f"{key} was {old.get(key)}, is {new[key]}" for key in new if old.get(key) != new[key]]


def _solvers_digest() -> str:
    """A checkout's solvers change between one version number and the next."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for folder in ("backtrack", "models", "problems"):
        for file in sorted((root / folder).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
