"""The words and phrases that programs print around their answers. A new habit is a new row here.

Each token of a line has a kind: that of the tokeniser, or for a word one of `WORDS`. A phrase is a
regular expression over those kinds. In it, `word` is a word that is not listed, `known` one that
is, `text` either, and `any` any token.
"""

import re

_SOLUTION = (
    "solution way tour path route ladder chain cover arrangement configuration answer result prime "
    "superprime board walk schedule sequence subset cycle circuit combination "
    "colouring coloring transformation sol soln ans"
)
WORDS = {
    "solution": _SOLUTION + " output placement permutation assignment",
    "solutions": " ".join(f"{word}s" for word in _SOLUTION.split()) + " possibilities",
    "total": "total count cnt",
    "moves": "moves steps directions actions",
    "length": "length len distance dist cost depth weight value profit",
    "best": (
        "best optimal optimum shortest longest minimum minimal min maximum max least fewest final"
    ),
    "adjective": "valid different such correct all the number num",
    "distinct": "distinct unique fundamental",
    "found": (
        "found find solved solve solvable exist exists possible feasible reach reached reachable "
        "performed colored coloured colorable colourable formed present"
    ),
    "yes": "yes true success done finished",
    "no": "no",
    "not": "not cannot can't couldn't doesn't don't isn't didn't unable failed",
    "nothing": "none null nil false inf infinity nan nothing fail failure",
    "impossible": "impossible unsolvable unreachable infeasible unsatisfiable unsat invalid",
    "more": "more other further better shorter of",
    "is": "is are was were has have",
    "by": "by using with via in after at to from",
    "size": "n size side order digits for first",
    "row": "row",
    "column": "column col",
    "unit": "s ms us ns sec secs second seconds milliseconds kb mb bytes",
    "statistic": (
        "time elapsed runtime took nodes node calls states iterations backtracks attempts tries "
        "checks comparisons assignments memory recursive recursions heuristic queue frontier"
    ),
    "effort": "tried explored visited expanded generated checked tested pruned bound limit",
    # What is printed under one of these is never the answer.
    "trial": (
        "debug trying try testing checking visiting exploring expanding placing removing removed "
        "partial candidate rejected expected dead"
    ),
    # What is printed under one of these is the answer only if there is no other.
    "stage": (
        "step move level iteration current initial start starting goal end target puzzle input "
        "given original unsolved before backtrack backtracking new"
    ),
    "prompt": "please enter type give",
}
# Words that are in two lists have the kind of the first.
KINDS = {word: kind for kind, words in reversed(WORDS.items()) for word in words.split()}
ANSWER_KINDS = frozenset(["solution", "solutions", "found", "best", "moves"])

_KNOWN = "|".join([*WORDS, "cost"])
_GROUPS = {
    "known": _KNOWN,
    "text": f"word|{_KNOWN}",
    "any": r"\w+",
    "link": "colon|equals|is|arrow",
    "data": f"number|numbers|decimal|list|quoted|arrow|comma|word|{_KNOWN}",
}


def _phrase(pattern: str) -> re.Pattern[str]:
    """A pattern to search for in a line's kinds, each of which is followed by a space."""

    def token(name: re.Match[str]) -> str:
        return rf"(?:\b(?:{_GROUPS.get(name[0], name[0])})\ )"

    return re.compile(re.sub(r"(?<![<\w])[a-z]+", token, pattern), re.VERBOSE)


PROMPT = _phrase("^ (prompt | stage size) ( ((?!colon) any)* (colon|arrow) | text* equals )")
SAYS_NONE = _phrase(
    "^ (nothing|no) $ | impossible | not text{0,2} found"
    "| (solution|solutions|found|best|moves|length|cost|total) any* link nothing $"
    "| no (?!more) text{0,2} (solution|solutions|found) | ^ no (?!more) text+ $"
)
DENIAL = _phrase("^ (no (solution|solutions) found? | solution text? not found) $")
SAYS_YES = _phrase("^ yes $ | link yes $ | found | is text* solution")

