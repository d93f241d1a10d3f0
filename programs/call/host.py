"""The process in which a Python program runs. It is started by its path and imports none of ours.

It reads a setup and then calls. For each call it says "loaded", "stopped" (so that the time between
is the program's own) and then what came of it. A script is run once, and the process then ends.
"""

import builtins
import io
import marshal
import os
import pickle
import sys
import types
from collections.abc import Iterator
from itertools import islice
from typing import Any

MOST_PROMPTS = 20_000
MOST_REFUSALS = 50  # Of the instance, by a prompt that asks for it again.
DEEPEST_VALUE = 12


class TooManyPrompts(BaseException):
    pass


class Unordered(list[Any]):
    """A set whose items may have become lists. It travels under a set's name."""

    def __reduce__(self) -> tuple[Any, ...]:
        return frozenset, (list(self),)


class Keyboard:
    """Stands in for `input`: first the lines that were given, then empty ones."""

    def __init__(self, expects_end: bool) -> None:
        self.expects_end, self.empty_lines = expects_end, 0
        self.answered: set[tuple[types.CodeType, int]] = set()  # The places that were given a line.

    def __call__(self, prompt: object = "") -> str:
        line, caller = sys.stdin.readline(), sys._getframe(1)
        place = (caller.f_code, caller.f_lineno)
        if line:
            self.answered.add(place)
            print()  # As the Enter key would, so that an answer does not share a prompt's line.
            return line.removesuffix("\n")
        if self.expects_end and not prompt:
            raise EOFError
        self.empty_lines += 1
        if self.empty_lines > (MOST_REFUSALS if place in self.answered else MOST_PROMPTS):
            raise TooManyPrompts
        print(prompt)
        return ""


