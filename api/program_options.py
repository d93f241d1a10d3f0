"""Among the further options of a `compare`, those that say how to call and read a program."""

from collections.abc import Mapping
from typing import Any

from ..core.check_options import PROGRAM_OPTIONS, CheckOptions, read_set
from ..core.subject import Subject


def program_options(subject: Subject, options: Mapping[str, Any]) -> CheckOptions:
    given = {name: value for name, value in options.items() if value and _is_ours(subject, name)}
    sets = given.pop("set", {})
    if not isinstance(sets, Mapping):
        sets = dict(map(read_set, [sets] if isinstance(sets, str) else sets))
    return CheckOptions(sets={name: str(value) for name, value in sets.items()}, **given)


def for_the_reader(subject: Subject, options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if not _is_ours(subject, name)}


def _is_ours(subject: Subject, name: str) -> bool:
    """A problem whose reader has an option of the same name keeps it."""
    return name in PROGRAM_OPTIONS and name not in subject.problem.options
