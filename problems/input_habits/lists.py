"""How programs take a list, or a list and a target."""

import re
from collections.abc import Sequence

from ...core.input_habits import Hints, InputHabits, Method
from ..formats.items import Items
from ..generators.lists import as_nums

_LIST = r"\w*(nums|numbers|list|arr|array|items|elements|values|candidates|coins|seq\w*|set)|a|l|xs"
_STRING = r"s|\w*(str|string|word|text|chars|letters|data|input)"
_TARGET = r"\w*(target|sum|total|amount|goal)\w*|num|val|[tkxsmd]"
_LENGTH = "n|size|length|len"


_NAMES_REPEATS = re.compile(r"(?i)dup|uniq|repeat|multiset|[_ -]ii\b|(?-i:II\b)|\bCounter\b")
_COMPARES_NEIGHBOURS = re.compile(r"(\w+)\[[\w +-]+\] [=!]= \1\[")  # As in `a[i] == a[i - 1]`.


def meant_kind(hints: Hints, may_be_signed: bool = True) -> str:
    """The kind of list that a program's names, code or demo show that it means to take."""
    lists = [x for x in hints.examples if isinstance(x, list) and {*map(type, x)} == {int}]
    demos = [each for each in (*lists, *hints.words) if len(set(each)) > 1]
    has_repeats = _NAMES_REPEATS.search(hints.names) or _COMPARES_NEIGHBOURS.search(hints.code)
    repeats = has_repeats or any(len(set(each)) < len(each) for each in demos)
    is_named = re.search("(?i)negative|signed", hints.names)
    signed = may_be_signed and (is_named or any(min(x) < 0 < max(x) for x in lists))
    return ("any" if repeats else "signed") if signed else "repeats" if repeats else "distinct"


def _item_families(hints: Hints) -> Sequence[str]:
    """Only a demo tells a string from a list for sure, so the other is tried too."""
    kind = meant_kind(hints)
    families = [kind, "repeated-letters" if kind in ("repeats", "any") else "letters"]
    return families[::-1] if hints.words and not hints.examples else families


def _is_leetcode_list(items: Items) -> bool:
    return bool(items.numbers) and max(map(abs, items.numbers)) <= 10


def item_habits(for_distinct: str, for_repeats: str, solver_words: str) -> InputHabits:
    """The arguments are the names of LeetCode's two methods."""

    def method(items: str, family: str) -> Method:
        summary = f"as on LeetCode: at least one number from -10 to 10, {items}"
        return Method(as_nums, summary, family, _is_leetcode_list)

    return InputHabits(
        roles={
            "nums": f"{_LIST}|{_STRING}",
            "len(nums)": _LENGTH,
            "len(nums) - 1": "r|right|end|high|hi",
        },
        signatures=("nums, len(nums)",),
        inputs=lambda _: ("{nums}", "{len(nums)}\\n{nums}"),
        methods={
            for_distinct: method("all different", "signed"),
            for_repeats: method("some of them equal", "any"),
        },
        forms=lambda _: [[{"nums": "list(nums)"}]],
        families=_item_families,
        solver_words=solver_words,
        takes_usual_form=lambda _: True,
    )


def sum_habits(name: str, methods: dict[str, Method], may_be_signed: bool) -> InputHabits:
    """`name` is what the list is called among the arguments."""
    length = f"len({name})"
    layouts = ("{N} {target}\\n{L}", "{N}\\n{L}\\n{target}", "{L}\\n{target}")
    return InputHabits(
        roles={name: _LIST, "target": _TARGET, length: _LENGTH},
        signatures=(f"target, {name}", f"{name}, {length}, target", f"{length}, {name}, target"),
        inputs=lambda _: [each.replace("N", length).replace("L", name) for each in layouts],
        methods=methods,
        solver_words="sum|subset|combin",
        takes_usual_form=lambda _: True,
        families=lambda hints: [meant_kind(hints, may_be_signed)],
    )