# What a number on its own is. `this` is the number, and the line starts at the clause that holds
# it. The first row that fits decides. A role of None leaves the number to be read as an answer.
# A "length", "other" or "size" is taken for the answer only if the program prints nothing surer.
_ADJECTIVES = "(adjective|distinct|best|found|total){0,2}"
_FILLER = "(adjective|distinct|best|found|total|more|solution)*"  # As in "the total number found".
FIGURES = [
    (role, _phrase(pattern))
    for role, pattern in [
        (None, "(row|column) link? this"),  # Queen 1 is in column 3
        ("statistic", "this (unit|statistic|effort) (?!link)"),  # 17 nodes
        ("statistic", f"this {_ADJECTIVES} text (effort|trial) (?!link)"),  # 17 paths explored
        ("size", "size equals? this"),  # for n = 8
        ("statistic", "effort text* this"),  # Explored 17 paths
        ("cost", f"this {_ADJECTIVES} cost (?!link number)"),  # in 5 moves
        ("total", f"this {_ADJECTIVES} solutions (?!link number)"),  # There are 92 ways
        ("total", f"(found|is|total|more|^) this {_ADJECTIVES} solution"),  # Found 1 solution
        ("length", "this (moves|stage) (?!link number)"),  # in 5 steps
        ("statistic", "^ ((?!by) any)* (statistic|effort) any* this"),  # Total time: 3
        ("cost", "cost (any* link)? more? this"),  # Number of moves: 5
        ("length", "(length|moves) (any* link)? more? this"),  # Total length: 5
        ("total", "solutions (any* link | found)? more? this"),  # Ways for n = 8: 92
        ("total", f"(^|number|solution) {_FILLER} total {_FILLER} ((size|by) any*)? link? this"),
        ("length", "best (text* link)? this"),  # Minimum: 5
        ("size", "(size|stage) link this"),  # Board size: 8
        ("size", "^ prompt text* this $"),  # Enter the number of queens 92
        ("other", "text any* link this | ^ found this $"),  # Answer: 92
        ("other", f"(is|found|more|^) this {_ADJECTIVES} word"),  # There are 92 placements
        ("numbering", "text this (?!is)"),  # Solution 3
    ]
]

# Where in a line the answer may be. By now each number with a role, other than "other", has the
# kind `figure`, and a remark in round brackets is one token, an `aside`.
_END = "( $ | (aside|figure) any* $ | (comma text*|known*) link? figure any* $ )"
_WORDS = "(text|aside|figure|comma|link)*"
SQUARE = _phrase(
    "row link? (?P<row>number) (text|comma|link)* column link? (?P<column>number) $"
    "| column link? (?P<x>number) (text|comma|link)* row link? (?P<y>number) $"
)
VALUES = [
    _phrase(pattern)
    for pattern in [
        "^ (?P<value>number|numbers) is text* $",  # 2333 is a superprime
        "^ any* (row|column) (?P<value>number) $",  # Queen 1 is in column 3
        f"^ any* (colon|equals|bullet) (?P<value>data+?) {_END}",  # Path: RRD, in 3 steps
        f"^ (any* (text|figure) (arrow|comma)?)? (?P<value>list (list|arrow|comma)*?) {_WORDS} $",
        "^ (?P<value>is (arrow text)+) $",  # is -> it -> at
        f"^ any* (is|figure) (?P<value>data+?) {_END}",  # Step 2 left
        f"^ text+ arrow? (?P<value>number|numbers) {_END}",  # Chain 1 2 4
        f"^ text+ (?P<value>text (arrow text)+) {_END}",  # Ladder hit -> hot
        "^ any* colon (?P<value>) $",  # Solution: ##./...
        f"^ (?P<value>data*?) {_END}",  # A line with no label.
    ]
]
