"""What the terminal can show, and text that is adapted to it."""

from typing import NamedTuple

from ..core.picture import Picture
from .terminal import painted, picture_text, printable

_COLOURS = {"agree": "32", "pass": "32", "disagree": "1;31", "fail": "1;31", "inconclusive": "33"}


class Style(NamedTuple):
    colour: bool
    unicode: bool

    def verdict(self, verdict: str, text: str | None = None) -> str:
        """The verdict, or other `text`, in the verdict's colour."""
        text = verdict if text is None else text
        return painted(text, _COLOURS[verdict]) if self.colour and verdict in _COLOURS else text

    def picture(self, picture: Picture) -> str:
        return picture_text(picture, colour=self.colour, unicode=self.unicode)

    def printable(self, text: str) -> str:
        return printable(text, self.unicode)
