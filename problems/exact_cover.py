"""Choose options so that each primary item is in exactly one of them.

Each secondary item is in at most one, or in any number that give it the same colour. An option with
no primary item is never chosen, and two identical options are different options.
Instance: Knuth's DLX format. A line of primary items, then optionally `|` and the secondary ones;
then an option to a line, with `item:colour` for colours. Lines that begin with `|` or `//` are
comments. A 0/1 matrix with an option to a row is read too.
Solution: the numbers of the chosen options, ascending. `first` takes the earliest option
for the first primary item, then for the first one still uncovered, and so on.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from random import Random
from typing import Any

from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Picture
from ..core.problem import Broken, Clue, Family, Partial
from ..core.text import counted, read_numbers
from .answers import lists
from .formats import exact_cover as forms
from .formats import solutions
from .generators.runs import runs
from .input_habits.exact_cover import INPUT_HABITS

Option = tuple[tuple[str, str | None], ...]  # (item, its colour or None)

_MOST_DRAWN = 30  # Options listed in the picture of an instance.


@dataclass(frozen=True)
class ExactCover:
    primary: tuple[str, ...]
    secondary: tuple[str, ...]
    options: tuple[Option, ...]


Chosen = tuple[int, ...]  # Option numbers from 1, ascending. Partial: subset.


def _names(option: Option) -> list[str]:
    return [item if colour is None else f"{item}:{colour}" for item, colour in option]


def _items_line(cover: ExactCover) -> str:
    # Without a bar, one word would be taken for a mistyped file name, and `0 1` for a matrix.
    is_one_word = len(cover.primary) == 1 and not cover.options
    needs_bar = cover.secondary or is_one_word or sorted(cover.primary) == ["0", "1"]
    return " ".join((*cover.primary, *["|"] * bool(needs_bar), *cover.secondary))


def read(text: str) -> ExactCover:
    return ExactCover(*forms.read_parts(text))


def write(cover: ExactCover) -> str:
    return "\n".join([_items_line(cover), *(" ".join(_names(option)) for option in cover.options)])


def read_solution(_: ExactCover, text: str) -> Chosen:
    return tuple(sorted(read_numbers(text, "an option's number")))


def rules(cover: ExactCover, chosen: Chosen) -> Broken | None:
    primary = set(cover.primary)
    for number in chosen:
        if not 1 <= number <= len(cover.options):
            return Broken(f"there is no option {number}")
        if not any(item in primary for item, _ in cover.options[number - 1]):
            return Broken(f"option {number} has no primary item")
    for before, after in pairwise(chosen):
        if before == after:
            return Broken(f"option {before} is chosen twice")
        if before > after:
            return Broken(f"the options are not in ascending order: {before}, then {after}")
    first_use: dict[str, tuple[int, str | None]] = {}
    for number in chosen:
        for item, colour in cover.options[number - 1]:
            other, other_colour = first_use.setdefault(item, (number, colour))
            if other != number and (colour is None or other_colour is None):
                return Broken(f"options {other} and {number} both cover item {item}")
            if colour != other_colour:
                return Broken(f"options {other} and {number} give item {item} different colours")
    for item in cover.primary:
        if item not in first_use:
            return Broken(f"item {item} is not covered")
    return None


def solution_order(cover: ExactCover, chosen: Chosen) -> tuple[int, ...]:
    """The option that covers each primary item.

    Where two solutions first differ in this, they agree on the options for all earlier items, so
    that item is the first one still uncovered in both.
    """
    covering = {item: number for number, option in _known(cover, chosen) for item, _ in option}
    return tuple(covering.get(item, 0) for item in cover.primary)


def _known(cover: ExactCover, numbers: Iterable[int]) -> list[tuple[int, Option]]:
    return [(n, cover.options[n - 1]) for n in numbers if 1 <= n <= len(cover.options)]


def why_no_solution(cover: ExactCover) -> str | None:
    used = {item for option in cover.options for item, _ in option}
    return next(
        (f"item {item} is in no option" for item in cover.primary if item not in used), None
    )


def split(cover: ExactCover, partial: Partial) -> list[Partial] | None:
    """By the option that covers one more primary item: every solution has exactly one of them."""
    taken = {item: colour for _, option in _known(cover, partial) for item, colour in option}
    choices: dict[str, list[int]] = {item: [] for item in cover.primary if item not in taken}
    if not choices:
        return None
    for number, option in enumerate(cover.options, 1):
        if all(item not in taken or (colour and colour == taken[item]) for item, colour in option):
            for item, _ in option:
                choices.get(item, []).append(number)
    fewest = min(choices.values(), key=lambda numbers: (len(numbers) == 1, len(numbers)))
    return [tuple(sorted((*partial, number))) for number in fewest]


def draw(cover: ExactCover, partial: Partial) -> Picture:
    shown = _known(cover, partial or range(1, _MOST_DRAWN + 1))
    width = len(str(len(cover.options)))
    lines = [f"{number:>{width}}: {' '.join(_names(option))}" for number, option in shown]
    if partial:
        return Picture(lines=tuple(lines))
    if hidden := len(cover.options) - len(shown):
        lines.append(f"and {counted(hidden, 'more option')}")
    return Picture(lines=(_items_line(cover), *lines))


def _dropping(cover: ExactCover, items: Collection[str]) -> ExactCover:
    """Without these items, and without the options that then have no primary item."""
    primary, secondary = (
        tuple(item for item in kind if item not in items)
        for kind in (cover.primary, cover.secondary)
    )
    wanted = set(primary)
    options = (tuple(use for use in option if use[0] not in items) for option in cover.options)
    kept = (option for option in options if any(item in wanted for item, _ in option))
    return ExactCover(primary, secondary, tuple(kept))


def list_clues(cover: ExactCover) -> list[Clue]:
    return [Clue(f"item {item}") for item in cover.primary + cover.secondary]


def without_clues(cover: ExactCover, gone: Collection[Clue]) -> ExactCover:
    """Each solution lives on in those of its options that are left, under their new numbers."""
    rest = _dropping(cover, {clue.name.removeprefix("item ") for clue in gone})
    if rest.primary:
        return rest
    item = cover.primary[0]  # The text form needs an item, so leave one that asks for nothing.
    return ExactCover((item,), (), (((item, None),),))


def instance_size(cover: ExactCover) -> int:
    return len(cover.options)


def shrink(cover: ExactCover) -> Iterator[ExactCover]:
    """Drop options, then items, then one item of one option."""
    options = cover.options
    for run in runs(range(len(options))):
        yield replace(cover, options=options[: run[0]] + options[run[-1] + 1 :])
    for run in runs(cover.primary + cover.secondary):
        if (rest := _dropping(cover, set(run))).primary:
            yield rest
    for place, option in enumerate(options):
        for shorter in combinations(option, len(option) - 1) if len(option) > 1 else ():
            yield replace(cover, options=(*options[:place], shorter, *options[place + 1 :]))


def _planted(rng: Random, size: int, extras: bool, colours: bool) -> tuple[ExactCover, Chosen]:
    """`size` options: those of one solution, and others at random, some of them repeats."""
    primary = [f"p{n}" for n in range(1, rng.randint(size // 3 + 1, size // 2 + 2) + 1)]
    secondary = [f"s{n}" for n in range(1, extras * rng.randint(colours, size // 5 + 2) + 1)]
    palette = (None, "A", "A", "B", "0") if colours else (None,)
    # In a large one, long options make for much search and few solutions.
    least, most, planted = (4, 6, size // 12) if size > 50 else (1, 3 + size // 20, size // 3 + 1)
    blocks: list[list[tuple[str, str | None]]] = [[] for _ in range(planted)]
    for item in primary:
        rng.choice(blocks).append((item, None))
    blocks = [block for block in blocks if block]
    for item in secondary:
        colour = rng.choice(palette)
        for block in rng.sample(blocks, rng.randint(0, min(len(blocks), 3) if colour else 1)):
            block.append((item, colour))
    options = [tuple(block) for block in blocks]
    while len(options) < size:
        items = rng.sample(primary, rng.randint(least, min(len(primary), most)))
        others = rng.sample(secondary, rng.randint(0, min(len(secondary), 2)))
        fresh = (*((item, None) for item in items), *((s, rng.choice(palette)) for s in others))
        options.append(rng.choice(options) if rng.random() < 0.05 else fresh)
    places = rng.sample(range(size), size)
    cover = ExactCover(tuple(primary), tuple(secondary), tuple(options[p] for p in places))
    return cover, tuple(number for number, place in enumerate(places, 1) if place < len(blocks))


def _family(
    summary: str, required: Sequence[str], chosen: Sequence[str], extras: bool, colours: bool
) -> Family[ExactCover, Chosen]:
    def random(rng: Random, size: int) -> ExactCover:
        if rng.random() < 0.7:
            return _planted(rng, size, extras, colours)[0]
        cover, solution = _planted(rng, size + 1, extras, colours)
        gone = rng.choice(solution)
        return replace(cover, options=cover.options[: gone - 1] + cover.options[gone:])

    def holds(cover: ExactCover) -> bool:
        coloured = any(colour for option in cover.options for _, colour in option)
        return bool(cover.options) and (extras or not cover.secondary) and (colours or not coloured)

    return Family(
        summary,
        _arguments,
        (*range(1, 13), 14, 16, 20, 24, 30, 36, 44, 80, 120, 160, 200, 250),
        random,
        required=sorted(map(_on_lines, required), key=lambda text: text.count("\n")),
        chosen=list(map(_on_lines, chosen)),
        holds=holds,
        planted=lambda rng, size: _planted(rng, size, extras, colours),
    )


def _arguments(cover: ExactCover) -> dict[str, Any]:
    options = [_names(option) for option in cover.options]
    return {"primary": list(cover.primary), "secondary": list(cover.secondary), "options": options}


def _on_lines(text: str) -> str:
    return text.replace(" / ", "\n")


def _wide(items: int) -> str:
    """Few options over many items. A mask that loses the last item, or wraps it, miscounts."""
    names = [f"p{n}" for n in range(1, items + 1)]
    options = [names, names[:-1], names[1:], names[1:-1], names[:1], names[-2:]]
    return " / ".join(" ".join(row) for row in [names, *options])


def _doubled(items: str) -> str:
    """Each item has two options of its own, so there are 2 ** len(items) solutions."""
    return " / ".join([" ".join(items), *items, *items])


_PRIMARY_ONLY = (
    "a / a",
    "a b / a",
    "a / a / a",
    "a b / a b / a / b",
    "a b c / a b / b c / a c",
    "a b c d e / d / a b / c e",
    "a b c / b c / a / a b / c / b",
    "a b c / a / b / c / a b / a c / b c / a b c",
)
_SECONDARY = (
    "a | x / a",
    "a | x / a x",
    "a b | x / a x / b x",
    "a | x / x / a",
    "a b | x y / a x / b x / a y / b / b x y",
)
_COLOURED = (
    "a b | x / a x:A / b x:A",
    "a b | x / a x:A / b x:B",
    "a b | x / a x:A / b x",
    "a b | x / a x / b x:A",
    "a b | x / a x:0 / b x:0 / b x",
    "a b c | x / a x:A / b x:A / c x:B / c x:A / a x:B / b x:B",
)
_LARGE = (*map(_wide, (32, 33, 64, 65)), _doubled("abcdefgh"), _doubled("abcdefghi"))
_DOMINOES = (  # The tilings of a board of 2 by 4.
    "a1 a2 a3 a4 b1 b2 b3 b4 / a1 a2 / a2 a3 / a3 a4 / b1 b2 / b2 b3 / b3 b4"
    " / a1 b1 / a2 b2 / a3 b3 / a4 b4"
)
_SHIFTS = (
    "mon tue wed thu | ann bob van / mon tue ann van:north / mon bob van:south / tue wed bob"
    " / wed thu ann van:south / wed thu bob van:north / thu van:north / tue van:south"
)


def _options(cover: ExactCover) -> list[frozenset[str]]:
    return [frozenset(_names(option)) for option in cover.options]


def _matrix_rows(cover: ExactCover) -> list[tuple[int, ...]]:
    return [tuple(int(item in names) for item in cover.primary) for names in _options(cover)]


ANSWERS = Answers(
    lambda _: [
        *lists.indices(lambda cover: len(cover.options)),
        lists.themselves("options", _options, lists.name_sets),
        lists.themselves("rows", _matrix_rows, lists.number_rows),
    ],
    input_habits=INPUT_HABITS,
)

write_solution = solutions.write_numbers

POSITION = 4
KIND = "boards and puzzles"
OTHER_NAMES = ("dancing links", "Algorithm X", "DLX", "pentominoes")
CALL_DIRECTLY = True
LIMITS = f"{forms.MOST_ITEMS:,} items and {forms.MOST_OPTIONS:,} options"
EXAMPLES = (_on_lines(_SHIFTS), _on_lines(_DOMINOES))
PARTIAL = "subset"
FAMILIES = {
    "no-colours": _family(
        "primary and secondary items", _PRIMARY_ONLY + _SECONDARY, _LARGE, True, False
    ),
    "primary-only": _family("primary items alone", _PRIMARY_ONLY, _LARGE, False, False),
    "colours": _family(
        "secondary items with colours, handed as `item:colour`",
        _PRIMARY_ONLY + _SECONDARY + _COLOURED,
        _LARGE,
        True,
        True,
    ),
}
SEARCHES = general_searches("constraint")
