"""What a user's program did on one instance, apart from its answer."""

from dataclasses import dataclass, field
from typing import Any

from .problem import Partial


@dataclass
class Transcript:
    """A program's solver yields one before any answer, and its run keeps it for the report."""

    seconds: float = 0.0  # By the clock, in the program itself.
    own_seconds: float = 0.0  # The same, without the time that it waited for a processor.
    printed: str = ""  # The start of what it printed.
    returned: str = ""  # A short form of what it returned.
    traceback: str = ""
    notes: list[str] = field(default_factory=list)

    refusal: str = ""  # Its words, if it turned the instance down on purpose.
    raised: str = ""  # The error, if it raised one on purpose.
    misfed: bool = False  # It failed while reading its input, or on the type of an argument.
    always_crashes: bool = False  # No other input would cure its crash, as with a NameError.
    unread: bool = False  # It gave something that was not recognised as an answer.

    # The last solution that it gave: as read, as it was written, and whether it has a whole one's
    # shape. After a broken rule, this is the solution that broke it.
    solution: Any = None
    raw: Any = None
    is_neat: bool = False

    cuts: list[Partial] | None = None  # The partial solutions that it reported as abandoned.
    cuts_read_as: str = ""
    has_more_cuts: bool = False  # It reported more than are read.
    output: Any = None  # All that came of the call. Only kept while its reading is being chosen.
