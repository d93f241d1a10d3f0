"""Among several programs, one that cannot be checked becomes a row and does not stop the rest."""

from collections.abc import Callable

from ..core.commands import shell_word
from ..core.errors import InputError, NotPython
from .result import Checked, Failure


def checked_or_error(check: Callable[[], Checked], problem: str, program: str) -> Checked:
    try:
        return check()
    except InputError as error:
        result = Checked(problem, program, error=str(error).removeprefix(f"{program}: "))
        if isinstance(error, NotPython):  # That is the submission's fault, and not ours.
            summary = f"line {error.line}: {error.cause}" if error.line else error.cause
            result.verdict = "fail"
            result.failure = Failure("crash", "", summary, f"python {shell_word(program)}")
        return result
    except (RecursionError, MemoryError, UnicodeError) as error:
        return Checked(problem, program, error=f"too odd to read: {type(error).__name__}")
