"""Change one word into another, a letter at a time, through listed words.

Each step changes exactly one letter. Letter case does not matter, and the two end words count as
listed.

Instance: the two words on the first line, then the list. Or give just the two words, with
`--words FILE` for a dictionary, whose words of other lengths are left out. With no list at all, a
small built-in one of three to five letters is used.
Solution: the ladder in lower case, as in `cat cot dot dog`. Its cost is the number of steps.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random

from ..core.answers import Answers
from ..core.errors import quoted
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Broken, Family, Partial
from .answers import paths
from .formats.doublets import LONGEST_WORD, MOST_WORDS, read_ends_and_words, read_ladder
from .generators.runs import runs
from .input_habits.doublets import INPUT_HABITS


@dataclass(frozen=True)
class Doublets:
    start: str
    goal: str
    # Lower case, sorted, without repeats, all of one length. The end words need not be among them.
    words: tuple[str, ...]


Ladder = tuple[str, ...]  # From start to goal, both included. Partial: prefix.


def read(source: str, words: str | None = None) -> Doublets:
    return Doublets(*read_ends_and_words(source, words))


def write(puzzle: Doublets) -> str:
    # With no list, the built-in one would be read. The goal counts as listed in any case.
    return "\n".join([f"{puzzle.start} {puzzle.goal}", *(puzzle.words or [puzzle.goal])])


def read_solution(_: Doublets, source: str) -> Ladder:
    return read_ladder(source)


def write_solution(_: Doublets, ladder: Ladder) -> str:
    return " ".join(ladder)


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


def cost(_: Doublets, ladder: Ladder) -> int:
    return len(ladder) - 1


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


def instance_size(puzzle: Doublets) -> int:
    return len(puzzle.words)


def shrink(puzzle: Doublets) -> Iterator[Doublets]:
    spare = [word for word in puzzle.words if word != puzzle.goal]
    for dropped in map(set, runs(spare)):
        yield replace(puzzle, words=tuple(w for w in puzzle.words if w not in dropped))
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


def _unlisted(puzzle: Doublets) -> Doublets:
    return replace(puzzle, words=tuple(word for word in puzzle.words if word != puzzle.goal))


def _any_goal(random: Random, size: int) -> Doublets:
    if random.random() < 0.85:
        return random_doublets(random, size)
    return _unlisted(planted(random, size + 1)[0])


ANY_GOAL = replace(
    SMALL_LISTS,
    summary="small lists, some of them without the goal",
    random=_any_goal,
    required=[
        *(
            write(Doublets("cat", goal, words))
            for goal, words in [("cot", ("bat",)), ("cog", ("cot",))]
        ),
        *SMALL_LISTS.required,
    ],
    holds=lambda puzzle: bool(puzzle.words),
)

ANSWERS = Answers(
    lambda _: paths.words(lambda puzzle: (puzzle.start, puzzle.goal)),
    input_habits=INPUT_HABITS,
)


POSITION = 11
KIND = "lists and strings"
OTHER_NAMES = ("word ladder", "LeetCode 126", "LeetCode 127")
CALL_DIRECTLY = True
LIMITS = f"{MOST_WORDS:,} words of up to {LONGEST_WORD} letters"
EXAMPLES = _puzzles(
    "cat dog: bat cog cot dot hat hot",
    "cold warm: card cord core ward word wore worm",
    "head tail: deal heal heat read real seal tall teal tell",
)
READER_OPTIONS = ("words",)
COST_NAME = "steps"
PARTIAL = "prefix"
FAMILIES = {"small": SMALL_LISTS, "any-goal": ANY_GOAL}
SEARCHES = general_searches("bfs", "iddfs")
