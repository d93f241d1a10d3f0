"""The hook by which a result shows itself in a notebook."""

from collections.abc import Callable
from typing import Any, ClassVar

_LONGEST_TEXT = 5000  # Characters.


class ShownInNotebook:
    # The renderers import the results, so the results cannot import them. api/notebook.py sets it.
    html_of: ClassVar[Callable[[Any], str | None]] = lambda _: None

    def _repr_html_(self) -> str | None:
        return ShownInNotebook.html_of(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """A notebook stores the plain text too, and a `repr` may hold a million solutions."""
        text = str(self)
        return {"text/plain": text[:_LONGEST_TEXT] + "..." * (len(text) > _LONGEST_TEXT)}
