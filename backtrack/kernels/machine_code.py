"""Kernels that start without numba, which takes longer to import than most searches take to run.

numba compiles such a kernel once, as a C function of pointers and integers. Its machine code is
kept on disk, and later processes load that with llvmlite alone. Any failure of the disk only means
compiling again.
"""

import ctypes
import functools
import hashlib
import importlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from ...core.solver import off_the_clock
from . import checked_file

_HERE = Path(__file__).parent
_in_use: list[object] = []  # Machine code is freed with the object that owns it.


@functools.cache
def _processor() -> tuple[str, str]:
    """The name and the features of the processor to compile for. numba's settings apply."""
    chosen, features = os.environ.get("NUMBA_CPU_NAME", ""), ""
    # LLVM calls a processor that is newer than itself "generic" too, but numba uses its features.
    if chosen.lower() != "generic":
        with suppress(RuntimeError):  # LLVM cannot tell on every system.
            features = llvm.get_host_cpu_features().flatten()
    return chosen or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def has_feature(name: str) -> bool:
    """Whether kernels are compiled for a processor with this feature, as LLVM spells it."""
    return f"+{name}" in _processor()[1].split(",")


class CKernel:
    """A function in `kernels/` that takes addresses, then 32-bit integers, and returns one.

    It is kept on disk only if it makes no array and inlines all its subroutines.
    `place` is as in "queens.vector_kernel:advance_by_8".
    """

    def __init__(self, place: str, addresses: int, integers: int) -> None:
        self._module, _, self._name = place.partition(":")
        self._addresses, self._integers = addresses, integers

    @functools.cached_property
    def call(self) -> Callable[..., int]:
        """Pass each address as a ctypes array or pointer, since a plain int is cut to 32 bits."""
        with off_the_clock():
            # Declaring the arguments' types would double the cost of a call.
            return ctypes.CFUNCTYPE(ctypes.c_int64)(self._address())

    def _address(self) -> int:
        recipe = self._recipe()
        for path in self._paths():
            if (content := checked_file.read(path, recipe)) is not None:
                return _load(bytes(content))
        compiled = self._compile()
        _in_use.append(compiled)
        content = None
        with suppress(Exception):  # The kernel works without being kept.
            content = _machine_code(compiled)
        if content is None:
            return compiled.address
        for path in self._paths():
            with suppress(OSError):
                checked_file.write(path, recipe, content)
                break
        return _load(content)

    def _compile(self) -> Any:
        import numba

        function = getattr(importlib.import_module(f".{self._module}", __package__), self._name)
        arguments = [numba.types.voidptr] * self._addresses + [numba.int32] * self._integers
        return numba.cfunc(numba.int64(*arguments), error_model="numpy")(function)

    def _recipe(self) -> bytes:
        """The source that may be compiled in: the kernel's folder, and the shared files here."""
        folders = _HERE, _HERE.joinpath(*self._module.split(".")[:-1])
        files = sorted(file for folder in folders for file in folder.glob("*.py"))
        return b"".join(file.read_bytes() for file in files) + self._name.encode()

    def _paths(self) -> Iterator[Path]:
        """Where the machine code may be kept, in the order that numba tries its own folders."""
        options = [os.environ.get(f"NUMBA_{option}") for option in ("BOUNDSCHECK", "OPT")]
        settings = llvmlite.__version__, llvm.get_process_triple(), _processor(), options, _HERE
        digest = hashlib.sha256(repr(settings).encode()).hexdigest()[:24]
        name = f"{self._module}.{self._name}.{digest}.kernel"
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        yield Path(chosen or _HERE / "__pycache__", name)
        with suppress(RuntimeError):
            yield checked_file.users_cache_folder() / name


def _machine_code(compiled: Any) -> bytes | None:
    """The function's name, a newline and an object file. None if the code calls back into numba."""
    module, machine = llvm.parse_assembly(compiled.inspect_llvm()), _target_machine()
    # Remove numba's handling of exceptions, if the kernel can raise none, and its unused helpers.
    for function in module.functions:
        if not function.is_declaration and function.name != compiled.native_name:
            function.linkage = "internal"
    _remove_unused_code(module, machine)
    outside = (
        each for each in (*module.functions, *module.global_variables) if each.is_declaration
    )
    if not all(each.name.startswith("llvm.") for each in outside):
        return None
    return compiled.native_name.encode() + b"\n" + machine.emit_object(module)


def _remove_unused_code(module: Any, machine: llvm.TargetMachine) -> None:
    passes: Any = llvm.create_new_module_pass_manager()
    if hasattr(passes, "add_ipsccp_pass"):
        passes.add_ipsccp_pass()
        passes.add_simplify_cfg_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    else:  # llvmlite 0.44 has these passes only in its older manager.
        passes = vars(llvm)["create_module_pass_manager"]()
        passes.add_ipsccp_pass()
        passes.add_cfg_simplification_pass()
        passes.add_global_dce_pass()
        passes.run(module)


def _load(content: bytes) -> int:
    name, _, object_file = content.partition(b"\n")
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    _in_use.append(engine)
    return engine.get_function_address(name.decode())


def _target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor(), opt=3, jit=True)
