"""Where compiled kernels are kept. Whatever goes wrong here costs a compilation and nothing else.

numba's own cache runs a damaged file, misses a change to a callee in another file, and fails where
it cannot write. Its index and data are separate files, so two processes can also pair one's index
with the other's code. Here an entry is one file, put in place whole, under a checksum that covers
what it was compiled from and for.
"""

import ast
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import caching, config, serialize

_DIGEST_BYTES = hashlib.sha256().digest_size
_OPTIONS = "BOUNDSCHECK", "OPT"  # Settings of numba's that change the code.
_sources: dict[Path, tuple[bytes, list[Path]]] = {}  # Each file's text, and the files it imports.


class KernelCache(caching.FunctionCache):
    """Raises RuntimeError where numba finds no folder that it can write to."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        source = Path(function.__code__.co_filename)
        stem = Path(self.cache_path, f"{source.stem}.{function.__name__}")
        self._cache_file = _Entries(stem, _digest_of_sources(source))

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk, or a folder that has gone.
            super().save_overload(sig, data)


class _Entries:
    """One kernel's files: one for each signature and processor."""

    def __init__(self, stem: Path, sources: bytes) -> None:
        self.stem, self.sources = stem, sources

    def load(self, key: Any) -> Any:
        path = self._path(key)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, payload = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        return pickle.loads(payload) if checksum == self._checksum(path, payload) else None

    def save(self, key: Any, compiled: Any) -> None:
        path, payload = self._path(key), serialize.dumps(compiled)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        try:
            draft.write_bytes(self._checksum(path, payload) + payload)
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        options = [getattr(config, option) for option in _OPTIONS]
        settings = numba.__version__, llvmlite.__version__, sys.version, options
        name = hashlib.sha256(repr((key, settings)).encode()).hexdigest()[:24]
        return Path(f"{self.stem}.{name}.kernel")

    def _checksum(self, path: Path, payload: bytes) -> bytes:
        return hashlib.sha256(self.sources + path.name.encode() + payload).digest()


def _digest_of_sources(source: Path) -> bytes:
    """Of a file and all that it imports relatively: any callee or constant may be compiled in."""
    files = [source]
    for file in files:
        files.extend(other for other in _read(file)[1] if other not in files)
    return hashlib.sha256(b"".join(_read(file)[0] for file in files)).digest()


def _read(file: Path) -> tuple[bytes, list[Path]]:
    """A file is read once, since a later edit is not in the code that this process compiles."""
    if file not in _sources:
        text = file.read_bytes()
        # The decorators' own imports only time and store a kernel.
        imports = [] if file == Path(__file__).with_name("jit.py") else _imports(file, text)
        _sources[file] = text, list(dict.fromkeys(imports))
    return _sources[file]


def _imports(file: Path, text: bytes) -> Iterator[Path]:
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            base = file.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))
            modules = [base, base / "__init__", *(base / alias.name for alias in statement.names)]
            yield from filter(Path.is_file, (Path(f"{module}.py") for module in modules))
