"""Files as spreadsheets, numpy and editors save them: the same instance, or the true cause."""

import json
import shutil

import pytest
from support import ROOT

from twofold import api
from twofold.catalogue.built_in import built_in
from twofold.check.saved import SavedFailures
from twofold.core.errors import InputError
from twofold.core.source import read_instances, read_python
from twofold.run.journal import Journal, records

TRIANGLE = "0 1200 5\n1200 0 4\n5 4 0"
PATH = "p edge 3 2\ne 1 2\ne 2 3"


def read(name, text, folder):
    (path := folder / "sample.csv").write_text(f"{text}\n", "utf-8")
    problem = built_in(name).problem
    found = read_instances(problem, [str(path)])
    return [
        each if isinstance(each, InputError) else problem.write(each.instance) for each in found
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        # Numbers.
        ("subsets", "1.000000000000000000e+00 1.200E+03 −4 0E+00", ["1 1200 -4 0"]),
        ("rat", "1.0e+00 0.0e+00\n1.0e+00 1.0e+00", ["10\n11"]),
        ("knapsack", "1 5\n6.05E+01 2.5e-01", ["1 5\n60.5 0.25"]),
        ("subsets", "1 200 300\n1,200,300", ["1 200 300"] * 2),
        # A column of remarks.
        ("queens", "n,Remarks\n4,checked\n5,", ["4", "5"]),
        ("desert", "6,\ncapacity,Notes,drink\n5,old one,1", ["6\n5 1"]),
        ("exact-cover", "a,b,comment\n1,0,first\n0,1,second", ["a b\na\nb"]),
        ("exact-cover", "a,note\n1,0\n0,1", ["a note\na\nnote"]),
        ("permutations", "red,note\nblue,green", ["red note", "blue green"]),
        # Headers.
        ("queens", '"n"\n"4"\n"5"', ["4", "5"]),
        ("queens", "n,\n4,\n5,", ["4", "5"]),
        ("combinations", "n,k\n4,2", ["4 2"]),
        ("combinations", "K;N\n2;4", ["4 2"]),
        ("chromatic", "to,from\nBob,Ann\nCy,Bob", [PATH]),
        ("chromatic", "Our roads,\n,\nfrom,to\nAix,Le Havre\nLe Havre,Nice", [PATH]),
        ("chromatic", "id,source,target,weight\n7,1,2,9\n8,2,3,9", [PATH]),
        ("chromatic", "u v\nv w", [PATH]),
        ("chromatic", "u v\n1 2\n2 3", [PATH]),
        ("chromatic", ",start,mid,end\nstart,0,1,0\nmid,1,0,1\nend,0,1,0", [PATH]),
        ("chromatic", "Ann B\u00e9a\nBe\u0301a Cy", [PATH]),
        ("tsp", "Ash,Elm,Oak,city\n0,1200,5,Ash\n1200,0,4,Elm\n5,4,0,Oak", [TRIANGLE]),
        ("tsp", "city,A;x,B,C\nA;x,0,1200,5\nB,1200,0,4\nC,5,4,0", [TRIANGLE]),
        # Padding, titles and indentation.
        ("subsets", "Our lists,,\n,,\n1,2,3\n,,", ["1 2 3"]),
        ("subsets", json.dumps([1, 2, 3], indent=2) + "\n4 5", ["1 2 3", "4 5"]),
        ("word-search", '"AB","",""\n"A","B","C"', ["AB\nABC"]),
    ],
)
def test_the_same_instance(name, text, expected, tmp_path):
    assert read(name, text, tmp_path) == expected


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("subset-sum", '1500\n"1,200",300', 2, "not '1,200'; if that is 1200, write it so"),
        ("subset-sum", "1500\n1 200;300", 2, "not '1 200'; if that is 1200, write it so"),
        ("subset-sum", "1500\n1.23E+03 300", 2, "it may have been rounded"),
        ("subsets", "1 2\nn/a,2,3", 2, "not 'n/a'"),
        ("addition-chain", "target\n#DIV/0!\n15", 2, "not '#DIV/0!'"),
        ("queens", "n\n-\n4", 2, "expected a size such as 8, not '-'"),
        ("nurikabe", "inf,,\n,,3\n1,,", 1, "not 'inf'"),
        ("rat", "\n[[Infinity,0],[1,1]]", 2, "not 'inf'"),
        ("sudoku", '\n[["n/a",0,0,4],[0,4,1,0],[2,0,0,3],[0,3,2,0]]', 2, "not 'n/a'"),
        ("exact-cover", "a,b,c\n1,0,1\nx,1,0\n1,1,0", 3, "is 3 zeros and ones, not 'x,1,0'"),
        ("exact-cover", "a,b,c\n1,0,\n0,1,", 2, "is 3 zeros and ones, not '1,0,'"),
        ("tsp", "city,A,B,C\nA,#N/A,2,5\nB,2,0,4\nC,5,4,0", 2, "not '#N/A'"),
        ("chromatic", "from,to\nLyon,Nice\nNICE,Lille", 3, "'Nice' and 'NICE' may be one vertex"),
        ("chromatic", 'from,to\nParis,"Lyon\nold town"', 2, "the two ends of an edge"),
        ("chromatic", "from,to\n", 1, "no edges below this header"),
        ("job-shop", "1 2\nOur jobs\n0 3 1 2", 2, "not 'Our jobs'"),
        ("knapsack", "1 5\nworth,weight\n6,2", 2, "the header `value weight`"),
        ("knapsack", ",5\n,1\n,2\n,3", 1, "an item needs a value and a weight"),
        ("fifteen", "1,,3\n4,,6\n7,,8", 1, "column 2 of the board is empty"),
        ("fifteen", ",2,3\n,5,6\n,0,8", 2, "with 3 rows and 2 filled columns"),
        ("sudoku", "1,0,0,0\n0,0,1,0\n0,1,0,0\n0,0,0,1\nTotal,1,1,1", 5, "not 'Total 1 1 1'"),
        ("word-search", "AB\nMy own grid\nA,B\nC,D", 2, "not 'My own grid'"),
        ("word-search", "AB\nA,B,checked\nC,D\nE,F", 2, "not 'A B checked'"),
        ("permutations", "a b\nred green blue!", 2, "not 'blue!'"),
    ],
)
def test_the_true_cause(name, text, line, cause, tmp_path):
    [error] = [each for each in read(name, text, tmp_path) if isinstance(each, InputError)]
    assert error.line == line and cause in error.cause


