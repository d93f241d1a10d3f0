"""Choose items from a list in every way, from none to all.

Equal items are not told apart, so `1 2 2` has six subsets.

Instance: whole numbers or words, as in `1 2 2` or `[1, 2, 2]`. A lone word stands for its letters.
Solution: the chosen items in ascending order, as in `1 2`; `-` for none.
"""

from ..core.answers import Answers
from ..core.lazy import general_searches
from .answers import selections
from .formats import items, lists
from .formats.items import Items
from .generators.lists import item_families, simpler_items
from .input_habits.lists import item_habits
from .rules.selections import out_of_order, overused

Subsets = Items  # Solvers need only its `numbers`, a tuple of ints in any order.
Subset = tuple[int, ...]  # Some of `numbers`, ascending; () for none. Partial: prefix.


def rules(listed: Subsets, subset: Subset) -> str | None:
    chosen, available = items.spelled(listed, subset), items.spelled(listed, listed.numbers)
    return overused(chosen, available) or out_of_order(subset)


def read_solution(listed: Subsets, source: str) -> Subset:
    return tuple(sorted(items.read_solution(listed, source)))


ANSWERS = Answers(
    lambda _: [selections.items(is_arrangement=False)],
    input_habits=item_habits("subsets", "subsetsWithDup", "subse|power"),
    are_all_listed=True,
    include_the_instance=True,
)

read = items.read
write = items.write
write_solution = items.write_solution
separate_instances = lists.each_line
instance_size = items.length
shrink = simpler_items

POSITION = 15
KIND = "lists and strings"
OTHER_NAMES = ("power set", "LeetCode 78", "LeetCode 90")
CALL_DIRECTLY = True
LIMITS = items.LIMITS
EXAMPLES = ("1 2 2", "a b c", "3 1 4 2")
PARTIAL = "prefix"
FAMILIES = item_families(longest=10)
SEARCHES = general_searches("dfs")
