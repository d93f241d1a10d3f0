import errno
import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from report.made_up import comparison, runs, stored, timeout
from typer.testing import CliRunner

from twofold.api import InputError, load_results, report
from twofold.cli.main import app

FORMAT_1 = Path(__file__).with_name("format-1")
AGREED = {"a": runs(1), "b": runs(2)}


def contents(folder):
    files = [p for p in folder.rglob("*") if p.is_file() and p.suffix != ".lock"]
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in files}


def command(*words):
    done = CliRunner().invoke(app, ["report", *map(str, words)], standalone_mode=False)
    assert done.exception is None
    return done.return_value, done.stdout


def test_a_folder_of_format_1_opens_whole(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    made = report(folder, warn=pytest.fail)
    by_label = {(each.ask, each.label): each for each in made.comparisons}
    assert sum(len(each.runs) for each in made.comparisons) == 26
    assert [each.verdict for each in made.comparisons] == [
        *("agree", "disagree", "agree", "agree"),
        *["inconclusive"] * 3,
    ]
    assert by_label["count", "4"].trials[0].listing.solutions == ["2 4 1 3", "3 1 4 2"]
    [finding] = by_label["count", "5"].findings
    assert (finding.wrong, finding.solution) == ("no-corner", "1 3 5 2 4")
    assert len(finding.picture.cells) == 5
    table = load_results(folder)
    slow = table[table.solver == "permutations"]
    assert slow.status.tolist() == ["finished", "timeout", "timeout", "not run"]
    assert [ElementTree.parse(plot).getroot().tag[-3:] for plot in folder.glob("plots/*")] == [
        "svg"
    ] * 4


def test_every_file_comes_again_from_the_runs_alone(tmp_path):
    first = stored(tmp_path / "first", [comparison(8, AGREED)])
    second = shutil.copytree(first, tmp_path / "second")
    report(first)
    report(second)
    assert contents(first) == contents(second)
    assert {"report.html", "timings.csv", "timings.md"} < contents(first).keys()


def test_a_plot_that_no_longer_applies_goes_and_a_users_own_stays(tmp_path):
    report(stored(tmp_path, [comparison(4, AGREED)]))
    (tmp_path / "plots" / "mine.svg").write_text("<svg/>")
    report(stored(tmp_path, [comparison(n, AGREED) for n in (5, 6)]))
    assert {p.name for p in tmp_path.glob("plots/*")} == {"mine.svg", "queens-count-time.svg"}


def test_a_problems_name_cannot_lead_out_of_the_folder(tmp_path):
    names = ["../../x", "..\\..\\x", "数独"]
    report(stored(tmp_path / "a" / "b", [comparison(4, AGREED, problem=name) for name in names]))
    assert [p.parent.name for p in tmp_path.rglob("*.svg")] == ["plots"] * 3


def test_half_a_line_is_reported_and_the_rest_is_kept(tmp_path):
    with (stored(tmp_path, [comparison(8, AGREED)]) / "runs.jsonl").open("a") as file:
        file.write('{"format": 1, "prob')
    warnings = []
    assert len(load_results(tmp_path, warn=warnings.append)) == 2
    assert "line 3: cut off" in warnings[0]


def test_a_line_with_a_value_of_the_wrong_type_is_reported_and_left_out(tmp_path):
    path = stored(tmp_path, [comparison(8, AGREED)]) / "runs.jsonl"
    path.write_text(path.read_text().replace('"seconds": 2', '"seconds": "2"'))
    warnings = []
    assert load_results(tmp_path, warn=warnings.append).status.tolist() == ["finished", "not run"]
    assert "line 2: not a run (seconds is '2')" in warnings[0]


@pytest.mark.parametrize("journal", [None, "", '{"loss": 0.3}\n', '{"format": 1}\n'])
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, journal):
    (tmp_path / "report.html").write_text("my thesis")
    if journal is not None:
        (tmp_path / "runs.jsonl").write_text(journal)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"runs\.jsonl"):
        report(tmp_path, warn=pytest.fail)
    assert contents(tmp_path) == before


def test_a_full_disk_is_one_line_and_changes_nothing(tmp_path, monkeypatch):
    stored(tmp_path, [comparison(8, AGREED)])
    (tmp_path / "timings.csv").write_text("earlier")
    before, write = contents(tmp_path), Path.write_bytes

    def write_until_the_page(path, data):
        write(path, data[:10])
        if "report" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_until_the_page)
    with pytest.raises(InputError, match=r"report\.html: cannot be written: No space"):
        report(tmp_path)
    assert contents(tmp_path) == before


def test_the_page_stays_small_and_keeps_what_went_wrong(tmp_path):
    many = [comparison(f"easy-{n}", AGREED) for n in range(2000)]
    report(stored(tmp_path, [*many, comparison("hard", {"a": runs(0.1), "b": timeout(0.5)})]))
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert ">hard</button>" in page
    assert "1,500 of the 2,001 instances" in page
    assert len(page) < 1_500_000
    assert len((tmp_path / "timings.csv").read_text().splitlines()) == 1 + 2 * 2001


@pytest.mark.parametrize(
    ("other", "verdict", "status"),
    [(runs(2), "agree", 0), (runs(2, count=20_001), "disagree", 1), (timeout(), "inconclusive", 3)],
)
def test_the_exit_status_and_the_json_follow_the_verdict(tmp_path, other, verdict, status):
    stored(tmp_path, [comparison(8, {"a": runs(1), "b": other})])
    returned, printed = command(tmp_path, "--json")
    assert (returned, json.loads(printed)["verdict"]) == (status, verdict)


def test_an_answer_that_changed_since_the_baseline_fails_the_command(tmp_path):
    old = stored(tmp_path / "old", [comparison(8, AGREED)])
    changed = {name: runs(1, count=20_001) for name in AGREED}
    new = stored(tmp_path / "new", [comparison(8, changed)])
    status, printed = command(new, "--baseline", old)
    assert status == 1
    assert "queens 8, a: answer changed: was 20,000 solutions, is 20,001 solutions" in printed
    assert "2 answers changed since the baseline" in (new / "report.html").read_text("utf-8")
    assert list(contents(old)) == ["runs.jsonl"]


@pytest.mark.parametrize(
    ("seconds", "options", "status"),
    [(3, [], 0), (3, ["--fail-on", "slower"], 1), (1 / 3, ["--fail-on", "slower"], 0)],
)
def test_a_slowdown_fails_the_command_only_on_request(tmp_path, seconds, options, status):
    old = stored(tmp_path / "old", [comparison(8, AGREED)])
    new = stored(tmp_path / "new", [comparison(8, AGREED | {"a": runs(seconds)})])
    assert command(new, "--baseline", old, *options)[0] == status
    assert report(new, baseline=old, fail_on="slower" if options else None).failed == bool(status)


@pytest.mark.parametrize(
    ("baseline", "fail_on", "cause"),
    [(None, "slower", "needs --baseline"), (8, "slow", "takes slower"), (9, "slower", "in common")],
)
def test_a_gate_that_could_not_fail_is_refused(tmp_path, baseline, fail_on, cause):
    old = baseline and stored(tmp_path / "old", [comparison(baseline, AGREED)])
    with pytest.raises(InputError, match=cause):
        report(stored(tmp_path / "new", [comparison(8, AGREED)]), baseline=old, fail_on=fail_on)