def test_a_users_own_reader_gets_the_text_as_it_was_written():
    problem = api.define(search=lambda text: [], read=str.strip, write=str).problem
    assert [e.instance.text for e in read_instances(problem, ["1E+00 −1"])] == ["1E+00 −1"]


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("# coding: cp1251\nx = 'ферзь'\n".encode("cp1251"), "ферзь"),
        ("x = '０\u3000'\n".encode(), "０\u3000"),
        ("x = 'é'\r\n".encode("utf-16"), "é"),
        ("if 1:\n\xa0\xa0x = 'web'\n".encode(), "web"),
    ],
)
def test_a_program_means_what_it_does_to_python(tmp_path, saved, expected):
    (tmp_path / "mine.py").write_bytes(saved)
    exec(read_python(str(tmp_path / "mine.py")), names := {})
    assert names["x"] == expected


@pytest.mark.parametrize("end", [b"\r", b"\r\n"])
@pytest.mark.parametrize("top", [b"", b"\xef\xbb\xbf", b"// kept\n"])
def test_a_journal_that_an_editor_saved_loses_nothing(tmp_path, end, top):
    lines = (ROOT / "tests" / "report" / "format-1" / "runs.jsonl").read_bytes().splitlines()
    path = tmp_path / "runs.jsonl"
    path.write_bytes(top + end.join(lines) + end + b"my own remark")
    with Journal(path) as journal:
        journal.append({"problem": "new"})
    assert len([*records(path, lambda _: None)]) == len(lines) + 1
    assert b"my own remark\n" in path.read_bytes()


@pytest.mark.parametrize("damage", [{"count": 1.0}, {"part": None}, {"format": "1"}])
def test_a_damaged_part_is_named_and_counted_again(tmp_path, damage):
    path = shutil.copytree(ROOT / "tests" / "release" / "parts", tmp_path / "out") / "parts.jsonl"
    first, *rest = path.read_text().splitlines(keepends=True)
    path.write_text(json.dumps(json.loads(first) | damage) + "\n" + "".join(rest))
    with pytest.warns(UserWarning) as warned:
        run = api.solve("queens", 6, ask="count", solver="wirth", threads=1, out=path.parent)
    assert run.complete and repr(run.count) == "4"
    assert f"line 1: not a run ({next(iter(damage))} is " in str(warned[0].message)


def test_saved_failures_are_read_in_any_encoding_or_said_to_be_damaged(tmp_path):
    saved = SavedFailures(tmp_path, built_in("queens").problem, "mine.py")
    assert saved.instances() == [] and saved.note is None
    text = json.dumps({"format": 1, "failures": [{"instance": "21"}]})
    saved.path.write_text(text, "utf-8-sig")
    assert [each.n for each in saved.instances()] == [21] and saved.note is None
    saved.path.write_text(text[:-1])
    assert saved.instances() == [] and "is damaged, so its failures were not tried" in saved.note
