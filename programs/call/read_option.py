"""`--read`: the answer is the value of the user's expression."""

import re
from typing import Any

from ...core.errors import InputError
from .at_hand import compiled, names_in
from .output import Output
from .values import ancestors, plain


class ReadOption:
    def __init__(self, expression: str) -> None:
        self._code = compiled(expression, "--read")
        self._takes_errors = "error" in names_in(expression)

    def apply(
        self, output: Output, names: dict[str, Any], result: Any, error: BaseException | None
    ) -> None:
        """Its value replaces all that the program gave. A crash stays, unless it uses `error`."""
        if output.ending == "flood" or (output.ending == "crash" and not self._takes_errors):
            return
        seen = {"result": result, "printed": output.printed, "error": error}
        try:
            value = eval(self._code, {"re": re, "ancestors": ancestors} | names | seen)
            output.value = plain(value)
        except Exception as failure:
            gave = f"result = {result!r:.60}, printed = {output.printed!r:.60}"
            raise InputError(f"--read failed with {failure!r}, where {gave}") from None
        output.ending, output.crash = "ended", None
        output.yielded &= value is result
        output.left, output.changed = {}, frozenset()
