"""Arrange the items of a list in every order.

Equal items are not told apart, so `1 1 2` has three arrangements. The empty list has one.

Instance: whole numbers or words, as in `1 1 2` or `[1, 1, 2]`. A lone word stands for its letters.
Solution: the items in their new order, as in `1 2 1`; `-` for none.
"""

from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.text import counted
from .answers import selections
from .formats import items, lists
from .formats.items import Items
from .generators.lists import item_families, simpler_items
from .input_habits.lists import item_habits
from .rules.selections import overused

Permutations = Items  # Solvers need only its `numbers`, a tuple of ints in any order.
Arrangement = tuple[int, ...]  # All of `numbers`, in some order. Partial: prefix.


def rules(listed: Permutations, arrangement: Arrangement) -> str | None:
    if len(arrangement) != len(listed.numbers):
        return f"it has {counted(len(arrangement), 'item')}, not {len(listed.numbers)}"
    return overused(items.spelled(listed, arrangement), items.spelled(listed, listed.numbers))


ANSWERS = Answers(
    lambda _: [selections.items(is_arrangement=True)],
    input_habits=item_habits("permute", "permuteUnique", "perm|anagram"),
    are_all_listed=True,
    include_the_instance=True,
)

read = items.read
write = items.write
read_solution = items.read_solution
write_solution = items.write_solution
separate_instances = lists.each_line
instance_size = items.length
shrink = simpler_items

POSITION = 14
KIND = "lists and strings"
OTHER_NAMES = ("anagrams", "LeetCode 46", "LeetCode 47")
CALL_DIRECTLY = True
LIMITS = items.LIMITS
EXAMPLES = ("1 1 2", "a b c", "3 1 4 2")
PARTIAL = "prefix"
FAMILIES = item_families(longest=7)
SEARCHES = general_searches("dfs")
