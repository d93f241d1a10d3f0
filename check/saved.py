"""Failures kept on disk, so that the next check of the same program tries them first."""

import contextlib
import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.source import read_text
from .result import Failure

FORMAT = 1
MOST_KEPT = 20
_NOTHING = {"format": FORMAT, "failures": []}


class SavedFailures:
    """One file for each problem and program, so that tests that run side by side do not collide."""

    def __init__(self, folder: str | os.PathLike[str], problem: AnyProblem, program: str) -> None:
        self._problem, self._program = problem, program
        words = re.sub(r"\W+", "-", f"{problem.name} {os.path.basename(program)}")[:80]
        digest = hashlib.sha256(program.encode()).hexdigest()[:8]
        self.path = Path(folder, f"{words}-{digest}.json")
        self.note: str | None = None  # Why the file could not be read.

    def instances(self) -> list[Any]:
        """The newest first. One that no longer reads as an instance is passed over."""
        found = []
        for record in self._records() or ():
            with contextlib.suppress(InputError):
                found.append(self._problem.read(record["instance"]))
        return found

    def add(self, failure: Failure) -> None:
        older = self._records()
        if older is None:
            return
        new = {"instance": failure.instance, "kind": failure.kind}
        records = [new, *(each for each in older if each["instance"] != failure.instance)]
        stored = {"format": FORMAT, "problem": self._problem.name, "program": self._program}
        with contextlib.suppress(OSError):  # A folder that is read-only must not hide the failure.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft = self.path.with_suffix(f".{os.getpid()}")
            draft.write_text(
                json.dumps(stored | {"failures": records[:MOST_KEPT]}, indent=1) + "\n"
            )
            draft.replace(self.path)

    def _records(self) -> list[dict[str, Any]] | None:
        """None for a file of a later release, which is left alone. A damaged one holds nothing."""
        try:
            stored = json.loads(read_text(self.path)) if self.path.exists() else _NOTHING
            if (found := stored["format"]) != FORMAT:
                if not (isinstance(found, int) and found > FORMAT):
                    raise ValueError(f"its format is {found!r:.40}")
                self.note = f"the failures in {self.path} need a newer twofold, and were not tried"
                return None
            return [each for each in stored["failures"] if isinstance(each["instance"], str)]
        except (OSError, ValueError, LookupError, TypeError, InputError) as error:
            self.note = f"{self.path} is damaged, so its failures were not tried: {error}"
            return []
