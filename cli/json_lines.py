"""Formats run after run as JSON, several times faster than `json.dumps` does."""

import json
from json.encoder import encode_basestring_ascii as quoted
from operator import attrgetter

from ..core.run import Run

_VARYING = ("instance", "solutions", "nodes", "seconds")  # In the order of a run's fields.
_other_fields = attrgetter(*(Run("", "", "", "one").to_json().keys() - set(_VARYING)))


class JsonLines:
    """Runs in a batch differ in few fields, so the text between those fields is used again."""

    def __init__(self) -> None:
        self._others: object = None
        self._between: list[str] = []

    def line(self, _label: str, run: Run) -> str:
        """As `json.dumps(run.to_json())`, with `seconds` to the nanosecond, and a newline."""
        if (others := _other_fields(run)) != self._others:
            template = json.dumps(run.to_json() | dict.fromkeys(_VARYING, "\0"))
            self._others, self._between = others, template.split(quoted("\0"))
        a, b, c, d, e = self._between
        texts = run.solutions
        solutions = "null" if texts is None else f"[{', '.join(map(quoted, texts))}]"
        nodes = "null" if run.nodes is None else run.nodes
        return f"{a}{quoted(run.instance)}{b}{solutions}{c}{nodes}{d}{run.seconds:.9f}{e}\n"
