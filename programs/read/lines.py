"""Takes one printed line apart into its label, its figures and what may be an answer."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.tokens import Token, literal, tokenise
from . import phrases

_MOST_TOKENS = 60  # Only the ends of a longer line can hold its label and figures.
_LONGEST_PROMPT = 300
_WORD_KINDS = frozenset(["word", "cost", *phrases.WORDS])


class Figure(NamedTuple):
    role: str  # One of those in `phrases.FIGURES`.
    label: str
    value: int | float


class Line(NamedTuple):
    value: Any  # A list if it was printed as one, or else text. None if the line is only a label.
    label: str  # The other words of the line, in lower case and without numbers.
    # What the label says of the value: "answer", "trial", "stage", "unknown" or, with none, "bare".
    rank: str
    holds: str  # What the value is made of: "list", "numbers", "words", "prose" or "symbols".
    number: int | float | None  # The value, if it is one number.
    figures: tuple[Figure, ...]
    kinds: str  # Those of its tokens, each followed by a space.

    @property
    def is_sure(self) -> bool:
        """Whether it is meant as an answer. Any other line counts only if it has just the shape."""
        return self.rank in ("answer", "bare") and self.holds != "prose"

    @property
    def says_none(self) -> bool:
        figures = [each.value for each in self.figures if each.role not in ("statistic", "size")]
        is_minus_one = -1 in (self.number, *figures)
        return is_minus_one or (self.rank != "trial" and _has(phrases.SAYS_NONE, self.kinds))

    @property
    def says_yes(self) -> bool:
        return _has(phrases.SAYS_YES, self.kinds)

    @property
    def is_denial(self) -> bool:
        """Whether all it says is that there is no solution."""
        return _has(phrases.DENIAL, self.kinds)


def without_prompts(text: str) -> str:
    """What follows the prompts on a line. The user's typing did not end the line for them."""
    while text.lstrip()[:1].isalpha() and (end := _end_of_prompt(text[:_LONGEST_PROMPT])):
        text = text[end:].lstrip(":?>").removeprefix(" ")
    return text


@lru_cache(1024)
def _end_of_prompt(text: str) -> int:
    tokens = _tokens(text, None)
    if prompt := phrases.PROMPT.match(_kinds(tokens)):
        return tokens[prompt[0].count(" ") - 1].end
    question, mark, _ = text.partition("?")
    return (
        len(question) + 1 if mark and " " in question and question.replace(" ", "").isalpha() else 0
    )


@lru_cache(8192)
def read_line(text: str, cost_name: str | None = None) -> Line:
    tokens = _tokens(text, cost_name)
    kinds = _kinds(tokens)
    if square := phrases.SQUARE.search(kinds):
        row, column = (
            tokens[kinds.count(" ", 0, max(map(square.start, names)))]
            for names in (("row", "y"), ("column", "x"))
        )
        others = [token for token in tokens if token.kind not in ("row", "column")]
        value = (_text(text, row), _text(text, column))
        return Line(value, *_label(text, others), "list", None, (), kinds)
    figures = _take_figures(text, tokens, cost_name)
    first, last = _value_place(_kinds(tokens))
    inside, label = tokens[first:last], _label(text, tokens[:first] + tokens[last:])
    shown = _value_text(text, tokens, first, last)
    if not shown:
        return Line(None, *label, "symbols", None, figures, kinds)
    inner = {token.kind for token in inside}
    if inner & _WORD_KINDS:
        is_known = (
            token.kind != "word" and token.end > token.start + 1
            for token in inside
            if token.kind in _WORD_KINDS
        )
        holds = "prose" if any(is_known) else "words"
        if holds == "prose" and any(figure.role == "total" for figure in figures):
            label = _label(text, tokens)  # The whole sentence is about the total.
    else:
        holds = "list" if "list" in inner else "numbers" if inner - {"comma"} else "symbols"
    number = _number(shown) if inner <= {"number", "numbers", "decimal"} else None
    return Line(literal(shown), *label, holds, number, figures, kinds)


def _tokens(text: str, cost_name: str | None) -> list[Token]:
    """Without symbols, with each word's kind looked up, and with each bracket as one token."""
    found: list[Token] = []
    for token in _outside_brackets(text):
        if token.kind == "word":
            word = _text(text, token).lower().rstrip("0123456789").replace("’", "'")
            word = word.replace("(s)", "s")
            is_cost = cost_name is not None and word in (cost_name, "cost")
            token = token._replace(kind="cost" if is_cost else phrases.KINDS.get(word, "word"))
        if token.kind not in ("symbol", "close"):
            found.append(token)
    for place in range(1, len(found) - 1):  # A word on a route, as in `it -> is -> as`, is data.
        if (
            found[place - 1].kind == found[place + 1].kind == "arrow"
            and found[place].kind in _WORD_KINDS
        ):
            found[place] = found[place]._replace(kind="word")
    if len(found) > _MOST_TOKENS:
        half = _MOST_TOKENS // 2
        kind = "list" if "list" in _kinds(found[half : half + 2]) else "word"
        found[half:-half] = [Token(kind, found[half].start, found[-half - 1].end)]
    return found


