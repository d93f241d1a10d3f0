"""What the tests share: the outside data, and running a search without a worker."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import psutil
import pytest

from twofold.core.commands import shell_word
from twofold.core.solver import Found, Progress, Request

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("TWOFOLD_DATA", ROOT.parent / "shared" / "data"))
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="no outside data: set TWOFOLD_DATA")
WINDOWS = os.name == "nt"
needs_signals = pytest.mark.skipif(WINDOWS, reason="Windows cannot send a signal to one process")
needs_ulimit = pytest.mark.skipif(WINDOWS, reason="Windows has no limit on a file's size")
needs_shell = pytest.mark.skipif(not shutil.which("sh"), reason="no POSIX shell")


def events_of(search, instance, ask="all", **request):
    """The events up to the point where the ask is met. The search must not give up before."""
    request = Request(ask=ask, **request)
    events, seen, answers = search(instance, request), [], 0
    try:
        while request.wanted is None or answers < request.wanted:
            seen.append(next(events))
            answers += isinstance(seen[-1], Found)
    except StopIteration as end:
        assert end.value is True, "the search gave up"
    finally:
        events.close()
    return seen


def answers(search, instance, ask="all", **request):
    events = events_of(search, instance, ask, **request)
    return [event.solution for event in events if isinstance(event, Found)]


def count(search, instance, **request):
    events = events_of(search, instance, "count", **request)
    return sum(e.counted if isinstance(e, Progress) else isinstance(e, Found) for e in events)


def nodes(search, instance, ask="all", **request):
    events = events_of(search, instance, ask, **request)
    return sum(event.nodes for event in events if isinstance(event, Progress))


TWOFOLD = [str(Path(sysconfig.get_path("scripts"), "twofold"))]


def twofold(*arguments, **options):
    """Run the command as a person would."""
    command = [*TWOFOLD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, **options)


def as_printed(text):
    """The text with each single-quoted word as twofold prints it on this system."""
    return re.sub(r"'([^']*)'", lambda word: shell_word(word[1]), text)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)
    return value


def all_gone(processes):
    def gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_until(lambda: all(map(gone, processes)), seconds=20)


def files_limited_to(size):
    """A `preexec_fn` that does what `ulimit -f` does."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
