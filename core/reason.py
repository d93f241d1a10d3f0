"""What `solve --explain` adds to a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .picture import Picture
from .text import counted


class SourceLine(NamedTuple):
    """A line that built part of a model. Where it is not known, `code` describes that part."""

    file: str | None
    line: int | None
    code: str
    names: Sequence[str]  # The variables of the constraints that matter.
    constraints: Sequence[str]  # The first few of those constraints, as text.

    @property
    def heading(self) -> str:
        return f"{self.file}, line {self.line}: {self.code}" if self.file else self.code


@dataclass(frozen=True)
class Reason:
    summary: str
    items: Sequence[str] = ()  # The givens, labels or lines that conflict; the places that differ.
    pictures: Sequence[Picture] = ()
    lines: Sequence[SourceLine] = ()  # They conflict.
    relax: Sequence[SourceLine] = ()  # Without them there is a solution.
    minimal: bool = True  # False if time ran out before `lines` and `relax` were made minimal.
    by_lines: str = ""  # The summary of `lines`, where `summary` is about labels.

    def to_json(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "items": list(self.items),
            "lines": [line._asdict() for line in self.lines],
            "relax": [line._asdict() for line in self.relax],
            "minimal": self.minimal,
        }

    def text(self) -> Iterator[str]:
        if self.by_lines or not self.lines:
            yield self.summary + (":" if self.items else "")
            yield from (f"  {item}" for item in self.items)
        if self.lines:
            yield f"{self.by_lines or self.summary}:"
        for line in self.lines:
            yield f"  {line.heading}"
            yield from (f"      {each}" for each in line.constraints if each != line.code)
        if self.relax:
            noun = "line" if all(line.file for line in self.relax) else "part"
            these = (
                f"this {noun}"
                if len(self.relax) == 1
                else f"these {counted(len(self.relax), noun)}"
            )
            fewer = "" if self.minimal or len(self.relax) == 1 else " (fewer may do)"
            yield f"without {these} there is a solution{fewer}:"
            yield from (f"  {line.heading}" for line in self.relax)
