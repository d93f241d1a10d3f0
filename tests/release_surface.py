"""What an installed twofold offers, read through `twofold.api` and the command alone.

To record a release, run this file with that release's Python and keep what it prints.
"""

import inspect
import json
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from twofold import api

RELEASE = Path(__file__).with_name("release")
COMMANDS = ("", "solve", "compare", "check", "trace", "report", "new", "list", "describe")
# The other classes are only ever returned, so their constructors are not promised.
CONSTRUCTED = {"Broken", "Cell", "Growing", "InputError", "Model", "Picture", "Progress", "Run"}
# Between them these show every JSON field, and the exit statuses from 0 to 3.
SESSION = (
    "list",
    "describe queens",
    "new fresh",
    "solve sudoku 12....3........4 --explain",
    "solve queens x",
    "solve queens 30 --ask count --solver wirth --threads 1 --timeout 0.01",
    "compare every_name.py n=2 --solvers backtrack,lazy --repeat 1",
    "report results --baseline baseline",
    "check queens wrong.py --instance 4",
    "trace queens 4 --hindsight",
)


def twofold(words, folder="."):
    command = [str(Path(sysconfig.get_path("scripts"), "twofold")), *words.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=240)


def functions():
    """Each public function, constructor and method, by its dotted name."""
    for name in api.__all__:
        value = getattr(api, name)
        if not inspect.isclass(value) or name in CONSTRUCTED:
            yield name, value
        if inspect.isclass(value):
            for member in attributes(value):
                if inspect.isroutine(method := getattr(value, member, None)) and callable(method):
                    yield f"{name}.{member}", method


def parameters(function):
    """The kind of each parameter and its default, if it has one."""
    found = {}
    for name, each in inspect.signature(function).parameters.items():
        found[name] = each.kind.name.lower()
        if each.default is not each.empty:
            found[name] += f" = {'a function' if callable(each.default) else repr(each.default)}"
    return found


def attributes(cls):
    """Its public attributes and methods, apart from those of Python's own classes."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("twofold")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if issubclass(cls, str | Exception):  # These set their attributes when they are made.
        names |= vars(cls("text")).keys()
    return sorted(name for name in names if not name.startswith("_"))


def flags(command):
    listed = re.findall(r"(?m)^  (?:(-\w), )?(--[\w-]+)", twofold(f"{command} --help").stdout)
    return sorted({flag for pair in listed for flag in pair if flag})


def prepare(folder):
    """Put there the files that the commands of SESSION read."""
    shutil.copy(RELEASE / "every_name.py", folder)
    (folder / "wrong.py").write_text("def solve(n):\n    return [list(range(n))]\n")
    runs = (RELEASE.parent / "report" / "format-1" / "runs.jsonl").read_text()
    for name, text in [("results", runs), ("baseline", runs.replace('"count": 4,', '"count": 5,'))]:
        (folder / name).mkdir()
        (folder / name / "runs.jsonl").write_text(text)


def outcome(words, folder):
    done = twofold(f"{words} --json", folder)
    found = {path for line in done.stdout.splitlines() for path in _fields(json.loads(line))}
    return {"status": done.returncode, "fields": sorted(found)}


def _fields(value, above=""):
    if isinstance(value, list):
        for item in value:
            yield from _fields(item, above)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield above + name
            yield from _fields(item, f"{above}{name}.")


def surface(folder):
    prepare(folder)
    public = {name: getattr(api, name) for name in api.__all__}
    listed = map(json.loads, twofold("list --json").stdout.splitlines())
    return {
        "functions": {name: parameters(function) for name, function in functions()},
        "classes": {
            name: attributes(each) for name, each in public.items() if inspect.isclass(each)
        },
        "flags": {command: flags(command) for command in COMMANDS},
        "solvers": {each["problem"]: each["solvers"] for each in listed},
        "columns": list(api.load_results(folder / "results").columns),
        "commands": {words: outcome(words, folder) for words in SESSION},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(surface(Path(scratch)), indent=1))
