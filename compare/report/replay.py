"""The command that runs one comparison again."""

import hashlib
from typing import NamedTuple

from ...core.commands import command_for_text, command_line, option_words
from ..comparison import Comparison
from ..job import DEFAULT_TIMEOUT

INSTANCES = "instances"  # The folder, beside the page, for instances too long for a command.
LONGEST_INLINE = 1000  # Characters.


class Replay(NamedTuple):
    label: str
    command: str
    file: str | None = None  # In the results folder. The command reads the instance from it.


class Replays:
    """Collects the replays that a page offers, and the files that they read."""

    def __init__(self) -> None:
        self.by_anchor: dict[str, Replay] = {}
        self.files: dict[str, str] = {}
        self._anchors: dict[int, str] = {}

    def anchor(self, comparison: Comparison) -> str:
        """The id of the element that shows the comparison's replay."""
        if id(comparison) not in self._anchors:
            anchor = self._anchors[id(comparison)] = f"r{len(self._anchors)}"
            replay = self.by_anchor[anchor] = replay_of(comparison)
            if replay.file:
                self.files[replay.file] = comparison.instance
        return self._anchors[id(comparison)]

    def of(self, comparison: Comparison) -> Replay:
        return self.by_anchor[self.anchor(comparison)]


def replay_of(comparison: Comparison) -> Replay:
    problem, text, options = comparison.problem, comparison.instance, _options(comparison)
    script_options, file = comparison.trials[-1].setting.script_options, None
    if script_options is not None:  # The instance is the script's arguments, and never a file.
        command = command_line("compare", problem, [text] if text else [], script_options + options)
    elif len(text) <= LONGEST_INLINE:
        command = command_for_text("compare", problem, text, options)
    else:
        digest = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
        file = f"{INSTANCES}/{digest[:12]}.txt"
        command = command_line("compare", problem, [file], options)
    return Replay(comparison.label, command, file)


def solver_options(comparison: Comparison) -> list[str]:
    """The flags that name its solvers, and say how to call the programs among them."""
    settings = {t.run.solver: t.setting.options for t in comparison.trials if t.timed}
    marked = [name for name, options in settings.items() if "heuristic" in options]
    others = [name for name in comparison.solvers if name not in marked]
    words = ["--solvers", ",".join(others)] + ["--heuristics", ",".join(marked)] * bool(marked)
    return words + max((each.get("flags", []) for each in settings.values()), key=len, default=[])


def _options(comparison: Comparison) -> list[str]:
    """The ask, the solvers, and whatever else differed from the defaults."""
    timed = [trial for trial in comparison.trials if trial.timed] or comparison.trials
    run, setting = timed[-1].run, timed[-1].setting
    values = {
        "--seed": run.seed - run.repeat,
        "--threads": setting.threads > 1 and setting.threads,
        "--timeout": setting.timeout not in (None, DEFAULT_TIMEOUT) and f"{setting.timeout:g}",
        "--memory": setting.memory and f"{setting.memory / 2**20:g}",
    }
    if len(repeats := {trial.repeats for trial in timed}) == 1:
        values["--repeat"] = repeats.pop()
    given = {flag: str(value) for flag, value in values.items() if value}
    words = [word for flag, value in given.items() for word in option_words(flag, value)]
    return ["--ask", comparison.ask, *solver_options(comparison), *words]
