"""Sending problems, solvers and instances to another process, users' functions included."""

import functools
import hashlib
import inspect
import io
import marshal
import pickle
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from ..core.errors import InputError
from ..core.user_errors import is_users
from . import notebook_cells

LOADS_ITSELF = "twofold_user_"  # How the names begin of modules that arrange their own journey.
_CACHED = type(functools.cache(len))
_modules_seen: set[str] = set()


def dumps(value: Any) -> bytes:
    stream = io.BytesIO()
    try:
        _Pickler(stream).dump(value)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"solvers run in another process, and this cannot be sent there: {error}. "
            "Build a CpModel inside the model function, and keep open files out of closures"
        ) from None
    return stream.getvalue()


def dumps_as_it_stands(function: Callable[..., Any]) -> bytes:
    """With the globals that it uses as they are now, so that its module is not run again."""
    module = inspect.getmodule(function)
    is_registered = module and module.__name__ in cloudpickle.list_registry_pickle_by_value()
    if is_registered or not (module and is_users(getattr(module, "__file__", None) or "<frozen")):
        return dumps(function)
    _modules_seen.add(module.__name__)
    cloudpickle.register_pickle_by_value(module)
    try:
        return dumps(function)
    finally:
        cloudpickle.unregister_pickle_by_value(module)
        _modules_seen.discard(module.__name__)


class _Pickler(cloudpickle.Pickler):
    """cloudpickle sends a module's function by name, even where no import would find the module."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, CodeType):  # cloudpickle may drop its file name, which messages need.
            if cell := notebook_cells.cell_of(obj):
                return notebook_cells.unpacked, notebook_cells.packed(obj, cell)
            return marshal.loads, (marshal.dumps(obj),)
        if isinstance(obj, _CACHED) and _goes_by_value(obj.__module__):
            return functools.cache, (obj.__wrapped__,)
        if isinstance(obj, FunctionType | type) and obj.__module__ not in _modules_seen:
            _modules_seen.add(obj.__module__)
            module = sys.modules.get(obj.__module__)
            if module and _only_exists_here(module):
                cloudpickle.register_pickle_by_value(module)
        return super().reducer_override(obj)


def functions_sent_with(value: Any) -> list[FunctionType]:
    """Those that it holds or uses, however indirectly: helpers, methods and closures."""
    found: list[FunctionType] = []

    class Collector(_Pickler):
        def reducer_override(self, obj: Any) -> Any:
            found.extend([obj] if isinstance(obj, FunctionType) else [])
            return super().reducer_override(obj)

    Collector(io.BytesIO()).dump(value)
    return found


def digest_of(value: Any) -> str:
    """A short hash of all that would be sent for `value`: for a function, its closure too."""
    stream = io.BytesIO()
    try:
        _SteadyPickler(stream).dump(value)
    except Exception:  # It is reported, with advice, if it has to be sent to a worker.
        stream.write(repr(value).encode())
    return hashlib.sha256(stream.getvalue()).hexdigest()[:16]


class _SteadyPickler(_Pickler):
    """Writes the same bytes in every process, which are only good for hashing."""

    def persistent_id(self, obj: Any) -> Any:
        if isinstance(obj, CodeType):  # Later versions of marshal depend on reference counts.
            return marshal.dumps(obj, 2).hex()
        if type(obj) in (set, frozenset):
            return f"{type(obj).__name__} {sorted(map(digest_of, obj))}"
        return None


def _goes_by_value(module: str) -> bool:
    return module == "__main__" or module in cloudpickle.list_registry_pickle_by_value()


def _only_exists_here(module: ModuleType) -> bool:
    """As with a test file, or a module that was loaded by its path."""
    file = getattr(module, "__file__", None)
    if not file or not is_users(file) or module.__name__.startswith(LOADS_ITSELF):
        return False
    spec, folders = None, None
    for part in module.__name__.split("."):
        if (spec := PathFinder.find_spec(part, folders)) is None:
            return True
        folders = list(spec.submodule_search_locations or ())
    return spec is None or spec.origin != file
