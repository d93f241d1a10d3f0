"""All the runs on one instance, and the verdict on them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..core.costs import gap
from ..core.display import ShownInNotebook
from ..core.judge import LISTED_UP_TO, Checked, Finding, Standard, Verdict, conflicts, shortfalls
from ..core.run import Run, how_it_ended, valid_cost
from ..core.solver import Ask
from ..run.environment import Environment

SAME_MODEL = (
    "every solver read the same model: this vouches for the answer to that model, not for the model"
)


@dataclass(frozen=True)
class Setting:
    """Everything that a run depended on, besides its instance, ask and seed."""

    threads: int = 1
    timeout: float | None = None
    memory: int | None = None
    options: dict[str, Any] = field(default_factory=dict)  # Such as CP-SAT parameters.
    fingerprint: str = ""  # A hash of the user's source code.
    environment: Environment = field(default_factory=dict)
    command: str = ""  # The command line that repeats the run.
    model: str = ""  # The model that the solver read, if it read one.
    # For a script: its --vars, --set and --model, which the text of an instance does not hold.
    script_options: list[str] | None = None

    def same_solver(self, other: "Setting") -> bool:
        mine = (self.threads, self.options, self.fingerprint)
        return mine == (other.threads, other.options, other.fingerprint)


@dataclass
class Trial:
    """A run, with its setting and its role in the comparison."""

    run: Run
    setting: Setting = field(default_factory=Setting)
    repeats: int = 1  # How many runs of this solver were asked for.
    timed: bool = True  # False for the referee, a third solver that decides between counts.
    listing: Run | None = None  # The untimed pass that lists the solutions behind a count.

    @property
    def audit(self) -> str | None:
        """An audit is an untimed run that compares a model with "rules", or two "models"."""
        return self.setting.options.get("audit")


@dataclass(frozen=True)
class Comparison(ShownInNotebook):
    problem: str
    instance: str
    ask: Ask
    solvers: tuple[str, ...]  # The solvers that were asked for.
    trials: tuple[Trial, ...] = ()
    label: str = ""  # A short name for the instance.
    standard: Standard = field(default_factory=Standard, repr=False)
    explained: tuple[Finding, ...] = field(default=(), repr=False)  # Findings, with pictures.
    needed_audits: tuple[str, ...] = ()  # Their names. Agreement takes all of them, complete.

    @cached_property
    def runs(self) -> list[Run]:
        """The timed runs, each with its gap."""
        runs, best = [trial.run for trial in self.trials if trial.timed], self.best_cost
        return [
            replace(run, gap=gap(cost, best)) if (cost := valid_cost(run)) is not None else run
            for run in runs
        ]

    @cached_property
    def best_cost(self) -> Any:
        """The best that is known. A cost that is only stated counts where there is no other."""
        costed = [run for run in self.evidence if valid_cost(run) is not None]
        shown = [run for run in costed if not run.claim] or costed
        return (max if self.maximises else min)(map(valid_cost, shown), default=None)

    @property
    def maximises(self) -> bool:
        return self.standard.maximise or any(trial.run.maximise for trial in self.trials)

    @cached_property
    def heuristics(self) -> list[str]:
        return list(dict.fromkeys(t.run.solver for t in self.trials if t.run.heuristic))

    @property
    def exact_solvers(self) -> list[str]:
        return [solver for solver in self.solvers if solver not in self.heuristics]

    @cached_property
    def shortfalls(self) -> list[Finding]:
        """Where a heuristic is shown not to be optimal. That is no disagreement."""
        return [] if self.findings or not self.heuristics else shortfalls(self.runs)

    @property
    def evidence(self) -> list[Run]:
        """Every run of a solver, the untimed ones too."""
        solving = (trial for trial in self.trials if not trial.audit)
        return [run for trial in solving for run in (trial.run, trial.listing) if run]

    @property
    def audits(self) -> list[Run]:
        return [trial.run for trial in self.trials if trial.audit]

    @property
    def same_model(self) -> bool:
        """Whether every solver read one model, and no brute force over the rules vouches for it."""
        models = {
            trial.setting.model for trial in self.trials if trial.timed and not trial.run.heuristic
        }
        is_vouched_for = any(run.audit and run.audit["complete"] for run in self.audits)
        has_all = {run.solver for run in self.runs} >= set(self.exact_solvers)
        return (
            has_all and len(models) == 1 and all(models) and not (is_vouched_for or self._unsteady)
        )

    @property
    def remarks(self) -> list[str]:
        """What an agreement does and does not show."""
        return [SAME_MODEL] * self.same_model + [_audit_summary(run) for run in self.audits]

    @property
    def _unsteady(self) -> list[str]:
        """The scripts that built different models in different runs."""
        digests: dict[str, set[str]] = {}
        for trial in self.trials:
            for run in filter(None, (trial.run, trial.listing)):
                digests.setdefault(trial.setting.model, set()).update(
                    filter(None, [run.model_digest])
                )
        return [script for script, seen in digests.items() if len(seen) > 1]

    @cached_property
    def _conflicts(self) -> list[Finding]:
        """An audit's findings come with their causes, so they take the place of the judge's."""
        audited = [
            _finding(d) for run in self.audits if run.audit for d in run.audit["differences"]
        ]
        return audited or conflicts(self.evidence, self.standard)

    @cached_property
    def findings(self) -> list[Finding]:
        found = [] if self._conflicts and self._unsteady else self._conflicts
        return (
            list(self.explained)
            if self.explained and (found or self._stored_finding_holds())
            else found
        )

    def _stored_finding_holds(self) -> bool:
        """Whether a stored "not-first" finding still holds, which it does if both its runs remain.

        It cannot be found again, because a stored comparison lacks the problem's order.
        """
        firsts = {run.solver for run in self.runs if run.complete}
        held = {text for run in self.runs if not run.complete for text in run.solutions or ()}
        return any(
            finding.kind == "not-first" and finding.lacking in firsts and finding.solution in held
            for finding in self.explained
        )

    @cached_property
    def verdict(self) -> Verdict:
        if self.findings:
            return "disagree"
        return "inconclusive" if self.gaps else "agree"

    @cached_property
    def gaps(self) -> list[str]:
        """What is missing before the runs could be said to agree."""
        besides = ", besides heuristics" if self.heuristics else ""
        is_enough = len(set(self.exact_solvers)) > 1
        return (
            [] if is_enough else [f"agreement takes two different solvers{besides}"]
        ) + self.loose_ends

    @cached_property
    def loose_ends(self) -> list[str]:
        """The runs and tests that did not get to their end."""
        gaps = []
        for solver in self.exact_solvers:
            trials = [t for t in self.trials if t.timed and t.run.solver == solver]
            done = {trial.run.repeat for trial in trials}
            unfinished = [trial.run for trial in trials if not trial.run.complete]
            if unfinished:
                gaps.append(f"{solver}: {how_it_ended(unfinished[0])}")
            elif not trials:
                gaps.append(f"{solver} was not run")
            elif not done >= set(range(max(trial.repeats for trial in trials))):
                gaps.append(f"{solver} did not do all its repeats")
            elif needs_listing(trials[0].run) and not any(map(_has_listed, trials)):
                why = "".join(f": {how_it_ended(t.listing)}" for t in trials if t.listing)
                gaps.append(f"{solver} did not finish listing the solutions that it counted{why}")
        if self._conflicts and self._unsteady:
            script = self._unsteady[0]
            gaps.append(
                f"{script} builds another model on each run; give its random numbers a seed"
            )
        audits = {run.solver: run for run in self.audits}
        for name in () if gaps else self.needed_audits:
            if name not in audits:
                gaps.append(f"the test of {name} was not run")
            elif not (audits[name].audit or {}).get("complete"):
                gaps.append(_audit_summary(audits[name]))
        return gaps

    @property
    def mistakes(self) -> list[Run]:
        """The runs that ended on a mistake in the user's input, or on an unsupported ask."""
        listings = [trial.listing for trial in self.trials if trial.timed and trial.listing]
        refused = [run for run in self.runs if run.fault in ("input", "unsupported")]
        return refused + [run for run in listings + self.audits if run.fault == "input"]

    @property
    def blame(self) -> str:
        wrong = dict.fromkeys(finding.wrong for finding in self.findings if finding.wrong)
        if not wrong and self.needed_audits:
            return "the models differ"
        if not wrong:
            return "who is wrong cannot be told"
        return f"{' and '.join(wrong)} {'is' if len(wrong) == 1 else 'are'} wrong"

    @property
    def checked(self) -> Checked:
        """What was compared between the solvers."""
        if self.ask == "best":
            return "cost"
        if self.ask != "count":
            return "solutions"
        listed = {t.run.solver for t in self.trials if t.listing and t.listing.complete}
        listed |= {run.solver for run in self.runs if run.complete and run.count == 0}
        return "solutions" if listed >= set(self.exact_solvers) else "count"

    def to_json(self) -> dict[str, Any]:
        def as_json(findings: list[Finding]) -> list[dict[str, Any]]:
            keys = ("kind", "wrong", "text", "solution", "why")
            return [{key: getattr(finding, key) for key in keys} for finding in findings]

        return {
            "problem": self.problem,
            "instance": self.instance,
            "ask": self.ask,
            "verdict": self.verdict,
            "checked": self.checked,
            "same_model": self.same_model,
            "remarks": self.remarks if self.verdict == "agree" else self.gaps,
            "findings": as_json(self.findings),
            "shortfalls": as_json(self.shortfalls),
            "runs": [run.to_json() for run in self.runs],
        }


def _finding(difference: dict[str, Any]) -> Finding:
    heading, *lines = difference["why"] or [None]
    why = (heading, *(f"  {line}" for line in lines)) if heading else ()
    return Finding(**{**difference, "why": why})


def _audit_summary(run: Run) -> str:
    return run.audit["summary"] if run.audit else f"the test of {run.solver}: {how_it_ended(run)}"


def needs_listing(run: Run) -> bool:
    """Equal counts can hide different solutions, so a small count is also listed."""
    return run.ask == "count" and run.complete and 0 < run.count <= LISTED_UP_TO


def _has_listed(trial: Trial) -> bool:
    listing = trial.listing
    return listing is not None and (listing.complete or listing.fault == "unsupported")
