"""Pickles a person's own functions and objects for a process that cannot import their module."""

import contextlib
import functools
import inspect
import io
from collections.abc import Iterable
from typing import Any

import cloudpickle

from ...core.blame import is_users

_CACHED = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, _CACHED) and _is_own(inspect.getmodule(obj)):  # Else it goes by name.
            return functools.cache, (obj.__wrapped__,)
        return super().reducer_override(obj)


def _is_own(module: Any) -> bool:
    file = getattr(module, "__file__", None)
    return is_users(file) if file else getattr(module, "__name__", "__main__") == "__main__"


def pickled(value: Any, parts: Iterable[Any] = ()) -> bytes:
    """What the modules that define `parts` hold is sent as it stands, and not by name."""
    modules = {inspect.getmodule(part) for part in parts}
    with contextlib.ExitStack() as stack:
        for module in filter(None, modules):
            registered = module.__name__ in cloudpickle.list_registry_pickle_by_value()
            if _is_own(module) and not registered:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        _Pickler(stream := io.BytesIO()).dump(value)
        return stream.getvalue()
