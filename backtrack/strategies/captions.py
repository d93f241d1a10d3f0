"""Captions for traces that show less than a solver's whole search, or another search."""

from contextlib import closing

from ...core.solver import Events, Node


def with_caption(events: Events, caption: str) -> Events:
    """The same events, with `caption` on the first node."""
    with closing(events):
        while True:
            try:
                event = next(events)
            except StopIteration as end:
                return end.value
            if isinstance(event, Node):
                yield event._replace(caption=caption)
                return (yield from events)
            yield event


def as_stand_in(events: Events, search: str) -> Events:
    """Mark the trace of a plain `search` that is shown in place of the solver's own."""
    return with_caption(
        events,
        f"This tree shows {search}. It stands in for the faster search that the solver runs, "
        "whose nodes may differ.",
    )
