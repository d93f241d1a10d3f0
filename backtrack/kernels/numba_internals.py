"""The uses of numba's private modules. If one of them moves, kernels lose speed but stay right."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import Any


def known_options(**options: Any) -> dict[str, Any]:
    """Those of these undocumented `njit` options that numba has. It raises on any other."""
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return {}
    return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}


def has_feature(name: str) -> bool:
    """Whether numba is known to compile for a processor with this feature, as LLVM spells it."""
    try:
        from numba.core.registry import cpu_target

        context: Any = cpu_target.target_context
        _, _, features = context.codegen().magic_tuple()
        return f"+{name}" in features.split(",")
    except Exception:
        return False


def cache_on_disk(compiled: Any) -> None:
    """Keep this kernel's machine code on disk. Where that fails, each process compiles its own."""
    with suppress(Exception):
        from .code_cache import CodeCache

        compiled._cache = CodeCache(compiled.py_func)


def during(kind: str, context: Callable[[], AbstractContextManager[Any]]) -> None:
    """Run each of numba's events of this kind inside a new `context`, if numba reports them."""
    with suppress(Exception):
        from numba.core.event import Listener, register

        entered: list[ExitStack] = []

        class InContext(Listener):
            def on_start(self, event: Any) -> None:
                entered.append(ExitStack())
                entered[-1].enter_context(context())

            def on_end(self, event: Any) -> None:
                entered.pop().close()

        register(kind, InContext())
