"""Where, with what and by which command the runs were made."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...problems.core.text import counted
from ...render.figures import size
from ..comparison import Comparison, Setting

MOST_LISTED = 12


class Setup(NamedTuple):
    """One machine, with one set of versions."""

    facts: dict[str, str]
    commands: list[str]


def setups_of(comparisons: Iterable[Comparison]) -> list[Setup]:
    # Runs share their `Setting` objects, so each is looked at once.
    used: dict[int, tuple[Setting, dict[str, set[int]]]] = {}
    for comparison in comparisons:
        for trial in comparison.trials:
            _, seeds = used.setdefault(id(trial.setting), (trial.setting, {}))
            seeds.setdefault(trial.run.solver, set()).add(trial.run.seed)
    groups: dict[str, list[tuple[Setting, dict[str, set[int]]]]] = {}
    for setting, seeds in used.values():
        groups.setdefault(json.dumps(setting.environment), []).append((setting, seeds))
    return [_setup(group) for group in groups.values()]


def _setup(group: list[tuple[Setting, dict[str, set[int]]]]) -> Setup:
    settings = [setting for setting, _ in group]
    environment = settings[0].environment
    seeds = {seed for _, by_solver in group for each in by_solver.values() for seed in each}
    solvers = [(solver, setting) for setting, by_solver in group for solver in by_solver]
    facts = {
        "Machine": machine_words(environment),
        "Versions": version_words(environment),
        "Threads": _distinct(str(setting.threads) for setting in settings),
        "Time limit": _distinct(f"{s.timeout:g} s" if s.timeout else "none" for s in settings),
        "Memory limit": _distinct(size(s.memory) if s.memory else "half of all" for s in settings),
        "Seeds": _distinct(map(str, sorted(seeds))),
        "Parameters": _distinct(
            f"{solver}: {json.dumps(setting.options)}"
            for solver, setting in solvers
            if setting.options
        )
        or "each solver's own",
        "Sources": _distinct(
            f"{solver} {setting.fingerprint[:12]}"
            for solver, setting in solvers
            if setting.fingerprint
        ),
    }
    commands = list(dict.fromkeys(setting.command for setting in settings if setting.command))
    return Setup({name: words for name, words in facts.items() if words}, commands)


def machine_words(environment: dict[str, Any]) -> str:
    cores, memory = environment.get("cores"), environment.get("memory_bytes")
    parts = [environment.get(name) for name in ("machine", "processor", "system")]
    parts += [cores and counted(cores, "core"), memory and f"{memory / 2**30:.0f} GB"]
    return ", ".join(str(part) for part in parts if part)


def version_words(environment: dict[str, Any]) -> str:
    versions = environment.get("versions", {})
    return ", ".join(f"{name} {version}" for name, version in versions.items())


def _distinct(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - MOST_LISTED:,} more" if len(distinct) > MOST_LISTED else ""
    return ", ".join(distinct[:MOST_LISTED]) + more
