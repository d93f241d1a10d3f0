"""A user's Python file as a module that can travel to a worker, or to another machine."""

import hashlib
import importlib.abc
import importlib.util
import linecache
import os
import sys
import sysconfig
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from ..core.errors import InputError
from ..core.user_errors import as_input_error, is_users
from .inputs import Files, InputLog, Inputs
from .pickling import LOADS_ITSELF

Source = tuple[str, bytes]  # A file's path, and what it held when it was read.
_PACKAGES = sysconfig.get_paths()["purelib"]
_neighbours_imported: set[str] = set()


@dataclass(frozen=True)
class UserFile:
    """Unpickling one runs it, so that what it defines can then be unpickled by name."""

    source: Source
    neighbours: dict[str, Source]  # The user's other modules that it imports, by name.
    inputs: Inputs = field(default_factory=dict)  # Every file that it read when it was run.

    @property
    def fingerprint(self) -> str:
        texts = [text for _, text in (self.source, *self.neighbours.values())]
        return hashlib.sha256(b"\0".join(texts)).hexdigest()[:16]

    @property
    def module(self) -> ModuleType:
        return sys.modules[_module_name(self.source)]

    @property
    def modules(self) -> list[ModuleType]:
        """Its own module, and then those of its neighbours."""
        return [self.module, *(sys.modules[name] for name in self.neighbours)]

    def is_current(self) -> bool:
        try:
            unchanged = Path(self.source[0]).read_bytes() == self.source[1]
        except OSError:
            return False
        return unchanged and not Files().changed(self.inputs)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self.source, self.neighbours)


def prints_aside() -> AbstractContextManager[object]:
    """Standard output is for results. Threads that each swapped it would not swap it back."""
    on_main = threading.current_thread() is threading.main_thread()
    return redirect_stdout(sys.stderr) if on_main else nullcontext()


def load(path: str) -> UserFile:
    try:
        source = (os.path.abspath(path), Path(path).read_bytes())
    except FileNotFoundError:
        raise InputError("no such file", source=path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=path) from None
    _forget_neighbours()
    importlib.invalidate_caches()
    before = set(sys.modules)
    log = InputLog(os.getcwd())
    with log.recording():
        _run(source)
    files = _note_neighbours(before | {_module_name(source)})
    neighbours = {name: (file, Path(file).read_bytes()) for name, file in files.items()}
    return UserFile(source, neighbours, log.inputs)


class ProgramModule:
    """A checked program's file, as a module that can be emptied and run again."""

    def __init__(self, path: str) -> None:
        self._path, name = path, Path(path).stem
        # Under its own name, a process that it spawns can import it. But that may be `random`.
        taken = getattr(sys.modules.get(name), "__file__", path) != path
        self._name = LOADS_ITSELF + name if taken or name in sys.stdlib_module_names else name
        self._known = {*sys.modules, self._name} - _neighbours_imported

    def restart(self) -> dict[str, Any]:
        """Its new, empty globals. The modules beside it hold its state too, and start again."""
        if len(sys.modules) > len(self._known):
            _note_neighbours(self._known)
        _forget_neighbours()
        if len(sys.modules) != len(self._known):
            self._known = {*sys.modules, self._name}
        return vars(_new_module(self._name, self._path))


def _note_neighbours(known: set[str]) -> dict[str, str]:
    """The file of each of the user's modules that is imported, and is not among `known`."""
    new = sorted(sys.modules.keys() - known)
    files = {name: getattr(sys.modules[name], "__file__", None) or "" for name in new}
    files = {name: file for name, file in files.items() if file.endswith(".py") and is_users(file)}
    _neighbours_imported.update(files)
    return files


def _forget_neighbours() -> None:
    """They may have been edited, or be another folder's."""
    while _neighbours_imported:
        sys.modules.pop(_neighbours_imported.pop(), None)


def _new_module(name: str, path: str) -> ModuleType:
    look_for_imports_in(os.path.dirname(path))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    return module


def _arrive(source: Source, neighbours: dict[str, Source]) -> UserFile:
    file = UserFile(source, neighbours)
    if getattr(sys.modules.get(_module_name(source)), "__fingerprint__", "") != file.fingerprint:
        for name in neighbours:
            sys.modules.pop(name, None)
        importer = _Importer(neighbours)
        sys.meta_path.insert(0, importer)
        try:
            _run(source)
        finally:
            sys.meta_path.remove(importer)
        vars(file.module)["__fingerprint__"] = file.fingerprint
    return file


def _module_name(source: Source) -> str:
    """Not the file's own name, which may be `models` or `random`."""
    return LOADS_ITSELF + hashlib.sha256(os.fsencode(source[0]) + source[1]).hexdigest()[:12]


def _run(source: Source) -> None:
    path, name = source[0], _module_name(source)
    module = _new_module(name, path)
    try:
        with prints_aside():
            _execute(source, module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise as_input_error(error) or InputError(str(error), source=path) from None


def _execute(source: Source, module: ModuleType) -> None:
    path, text = source
    code = compile(text, path, "exec", dont_inherit=True)
    lines = importlib.util.decode_source(text).splitlines(keepends=True)
    linecache.cache[path] = (len(text), None, lines, path)  # For messages that quote a line.
    exec(code, vars(module))


def look_for_imports_in(folder: str) -> None:
    """Before installed packages, as for a script, but after Python's own, which we need too."""
    if folder in sys.path:
        sys.path.remove(folder)
    sys.path.insert(sys.path.index(_PACKAGES) if _PACKAGES in sys.path else len(sys.path), folder)


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the neighbours that came along, whatever this machine's disk holds."""

    def __init__(self, sources: dict[str, Source]) -> None:
        self.sources = sources

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in self.sources:
            return None
        file = self.sources[fullname][0]
        folders = [os.path.dirname(file)] if file.endswith("__init__.py") else None
        return importlib.util.spec_from_file_location(
            fullname, file, loader=self, submodule_search_locations=folders
        )

    def exec_module(self, module: ModuleType) -> None:
        _execute(self.sources[module.__name__], module)
