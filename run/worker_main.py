"""The worker process: reads batches of jobs from its parent, and answers until the parent goes."""

import builtins
import os
import pickle
import platform
import sys
import threading
import time
from importlib.util import resolve_name
from typing import Any

import cloudpickle

from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Request, Search, Solver, off_the_clock
from ..core.streams import repair_standard_streams
from .fresh_start import clear_solver_caches, unload_users_modules
from .inbox import framed
from .parts import with_parts
from .recorder import Recorder, describe_crash
from .system import PeakMemory

REPORT_EVERY = 0.1


class Child:
    def __init__(self) -> None:
        # The pipes move out of the way of whatever a solver prints or reads.
        self.jobs, self.results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        repair_standard_streams()
        sys.stdout = sys.stderr
        self.sending = threading.Lock()
        self.recorder: Recorder | None = None
        self.loaded: tuple[AnyProblem, Search] | None = None
        self.reloading: tuple[str, list[str], bytes] | None = None  # The arguments of `load`.
        self.machine = platform.node()

    def serve(self) -> None:
        _keep_imports_off_the_clock()
        threading.Thread(target=self.keep_reporting, args=(os.getppid(),), daemon=True).start()
        while True:
            try:
                setup, batch = pickle.load(self.jobs)
            except EOFError:
                return
            try:
                if setup is not None:
                    self.load(*setup)
                instances, request = pickle.loads(batch)
                if request.fresh:
                    self.start_afresh()
                    instances, request = pickle.loads(batch)  # Its classes may be new.
            except BaseException as error:
                failed = Run("", "", "", "one")
                describe_crash(failed, error)
                self.send("failed", failed.error, failed.fault)
                return
            self.send("ready")
            for instance in instances:
                # Measuring costs more than a small Sudoku does, so a batch goes without.
                self.run(instance, request, PeakMemory() if len(instances) == 1 else None)

    def load(self, folder: str, path: list[str], payload: bytes) -> None:
        os.chdir(folder)
        # After ours, so that a user's `random.py` cannot stand in for Python's.
        sys.path += [entry for entry in path if entry not in sys.path]
        problem, solver = pickle.loads(payload)
        assert isinstance(solver, Solver)
        self.loaded = problem, with_parts(problem, solver.load())
        has_users_code = solver.fingerprint and not solver.is_program
        self.reloading = (folder, path, payload) if has_users_code else None

    def start_afresh(self) -> None:
        clear_solver_caches()
        if self.reloading:
            unload_users_modules()
            self.load(*self.reloading)

    def run(self, instance: Any, request: Request, memory: PeakMemory | None) -> None:
        assert self.loaded is not None
        problem, search = self.loaded
        run = Run("", "", "", request.ask, seed=request.seed, machine=self.machine)
        self.recorder = recorder = Recorder(problem, instance, request, run, self.send)
        recorder.record(search)
        if memory:
            run.peak_bytes = memory.risen()
        recorder.report(ended=True)

    def send(self, *message: Any) -> None:
        try:
            data = pickle.dumps(message)
        except (pickle.PicklingError, AttributeError):  # A solution of a class from a notebook.
            data = cloudpickle.dumps(message)
        with self.sending:
            try:
                self.results.write(framed(data))
                self.results.flush()
            except OSError:
                os._exit(1)

    def keep_reporting(self, parent: int) -> None:
        """What a search has found must not wait on its next word, which may never come."""
        while os.getppid() == parent:
            time.sleep(REPORT_EVERY)
            if self.recorder:
                self.recorder.report()
        os._exit(1)


def _keep_imports_off_the_clock() -> None:
    """A solver may import a library only once an instance calls for it."""
    plain_import = builtins.__import__

    def untimed_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package = (globals or {}).get("__package__") if level else None
        module = sys.modules.get(resolve_name("." * level + name, package) if package else name)
        loaded = module and all(hasattr(module, each) for each in fromlist or ())
        if loaded or threading.current_thread() is not threading.main_thread():
            return plain_import(name, globals, locals, fromlist, level)
        with off_the_clock():
            return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = untimed_import


if __name__ == "__main__":
    Child().serve()
    os._exit(0)
