"""How arguments and files become instances."""

import io
import itertools

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core import decoding, source
from twofold.core.errors import InputError
from twofold.core.source import Entry, read_instances, read_text

QUEENS, SUDOKU = built_in("queens").problem, built_in("sudoku").problem
PUZZLE = SUDOKU.examples[-1]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def outcomes(problem, *arguments, **options):
    found = read_instances(problem, arguments, options)
    return [entry.label if isinstance(entry, Entry) else str(entry) for entry in found]


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.piece, self.given = piece, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self.piece * (len(buffer) // len(self.piece))
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


def endless_input(monkeypatch, piece):
    raw = Endless(piece)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(raw)))
    return raw


def test_a_range_is_inclusive():
    assert outcomes(QUEENS, "4..6", "9") == ["4", "5", "6", "9"]


def test_a_bare_number_is_never_a_file(folder):
    (folder / "8").write_text("4")
    assert [entry.instance.n for entry in read_instances(QUEENS, ["8", "./8"])] == [8, 4]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("9..4", "runs backward"),
        ("4..", "needs both its ends"),
        ("1..999999999", "at most 10,000"),
        ("0", "at least 1"),
        ("10000000000", "at most 10,000"),
        pytest.param("9" * 1_000_000, "1,000,000 digits", id="a million digits"),
        ("eight", "not 'eight'"),
        ("boards.txt", "boards.txt: no such file"),
        ("some/boards", "some/boards: no such file"),
        ("", "no queens instance"),
    ],
)
def test_a_bad_argument_gives_one_error_with_its_cause(argument, cause):
    (message,) = outcomes(QUEENS, argument)
    assert cause in message


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no sudoku instance"), (b"PK\x03\x04\x14\x00", "not text"), (None, "a folder")],
)
def test_what_is_not_a_file_of_puzzles_is_refused(folder, data, cause):
    (folder / "in").mkdir() if data is None else (folder / "in").write_bytes(data)
    (message,) = outcomes(SUDOKU, "in")
    assert message.startswith("in: ")
    assert cause in message


def test_one_bad_puzzle_is_reported_with_its_line_and_the_rest_are_read(folder):
    (folder / "p.txt").write_text(f"# mine\n{PUZZLE}\n{PUZZLE[1:]}\n\nnot a puzzle\n{PUZZLE}\n")
    assert outcomes(SUDOKU, "p.txt") == [
        "p.txt:2",
        "p.txt, line 3: a Sudoku has 16, 36, 81, 256 or 625 cells, not 80",
        "p.txt, line 5: expected a Sudoku, found 'not a puzzle'",
        "p.txt:6",
    ]


def test_an_error_inside_a_later_grid_has_the_line_of_the_file(folder):
    (folder / "p.txt").write_text("Q.\n..\n\n# second one\n...\n.z.\n...\n")
    assert outcomes(QUEENS, "p.txt")[1].startswith("p.txt, line 6: ")


def test_an_option_of_another_problem_is_refused():
    assert outcomes(SUDOKU, PUZZLE, up_to_symmetry="yes") == ["sudoku takes no --up-to-symmetry"]


def test_what_a_reader_assumed_comes_with_its_entry_alone():
    first, second = read_instances(built_in("maze").problem, ["S01/10E", "S.E"])
    assert (first.notes, second.notes) == (("1 is read as a wall; if 0 is, give --walls 0",), ())


def test_an_empty_line_that_might_be_a_slip_does_not_cut_a_grid_silently():
    _, second = read_instances(built_in("nurikabe").problem, ["1 . .\n. . .\n\n. . .\n. . 2"])
    assert second.notes == ("line 4 is read as the start of another puzzle",)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_make_no_difference(folder, encoding, end):
    (folder / "f").write_bytes(f"café €{end}1\xa02{end}{end}3".encode(encoding))
    assert read_text("f") == "café €\n1 2\n\n3\n"


def test_a_line_end_may_fall_across_two_pieces():
    assert [*itertools.chain(*decoding.line_batches(["a\r", "\nb\r", "c\r"]))] == ["a", "b", "c"]


def test_a_missing_text_file_is_named():
    with pytest.raises(InputError, match=r"words\.txt: no such file"):
        read_text("words.txt")


def test_an_endless_line_is_refused_without_being_read(monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 100_000)
    raw = endless_input(monkeypatch, b"1")
    assert "line 1: the line is longer than" in outcomes(SUDOKU, "-")[0]
    assert raw.given < 300_000


def test_an_endless_grid_is_refused(monkeypatch):
    endless_input(monkeypatch, b"1 . 2\n")
    assert "line 1: this grid goes on" in outcomes(built_in("nurikabe").problem, "-")[0]


def test_an_endless_instance_is_refused(monkeypatch):
    monkeypatch.setattr(source, "LONGEST_TEXT", 100_000)
    endless_input(monkeypatch, b"#.#\n")
    assert "too long" in outcomes(built_in("maze").problem, "-")[0]


@pytest.mark.parametrize("puzzle", [PUZZLE, "1...\n....\n....\n....", "1..............."])
def test_puzzles_are_read_as_they_are_asked_for(monkeypatch, puzzle):
    endless_input(monkeypatch, f"{puzzle}\n".encode())
    found = list(itertools.islice(read_instances(SUDOKU, ["-"]), 300))
    assert {entry.instance for entry in found} == {SUDOKU.read(puzzle)}


@pytest.mark.parametrize(
    ("name", "text"),
    [("desert", "6/5 1/5 1"), ("udder", "0 1/1 0/A B"), ("doublets", "cat dog/cot/dot")],
)
def test_slashes_join_the_lines_of_an_instance(name, text):
    problem = built_in(name.replace("_", "-")).problem
    assert problem.write(problem.read(text)) == text.replace("/", "\n")
