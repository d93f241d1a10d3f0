import errno
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest

from twofold.backtrack.kernels.table_cache import cached_table
from twofold.core.solver import pausing_with

TABLE = np.arange(200, dtype=np.uint8)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TWOFOLD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def is_built(name="test table", recipe=b"1"):
    """Whether this call had to build the table, which must come out right in any case."""
    messages = []
    with pausing_with(lambda message: messages.append(message) or nullcontext()):
        assert np.array_equal(cached_table(name, recipe, TABLE.copy), TABLE)
    return f"building the {name} (first use only)" in messages


def test_a_table_is_built_once_for_each_recipe():
    assert [is_built(), is_built(), is_built(recipe=b"2")] == [True, False, True]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:-1], lambda old: old + b"\0", lambda old: old[:-1] + b"\0"],
)
def test_a_damaged_file_is_replaced(folder, damage):
    is_built()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [is_built(), is_built()] == [True, False]


def test_another_tables_file_is_not_believed(folder):
    is_built("one")
    (folder / "one.table").rename(folder / "other.table")
    assert is_built("other")


def test_with_no_folder_the_table_stays_in_memory(folder):
    folder.write_text("a file is in the way")
    assert [is_built(), is_built()] == [True, True]


def test_a_failed_write_leaves_nothing_behind(folder, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", fail)
    assert is_built()
    assert list(folder.iterdir()) == []


def test_two_runs_may_build_at_once(folder):
    both = Barrier(2, timeout=30)

    def build():
        both.wait()
        return TABLE

    with ThreadPoolExecutor(2) as pool:
        tables = list(pool.map(lambda _: cached_table("test table", b"1", build), range(2)))
    assert all(np.array_equal(table, TABLE) for table in tables)
    assert len(list(folder.iterdir())) == 1
    assert not is_built()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other cache folders")
def test_the_default_folder_is_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("TWOFOLD_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert is_built()
    assert (tmp_path / "twofold" / "test-table.table").is_file()
