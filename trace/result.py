"""A recorded search tree, and the forms in which it can be shown or saved."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.display import ShownInNotebook
from ..core.errors import InputError
from ..core.run import Run
from ..render.trace.text import tree_json, tree_text
from ..render.trace.tree import SearchTree
from ..run.journal import cannot_write

MOST_SHOWN_NODES, LARGEST_SHOWN_SVG = 500, 1_000_000


@dataclass(frozen=True)
class Trace(ShownInNotebook):
    tree: SearchTree
    solver: str
    ask: str
    run: Run | None  # None if the search was stopped at the limit on nodes.

    def text(self, *, colour: bool = False, unicode: bool = True, boards: bool = True) -> str:
        return tree_text(self.tree, colour=colour, unicode=unicode, boards=boards)

    def svg(self, *, boards: bool = True) -> str:
        from ..render.trace.diagram import tree_svg

        return tree_svg(self.tree, boards)

    def html(self, *, boards: bool = True) -> str:
        from ..render.trace.page import tree_html

        return tree_html(self.tree, boards)

    def to_json(self) -> dict[str, Any]:
        complete = self.run is not None and self.run.complete
        return {
            "solver": self.solver,
            "ask": self.ask,
            "complete": complete,
            **tree_json(self.tree),
        }

    def save(self, path: str | os.PathLike[str], *, boards: bool = True) -> None:
        """Write SVG, HTML or JSON, depending on the file's extension."""
        path = Path(path)
        kind = file_kind(path)
        if kind == ".json":
            content = json.dumps(self.to_json())
        else:
            content = (self.svg if kind == ".svg" else self.html)(boards=boards)
        try:
            path.write_text(content + "\n", encoding="utf-8")
        except OSError as error:
            raise cannot_write(path, error) from None

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str | None:
        """None if it is too large for a notebook to hold."""
        svg = self.svg() if self.tree.size <= MOST_SHOWN_NODES else None
        return svg if svg and len(svg) <= LARGEST_SHOWN_SVG else None


def file_kind(path: Path) -> str:
    if path.suffix.lower() not in (".svg", ".html", ".json"):
        raise InputError("a trace is saved as .svg, .html or .json", source=str(path))
    return path.suffix.lower()
