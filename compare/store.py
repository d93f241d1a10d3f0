"""`runs.jsonl`: a line for each run. The comparisons can be rebuilt from it."""

from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.judge import Finding, Standard
from ..core.picture import Cell, Picture
from ..core.run import Run
from ..run.environment import changes
from ..run.journal import Record, Warn, records, run_in
from .comparison import Comparison, Setting, Trial

RUNS = "runs.jsonl"
Key = tuple[str, str, str]  # Problem, instance and ask.


def latest_record(comparison: Comparison) -> Record:
    """The line for the comparison's newest run."""
    trial = comparison.trials[-1]
    return trial.run.to_stored_json() | {
        "label": comparison.label,
        "solvers": comparison.solvers,
        **({"needed_audits": comparison.needed_audits} if comparison.needed_audits else {}),
        "repeats": trial.repeats,
        "timed": trial.timed,
        "listing": trial.listing and trial.listing.to_stored_json(),
        "has_rules": comparison.standard.has_rules,
        "maximise": comparison.standard.maximise,
        "findings": [
            asdict(finding, dict_factory=_sets_as_lists) for finding in comparison.findings
        ],
        "setting": vars(trial.setting),
    }


def all_records(comparison: Comparison) -> list[Record]:
    """The lines for a comparison whose runs were not stored one by one."""
    trials = comparison.trials
    return [latest_record(replace(comparison, trials=trials[: n + 1])) for n in range(len(trials))]


def load(folder: Path, warn: Warn) -> dict[Key, Comparison]:
    """The comparisons in a results folder. A run that was made again replaces the earlier one."""
    path = folder / RUNS
    if not path.is_file():
        raise InputError(f"is not a results folder: it has no {RUNS}", source=str(folder))
    lines: dict[Key, list[Comparison]] = {}
    settings: list[tuple[Record, Setting]] = []
    for line, record in records(path, warn):
        try:
            newest = _comparison(record, settings)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            warn(str(InputError(f"not a run ({error}), and left out", line, str(path))))
            continue
        lines.setdefault((newest.problem, newest.instance, newest.ask), []).append(newest)
    return {key: _merged(each) for key, each in lines.items()}


def _merged(lines: list[Comparison]) -> Comparison:
    """One comparison with the trials that no later one replaces.

    Each trial is compared with the few distinct later settings, so the time is linear.
    """
    kept: dict[tuple[str, int, bool], Trial | None] = {}
    later: dict[tuple[str, int], Trial] = {}
    restarted: set[str] = set()  # A user's solver that does its first repeat again does them all.
    for [trial] in (line.trials for line in reversed(lines)):
        holds = not any(_outdated(trial, new) for new in later.values())
        holds &= not (trial.timed and trial.run.solver in restarted)
        holds &= not (trial.audit and any(new.timed for new in later.values()))  # Audits go last.
        if trial.timed and trial.setting.fingerprint and trial.run.repeat == 0:
            restarted.add(trial.run.solver)
        kept.setdefault((trial.run.solver, trial.run.repeat, trial.timed), trial if holds else None)
        later.setdefault((trial.run.solver, id(trial.setting)), trial)
    trials = tuple(filter(None, reversed(kept.values())))
    solvers = dict.fromkeys([*lines[-1].solvers, *(t.run.solver for t in trials if t.timed)])
    return replace(lines[-1], trials=trials, solvers=tuple(solvers))


def _outdated(old: Trial, new: Trial) -> bool:
    if old.setting is new.setting:
        return False
    if changes(old.setting.environment, new.setting.environment):
        return True
    return old.run.solver == new.run.solver and not old.setting.same_solver(new.setting)


def _comparison(record: Record, settings: list[tuple[Record, Setting]]) -> Comparison:
    run = run_in(record, label=str, repeats=int)
    listing = record["listing"] and Run.from_json(record["listing"])
    setting = _shared_setting(record["setting"], settings)
    return Comparison(
        run.problem,
        run.instance,
        run.ask,
        tuple(record["solvers"]),
        (Trial(run, setting, record["repeats"], record["timed"], listing),),
        record["label"],
        Standard(record["has_rules"], record["maximise"]),
        tuple(map(_finding, record["findings"])),
        tuple(record.get("needed_audits", ())),
    )


def _shared_setting(record: Record, recent: list[tuple[Record, Setting]]) -> Setting:
    """Nearly every line repeats one of the last few settings, so the lines share one object."""
    for seen, setting in recent:
        if seen == record:
            return setting
    setting = Setting(**{f.name: record[f.name] for f in fields(Setting) if f.name in record})
    recent[:] = [(record, setting), *recent[:15]]
    return setting


def _sets_as_lists(items: list[tuple[str, Any]]) -> Record:
    return {key: sorted(value) if isinstance(value, frozenset) else value for key, value in items}


def _finding(record: Record) -> Finding:
    picture = record["picture"] and _picture(record["picture"])
    return replace(Finding(**record), picture=picture, why=tuple(record.get("why", ())))


def _picture(record: Record) -> Picture:
    return Picture(
        cells=tuple(tuple(Cell(**cell) for cell in row) for row in record["cells"]),
        lines=tuple(record["lines"]),
        boxes=record["boxes"] and tuple(record["boxes"]),
        checkered=record["checkered"],
        routes=tuple(tuple((r, c) for r, c in route) for route in record["routes"]),
        marked=frozenset((r, c) for r, c in record["marked"]),
    )
