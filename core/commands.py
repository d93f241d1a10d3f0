"""The commands that twofold prints for a person to paste into a shell.

On Windows, one form has to suit both cmd.exe and PowerShell. They agree on double quotes, but on no
way to write a few characters inside them. A word with one of those is printed as `escaped:` and its
text with `\\x22` and the like, which `typed_words` turns back.
"""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence

WINDOWS = os.name == "nt"
_ESCAPED = "escaped:"
# PowerShell splits a bare word such as `-1.5` or `-a:b`, so one dash is only safe with no dot.
# It would also take `01,02` for numbers, so commas are only safe between names.
_BARE_ON_WINDOWS = re.compile(r"(?!-[^-]*[.:])[\w+=:./\\-]+|[a-z][\w-]*(,[a-z][\w-]*)+")
# PowerShell drops the word `--%`, even in quotes.
_UNQUOTABLE_ON_WINDOWS = re.compile(r'[\x00-\x1f"“”„$`]|%(?=\w[^ %]*%)|\\\Z|(?<=\A--)%\Z')
_FILE_PATTERN = re.compile(r"[^-].*[*?].*\.\w+|[*?].*\.\w+|.*\w[/\\]\*")


def shell_word(word: str) -> str:
    """The word, quoted if this system's shells need that."""
    if not WINDOWS:
        return shlex.quote(word)
    if _BARE_ON_WINDOWS.fullmatch(word) and not word.startswith(_ESCAPED):
        return word
    # The older PowerShell drops an empty word.
    if not word or word.startswith(_ESCAPED) or _UNQUOTABLE_ON_WINDOWS.search(word):
        word = _ESCAPED + re.sub(rf"{_UNQUOTABLE_ON_WINDOWS.pattern}|\\(?=[xu])", _code_of, word)
    return f'"{word}"'


def shell_words(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))


def split_words(command: str) -> list[str]:
    """The words of a command that came as one text. An open quote raises ValueError."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if not WINDOWS:
        return list(reader)
    reader.escape = ""  # There a backslash belongs to a path.
    return list(map(_unescaped, reader))


def typed_words(words: Sequence[str]) -> list[str]:
    """Our arguments as they were meant. Windows' shells leave `*.py` and `~` to the program."""
    if not WINDOWS:
        return list(words)
    return [each for word in words for each in _files_matching(word) or [_unescaped(word)]]


def twofold_command(words: Iterable[str]) -> str:
    return shell_words([*_our_name(), *words])


def command_line(
    command: str, problem: str | None, instances: Sequence[str], options: Sequence[str]
) -> str:
    """Instances that start with `-` go last, after `--`, so that none is taken for an option."""
    words = [command, *([path_argument(problem)] if problem else [])]
    if any(instance.startswith("-") and instance != "-" for instance in instances):
        return twofold_command([*words, *options, "--", *instances])
    return twofold_command([*words, *instances, *options])


def command_for_text(command: str, problem: str, text: str, options: Sequence[str]) -> str:
    """For one instance's text, also where that would be taken for `-` or for a file's name."""
    if not (text == "-" or (os.path.exists(text) and not text.isdigit())):
        return command_line(command, problem, [text], options)
    if WINDOWS:  # Its shells' `echo` commands differ, but no file's name has a line end.
        return command_line(command, problem, [f"{text}\n"], options)
    return f"echo {shell_word(text)} | {command_line(command, problem, ['-'], options)}"


def path_argument(path: str) -> str:
    """The same path, written so that it is not taken for an option."""
    return f"./{path}" if path.startswith("-") else path


def option_words(flag: str, value: str) -> list[str]:
    """A value that starts with `-` is joined to its flag, since `--` would end the options."""
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _our_name() -> list[str]:
    """Whoever ran `python -m twofold` may have no `twofold` on their path."""
    started = getattr(sys.modules.get("__main__"), "__spec__", None)
    if started is None or started.name != "twofold.__main__":
        return ["twofold"]
    from shutil import which

    name = os.path.basename(sys.executable).removesuffix(".exe")
    if os.path.normcase(which(name) or "") != os.path.normcase(sys.executable):
        name = "py" if WINDOWS and sys.prefix == sys.base_prefix and which("py") else sys.executable
    return [name, "-m", "twofold"]


def _code_of(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def _unescaped(word: str) -> str:
    if not word.startswith(_ESCAPED):
        return word
    text = word.removeprefix(_ESCAPED)
    return re.sub(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})", lambda code: chr(int(code[1][1:], 16)), text)


def _files_matching(word: str) -> list[str]:
    """A bare `*` or `x_*` is left alone, since it may be meant for `--vars`."""
    path = os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word
    if len(word) < 260 and _FILE_PATTERN.fullmatch(word):
        return sorted(glob.glob(path.replace("[", "[[]")))
    return [path] if path != word and os.path.isdir(os.path.dirname(path)) else []
