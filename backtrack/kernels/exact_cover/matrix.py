"""An exact-cover instance as arrays, and what is left of it once some options are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....problems.exact_cover import Chosen, ExactCover


@dataclass(frozen=True, eq=False)
class Matrix:
    """An entry is one use of an item by an option. Entries are listed option by option.

    Two options clash if they use the same item, unless both give it the same colour. Every option
    here has a primary item.
    """

    primaries: int  # The items below this are the primary ones, in the instance's order.
    items: int
    number: np.ndarray  # Each option's number in the instance, ascending.
    option: np.ndarray  # Each entry's option.
    item: np.ndarray  # Each entry's item.
    colour: np.ndarray  # Each entry's colour, or 0. No two items share a colour's number.
    chosen: tuple[int, ...] = ()  # The numbers of the options chosen on the way here, in order.

    @cached_property
    def start(self) -> np.ndarray:
        """Option `o` has the entries from start[o] up to start[o + 1]."""
        return np.searchsorted(self.option, np.arange(len(self.number) + 1)).astype(np.uint32)

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many options use each item."""
        return np.bincount(self.item, minlength=self.items)

    @property
    def mrv_item(self) -> int:
        """The first of the primary items with the fewest options."""
        return int(self.sizes[: self.primaries].argmin())

    @property
    def colours(self) -> int:
        return int(self.colour.max(initial=0))

    def numbers_using(self, item: int) -> list[int]:
        return self.number[self.option[self.item == item]].tolist()

    def earliest(self) -> np.ndarray:
        """The number of each primary item's first option. Each must have one."""
        _, entries = np.unique(self.item, return_index=True)
        return self.number[self.option[entries[: self.primaries]]]

    def solution(self) -> Chosen:
        return tuple(sorted(self.chosen))

    def solutions(self, lengths: np.ndarray, options: np.ndarray) -> list[Chosen]:
        """A solution for each row: the chosen options, and the first `length` of that row."""
        longest = int(lengths.max())
        unused = np.arange(longest) >= lengths[:, None]
        numbers = np.where(unused, np.iinfo(np.intp).max, self.number[options[:, :longest]])
        chosen = np.tile(np.array(self.chosen, np.intp), (len(lengths), 1))
        rows = np.sort(np.hstack([chosen, numbers])).tolist()
        ends = (lengths + len(self.chosen)).tolist()
        return [tuple(row[:end]) for row, end in zip(rows, ends, strict=True)]

    def after(self, numbers: Sequence[int]) -> "Matrix | None":
        """What is left to do once these options are chosen, or None if they cannot all be."""
        numbers = list(dict.fromkeys(numbers))
        if not numbers:
            return self
        picked = np.isin(self.number, numbers)
        if picked.sum() < len(numbers):
            return None
        chosen = picked[self.option]
        uses = np.bincount(self.item[chosen], minlength=self.items)
        painted = np.zeros(self.items, np.uint32)
        painted[self.item[chosen]] = self.colour[chosen]
        differs = (self.colour == 0) | (self.colour != painted[self.item])
        if (chosen & differs & (uses[self.item] > 1)).any():
            return None
        live = np.ones(len(self.number), bool)
        live[self.option[differs & (uses[self.item] > 0)]] = False
        return replace(self.keeping(live, uses == 0), chosen=(*self.chosen, *numbers))

    def without(self, number: int) -> "Matrix":
        return self.keeping(self.number != number, np.ones(self.items, bool))

    def keeping(self, options: np.ndarray, items: np.ndarray) -> "Matrix":
        """The options and items that these two masks pick."""
        kept = options[self.option] & items[self.item]
        return Matrix(
            primaries=int(items[: self.primaries].sum()),
            items=int(items.sum()),
            number=self.number[options],
            option=(np.cumsum(options) - 1).astype(np.uint32)[self.option[kept]],
            item=(np.cumsum(items) - 1).astype(np.uint32)[self.item[kept]],
            colour=self.colour[kept],
            chosen=self.chosen,
        )


def matrix_of(instance: ExactCover) -> Matrix:
    index = {name: at for at, name in enumerate(instance.primary + instance.secondary)}
    colours: dict[tuple[str, str | None], int] = {}
    uses = [use for option in instance.options for use in option]
    lengths = np.array([len(option) for option in instance.options], np.intp)
    whole = Matrix(
        primaries=len(instance.primary),
        items=len(index),
        number=np.arange(1, len(lengths) + 1),
        option=np.repeat(np.arange(len(lengths), dtype=np.uint32), lengths),
        item=np.array([index[name] for name, _ in uses], np.uint32),
        colour=np.array(
            [0 if use[1] is None else colours.setdefault(use, len(colours) + 1) for use in uses],
            np.uint32,
        ),
    )
    useful = np.zeros(len(lengths), bool)
    useful[whole.option[whole.item < whole.primaries]] = True
    return whole.keeping(useful, np.ones(whole.items, bool))
