"""How a reader tells the person what it took a file to mean, so that no guess is silent."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

_Result = TypeVar("_Result")
_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(text: str) -> None:
    if (notes := _notes.get()) is not None:
        notes.append(text)


def with_notes(read: Callable[[], _Result]) -> tuple[_Result, tuple[str, ...]]:
    """What `read` returns, and what it noted on the way."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        return read(), tuple(notes)
    finally:
        _notes.reset(token)
