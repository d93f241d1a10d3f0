"""What `solve --explain` adds to a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .picture import Picture


@dataclass(frozen=True)
class Reason:
    summary: str
    items: Sequence[str] = ()  # The givens that conflict, or the places that differ.
    pictures: Sequence[Picture] = ()

    def to_json(self) -> dict[str, Any]:
        return {"summary": self.summary, "items": list(self.items)}
