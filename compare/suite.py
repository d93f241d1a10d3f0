"""A suite: the jobs of a long `compare`, in a TOML file.

Keys at the top are defaults, and each `[[job]]` table names a problem. Paths are relative to the
file, so that a suite means the same wherever it is run from.
"""

import os
import re
import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..core.check_options import PROGRAM_OPTIONS
from ..core.commands import shell_word
from ..core.errors import InputError, quoted, unknown
from ..core.source import read_text
from .job import SETTINGS, Job


class _Type(NamedTuple):
    words: str
    types: tuple[type, ...]
    several: bool = False  # A list of such values is allowed too.


_WHOLE = _Type("a whole number", (int,))
_TEXT = _Type("text in quotes", (str,))
_READER_OPTIONS = {
    "words": _TEXT,
    "goal": _TEXT,
    "start": _TEXT,
    "end": _TEXT,
    "walls": _Type("0 or 1", (int, str)),
    "up_to_symmetry": _Type("true or false", (bool,)),
    **dict.fromkeys(PROGRAM_OPTIONS, _TEXT),
    "set": _Type('a list, such as ["N=n"]', (str,), several=True),
}
_KEYS = {
    "problem": _TEXT,
    "instances": _Type('a list, such as ["4..8", "puzzles.txt", 12]', (str, int), several=True),
    "ask": _TEXT,
    "solvers": _Type('a list of names, such as ["cpsat", "backtrack"]', (str,), several=True),
    "heuristics": _Type('a list of names, such as ["./greedy"]', (str,), several=True),
    "repeat": _WHOLE,
    "timeout": _Type("a number of seconds", (int, float)),
    "memory": _Type("a number of megabytes", (int, float)),
    "threads": _WHOLE,
    "seed": _WHOLE,
    **_READER_OPTIONS,
}
_MULTILINE = re.compile(
    r'#.*|"""[\s\S]*?"""|' + r"'''[\s\S]*?'''|" + r""""(\\.|[^"\\\n])*"|'.*?'"""
)
_NAME = r"""\s*["']?([^\s"'=.\[\]#]+)"""
_HEADER, _KEY = re.compile(rf"\s*\[\[?{_NAME}[^,]*\]\s*(#.*)?$"), re.compile(rf"{_NAME}[^=]*=")

Lines = dict[str, int]  # The line of each key in a table. The key "" is the table's header.


def read_suite(path: str | os.PathLike[str]) -> list[Job]:
    source = os.fspath(path)
    text = read_text(source)
    try:
        defaults, (top, *placed) = _parsed(text), _lines(text)
        tables = defaults.pop("job", [])
        _check(defaults, top, {"job": _TEXT} | _KEYS)
        if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            raise InputError(
                "each job is a table under [[job]], in double brackets", top.get("job")
            )
        if not (tables or "problem" in defaults):
            raise InputError('there is no job in it; add [[job]], then problem = "NAME"')
        jobs = []
        for number, table in enumerate(tables or [{}]):
            lines = top | (placed[number] if number < len(placed) else {"": top.get("job", 1)})
            _check(table, lines, _KEYS)
            jobs.append(_job(defaults | table, lines, source))
    except InputError as error:
        raise InputError(error.cause, error.line, source) from None
    return jobs


def refuse_beside_suite(given: Mapping[str, object]) -> None:
    """An option that is given together with a suite would be ignored, so it is an error."""
    if name := next((name for name, is_given in given.items() if is_given), None):
        raise InputError(f"a suite sets its own {name}: put that in the file")


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.rstrip().split("\n")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
        shown = "".join(lines[line - 1 : line]).strip()
        if re.search("[“”‘’]", shown):
            cause += "; use straight quotes"
        elif re.search(r"\"[^\"]*\\", shown):
            cause += "; write a path with / or in single quotes"
        elif re.search(r"=\s*\[?\s*(\d+\.\.|[A-Za-z])", shown):
            cause += "; text and ranges go in quotes"
        raise InputError(
            f"{quoted(shown)} is not TOML: {cause[:1].lower()}{cause[1:]}", line
        ) from None


def _lines(text: str) -> list[Lines]:
    """The line numbers for the top level and then for each job. `tomllib` does not keep them."""

    def blanked(found: re.Match[str]) -> str:
        return '""' + "\n" * found[0].count("\n") if "\n" in found[0] else found[0]

    tables: list[Lines] = [{}]
    for number, line in enumerate(_MULTILINE.sub(blanked, text).split("\n"), 1):
        if header := _HEADER.match(line):
            tables[0].setdefault(header[1], number)
            if header[1] == "job":
                tables.append({"": number})
        elif key := _KEY.match(line):
            tables[-1].setdefault(key[1], number)
    return tables


def _check(table: Mapping[str, Any], lines: Lines, keys: Mapping[str, _Type]) -> None:
    for key, value in table.items():
        line = lines.get(key, lines.get(""))
        if key not in keys:
            raise InputError(unknown("key", key, keys).cause, line)
        wanted = keys[key]
        values = value if wanted.several and isinstance(value, list) else [value]
        if not values:
            raise InputError(f"{key} is empty; leave it out for the default", line)
        for each in values:
            if type(each) not in wanted.types or each == "":
                shown = quoted(each) if isinstance(each, str) else f"{each!s:.40}".lower()
                raise InputError(f"{key} must be {wanted.words}, not {shown}", line)


def _job(table: dict[str, Any], lines: Lines, source: str) -> Job:
    if "problem" not in table:
        raise InputError('this job names no problem; add problem = "NAME"', lines[""])
    folder = os.path.dirname(source)
    settings = {key: table[key] for key in SETTINGS if key in table}
    reading = {key: table[key] for key in _READER_OPTIONS if key in table}
    for key in settings.keys() & {"solvers", "heuristics"}:
        names = settings[key].split(",") if isinstance(settings[key], str) else settings[key]
        settings[key] = [_program(folder, name.strip()) for name in names]
    if "words" in reading:
        reading["words"] = os.path.join(folder, reading["words"])
    instances = table.get("instances", [])
    listed = instances if isinstance(instances, list) else [instances]
    return Job(
        _program(folder, table["problem"]),
        [_instance(folder, str(instance)) for instance in listed],
        **settings,
        reader_options=reading,
        source=source,
        lines=lines,
    )


def _program(folder: str, name: str) -> str:
    """A file, or a command such as `./mine`, is found in the suite's folder."""
    suffix, beside = re.search(r"(?i)\.py(:|$)", name), os.path.join(folder, name)
    if suffix and (
        " " not in name or os.path.exists(os.path.join(folder, name[: suffix.start() + 3]))
    ):
        return beside
    return f"{shell_word(folder)}/{name}" if folder and name.startswith(("./", "../")) else name


def _instance(folder: str, text: str) -> str:
    """A file name is looked up in the suite's folder, never in the current one."""
    beside = os.path.join(folder, text)
    could_be_file = text.strip("./-") and not text.isdecimal()
    return beside if could_be_file and (os.path.exists(beside) or os.path.exists(text)) else text
