"""How a reader tells the person what it took a file to mean, so that no guess is silent."""

from collections.abc import Iterator
from contextvars import Context, ContextVar, copy_context
from functools import partial
from typing import Any

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(text: str) -> None:
    if (notes := _notes.get()) is not None:
        notes.append(text)


def collect_notes(items: Iterator[Any], notes: list[str]) -> Iterator[Any]:
    """The same items. What is noted while one of them is being made is appended to `notes`."""
    return iter(partial(noting_in(notes).run, next, items, None), None)


def noting_in(notes: list[str]) -> Context:
    """A context whose `run` calls a function, and appends whatever that notes to `notes`."""
    context = copy_context()
    context.run(_notes.set, notes)
    return context
