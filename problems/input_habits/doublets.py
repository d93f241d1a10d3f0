"""How programs take a word ladder's ends and its list."""

from dataclasses import replace
from typing import Any

from ...core.input_habits import InputHabits, Limit, Method, each_of


def _arguments(puzzle: Any) -> dict[str, Any]:
    return {"start": puzzle.start, "goal": puzzle.goal, "words": list(puzzle.words)}


def _steps(words: Any) -> Any:
    if type(words) is not int:
        return words
    return words - 1 if words > 0 else None


def _unlisted_goal(puzzle: Any) -> str | None:
    return None if puzzle.goal in puzzle.words else "the last word is not in the list"


_LINTCODE = Method(
    lambda puzzle: _arguments(puzzle) | {"words": set(puzzle.words)},
    "as on LintCode: the words are a set, a number counts words, and 0 is none",
    promises=lambda puzzle: puzzle.start != puzzle.goal,
    value=_steps,
)
_ALL_LADDERS = Method(
    _arguments,
    "as on LeetCode: the ends differ, and there is no ladder to a word that is not listed",
    family="any-goal",
    promises=lambda puzzle: puzzle.start != puzzle.goal,
    rules_out=_unlisted_goal,
    even_outside_a_class=True,
    variants={("start", "end", "dict"): _LINTCODE, ("beginword", "endword", "worddict"): _LINTCODE},
)
_LENGTH = replace(
    _ALL_LADDERS,
    summary="as on LeetCode: a number counts words (the steps shown, plus 1), and 0 is none",
    parameters=("beginword", "endword", "wordlist"),
    value=_steps,
)

INPUT_HABITS = InputHabits(
    roles={
        "words": r"\w*(words|list|dict|dictionary|set|bank|vocab\w*|lexicon)|d|arr",
        "start": r"(start|begin|src|source|first|from|initial)\w*|s|w(ord)?1",
        "goal": r"(end|goal|target|dest|last|final|stop|to)\w*|t|e|w(ord)?2",
    },
    signatures=("words, start, goal",),
    forms=lambda _: [each_of("words", "set({})", "[start, *{}]", "{start, *{}}")],
    inputs=lambda _: (
        "{start}\\n{goal}\\n{' '.join(words)}",
        "{start}\\n{goal}\\n{len(words)}\\n{words}",
        "{words}",
        "{[start, *words]}",
        "{start} {goal}\\n{len(words)}\\n{' '.join(words)}",
        "{len(words)}\\n{words}\\n{start}\\n{goal}",
        "{start}\\n{goal}\\n{','.join(words)}",
    ),
    limits=[Limit("two different words", lambda _: "possible", only="start != goal")],
    methods={"ladderLength": _LENGTH, "wordLadderLength": _LENGTH, "findLadders": _ALL_LADDERS},
)
