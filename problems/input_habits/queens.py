"""How programs take an n-queens instance."""

from ...core.input_habits import InputHabits, Method

_LEETCODE = Method(
    lambda queens: {"n": queens.n},
    "as on LeetCode: n is at most 9",
    promises=lambda queens: queens.n <= 9,
)
_BOARDS = (
    "[-1] * n",
    "[]",
    "[0] * (n + 1)",
    "{}",
    *(f'[["{blank}"] * n for _ in range(n)]' for blank in ".-_"),
)

INPUT_HABITS = InputHabits(
    signatures=("board, 0, n", "board, 0", "n, 0, []", "0, n", "1, n", "board, n, 0", "n, []"),
    forms=lambda _: [[{"board": each} for each in _BOARDS]],
    methods={"solveNQueens": _LEETCODE, "totalNQueens": _LEETCODE},
)
