"""Doublets: two end words, and a word list from the same text or from a dictionary file."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from ...core import text
from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.source import read_text

LONGEST_WORD = 40
MOST_WORDS = 200_000
_BUILT_IN_LIST = Path(__file__).with_name("words.txt")

_TWO_ENDS = re.compile(
    r"(?:(?:from|change|turn|start:?) )?(\S+) (?:to|into|-*>|=>|→|-|goal:?|end:?) (\S+?)[.:]?"
)
_HEADINGS = ("doublets", "word ladder", "start goal", "start end", "from to")
_DICTIONARY_HEADING = re.compile(r"\W*(word\W(list|count|freq\w*)\b.*|\w+:\s*)")
_TOKEN = re.compile(r"[\w'’-]+")
_AFFIX_FLAGS = re.compile(r"(?<=\w)/\S*")  # A spelling checker's dictionary has `bake/DSG`.
_EXPLANATION = re.compile(r"(?<=\w)(?:\s*[(:=]|\s+[-–—]\s).*")  # `bike (noun)`, `bike: a cycle`


def read_ends_and_words(source: str, dictionary: str | None) -> tuple[str, str, tuple[str, ...]]:
    """The start, the goal and the sorted word list. `dictionary` is the path from `--words`."""
    rows = text.without_title(text.lines(_folded(source), slashes=True), _is_title)
    if not rows:
        raise InputError("expected two words, found nothing")
    first, *rest = rows
    ends = _ends(first.text)
    if len(ends) != 2:
        raise first.error(f"expected two words on the first line, not {quoted(first.text)}")
    length = len(ends[0])
    if length > LONGEST_WORD:
        raise first.error(f"a word may have at most {LONGEST_WORD} letters, not {length:,}")
    start, goal = (_word(end, length, first) for end in ends)
    if rest and dictionary is not None:
        raise rest[0].error("the instance has a list of its own, so it takes no --words")
    listed = {_word(word, length, row) for row in rest for word in text.words(row.text)}
    if not (listed or dictionary):
        note("the word list is the small built-in one; give your own with --words FILE")
    listed = listed or _dictionary_words(dictionary or _BUILT_IN_LIST, length)
    if not listed:
        kind = f"words of {text.counted(length, 'letter')}"
        if dictionary:
            raise InputError(f"it has no {kind}", source=dictionary)
        raise first.error(f"the built-in list has no {kind}; give a list with --words FILE")
    if len(listed) > MOST_WORDS:
        raise InputError(f"the list has {len(listed):,} words; the limit is {MOST_WORDS:,}")
    return start, goal, tuple(sorted(listed))


def read_ladder(source: str) -> tuple[str, ...]:
    tokens = text.words(_folded(source).replace("->", " ").replace("→", " "))
    for token in tokens:
        if not token.isalpha():
            raise InputError(f"a ladder is made of words, not of {quoted(token)}")
    return tuple(tokens)


def _folded(source: str) -> str:
    return unicodedata.normalize("NFC", source.lower())


def _ends(row: str) -> list[str]:
    """The words of a first line, without the others in `from cat to dog` or `cat -> dog`."""
    tokens = text.words(row)
    match = _TWO_ENDS.fullmatch(" ".join(tokens[:6]))
    return [*match.groups()] if match and len(match[1]) == len(match[2]) else tokens


def _is_title(row: str) -> bool:
    """Two words are not taken for a title: they may be the two ends, with a slip in one."""
    tokens = _ends(row)
    is_sentence = len(tokens) > 2 and len(tokens[0]) != len(tokens[1])
    has_arrow = len(tokens) == 3 and _TWO_ENDS.fullmatch(" ".join(tokens))
    return (is_sentence and not has_arrow) or " ".join(tokens) in _HEADINGS


def _word(word: str, length: int, line: text.Line) -> str:
    if not word.isalpha():
        raise line.error(f"{quoted(word)} is not a word: it must be all letters")
    if len(word) != length:
        letters = text.counted(len(word), "letter")
        raise line.error(f"{quoted(word)} has {letters}, but the first word has {length}")
    return word


def _dictionary_words(path: str | Path, length: int) -> set[str]:
    """Every word of one length, whatever numbers, marks or explanations stand beside it."""
    # The Stanford GraphBase begins a comment with a star, but `* bike` is an item of a list.
    rows = [
        row
        for row in text.lines(unicodedata.normalize("NFC", read_text(path)))
        if not (row.text.startswith("*") and len(row.text.split()) > 2)
    ]
    if len(rows) > 1 and _is_dictionary_title(rows, length):
        text.note_title(rows.pop(0))
    entries = [row.text for row in rows]
    if (column := _word_column(entries)) is not None:
        note(f"only column {column + 1} of the word list is read")
        entries = [cells[min(column, len(cells) - 1)] for cells in map(text.fields, entries)]
    tokens = (token.lower() for entry in entries for token in _tokens(entry, length))
    return {token for token in tokens if len(token) == length and token.isalpha()}


def _is_dictionary_title(rows: Sequence[text.Line], length: int) -> bool:
    """Whether the first line is a heading, or a sentence above a list of one word to a line."""
    first, second = (_TOKEN.findall(_AFFIX_FLAGS.sub("", row.text)) for row in rows[:2])
    is_sentence = " " in rows[0].text and not re.search(r"[,;(:=\t]|^\W*[0-9]| - ", rows[0].text)
    is_mixed = any(len(token) != length for token in first if token.isalpha())
    return bool(_DICTIONARY_HEADING.fullmatch(rows[0].text.lower())) or (
        is_sentence and is_mixed and len(first) > len(second) == 1
    )


def _word_column(entries: Sequence[str]) -> int | None:
    """In a table, the column of the words, if no other column could be more words.

    The others then hold numbers, phrases, or a few words such as `noun` many times.
    """
    rows = [text.fields(entry) for entry in entries[:200] if text.delimiter(entry)]
    if len(rows) < max(2, len(entries[:200]) / 2) or re.search(r"[\[{]", entries[0]):
        return None
    columns = [[cell for cell in column if cell] for column in zip_longest(*rows)]
    wordy = [
        place
        for place, cells in enumerate(columns)
        if 2 * len({cell for cell in cells if " " not in cell and re.search(r"[^\W\d]", cell)})
        > len(cells)
    ]
    return wordy[0] if len(wordy) == 1 < sum(map(bool, columns)) else None


def _tokens(entry: str, length: int) -> list[str]:
    if entry.isalpha():
        return [entry]
    is_two_words = entry.islower() and all(len(part) == length for part in entry.split("/"))
    if entry.count("/") == 1 and not is_two_words:
        note("flags after a word, as in bake/DSG, are ignored, so they add no forms like baked")
        entry = _AFFIX_FLAGS.sub("", entry.partition("\t")[0])
    if not re.search(r"^\W*[0-9]|[\"\[]", entry):  # A number or a JSON key may precede the words.
        entry = _EXPLANATION.sub("", entry)
    return [token.strip("'") if token[0] == token[-1] else token for token in _TOKEN.findall(entry)]
