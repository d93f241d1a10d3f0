import pytest
from support import DATA, needs_data

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.core.source import read_instances
from twofold.problems.doublets import Doublets

PROBLEM = built_in("doublets").problem

PETS = Doublets("cat", "dog", ("cog", "cot", "dot"))


@pytest.mark.parametrize(
    "text",
    [
        "cat dog\ncog\ncot\ndot",
        "Change cat into dog\ncog cot\ndot # the last",
        "CAT to DOG\ndot, Cot, cog, cot",
        "A ladder for the children\n# words\ncat,dog\ncog,\ncot,\n\ndot,\n",
    ],
)
def test_an_instance_is_read_however_it_was_typed(text):
    assert PROBLEM.read(text) == PETS


@pytest.mark.parametrize(
    "content",
    [
        b"a\nCot\ncog\nit's\ndot\nhorse\n",
        b"4\ncot/MAT\ncog/DGS\tpo:noun\ndot/1,2\nhorse/S\n",
        b"The old word list\ncot\ncog dot\nhorse\n",
        b"1. cot\n2) cog%\n* dot\n",
        b"cot (bed)\ncog: for the car\ndot - not big\n",
        b"cot,adj\ncog,adj\ndot,adj\nhorse,adv\n",
        b"cot\tthe bed\ncog\tone for the car\ndot\tnot big\n",
        b'{"cot": 1, "cog": 1,\n"dot": 1}',
        b"['cot', 'cog', 'dot', 'horse']",
        b"cot/cog/dot",
        b"1,cot,adj\n2,cog,adj\n3,dot,adj",
        b"cot,cog\ndot,horse",
        b"word,count\r\ncot,100\r\ncog,250\r\ndot,999\r\n",
        b'["cot", "cog", "dot", "horse"]',
        "cot\ncog\ndot\n".encode("utf-16"),
    ],
)
def test_a_dictionary_gives_just_its_words_of_the_right_length(tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    assert PROBLEM.read("cat dog", words=str(tmp_path / "list")) == PETS


def test_a_dictionary_that_is_of_no_use_is_refused(tmp_path):
    path = tmp_path / "list"
    with pytest.raises(InputError, match="list: no such file"):
        PROBLEM.read("cat dog", words=str(path))
    path.write_text("horse")
    with pytest.raises(InputError, match="list: it has no words of 3 letters"):
        PROBLEM.read("cat dog", words=str(path))
    with pytest.raises(InputError, match="a list of its own"):
        PROBLEM.read("cat dog\ncot", words=str(path))


@needs_data
def test_knuths_list_is_read_whole():
    puzzle = PROBLEM.read("tears smile", words=str(DATA / "doublets" / "sgb-words.txt"))
    assert len(puzzle.words) == 5757


def test_two_words_alone_use_the_built_in_list_and_say_so():
    puzzle = PROBLEM.read("cold warm")
    assert PROBLEM.rules(puzzle, ("cold", "cord", "card", "ward", "warm")) is None
    alone, listed = read_instances(PROBLEM, ["cat dog", "cat dog\ncot"])
    assert "built-in" in alone.notes[0]
    assert listed.notes == ()


def test_an_empty_list_is_not_written_so_as_to_mean_the_built_in_one():
    assert PROBLEM.read(PROBLEM.write(Doublets("cat", "dog", ()))).words == ("dog",)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("cat\ndog", 1, "expected two words"),
        ("cat dogs\ncot cog", 1, "'dogs' has 4 letters"),
        ("cat dog\ncot\ncoat", 3, "'coat' has 4 letters"),
        ("cat dog\nc0t", 2, "all letters"),
        ("winter summer", 1, "the built-in list has no words of 6 letters"),
        ("a" * 41 + " b", 1, "at most 40 letters"),
    ],
)
def test_a_malformed_instance_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        PROBLEM.read(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("ladder", "rule"),
    [
        ("Cat -> cot -> dot -> DOG", None),
        ("cat cot cat cot cog dog", None),
        ("", "it does not start with cat"),
        ("cot dot dog", "it does not start with cat"),
        ("cat cot dot", "it ends with dot, not with dog"),
        ("cat cag cog dog", "'cag' is not in the list"),
        ("cat cats dog", "'cats' is not in the list"),
        ("cat cog dog", "cat to cog changes 2 letters, not one"),
        ("cat cot cot cog dog", "cot to cot changes 0 letters, not one"),
    ],
)
def test_each_rule_tells_a_ladder_from_a_near_miss(ladder, rule):
    assert PROBLEM.rules(PETS, PROBLEM.read_solution(PETS, ladder)) == rule
