"""Commands are printed so that cmd.exe and PowerShell both read them as they are meant."""

import os
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from twofold.api import solve
from twofold.core import commands
from twofold.core.commands import shell_word, shell_words, split_words, typed_words


@pytest.fixture(autouse=True, scope="module")
def _as_on_windows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(commands, "WINDOWS", True)
        yield


@pytest.mark.parametrize(
    ("word", "printed"),
    [
        ("C:\\work\\mine.py:solve", "C:\\work\\mine.py:solve"),
        ("--sizes=4..10", "--sizes=4..10"),
        ("-1.5", '"-1.5"'),
        ("dfs,wirth", "dfs,wirth"),
        ("1,2", '"1,2"'),
        ("solve(n, 'Q')", "\"solve(n, 'Q')\""),
        ("n % 2 == 0 and n % 3", '"n % 2 == 0 and n % 3"'),
        ('print("a")', '"escaped:print(\\x22a\\x22)"'),
        ("%PATH% $x", '"escaped:\\x25PATH% \\x24x"'),
        ("a b\\", '"escaped:a b\\x5c"'),
        ("1\n2", '"escaped:1\\x0a2"'),
        ("--%", '"escaped:--\\x25"'),
        ("", '"escaped:"'),
    ],
)
def test_how_a_word_is_printed(word, printed):
    assert shell_word(word) == printed


@given(st.lists(st.text(" \n\"'\\x2u%$`^&|a:-.“")))
@example(["escaped:\\x22"])
def test_no_printed_word_holds_what_the_shells_read_differently(words):
    line = shell_words(words)
    for printed in map(shell_word, words):
        assert re.fullmatch(r'[\w:.\\-]+|"[^"$`“\n]*(?<!\\)"', printed)
        assert not re.search(r"%\w+%", printed)
    assert split_words(line) == words
    assert typed_words([shell_word(word).strip('"') for word in words]) == words


def test_a_pattern_for_files_is_expanded_and_one_for_variables_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class [a]").mkdir()
    for name in ("x_1.py", "x_2.py", "class [a]/b.py"):
        (tmp_path / name).touch()
    assert typed_words(["*.py", "x_*.py"]) == ["x_1.py", "x_2.py"] * 2
    assert typed_words(["class [a]/*.py"]) == [os.path.join("class [a]", "b.py")]
    unchanged = ["*", "x_*", "*.txt", "$HOME", "%PATH%", "~", "..*/*.."]
    assert typed_words(unchanged) == unchanged


@pytest.mark.parametrize(("problem", "text"), [("queens", "#./.."), ("palindromes", "nul")])
def test_an_instance_that_windows_takes_for_a_path_is_an_instance(problem, text):
    assert solve(problem, text, ask="count", solver="dfs").complete
