"""Turns bytes into lines. No other module knows about encodings and line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from .errors import InputError

LONGEST_LINE = 8_000_000  # Characters.
_CHUNK = 1 << 16

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Of the control characters, a text holds only tabs, line ends and DOS's end mark.
_TEXT_BYTES = bytes([*range(0x09, 0x0E), 0x1A, *range(0x20, 0x100)])
# Invisible characters from editors and web pages: byte-order marks, DOS's end mark, odd spaces.
_UNSEEN = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a\f")),
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\v\x85\u2028\u2029"), "\n"),
    **{ord("０") + digit: str(digit) for digit in range(10)},
}
_COLOURS = re.compile("\x1b\\[[0-9;]*m")  # In text that was saved from a terminal.
# Lines that are not data: Excel's hint about the delimiter, and the fence round pasted Markdown.
_WRAPPING = re.compile(r"^(?:sep=.|```\w*)$", re.MULTILINE)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are taken to be in the western Windows code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("twofold.windows", _as_windows)


def line_batches(pieces: Iterable[str]) -> Iterator[list[str]]:
    """The lines of a text that arrives in pieces, without their ends: a list for each piece.

    Cleaning a piece at a time is much faster than a line at a time.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, rest = 1, ""
    for piece in pieces:
        piece = _COLOURS.sub("", piece)
        if piece.encode(errors="replace").translate(None, _TEXT_BYTES):
            raise InputError("this is not text; save it as plain text or CSV")
        complete, end, rest = (rest + newlines.decode(piece).translate(_UNSEEN)).rpartition("\n")
        batch = _split(complete) if end else []
        if max(len(complete), len(rest)) > LONGEST_LINE:
            _check_lengths([*batch, rest], number)
        number += len(batch)
        yield batch
    if rest:
        yield _split(rest)


def _split(text: str) -> list[str]:
    return (_WRAPPING.sub("", text) if "sep=" in text or "```" in text else text).split("\n")


def _check_lengths(lines: list[str], first: int) -> None:
    for number, line in enumerate(lines, first):
        if len(line) > LONGEST_LINE:
            raise InputError(f"the line is longer than {LONGEST_LINE:,} characters", number)


def decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    """The text of a stream in pieces, each as soon as it has arrived."""
    chunk = stream.read1(_CHUNK)
    if len(chunk) == 1:  # Too little to tell the encoding by.
        chunk += stream.read1(_CHUNK)
    encoding = _encoding(chunk)
    errors = "twofold.windows" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read1(_CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd) * 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
