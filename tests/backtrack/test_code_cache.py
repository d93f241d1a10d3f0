"""Each test has a small package of its own, whose kernel calls a kernel in another file."""

import errno
import importlib
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numba
import pytest
from numba.core import caching

from twofold.backtrack.kernels import code_cache
from twofold.core.solver import pausing_with

HEADER = "from twofold.backtrack.kernels.jit import kernel\n"
OUTER = HEADER + "from .inner import step\n@kernel\ndef run(x):\n    return step(x)\n"
INNER = HEADER + "from .sizes import SIZE\n@kernel\ndef step(x):\n    return x + SIZE\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sample"
    folder.mkdir()
    for name, text in {"outer": OUTER, "inner": INNER, "sizes": "SIZE = 1\n"}.items():
        (folder / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return folder


def afresh():
    """As a new process would: the kernel's answer for 10, and whether it came from the cache."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]
    code_cache._sources.clear()
    importlib.invalidate_caches()
    run = importlib.import_module("sample.outer").run
    return run(10), bool(run.stats.cache_hits)


def entries(package):
    return sorted(path for path in (package.parent / "cache").rglob("*") if path.is_file())


def test_only_the_first_use_compiles_and_says_so(package):
    messages = []

    @contextmanager
    def pause(message):
        messages.append(message)
        yield

    with pausing_with(pause):
        assert afresh() == (11, False)
        assert any("compiling" in message for message in messages)
        messages.clear()
        assert afresh() == (11, True)
    assert set(messages) == {""}


def test_a_change_in_another_file_is_compiled_in(package):
    assert afresh() == (11, False)
    (package / "inner.py").write_text(INNER.replace("+ SIZE", "- SIZE"))
    assert afresh() == (9, False)
    (package / "sizes.py").write_text("SIZE = 2\n")
    assert afresh() == (8, False)
    assert len(entries(package)) == 3  # The caller's entry was replaced; the callee's code differs.


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:-100], lambda old: old[:999] + b"\x07\x07" + old[1001:]],
)
def test_a_damaged_entry_is_compiled_again(package, damage):
    afresh()
    for entry in entries(package):
        entry.write_bytes(damage(entry.read_bytes()))
    assert [afresh(), afresh()] == [(11, False), (11, True)]


def test_one_kernels_entry_is_not_taken_for_anothers(package):
    afresh()
    inner, outer = entries(package)
    outer.write_bytes(inner.read_bytes())
    assert afresh() == (11, False)


@pytest.mark.skipif(os.name == "nt", reason="there numba's last resort does not depend on HOME")
def test_kernels_run_where_no_cache_can_be_written(package, monkeypatch):
    blocked = package / "__pycache__"  # A file in a folder's place stops even the superuser.
    blocked.touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(blocked))
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(blocked))
    assert [afresh(), afresh()] == [(11, False), (11, False)]


def test_a_full_disk_leaves_nothing_half_written(package, monkeypatch):
    write = Path.write_bytes

    def run_out_of_room(path, content):
        write(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", run_out_of_room)
    assert afresh() == (11, False)
    assert entries(package) == []


def test_two_processes_can_compile_at_once(package, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", numba.config.CACHE_DIR)
    script = "from sample.outer import run; print(*map(run, {}))"
    processes = [
        subprocess.Popen(
            [sys.executable, "-B", "-c", script.format(x)],
            cwd=package.parent,
            stdout=subprocess.PIPE,
        )
        for x in ([10, 0.5], [0.5, 10])
    ]
    outputs = [process.communicate(timeout=120)[0].split() for process in processes]
    assert outputs == [[b"11", b"1.5"], [b"1.5", b"11"]]
    assert afresh() == (11, True)


@pytest.mark.parametrize("method", ["__init__", "_load_overload", "_save_overload"])
def test_kernels_run_uncached_when_numbas_cache_works_in_another_way(package, monkeypatch, method):
    monkeypatch.setattr(caching.Cache, method, lambda self: None)  # It takes other arguments.
    assert [afresh(), afresh()] == [(11, False), (11, False)]


def test_numbas_own_storage_is_never_used_in_place_of_ours(package, monkeypatch):
    start = caching.Cache.__init__

    def with_renamed_storage(self, function):
        start(self, function)
        self._storage = vars(self).pop("_cache_file")

    monkeypatch.setattr(caching.Cache, "__init__", with_renamed_storage)
    assert [afresh(), afresh()] == [(11, False), (11, False)]
