"""The machines, versions and commands with which the runs were made."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ...core.text import counted
from ...render.quantities import size
from ...run.environment import Environment
from ..comparison import Comparison, Trial

MOST_LISTED = 12


class Setup(NamedTuple):
    """One machine, with one set of versions."""

    facts: dict[str, str]
    problems: list[str]
    commands: list[str]


def setups_of(comparisons: Iterable[Comparison]) -> list[Setup]:
    # Runs share their `Setting` objects, so a few trials represent them all.
    samples = {
        (id(trial.setting), comparison.problem, trial.run.solver, trial.run.seed): trial
        for comparison in comparisons
        for trial in comparison.trials
    }
    groups: dict[str, list[Trial]] = defaultdict(list)
    for trial in samples.values():
        groups[json.dumps(trial.setting.environment)].append(trial)
    return [_setup(trials) for trials in groups.values()]


def _setup(trials: list[Trial]) -> Setup:
    settings = [trial.setting for trial in trials]
    named = [(trial.run.solver, trial.setting) for trial in trials]
    parameters = (f"{name}: {json.dumps(s.options)}" for name, s in named if s.options)
    facts = {
        "Machine": machine_words(settings[0].environment),
        "Versions": version_words(settings[0].environment),
        "Threads": _distinct(str(s.threads) for s in settings),
        "Time limit": _distinct(f"{s.timeout:g} s" if s.timeout else "none" for s in settings),
        "Memory limit": _distinct(size(s.memory) if s.memory else "half of all" for s in settings),
        "Seeds": _distinct(map(str, sorted(trial.run.seed for trial in trials))),
        "Parameters": _distinct(parameters) or "each solver's defaults",
        "Sources": _distinct(f"{name} {s.fingerprint[:12]}" for name, s in named if s.fingerprint),
    }
    return Setup(
        {name: words for name, words in facts.items() if words},
        list(dict.fromkeys(trial.run.problem for trial in trials)),
        list(dict.fromkeys(s.command for s in settings if s.command)),
    )


def machine_words(environment: Environment) -> str:
    cores, memory = environment.get("cores"), environment.get("memory_bytes")
    parts = [environment.get(name) for name in ("machine", "processor", "system")]
    parts += [cores and counted(cores, "core"), memory and f"{memory / 2**30:.0f} GB"]
    return ", ".join(str(part) for part in parts if part)


def version_words(environment: Environment) -> str:
    versions = environment.get("versions", {})
    return ", ".join(f"{name} {version}" for name, version in versions.items())


def _distinct(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - MOST_LISTED:,} more" if len(distinct) > MOST_LISTED else ""
    return ", ".join(distinct[:MOST_LISTED]) + more
