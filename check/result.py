"""What a check found, as data and as a report."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..core.display import ShownInNotebook
from ..core.picture import Picture
from ..render.terminal import picture_text, printable

Kind = Literal[
    "missed",
    "duplicate",
    "invalid",
    "wrong-count",
    "not-optimal",
    "not-first",
    "bad-prune",
    "crash",
    "timeout",
    "unreadable",
]
Verdict = Literal["pass", "fail", "inconclusive"]
_ASKS = {
    "one": "find one solution",
    "first": "find the first solution",
    "all": "list all solutions",
    "count": "count the solutions",
    "unique": "tell whether the solution is unique",
    "best": "find a best solution",
}
_LONGEST_INLINE = 40


class SuspectLine(NamedTuple):
    file: str
    line: int
    code: str
    why: str


@dataclass
class Failure:
    kind: Kind
    instance: str
    summary: str
    replay: str
    solution: str | None = None
    rule: str | None = None
    label: str = ""  # What the solution is: "missed", "gave".
    standing: str = ""  # Such as "the smallest that fails".
    after: str | None = None  # The instance that the same process had answered just before.
    details: list[str] = field(default_factory=list)
    picture: Picture | None = field(default=None, repr=False)
    lines: list[SuspectLine] = field(default_factory=list)  # The likeliest first.

    def shown_lines(self) -> list[str]:
        """Those between the headline and the picture."""
        lines = []
        if not _is_short(self.instance):
            first, *rest = self.instance.split("\n")
            lines += (
                ["  instance:", *(f"    {row}" for row in (first, *rest))]
                if rest
                else [f"  instance: {first}"]
            )
        if self.solution is not None:
            lines.append(f"  {self.label}: {self.solution}")
        if self.rule:
            lines.append(f"  broken rule: {self.rule}")
        return lines

    def to_json(self) -> dict[str, Any]:
        names = ("kind", "instance", "solution", "rule", "replay", "summary", "after", "details")
        lines = [each._asdict() for each in self.lines]
        return {name: getattr(self, name) for name in names} | {"lines": lines}


@dataclass
class Checked(ShownInNotebook):
    """The verdict on one program."""

    problem: str
    program: str
    verdict: Verdict = "inconclusive"
    ask: str | None = None
    convention: str | None = None
    reference: str | None = None  # The solvers, or planted solutions, that it was held against.
    tried: int = 0  # Instances that it answered rightly.
    up_to: int | None = None  # The largest size up to which it answered all that it was asked.
    failure: Failure | None = None
    family: str | None = None
    options: str = ""
    scope: str = ""  # What was tried, or why the verdict is inconclusive.
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    error: str | None = None  # Among several programs: why this one could not be checked.
    assumed: str = ""  # Those of `options` that twofold worked out by itself.
    program_seconds: float = 0.0
    would_pass_as: str | None = field(default=None, repr=False)  # A weaker ask. Not in the JSON.

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def to_json(self) -> dict[str, Any]:
        record = vars(self) | {"failure": self.failure and self.failure.to_json()}
        del record["would_pass_as"]
        return record

    def __str__(self) -> str:
        return self.report()

    def report(
        self,
        *,
        colour: bool = False,
        unicode: bool = False,
        painted: Callable[[str, str], str] = lambda _, text: text,
    ) -> str:
        if self.error and not self.failure:
            return f"not checked: {self.error}"
        lines = [
            f" {self.headline()}",
            *(self._failure_lines(self.failure) if self.failure else ()),
        ]
        lines += [f"  {remark}" for remark in self.remarks()]
        lines = [printable(line, unicode) for line in (self.took(), *lines)]
        if self.failure:  # A file's name has to stay as it is, or the command would not work.
            lines.append(printable(f"  replay: {self.failure.replay}", unicode=True))
        lines[1] = painted(self.verdict, self.verdict.upper()) + lines[1]
        if self.failure and self.failure.picture:
            drawing = picture_text(self.failure.picture, colour=colour, unicode=unicode)
            place = 2 + len(self.failure.shown_lines())
            lines[place:place] = [f"    {row}" for row in drawing.splitlines()]
        return "\n".join(lines)

    def took(self) -> str:
        task = _ASKS[self.ask or "one"]
        if self.convention and self.convention.startswith("a number"):
            task = "give the best cost" if self.ask == "best" else task
            manner = self.convention.removeprefix("a number")
        else:
            manner = f", {self.convention}" if self.convention else ""
        how = "assuming" if self.assumed == self.options else "with"
        options = f" ({how} {self.options})" if self.options else ""
        return f"took {self.program} to {task}{manner}{options}"

    def remarks(self) -> list[str]:
        return [f"assumed {self.assumed}"] * (self.assumed not in ("", self.options)) + self.notes

    def headline(self) -> str:
        """What follows the verdict."""
        if not (failure := self.failure):
            return self.scope
        where = (
            f"{self.problem} {failure.instance}"
            if _is_short(failure.instance)
            else f"the {self.problem} instance below"
        )
        standing = f", {failure.standing}" if failure.standing else ""
        return f"on {where}{standing}: {failure.summary} [{failure.kind}]"

    def _failure_lines(self, failure: Failure) -> list[str]:
        details = list(failure.details)
        details += ["suspect lines, the likeliest first:"] if failure.lines[1:] else []
        details += ["suspect line:"] if len(failure.lines) == 1 else []
        for each in failure.lines:
            details += [f"  {each.file}, line {each.line}: {each.code}", f"    {each.why}"]
        return [*failure.shown_lines(), *(f"  {line}" for line in details)]


def _is_short(instance: str) -> bool:
    return len(instance) <= _LONGEST_INLINE and "\n" not in instance
