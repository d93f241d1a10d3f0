"""Clears what earlier runs left in a worker, so that a timed run does all of its work."""

import sys

from ..core.user_errors import is_users

_SOLVER_PACKAGES = ("twofold.backtrack.", "twofold.models.")


def clear_solver_caches() -> None:
    """Empty every `functools` cache at the top level of our models and searches."""
    for name, module in list(sys.modules.items()):
        if name.startswith(_SOLVER_PACKAGES):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def unload_users_modules() -> None:
    """A user's cache can be anywhere in their modules, so they are imported again when used."""
    files = {
        name: str(getattr(module, "__dict__", {}).get("__file__") or "")
        for name, module in list(sys.modules.items())
    }
    # A library may be installed anywhere, and one with compiled parts cannot be imported twice.
    libraries = {
        name.partition(".")[0]
        for name, file in files.items()
        if file.endswith((".so", ".pyd")) or "site-packages" in file or "dist-packages" in file
    }
    for name, file in files.items():
        if file.endswith(".py") and name.partition(".")[0] not in libraries and is_users(file):
            del sys.modules[name]
