"""The disk cache of compiled kernels. Any failure here only means compiling again.

numba's own cache runs a damaged file, misses a change to a function in another file, and fails
where it cannot write. So numba only chooses the folder, and each entry is one checked file.
"""

import ast
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import caching, config, serialize

from . import checked_file

_OPTIONS = "BOUNDSCHECK", "OPT"  # These settings of numba change the machine code.
_sources: dict[Path, tuple[bytes, list[Path]]] = {}  # Each file's text, and the files it imports.


class CodeCache(caching.FunctionCache):
    """Raises if there is no folder to write to, or if numba stores its entries in another way."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        del self._cache_file  # This raises if numba would not use the replacement below.
        source = Path(function.__code__.co_filename)
        stem = Path(self.cache_path, f"{source.stem}.{function.__name__}")
        self._cache_file = _Entries(stem, _digest_of_sources(source))

    def load_overload(self, *arguments: Any, **keywords: Any) -> Any:
        with suppress(Exception):
            return super().load_overload(*arguments, **keywords)

    def save_overload(self, *arguments: Any, **keywords: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments, **keywords)


class _Entries:
    """One kernel's files: one for each signature and processor."""

    def __init__(self, stem: Path, sources: bytes) -> None:
        self.stem, self.sources = stem, sources

    def load(self, key: Any) -> Any:
        path = self._path(key)
        content = checked_file.read(path, self.sources + path.name.encode())
        return None if content is None else pickle.loads(content)

    def save(self, key: Any, compiled: Any) -> None:
        path = self._path(key)
        checked_file.write(path, self.sources + path.name.encode(), serialize.dumps(compiled))

    def _path(self, key: Any) -> Path:
        options = [getattr(config, option) for option in _OPTIONS]
        settings = numba.__version__, llvmlite.__version__, sys.version, options
        name = hashlib.sha256(repr((key, settings)).encode()).hexdigest()[:24]
        return Path(f"{self.stem}.{name}.kernel")


def _digest_of_sources(source: Path) -> bytes:
    """A hash of a file and of its relative imports, since any of them may be compiled in."""
    files = [source]
    for file in files:
        files.extend(other for other in _read(file)[1] if other not in files)
    return hashlib.sha256(b"".join(_read(file)[0] for file in files)).digest()


def _read(file: Path) -> tuple[bytes, list[Path]]:
    """A file is read once, since a later edit is not in the code that this process compiles."""
    if file not in _sources:
        text = file.read_bytes()
        # What the decorators import is never compiled into a kernel.
        imports = [] if file == Path(__file__).with_name("jit.py") else _imports(file, text)
        _sources[file] = text, list(dict.fromkeys(imports))
    return _sources[file]


def _imports(file: Path, text: bytes) -> Iterator[Path]:
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            base = file.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))
            modules = [base, base / "__init__", *(base / alias.name for alias in statement.names)]
            yield from filter(Path.is_file, (Path(f"{module}.py") for module in modules))
