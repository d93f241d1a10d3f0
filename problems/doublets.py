"""Doublets: change one word into another, a letter at a time."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from pathlib import Path
from random import Random

from .answers.built_in import DOUBLETS_ANSWERS
from .core import text
from .core.errors import InputError, quoted
from .core.notes import note
from .core.picture import Cell, Picture
from .core.problem import Broken, Family, Partial, Problem
from .core.source import read_text


@dataclass(frozen=True)
class Doublets:
    start: str
    goal: str
    # Lower case, sorted, without repeats, all of one length. The end words need not be among them.
    words: tuple[str, ...]


Ladder = tuple[str, ...]  # From start to goal, both included. Partial: prefix.

LONGEST_WORD = 40
MOST_WORDS = 200_000
BUILT_IN_LIST = Path(__file__).with_name("words.txt")

DESCRIPTION = """\
Change one word into another, a letter at a time, through listed words

Each step changes exactly one letter. Letter case does not matter, and the two end words count as
listed.

Instance: the two words on the first line, then the list. Or give just the two words, with
`--words FILE` for a dictionary, whose words of other lengths are left out. With no list at all, a
small built-in one of three to five letters is used.
Solution: the ladder in lower case, as in `cat cot dot dog`. Its cost is the number of steps."""

_ARROWS = ("to", "->", "-->", "=>", "→", "-")
_HEADINGS = ("doublets", "word ladder", "start goal", "start end", "from to")


def read(source: str, words: str | None = None) -> Doublets:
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
    if rest and words is not None:
        raise rest[0].error("the instance has a list of its own, so it takes no --words")
    listed = {_word(word, length, row) for row in rest for word in text.words(row.text)}
    if not (listed or words):
        note("the word list is the small built-in one; give your own with --words FILE")
    listed = listed or _dictionary(words or BUILT_IN_LIST, length)
    if not listed:
        kind = f"words of {text.counted(length, 'letter')}"
        if words:
            raise InputError(f"it has no {kind}", source=words)
        raise first.error(f"the built-in list has no {kind}; give a list with --words FILE")
    if len(listed) > MOST_WORDS:
        raise InputError(f"the list has {len(listed):,} words; the limit is {MOST_WORDS:,}")
    return Doublets(start, goal, tuple(sorted(listed)))


def _folded(source: str) -> str:
    return unicodedata.normalize("NFC", source.lower())


def _ends(row: str) -> list[str]:
    tokens = text.words(row)
    return tokens[::2] if len(tokens) == 3 and tokens[1] in _ARROWS else tokens


def _is_title(row: str) -> bool:
    """Two words are not taken for a title: they may be the two ends, with a slip in one."""
    tokens = _ends(row)
    is_sentence = len(tokens) > 2 and len(tokens[0]) != len(tokens[1])
    return is_sentence or " ".join(tokens) in _HEADINGS


def _word(word: str, length: int, line: text.Line) -> str:
    if not word.isalpha():
        raise line.error(f"{quoted(word)} is not a word: it must be all letters")
    if len(word) != length:
        letters = text.counted(len(word), "letter")
        raise line.error(f"{quoted(word)} has {letters}, but the first word has {length}")
    return word


def _dictionary(path: str | Path, length: int) -> set[str]:
    """The words of one length. Counts beside them, and words such as "it's", are left out."""
    rows = [
        [
            entry
            for entry in row.text.replace(",", " ").replace(";", " ").split()
            if not entry.isdigit()
        ]
        for row in text.lines(_folded(read_text(path)), (*text.COMMENTS, "*"))
    ]
    if 2 * sum(len(row) == 1 for row in rows) > len(rows):
        rows = [row for row in rows if len(row) == 1]  # The others are titles and phrases.
    entries = (entry.strip("\"'[]") for row in rows for entry in row)
    return {entry for entry in entries if len(entry) == length and entry.isalpha()}


def write(puzzle: Doublets) -> str:
    # With no list, the built-in one would be read. The goal counts as listed in any case.
    return "\n".join([f"{puzzle.start} {puzzle.goal}", *(puzzle.words or [puzzle.goal])])


def read_solution(_: Doublets, source: str) -> Ladder:
    tokens = text.words(_folded(source).replace("->", " ").replace("→", " "))
    for token in tokens:
        if not token.isalpha():
            raise InputError(f"a ladder is made of words, not of {quoted(token)}")
    return tuple(tokens)


def rules(puzzle: Doublets, ladder: Ladder) -> str | None:
    def broken(rule: str, rung: int) -> Broken:
        return Broken(rule, [(rung, place) for place in range(1, len(puzzle.start) + 1)])

    if not ladder or ladder[0] != puzzle.start:
        return broken(f"it does not start with {puzzle.start}", 1)
    for rung, (before, word) in enumerate(pairwise(ladder), 2):
        if word not in (puzzle.start, puzzle.goal) and word not in puzzle.words:
            return broken(f"{quoted(word)} is not in the list", rung)
        if (changed := sum(a != b for a, b in zip(before, word, strict=True))) != 1:
            return broken(f"{before} to {word} changes {changed} letters, not one", rung)
    if ladder[-1] != puzzle.goal:
        return broken(f"it ends with {ladder[-1]}, not with {puzzle.goal}", len(ladder))
    return None


def draw(puzzle: Doublets, ladder: Partial) -> Picture:
    """A word to a row, with the changed letter picked out, and a gap if the goal is still ahead."""
    rungs, length = list(ladder) or [puzzle.start], len(puzzle.start)

    def row(word: str, before: str) -> tuple[Cell, ...]:
        kind = "given" if word in (puzzle.start, puzzle.goal) else "plain"
        pairs = zip(word[:LONGEST_WORD], before.ljust(len(word)), strict=False)
        return tuple(Cell(new, kind, group=None if new == old else 5) for new, old in pairs)

    rows = [row(word, before) for before, word in pairwise([rungs[0], *rungs])]
    if rungs[-1] != puzzle.goal:
        rows += [(Cell(),) * length, row(puzzle.goal, puzzle.goal)]
    return Picture(tuple(rows))


def shrink(puzzle: Doublets) -> Iterator[Doublets]:
    spare = [word for word in puzzle.words if word != puzzle.goal]
    run = len(spare)
    while run:
        for start in range(0, len(spare), run):
            dropped = set(spare[start : start + run])
            yield replace(puzzle, words=tuple(w for w in puzzle.words if w not in dropped))
        run //= 2
    for word in spare:  # A shorter way: start from a listed word, or end at one.
        others = tuple(other for other in puzzle.words if other != word)
        yield Doublets(word, puzzle.goal, others)
        yield Doublets(puzzle.start, word, tuple(w for w in puzzle.words if w != puzzle.goal))


def planted(random: Random, size: int) -> tuple[Doublets, Ladder]:
    """Few letters make many neighbours, and so rival ladders. Any letter may be among them."""
    length = random.randint(2, 4) if size < 20 else random.randint(3, 5)
    width = next(n for n in range(3, 27) if n**length >= 2 * size + 2)
    places = [random.sample("abcdefghijklmnopqrstuvwxyz", width) for _ in range(length)]
    language = ["".join(letters) for letters in product(*places)]
    ladder = [random.choice(language)]
    for _ in range(random.randint(1, min(size, 8))):
        word = ladder[-1]
        near = (word[:at] + new + word[at + 1 :] for at in range(length) for new in places[at])
        if fresh := [other for other in near if other not in ladder]:
            ladder.append(random.choice(fresh))
    others = [word for word in language if word not in ladder[1:]]
    words = ladder[1:] + random.sample(others, size - len(ladder) + 1)
    return Doublets(ladder[0], ladder[-1], tuple(sorted(words))), tuple(ladder)


def random_doublets(random: Random, size: int) -> Doublets:
    """The goal is any listed word, so there may be no way to it."""
    puzzle, _ = planted(random, size)
    goals = [word for word in puzzle.words if word != puzzle.start]
    return replace(puzzle, goal=random.choice([puzzle.goal, *random.sample(goals, 1)]))


def _puzzles(*short: str) -> list[str]:
    """From `start goal: word word`. The goal joins the list."""
    pairs = [[part.split() for part in puzzle.split(":")] for puzzle in short]
    return [write(Doublets(a, b, tuple(sorted({b, *words})))) for (a, b), words in pairs]


SMALL_LISTS = Family[Doublets, Ladder](
    summary="small lists that hold the goal",
    arguments=lambda puzzle: {"start": puzzle.start, "goal": puzzle.goal, "words": [*puzzle.words]},
    sizes=(*range(1, 13), 15, 20, 30, 50, 80, 150),
    random=random_doublets,
    required=_puzzles(
        *("cat cot:", "cat dog:", "cat bat: cat", "cat cab: cot", "cat dog: cot cog"),
        *("cat dog: cot cut", "cat dog: cot cog dot", "hit hot: bit bot hat"),
    ),
    chosen=_puzzles(
        "cat cat:",
        "a z: m",
        "cat act: tac",  # The same letters are not the same places.
        "baa aab: aaa bab",  # A repeated letter: only one of them changes.
        "pat fez: pet pez",  # The last letter of the alphabet.
        "cat dog: bat cat hat mat",  # Circles, and no way out of them.
        "cat cup: bat bit but cap cut",  # The first way in the list's order is not the shortest.
        "cat cup: cap rat rap rut cut",  # Nor is it from the other end.
        "cat dog: cot cog dot dat dag cag",  # Shortest ladders that meet and part again.
        "ape man: apt opt oat mat",  # It takes steps that bring the goal no nearer.
        "cat cog: bat bag bog car cur cup cop",  # The step that looks no worse is the long way.
    ),
    holds=lambda puzzle: puzzle.goal in puzzle.words,
    planted=planted,
)

PROBLEM = Problem[Doublets, Ladder](
    name="doublets",
    description=DESCRIPTION,
    limits=f"{MOST_WORDS:,} words of up to {LONGEST_WORD} letters",
    examples=_puzzles(
        "cat dog: bat cog cot dot hat hot",
        "cold warm: card cord core ward word wore worm",
        "head tail: deal heal heat read real seal tall teal tell",
    ),
    read=read,
    options=("words",),
    write=write,
    read_solution=read_solution,
    write_solution=lambda _, ladder: " ".join(ladder),
    rules=rules,
    cost=lambda _, ladder: len(ladder) - 1,
    cost_name="steps",
    partial="prefix",
    draw=draw,
    size=lambda puzzle: len(puzzle.words),
    families={"small": SMALL_LISTS},
    shrink=shrink,
    answers=DOUBLETS_ANSWERS,
)