def plain(value: Any, depth: int = 0) -> Any:
    """A copy made of built-in types alone."""
    if value is None or type(value) in (bool, int, str):
        return value
    if depth > DEEPEST_VALUE:
        return "..."
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, dict):
        pairs = ((plain(key, depth + 1), plain(item, depth + 1)) for key, item in value.items())
        return {
            key if isinstance(key, int | str | tuple) else str(key): item for key, item in pairs
        }
    if isinstance(value, set | frozenset):
        return Unordered(sorted((plain(item, depth + 1) for item in value), key=repr))
    if hasattr(value, "_name_"):  # A member of an enumeration.
        return plain(value.value if isinstance(value.value, int | str) else value.name, depth + 1)
    if hasattr(value, "__iter__") and not isinstance(value, str | bytes):
        items = [item if type(item) is int else plain(item, depth + 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    text = str(value)
    return None if text == object.__repr__(value) else text  # Then it says nothing.


class Call:
    """One call: the names at hand, and how the lists among them looked before it."""

    def __init__(self, setup: dict[str, Any], names: dict[str, Any]) -> None:
        self.setup, self.names = setup, names
        self.module: dict[str, Any] = {}
        self.before: dict[str, Any] = {}
        self.report: dict[str, Any] = {"notes": []}

    def scope(self) -> dict[str, Any]:
        theirs = {name: self.module[name] for name in self.setup["theirs"] if name in self.module}
        return self.module | self.names | theirs

    def look(self) -> dict[str, Any]:
        scope = self.scope()
        found = {name: scope.get(name) for name in (*self.names, *self.setup["watched"])}
        return {
            name: plain(value)
            for name, value in found.items()
            if isinstance(value, list | dict) or getattr(value, "ndim", 0)
        }

    def set(self, name: str) -> Any:
        value = eval(marshal.loads(self.setup["sets"][name]), self.module | self.names)
        self.before[name] = plain(value)
        return value

    def load(self) -> None:
        """Run the file's statements. Only those that the search needs may fail the load."""
        path = self.setup["path"]
        module = types.ModuleType("__main__" if self.setup["script"] else "twofold_checked")
        sys.modules[module.__name__] = module
        self.module = vars(module)
        self.module.update(__file__=path, __twofold_set__=self.set)
        for source, wanted in self.setup["supplied"].items():
            self.module.update({name: getattr(__import__(source), name, None) for name in wanted})
            self.module[source] = __import__(source)
        for code, needed in self.setup["statements"]:
            try:
                exec(marshal.loads(code), self.module)
            except (Exception, SystemExit):
                if needed:
                    raise

    def evaluate(self, arguments: list[str]) -> Any:
        value: Any = None
        for code, assigned in self.setup["steps"]:
            self.before = self.look() | self.before
            scope = self.scope()
            value = eval(marshal.loads(code), scope)
            self.names.update({name: scope[name] for name in assigned if name in scope})
            self.before = {name: was for name, was in self.before.items() if name not in assigned}
        if not self.setup["takes_arguments"]:
            return value
        if self.setup["by_name"]:
            return value(**{name: self.names[name] for name in arguments})
        return value(*(self.names[name] for name in arguments))

    def drained(self, answers: Iterator[Any], most: int | None) -> list[Any]:
        """Each item as it was when it was yielded, as a loop over the generator would see it."""
        found, last, reused = [], None, False
        for item in islice(answers, most):
            found.append(plain(item))
            reused = reused or (item is last and found[-1] != found[-2:][0])
            last = item
        if reused:
            self.report["notes"].append(
                "it yields one list and goes on changing it: right in a loop, wrong in list(...)"
            )
        self.report["yielded"] = True
        return found


class Host:
    def __init__(self, given: str, output: str) -> None:
        self.calls, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), 1)
        self.given, self.environment = (
            given,
            {k: v for k, v in os.environ.items() if k.startswith("TWOFOLD_")},
        )
        self.setup: dict[str, Any] = pickle.load(self.calls)
        self.module: dict[str, Any] | None = None
        sys.path[:0] = self.setup["folders"]

    def send(self, message: Any) -> None:
        pickle.dump(message, self.replies)
        self.replies.flush()

    def serve(self) -> None:
        while self.calls.peek(1):
            self.send(self.answer(**pickle.load(self.calls)))
            if self.setup["script"]:
                return

    def answer(
        self, names: dict[str, Any], arguments: list[str], argv: list[str], most: int | None
    ) -> dict[str, Any]:
        call, keyboard = Call(self.setup, names), self.connect(argv)
        report, value, stage = call.report, None, "load"
        try:
            if not self.setup["script"]:
                self.load(call)
            stage = "run"
            self.send("loaded")
            if self.setup["script"]:
                call.load()
            else:
                value = call.evaluate(arguments)
                if isinstance(value, Iterator):
                    value = call.drained(value, most)
        except SystemExit as leaving:
            if self.setup["script"]:
                self.send(self.finished(call, None))
                raise
            report.update(exited=True, error=self.traceback(leaving))
        except (MemoryError, TooManyPrompts) as error:
            report["ending"] = "memory" if isinstance(error, MemoryError) else "flood"
            report["at_input"] = isinstance(error, TooManyPrompts)
        except BaseException as error:
            report.update(ending="crash", error=self.traceback(error), stage=stage)
            report["at_input"] = keyboard.empty_lines > 0 or isinstance(error, EOFError)
        return self.finished(call, value)

    def connect(self, argv: list[str]) -> Keyboard:
        """Fresh streams, whatever the last call did to its own."""
        descriptor = os.open(self.given, os.O_RDONLY)
        if descriptor != 0:
            os.dup2(descriptor, 0)
            os.close(descriptor)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        sys.stdout = sys.__stdout__
        sys.argv = argv
        os.environ.update(self.environment)  # It holds how many more cuts may be reported.
        builtins.input = keyboard = Keyboard(self.setup["expects_end"])
        return keyboard

    def load(self, call: Call) -> None:
        if self.module is not None and not self.setup["afresh"]:
            call.module = self.module
            return
        if self.setup["function"]:
            call.module = {"function": pickle.loads(self.setup["function"])}
        else:
            self.forget_neighbours()
            call.load()
        self.module, call.before = call.module, {}
        flush()
        os.ftruncate(1, 0)  # What it prints while loading is no answer.

    def forget_neighbours(self) -> None:
        """The modules beside the file hold its globals as much as the file does."""
        for name, module in list(sys.modules.items()):
            if os.path.dirname(vars(module).get("__file__") or "") in self.setup["folders"]:
                del sys.modules[name]

    def finished(self, call: Call, value: Any) -> dict[str, Any]:
        flush()
        self.send("stopped")
        left = call.look()
        changed = frozenset(
            name for name in left if left[name] != call.before.get(name, left[name])
        )
        answer = plain(value)
        if answer is None and value is not None:
            call.report["notes"].append(f"the {type(value).__name__} that it returns was not read")
        ended = {"value": answer, "left": left, "changed": changed}
        return call.report | ended | {"has_children": not self.setup["script"] and has_children()}

    def traceback(self, error: BaseException) -> str:
        import traceback

        trace = error.__traceback__
        while trace and (
            trace.tb_frame.f_code.co_filename == __file__
            or (trace.tb_next and is_ours(trace.tb_frame))
        ):
            trace = trace.tb_next
        return "".join(traceback.format_exception(type(error), error, trace, limit=-12)).rstrip()


def is_ours(frame: types.FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return frame.f_code.co_filename in ("<--call>", "<entry>") or module.startswith("twofold.")


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream is not None and not getattr(stream, "closed", True):
            stream.flush()


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except (ChildProcessError, AttributeError):  # Windows cannot ask.
        return False
    return True


if __name__ == "__main__":
    _keep_alive = sys.modules["__main__"]  # A script takes this module's place.
    Host(*sys.argv[1:]).serve()
