"""What `compare` and `report` return."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.display import ShownInNotebook
from ..core.errors import InputError
from ..core.judge import Verdict
from .comparison import Comparison

if TYPE_CHECKING:
    import pandas

    from .report.baseline import Changes


@dataclass
class Results(ShownInNotebook):
    comparisons: list[Comparison] = field(default_factory=list)  # One for each instance.
    errors: list[InputError] = field(default_factory=list)  # Instances that could not be read.
    folder: Path | None = None

    @property
    def verdict(self) -> Verdict:
        """The verdict on all instances. It is "agree" only if every one was read and agreed."""
        verdicts = {comparison.verdict for comparison in self.comparisons}
        if "disagree" in verdicts:
            return "disagree"
        return "agree" if verdicts == {"agree"} and not self.errors else "inconclusive"

    @cached_property
    def table(self) -> "pandas.DataFrame":
        from .report.dataframe import timings_table

        return timings_table(self.comparisons)

    def __repr__(self) -> str:
        return f"Results(verdict={self.verdict!r}, instances={len(self.comparisons)})"


@dataclass(repr=False)
class Report(Results):
    """The `Results` that a folder holds."""

    changes: "Changes | None" = None  # Since the baseline, if one was given.
    fail_on: str | None = None  # "slower" if a slowdown is a failure too.

    @property
    def failed(self) -> bool:
        """Whether the solvers disagree, an answer changed, or a change is of the kind `fail_on`."""
        kinds = {change.kind for change in self.changes.found} if self.changes else set()
        return self.verdict == "disagree" or not kinds.isdisjoint(("answer", self.fail_on))
