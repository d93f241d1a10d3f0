"""The call by which a search with no recursion reports its nodes. It imports nothing slow."""

import os
import sys
from typing import Any

from .abandon import listed

MARK = "twofold-visit:"
WANTED = "TWOFOLD_VISITS_WANTED"  # It is set in the environment of a program that is watched.


def visit(partial: Any) -> None:
    """Report a node of the search. This does nothing unless the search is watched."""
    if os.environ.get(WANTED):
        sys.stderr.write(f"{MARK} {listed(partial)!r}\n")
