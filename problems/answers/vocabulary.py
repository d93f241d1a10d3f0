"""The words that people use in programs for these puzzles. Each list is a regular expression."""

SIZE_WORDS = (
    "n|m|size|side|dim|dimension|queens?|digits|length|rows|cols|columns|width|height|target"
)
BOARD_WORDS = "board|grid|puzzle|maze|sudoku|queens"
# What else the names at hand are called.
NAMED_ALIKE = {
    "start": "^(start|begin|src|source|entr)",
    "end": "^(end|goal|dest|dst|target|finish|exit)",
    "goal": "^(end|goal|dest|target|final)",
}

# What LeetCode has in scope before a submission begins: modules, and names from each.
SUPPLIED = {
    "typing": "List Optional Dict Set Tuple Deque DefaultDict Iterable Iterator Union Any",
    "collections": "deque defaultdict Counter OrderedDict",
    "itertools": "product permutations combinations chain pairwise accumulate",
    "functools": "cache lru_cache reduce",
    "heapq": "heappush heappop heapify",
    "math": "inf sqrt isqrt ceil floor gcd",
    "string": "ascii_lowercase",
    "copy": "deepcopy",
    "bisect": "",
    "sys": "",
    "re": "",
}
