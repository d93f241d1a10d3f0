"""The one sentence with which a report opens."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.judge import Verdict
from ...core.text import counted
from ..comparison import Comparison
from .baseline import Changes


class Headline(NamedTuple):
    text: str
    tone: Verdict  # It is coloured like this verdict.


def headline(comparisons: Sequence[Comparison], changes: Changes | None = None) -> Headline:
    """The worst news comes first. Solvers may agree, and all differ from the baseline."""
    verdict = _on_the_verdicts(comparisons)
    news = changes and _on_the_changes(changes)
    if not news:
        return verdict
    if verdict.tone == "disagree":
        return Headline(_joined(verdict, news), "disagree")
    return Headline(_joined(news, verdict), news.tone)


def _joined(first: Headline, second: Headline) -> str:
    return f"{first.text}; {second.text[0].lower()}{second.text[1:]}"


def _on_the_verdicts(comparisons: Sequence[Comparison]) -> Headline:
    tally, total = Counter(each.verdict for each in comparisons), len(comparisons)
    share = f"of {counted(total, 'instance')}"
    if tally["disagree"]:
        return Headline(f"The solvers disagree on {tally['disagree']:,} {share}", "disagree")
    if tally["inconclusive"]:
        return Headline(f"Inconclusive on {tally['inconclusive']:,} {share}", "inconclusive")
    every = f"all {total:,} instances" if total > 1 else "the 1 instance"
    return Headline(f"The solvers agree on {every}", "agree")


def _on_the_changes(changes: Changes) -> Headline | None:
    if answers := len(changes.of_kind("answer")):
        return Headline(f"{counted(answers, 'answer')} changed since the baseline", "disagree")
    if slower := len(changes.of_kind("slower")):
        text = f"{counted(slower, 'timing')} got slower since the baseline"
        return Headline(text, "inconclusive")
    if not changes.compared:
        return Headline("The baseline has no run in common with these", "inconclusive")
    return None
