"""Captions for traces that show less than a solver's whole search, or another search."""

from ...core.solver import Event, Events, Node, rewritten


def with_caption(events: Events, caption: str) -> Events:
    """The same events, with `caption` on the first node."""
    unused = [caption]

    def add(event: Event) -> list[Event]:
        if unused and isinstance(event, Node):
            event = event._replace(caption=unused.pop())
        return [event]

    return rewritten(events, add)


def as_stand_in(events: Events, search: str) -> Events:
    """Mark the trace of a plain `search` that is shown in place of the solver's own."""
    return with_caption(
        events,
        f"This tree shows {search}. It stands in for the faster search that the solver runs, "
        "whose nodes may differ.",
    )
