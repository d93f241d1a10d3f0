"""Comparisons with chosen times and answers, and folders that hold them."""

from twofold.compare import store
from twofold.compare.comparison import Comparison, Setting, Trial
from twofold.core.run import Run
from twofold.run.journal import Journal


def setting(machine="desk", version="1", **more):
    return Setting(environment={"machine": machine, "versions": {"twofold": version}}, **more)


def runs(*seconds, at=None, status="finished", count=20_000, **more):
    """One solver's repeats. The usual count is too large to need a listing."""
    facts = {"status": status, "complete": status == "finished", "count": count} | more
    return [(at or setting(), facts | {"seconds": each}) for each in seconds]


def timeout(seconds=60.0):
    return runs(seconds, status="timeout", count=0)


def comparison(instance, solvers, problem="queens", ask="count", label=None):
    text = str(instance)
    trials = [
        Trial(Run(problem, text, name, ask, seed=n, repeat=n, **facts), at, len(repeats))
        for name, repeats in solvers.items()
        for n, (at, facts) in enumerate(repeats)
    ]
    return Comparison(problem, text, ask, tuple(solvers), tuple(trials), label or text)


def stored(folder, comparisons):
    with Journal(folder / store.RUNS) as journal:
        for each in comparisons:
            for record in store.all_records(each):
                journal.append(record)
    return folder
