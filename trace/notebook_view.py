"""A trace as a notebook shows it: the diagram or, for a large tree, how it starts."""

import re

from ..render import notebook
from .result import Trace

_NOTEBOOK_WIDTH = 900  # Pixels.
_LEAST_SCALE = 0.7  # Smaller text cannot be read, so a wider diagram scrolls.


def trace_html(trace: Trace) -> str:
    tree = trace.tree
    if svg := trace._repr_svg_():
        width = int(re.findall(r'viewBox="\S+ \S+ (\d+)', svg)[0])
        shown = min(width, max(_NOTEBOOK_WIDTH, width * _LEAST_SCALE))
        description = " ".join([f"{tree.title}.", *tree.summary()])
        diagram = notebook.scrolling(notebook.image(svg, description, shown))
        hint = ["Scroll sideways for the rest of the tree."] * (shown > _NOTEBOOK_WIDTH)
        return notebook.view(diagram, notebook.sentences(hint))
    advice = 'The tree is too large to draw here; .save("tree.html") writes a page with all of it.'
    return notebook.view(
        notebook.headline(tree.title),
        notebook.sentences([*tree.summary(), advice]),
        notebook.code(trace.text(boards=False).split("\n")[2:]),
    )
