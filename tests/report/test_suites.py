import pytest

from twofold.api import InputError, compare
from twofold.api.comparisons import sweep_of
from twofold.compare.suite import read_suite

SUITE = """\
timeout = 5
solvers = ["wirth", "dfs"]

[[job]]
problem = "queens"
instances = ["4..5", 6]
repeat = 1
"""


@pytest.fixture
def suite(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "suite.toml").write_bytes(text.encode(encoding))
        return tmp_path / "suite.toml"

    return write


def prepared(path):
    sweep = sweep_of(read_suite(path))
    for error in sweep.results.errors:
        raise error
    return sweep.cases


def test_a_suite_runs(suite):
    results = compare(suite=suite(SUITE))
    assert results.verdict == "agree"
    assert results.table["count"].tolist() == [2, 2, 10, 10, 4, 4]


def test_a_job_overrides_the_defaults_for_itself_alone(suite):
    more = '[[job]]\nproblem = "queens"\ntimeout = 0.5\n[[job]]\nproblem = "betsy"\n'
    assert [job.timeout for job in read_suite(suite(SUITE + more))] == [5, 0.5, 5]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_suite_saved_on_windows_reads_the_same(suite, encoding):
    path = suite(SUITE.replace("\n", "\r\n"), encoding)
    assert [case.label for case in prepared(path)] == ["4", "5", "6"]


def test_paths_are_relative_to_the_suite_and_not_to_the_shell(suite, tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "sizes").write_text("9\n")
    path = suite('problem = "queens"\ninstances = "sizes"\n')
    with pytest.raises(InputError, match="line 2"):
        prepared(path)
    (tmp_path / "sizes").write_text("7\n")
    assert [case.instance.n for case in prepared(path)] == [7]


def test_users_files_are_beside_the_suite(suite, tmp_path):
    [job] = read_suite(suite('problem = "p.py"\nsolvers = "cpsat, s.py:f"\nwords = "w"\n'))
    assert job.problem == str(tmp_path / "p.py")
    assert job.solvers == ["cpsat", str(tmp_path / "s.py:f")]
    assert job.reader_options == {"words": str(tmp_path / "w")}


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("repeat =", "repeats =", 7, "unknown key 'repeats'; did you mean 'repeat'?"),
        ("timeout", "Timeout", 1, "did you mean 'timeout'?"),
        ("[[job]]", "[[jobs]]", 4, "did you mean 'job'?"),
        ("[[job]]", "[job]", 4, "double brackets"),
        ("= 5", '= "5s"', 1, "timeout must be a number of seconds, not '5s'"),
        ("= 5", "= nan", 1, "timeout must be a number above 0"),
        ("= 1", "= true", 7, "repeat must be a whole number, not true"),
        ("= 1", "= 0", 7, "repeat must be from 1"),
        ('"dfs"', '"dfz"', 2, "did you mean 'dfs'?"),
        ('"queens"', '"queen"', 5, "did you mean 'queens'?"),
        ('"queens"', "“queens”", 5, "straight quotes"),
        ('problem = "queens"', "", 4, "names no problem"),
        ('"4..5"', "4..5", 6, "ranges go in quotes"),
        ('"4..5"', '"5..4"', 6, "runs backward"),
        ('"4..5"', '"gone.txt"', 6, "no such file"),
        ('"4..5"', r'"C:\Users\a.txt"', 6, "single quotes"),
        ('["4..5", 6]', "[]", 6, "instances is empty"),
        ('["4..5", 6]', '"""\nseed = 1\n[[job]]\n"""\nseed = -1', 10, "seed must be from 0"),
        ("repeat = 1", 'ask = "best"', 7, "has no cost"),
        ("repeat = 1", 'goal = "x"', 7, "queens takes no goal"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_cause(suite, right, wrong, line, cause):
    path = suite(SUITE.replace(right, wrong))
    with pytest.raises(InputError) as refused:
        prepared(path)
    assert (refused.value.source, refused.value.line) == (str(path), line)
    assert cause in refused.value.cause


def test_a_suite_without_jobs_is_refused(suite):
    with pytest.raises(InputError, match="no job"):
        read_suite(suite("timeout = 5\n"))


def test_a_setting_beside_a_suite_is_refused_and_not_ignored(suite):
    with pytest.raises(InputError, match="sets its own timeout"):
        compare(suite=suite(SUITE), timeout=1)
