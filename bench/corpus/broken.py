"""The programs that are broken on purpose, by the edits in `bugs.toml`."""

import tomllib
from dataclasses import replace
from pathlib import Path

from .right import RIGHT, Program


def _edited(file: str, name: str, old: str, new: str, family: str | None = None) -> Program:
    right = RIGHT[file]
    if right.source.count(old) != 1:
        raise ValueError(f"{file}, {name}: {old!r} must occur exactly once")
    options = {**right.options, "family": family} if family else right.options
    source = right.source.replace(old, new)
    return replace(right, name=f"{file}: {name}", source=source, options=options)


_BUGS = tomllib.loads(Path(__file__).with_name("bugs.toml").read_text())
BY_KIND = {kind: [_edited(*bug) for bug in bugs] for kind, bugs in _BUGS.items()}
BROKEN = {program.name: program for programs in BY_KIND.values() for program in programs}
