"""Times, sizes and ratios as a person reads them."""

from typing import Any


def cost_text(cost: Any) -> str:
    """A tuple of costs has commas of its own, so its numbers get none."""
    return str(cost) if isinstance(cost, tuple) else f"{cost:,}"


def percent(fraction: float) -> str:
    return "0" if fraction == 0 else f"{significant(100 * fraction)}%"


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{significant(seconds * 1000)} ms"
    return f"{significant(seconds)} s"


def size(in_bytes: float) -> str:
    megabytes = in_bytes / 2**20
    return f"{significant(megabytes)} MB" if megabytes >= 0.1 else "<0.1 MB"


def significant(number: float) -> str:
    """About three digits, and never an exponent."""
    if number >= 99.95:
        return f"{number:,.0f}"
    return f"{number:.1f}" if number >= 9.995 else f"{number:.{2 if number >= 0.1 else 3}f}"
