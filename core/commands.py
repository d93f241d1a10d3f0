"""The commands that twofold prints for a person to paste into a shell."""

import os
import shlex
from collections.abc import Sequence


def command_line(
    command: str, problem: str | None, instances: Sequence[str], options: Sequence[str]
) -> str:
    """Instances that start with `-` go last, after `--`, so that none is taken for an option."""
    words = ["twofold", command, *([path_argument(problem)] if problem else [])]
    if any(instance.startswith("-") and instance != "-" for instance in instances):
        return shlex.join([*words, *options, "--", *instances])
    return shlex.join([*words, *instances, *options])


def command_for_text(command: str, problem: str, text: str, options: Sequence[str]) -> str:
    """For one instance's text. Text that would be taken for `-` or a file's name is piped in."""
    if text == "-" or (os.path.exists(text) and not text.isdigit()):
        return f"echo {shlex.quote(text)} | {command_line(command, problem, ['-'], options)}"
    return command_line(command, problem, [text], options)


def path_argument(path: str) -> str:
    """The same path, written so that it is not taken for an option."""
    return f"./{path}" if path.startswith("-") else path


def option_words(flag: str, value: str) -> list[str]:
    """A value that starts with `-` is joined to its flag, since `--` would end the options."""
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]
