"""Groups comparisons into sections, within which timings can fairly be compared."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ...core.judge import Verdict
from ...run.environment import changes
from ..comparison import Comparison, Setting
from ..timings import Timing, timings

NOT_RUN = "not run"  # The status of a solver that was given up on, or was not reached.
_LONGEST_SIZE = 9  # In digits. A longer row of digits is a grid.


@dataclass(frozen=True)
class TimedInstance:
    """One instance, with the repeats of each solver summed up."""

    comparison: Comparison
    timed: dict[str, Timing]
    fair: bool  # See `is_fair`.
    size: int | None  # If the instance is one number.

    @property
    def label(self) -> str:
        return self.comparison.label

    def status(self, solver: str) -> str:
        return self.timed[solver].status if solver in self.timed else NOT_RUN


@dataclass
class Section:
    """One problem and ask, on one machine, with one version of each solver."""

    problem: str
    ask: str
    setting: Setting  # That of any one run. They share the environment and the threads.
    entries: list[TimedInstance] = field(default_factory=list)
    settings: dict[str, Setting] = field(default_factory=dict)  # By solver.
    setup: str = ""  # What sets it apart from other sections of the same problem and ask.

    @property
    def title(self) -> str:
        return f"{self.problem}, {self.ask}" + (f" ({self.setup})" if self.setup else "")

    @cached_property
    def solvers(self) -> list[str]:
        return list({name: None for entry in self.entries for name in entry.comparison.solvers})

    @cached_property
    def exact_solvers(self) -> list[str]:
        """A heuristic answers another question, so its time is ranked with no other."""
        heuristics = {name for each in self.comparisons for name in each.heuristics}
        return [solver for solver in self.solvers if solver not in heuristics]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [entry.comparison for entry in self.entries]

    @cached_property
    def sized(self) -> list[TimedInstance]:
        """The instances that are one number, smallest first."""
        return [entry for entry in self.entries if entry.size is not None]

    @cached_property
    def tally(self) -> Counter[Verdict]:
        return Counter(entry.comparison.verdict for entry in self.entries)

    def slowest(self) -> list[tuple[TimedInstance, list[str]]]:
        """Each instance on which some solver ran longest, with those solvers."""
        found: dict[int, tuple[TimedInstance, list[str]]] = {}
        for solver in self.solvers:
            if ran := [entry for entry in self.entries if solver in entry.timed]:
                entry = max(ran, key=lambda entry: entry.timed[solver].seconds)
                found.setdefault(id(entry), (entry, []))[1].append(solver)
        return list(found.values())

    def accepts(self, settings: dict[str, Setting]) -> bool:
        return not differences(self.setting, _any_setting(settings)) and all(
            self.settings.get(solver, setting).same_solver(setting)
            for solver, setting in settings.items()
        )


def sections_of(comparisons: Iterable[Comparison]) -> list[Section]:
    groups: dict[tuple[str, str], list[Section]] = {}
    for comparison in comparisons:
        settings = settings_of(comparison)
        group = groups.setdefault((comparison.problem, comparison.ask), [])
        section = next((each for each in group if each.accepts(settings)), None)
        if section is None:
            section = Section(comparison.problem, comparison.ask, _any_setting(settings))
            group.append(section)
        section.settings |= settings
        text = comparison.instance
        size = int(text) if text.isdecimal() and len(text) <= _LONGEST_SIZE else None
        section.entries.append(
            TimedInstance(comparison, timings(comparison), is_fair(comparison), size)
        )
    for group in groups.values():
        for section in group:
            section.entries.sort(key=lambda entry: (entry.size is None, entry.size or 0))
            section.setup = _distinguishing_setup(section, group)
    return [section for group in groups.values() for section in group]


def settings_of(comparison: Comparison) -> dict[str, Setting]:
    return {trial.run.solver: trial.setting for trial in comparison.trials if trial.timed}


def is_fair(comparison: Comparison) -> bool:
    """Whether its times can be ranked: the runs had equal conditions, and none disagree."""
    settings = list(settings_of(comparison).values())
    alike = not any(differences(settings[0], other) for other in settings[1:])
    return alike and comparison.verdict != "disagree"


def differences(before: Setting, now: Setting) -> list[str]:
    """The differences that would change any solver's time, in words."""
    found = []
    if before.environment != now.environment:
        found += changes(before.environment, now.environment)
    if before.threads != now.threads:
        found.append(f"threads was {before.threads}, is {now.threads}")
    return found


def _any_setting(settings: dict[str, Setting]) -> Setting:
    return next(iter(settings.values()), Setting())


def _distinguishing_setup(section: Section, group: list[Section]) -> str:
    mine, theirs = _facts(section), [_facts(other) for other in group]
    return ", ".join(
        f"{name} {value}"
        for name, value in mine.items()
        if any(other.get(name, value) != value for other in theirs)
    )


def _facts(section: Section) -> dict[str, object]:
    environment = section.setting.environment
    facts = {name: environment.get(name) for name in ("machine", "processor")}
    facts |= environment.get("versions", {}) | {"threads": section.setting.threads}
    for solver, setting in section.settings.items():
        facts[f"{solver} source"] = setting.fingerprint[:8]
        facts[f"{solver} parameters"] = setting.options or "default"
        if setting.threads != section.setting.threads:
            facts[f"{solver} threads"] = setting.threads
    return facts
