"""The call by which a program reports its pruning. It imports nothing that would slow a program."""

import os
import sys
from typing import Any

MARK = "twofold-abandon:"
MOST_CUTS = 5000  # For one call.
WANTED = "TWOFOLD_CUTS_WANTED"  # In the environment of a checked program: how many more to report.


def abandon(partial: Any) -> None:
    """Report a partial solution that the search gives up. Outside a check this does nothing."""
    if wanted := int(os.environ.get(WANTED, 0)):
        os.environ[WANTED] = str(wanted - 1)
        sys.stderr.write(f"{MARK} {listed(partial)!r}\n")


def listed(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str | dict) or not hasattr(value, "__iter__"):
        return value
    return [listed(item) for item in value]
