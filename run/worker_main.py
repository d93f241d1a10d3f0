"""The worker process. It runs each batch that its parent sends, until the parent is gone."""

import builtins
import os
import pickle
import platform
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from importlib.util import resolve_name
from typing import Any

from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Request, Search, Solver, off_the_clock
from ..core.streams import repair_standard_streams
from .fresh_start import clear_solver_caches, unload_users_modules
from .messages import Message, encoded
from .parts import with_parts
from .peak_memory import PeakMemory
from .recorder import Handler, Recorder, describe_crash

REPORT_EVERY = 0.1  # Seconds between updates on a run that is under way.
LINES_IN_A_WRITE = 64  # A write for each line would take a large share of a tiny run.


class WorkerProcess:
    def __init__(self) -> None:
        # The pipes get new descriptors, so that a solver that prints or reads cannot touch them.
        self.batches, self.results = os.fdopen(os.dup(0), "rb"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        repair_standard_streams()
        sys.stdout = sys.stderr
        self.send_lock = threading.Lock()
        self.lines: deque[str] = deque()  # Finished runs that have not been sent yet.
        self.recorder: Recorder | None = None
        self.loaded: tuple[AnyProblem, Solver, Search] | None = None
        self.users_setup: tuple[str, list[str], bytes] | None = None  # For loading it again.
        self.log: AbstractContextManager[None] | None = None

    def serve(self) -> None:
        while sys.argv[1:]:  # These are the modules that `launch` was given.
            import_module(sys.argv.pop())
        _keep_imports_off_the_clock()
        platform.node()  # On Windows its first call runs a command, which the log would notice.
        threading.Thread(target=self.keep_reporting, daemon=True).start()
        while True:
            try:
                setup, batch = pickle.load(self.batches)
            except EOFError:
                return
            try:
                if setup is not None:
                    folder, path, payload, is_users = setup
                    if is_users:
                        self.log_inputs(folder)
                    self.load(folder, path, payload)
                items, request, handler = pickle.loads(batch)
                if request.fresh:
                    self.start_afresh()
                    items, request, handler = pickle.loads(batch)  # Its classes may be new.
            except BaseException as error:
                failed = Run("", "", "", "one")
                describe_crash(failed, error)
                self.send(("failed", failed.error, failed.fault))
                return
            self.send(("ready",))
            self.run_batch(items, request, handler)

    def log_inputs(self, folder: str) -> None:
        """Begin a log that lasts as long as the process, since what was read may be kept in it."""
        from .inputs import InputLog

        if self.log is None:
            self.log = InputLog(folder, lambda inputs: self.send(("inputs", inputs))).recording()
            self.log.__enter__()

    def load(self, folder: str, path: list[str], payload: bytes) -> None:
        os.chdir(folder)
        # The parent's folders go last, so that a user's `random.py` cannot replace Python's.
        sys.path += [entry for entry in path if entry not in sys.path]
        problem, solver = pickle.loads(payload)
        assert isinstance(solver, Solver)
        self.loaded = problem, solver, with_parts(problem, solver.load())
        has_users_code = solver.fingerprint and not solver.is_program
        self.users_setup = (folder, path, payload) if has_users_code else None

    def start_afresh(self) -> None:
        clear_solver_caches()
        if self.users_setup:
            unload_users_modules()
            self.load(*self.users_setup)

    def run_batch(self, items: Sequence[Any], request: Request, handler: Handler | None) -> None:
        assert self.loaded is not None
        problem, solver, search = self.loaded
        self.recorder = recorder = Recorder(problem, solver.name, search, request, self.send)
        # Measuring memory takes longer than a tiny run, so only a lone run is measured.
        recorder.memory = PeakMemory() if len(items) == 1 else None
        with recorder.keeping_time():
            results = handler(recorder, items) if handler else map(recorder.record, items)
            for result in results:
                if not isinstance(result, str):
                    self.send(recorder.ending(result))
                    continue
                self.lines.append(result)
                # A user's code may end the process, and the parent must then know on which item.
                if solver.fingerprint or len(self.lines) >= LINES_IN_A_WRITE:
                    self.send()
        self.send()

    def send(self, *messages: Message) -> None:
        """The lines that are waiting go first."""
        with self.send_lock:
            if lines := [self.lines.popleft() for _ in range(len(self.lines))]:
                messages = (("lines", lines), *messages)
            data = b"".join(map(encoded, messages))
            try:
                while data:
                    data = data[os.write(self.results, data) :]
            except OSError:
                os._exit(1)

    def keep_reporting(self) -> None:
        """Send what a search has found even if it never yields again."""
        while True:
            time.sleep(REPORT_EVERY)
            self.send()
            if self.recorder:
                self.recorder.send_update()


def _keep_imports_off_the_clock() -> None:
    """Stop the clock during imports, since a solver may import a library in the middle of a run."""
    plain_import = builtins.__import__
    main_thread, importing = threading.get_ident(), False

    def untimed_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        nonlocal importing
        if importing or threading.get_ident() != main_thread:
            return plain_import(name, globals, locals, fromlist, level)
        package = (globals or {}).get("__package__") if level else None
        module = sys.modules.get(resolve_name("." * level + name, package) if package else name)
        if module and all(hasattr(module, each) for each in fromlist or ()):
            return plain_import(name, globals, locals, fromlist, level)
        importing = True
        try:
            with off_the_clock():
                return plain_import(name, globals, locals, fromlist, level)
        finally:
            importing = False

    builtins.__import__ = untimed_import


if __name__ == "__main__":
    WorkerProcess().serve()
    os._exit(0)
