"""Notes which files a user's code imports or reads, so that a stored run can be told to be stale.

The functions that read files are wrapped. An audit hook would see a little more, but Python also
calls it for every `id()`, which makes a search that uses `deepcopy` a third slower.
"""

import functools
import hashlib
import os
import pkgutil
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.machinery import ExtensionFileLoader, SourceFileLoader
from types import CodeType
from typing import Any

from ..core.patching import replaced
from ..core.run import Run
from ..core.solver import off_the_clock
from ..core.user_errors import is_users
from . import scratch
from .pickling import digest_of

# From a key such as "content data/words.txt" to what was found there.
Inputs = Mapping[str, str]
MOST_INPUTS = 200  # Each stored run lists them all. With more, the run is simply not reused.
_INSTANCE = "instance"

# Functions whose first argument is a path, each with what it learns about that path.
_READERS = {
    "builtins.open": "content",
    "io.open": "content",
    "io.open_code": "content",
    "os.open": "content",
    "os.stat": "type",
    **{f"os.path.{name}": "type" for name in ("exists", "isfile", "isdir") if os.name == "nt"},
    "os.listdir": "names",
    "os.scandir": "names",
}
# After a call of one of these, there is no telling what the code has read.
_OPAQUE = (
    "subprocess.Popen.__init__",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
    "os.fork",
    "os.system",
    "os.posix_spawn",
    "socket.socket.connect",
    "sqlite3.connect",
)


def with_instance(inputs: Inputs | None, instance: Any) -> Inputs | None:
    """The inputs to store. The instance is one, since `read` may have made it from a file."""
    return None if inputs is None else {**inputs, _INSTANCE: digest_of(instance)}


class Files:
    """The files as they are today. Each is read only once."""

    def __init__(self) -> None:
        self._state = functools.cache(_state)

    def changed(self, inputs: Inputs) -> str | None:
        """The path of an input that has changed."""
        keys = (key for key in inputs if key != _INSTANCE and self._state(key) != inputs[key])
        return next((key.partition(" ")[2] for key in keys), None)

    def why_stale(self, run: Run, instance: Any) -> str | None:
        """Why a stored run of a user's code cannot be reused, or None if it can."""
        if run.inputs is None:
            return f"it is not known which files {run.solver} reads"
        if path := self.changed(run.inputs):
            return f"{path} has changed"
        same = run.inputs.get(_INSTANCE) == digest_of(instance)
        return None if same else "an instance has changed, though its text has not"


def _state(key: str) -> str:
    kind, _, path = key.partition(" ")
    try:
        mode = stat.S_IFMT(os.stat(path).st_mode)
        if kind == "names":
            return digest_of(sorted(os.listdir(path)))
        if kind == "content" and mode == stat.S_IFREG:
            with open(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return "unreadable"
    return stat.filemode(mode)[0]


class InputLog:
    """What the user's code in this process has read so far."""

    def __init__(
        self, folder: str, on_change: Callable[[Inputs | None], None] = lambda _: None
    ) -> None:
        """Paths are kept relative to `folder`, so that a project can be moved."""
        self.folder, self._on_change = folder, on_change
        self.inputs: dict[str, str] = {}
        self._is_complete = True
        self._stamps: dict[str, object] = {}  # To notice a change without reading the file again.
        self._is_active = False

    @contextmanager
    def recording(self) -> Iterator[None]:
        with ExitStack() as stack:

            def wrap(name: str, before: Callable[..., None]) -> None:
                place, _, last = name.rpartition(".")
                with suppress(ImportError, AttributeError):  # Not every system has them all.
                    owner = pkgutil.resolve_name(place)
                    wrapper = self._wrapped(getattr(owner, last), before)
                    stack.enter_context(replaced(owner, last, wrapper))

            for name in _OPAQUE:
                wrap(name, self._lose_track)
            wrap("ctypes.CDLL.__init__", lambda _, name, *__, **___: self._read("content", name))
            wrap("importlib.machinery.ExtensionFileLoader.create_module", self._imported)
            for name, kind in _READERS.items():
                wrap(name, functools.partial(self._read, kind))
            stack.enter_context(replaced(SourceFileLoader, "get_code", self._code_getter()))
            self._is_active = True
            stack.callback(setattr, self, "_is_active", False)
            self._on_change(self.inputs)
            yield

    def _wrapped(self, function: Callable[..., Any], before: Callable[..., None]) -> Any:
        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if self._is_active:  # A library may keep the wrapper after the recording has ended.
                with suppress(TypeError, ValueError):  # The function itself says what is wrong.
                    before(*arguments, **keywords)
            return function(*arguments, **keywords)

        return call

    def _code_getter(self) -> Callable[[SourceFileLoader, str], CodeType | None]:
        """A .pyc file can miss an edit, so a user's module is always compiled from its source."""
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if not is_users(loader.path):
                return usual(loader, name)
            self._note("content", loader.path)
            return _compiled(loader.get_data(loader.path), loader.path)

        return get_code

    def _imported(self, loader: ExtensionFileLoader, _: object) -> None:
        if is_users(loader.path):
            self._note("content", loader.path)

    def _read(self, kind: str, file: Any = ".", mode: Any = "r", *_: Any, **named: Any) -> None:
        file, mode = named.get("path", file), named.get("flags", mode)
        writes_only = mode & os.O_WRONLY if isinstance(mode, int) else mode[:1] in "wax"
        if not writes_only and not isinstance(file, int) and _caller() == "user":
            self._note(kind, os.fsdecode(file or "."))

    def _lose_track(self, *_: Any, **__: Any) -> None:
        if self._is_complete and _caller() != "import":
            self._is_complete = False
            self._on_change(None)

    def _note(self, kind: str, file: str) -> None:
        path, real = os.path.abspath(file), os.path.realpath(file)
        passing = ("/proc/", "/sys/", "/dev/", os.environ.get(scratch.VARIABLE, "/dev/"))
        if real.startswith(passing) or "__pycache__" in path or not is_users(real):
            return
        with suppress(ValueError):  # On Windows it may be on another drive.
            file = os.path.relpath(path, self.folder)
        key, stamp = f"{kind} {file}", None
        with suppress(OSError):
            found = os.stat(path)
            stamp = (found.st_ctime_ns, found.st_mtime_ns, found.st_size)
        if len(self.inputs) > MOST_INPUTS or self._stamps.get(key, ()) == stamp:
            return
        self._stamps[key] = stamp
        with off_the_clock():
            state = _state(f"{kind} {path}")
            steady = self.inputs.setdefault(key, state) == state
            self._is_complete &= steady and len(self.inputs) <= MOST_INPUTS
            self._on_change(self.inputs if self._is_complete else None)


def _caller() -> str | None:
    """On whose behalf a call is made: the user's code, a library being imported, or neither."""
    frame = sys._getframe()
    while frame:
        if frame.f_code is InputLog._note.__code__:  # The log reads files itself.
            return None
        file = frame.f_code.co_filename
        # A library such as numba looks for its plug-ins on first use, through `importlib.metadata`.
        if file.startswith("<frozen importlib") or os.path.join("importlib", "metadata") in file:
            return "import"
        if is_users(file):
            return "user"
        frame = frame.f_back
    return None


@functools.cache
def _compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