def _outside_brackets(text: str) -> list[Token]:
    found: list[Token] = []
    depth, start, is_remark = 0, 0, False
    for token in tokenise(text):
        if token.kind == "open":
            if not depth:
                start, is_remark = token.start, False
                before = found[-1] if found else None
                if before and before.end == start and _text(text, before) in ("array", "deque"):
                    start = found.pop().start
            depth += 1
        elif not depth:
            found.append(token)
        elif token.kind == "close":
            depth -= 1
            if not depth:
                found.append(Token("aside" if is_remark else "list", start, token.end))
        elif token.kind == "word" and depth == 1 and text[start] == "(":
            word = _text(text, token)
            is_remark |= word.lower() in phrases.KINDS and word not in ("None", "True", "False")
    if depth:  # The bracket is never closed.
        found.append(Token("list", start, len(text)))
    return found


def _take_figures(text: str, tokens: list[Token], cost_name: str | None) -> tuple[Figure, ...]:
    """The numbers that the line's words give a role. Their tokens get the kind `figure`."""
    figures: list[Figure] = []
    kinds = [token.kind for token in tokens]
    clause = 0
    for place, token in enumerate(tokens):
        if token.kind == "comma":
            clause = place + 1
        elif token.kind == "aside":
            figures += read_line(text[token.start + 1 : token.end - 1], cost_name).figures
        if token.kind not in ("number", "numbers", "decimal"):
            continue
        if (value := _number(_text(text, token))) is None:
            continue
        role = _role(" ".join([*kinds[clause:place], "this", *kinds[place + 1 : place + 6], ""]))
        if role:
            figures.append(Figure(role, _label(text, tokens[clause:place])[0], value))
        if role not in (None, "other"):
            tokens[place] = token._replace(kind="figure")
        if role in ("cost", "length", "statistic", "total"):
            clause = place + 1
    return tuple(figures)


@lru_cache(1024)
def _role(kinds: str) -> str | None:
    return next((role for role, phrase in phrases.FIGURES if phrase.search(kinds)), None)


@lru_cache(1024)
def _value_place(kinds: str) -> tuple[int, int]:
    """The first token of the value, and the one after its last."""
    for phrase in phrases.VALUES:
        if match := phrase.match(kinds):
            start, end = match.span("value")
            return kinds.count(" ", 0, start), kinds.count(" ", 0, end)
    return -1, -1


def _value_text(text: str, tokens: list[Token], first: int, last: int) -> str:
    """The text of some tokens, with the symbols around them where those may be part of it."""
    if first < 0 or (first == last and last < len(tokens)):
        return ""
    start = tokens[first - 1].end if first else 0
    end = tokens[last].start if last < len(tokens) else len(text)
    if first < last and {tokens[first].kind, tokens[last - 1].kind} == {"list"}:
        start, end = tokens[first].start, tokens[last - 1].end
    elif first and first < last and tokens[first - 1].kind not in ("colon", "equals", "bullet"):
        start = tokens[first].start
    shown = text[start:end].strip(" \t\n,;")
    is_sentence = shown.count(".") == 1 and shown[-2:-1].isalnum() and first
    return shown.removesuffix(".") if is_sentence else shown.removesuffix("!")


def _label(text: str, tokens: list[Token]) -> tuple[str, str]:
    """The words among some tokens, and their rank."""
    words = [token for token in tokens if token.kind in _WORD_KINDS]
    label = " ".join(_text(text, token).lower().rstrip("0123456789") for token in words)
    kinds = {phrases.KINDS.get(word) for word in label.split()}
    if "trial" in kinds or (kinds & {"effort", "statistic"} and not kinds & phrases.ANSWER_KINDS):
        return label, "trial"
    if words and words[0].kind == "stage" and not kinds & {"found", "best"}:
        return label, "stage"
    if kinds & phrases.ANSWER_KINDS and "effort" not in kinds:
        return label, "answer"
    return label, "stage" if "stage" in kinds else "unknown" if words else "bare"


def _number(text: str) -> int | float | None:
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+|-?\d{1,60}", text):
        return int(text.replace(",", ""))
    try:
        return float(text) if "." in text or "e" in text else None
    except ValueError:
        return None


def _text(text: str, token: Token) -> str:
    return text[token.start : token.end]


def _kinds(tokens: list[Token]) -> str:
    return "".join([f"{token.kind} " for token in tokens])


@lru_cache(1024)
def _has(phrase: re.Pattern[str], kinds: str) -> bool:
    return phrase.search(kinds) is not None
