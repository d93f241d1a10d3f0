import pytest
from support import as_printed

from twofold.core.errors import InputError
from twofold.core.names import indexed, picked, vars_options
from twofold.render.named_values import named_line, named_lines


@pytest.mark.parametrize(
    ("name", "pattern", "indices"),
    [
        ("shift[2,1]", "shift[*]", ("2", "1")),
        ("x[2][-1]", "x[*]", ("2", "-1")),
        ("x[('Ann', 3)]", "x[*]", ("Ann", "3")),
        ("shift_n2_d10", "shift_n*_d*", ("2", "10")),
        ("a-1_-2", "a-*_*", ("1", "-2")),
        ("total", "total", ()),
    ],
)
def test_indices_are_found_however_they_are_written(name, pattern, indices):
    assert indexed(name) == (pattern, indices)


def test_the_star_is_the_only_wildcard():
    names = ["x[1]", "x1", "x[12]", "x.", "y?"]
    assert picked(["x[1]"], names) == [0]
    assert picked(["y?", "x[*]"], names) == [0, 2, 4]
    assert picked(["*1*"], names) == [0, 1, 2]
    with pytest.raises(InputError, match=r"fits no variable; there are x\[\*\] \(2\), x1"):
        picked(["x?"], names)


def test_a_suggested_pattern_takes_in_no_other_variable():
    assert vars_options(["x1", "x2", "y"], ["z"]) == as_printed("--vars 'x*' --vars y")
    assert vars_options(["x1", "x2"], ["xor"]) == "--vars x1 --vars x2"


def test_two_indices_make_a_grid():
    names = ["cost", *(f"x[{r},{c}]" for r in "ab" for c in (9, 10))]
    assert named_lines(names, [7, 1, 200, 3, 4]) == [
        "cost = 7",
        "x[*] | 9  10",
        "-----+------",
        "   a | 1 200",
        "   b | 3   4",
    ]


def test_of_many_booleans_the_true_ones_are_shown():
    names, values = [f"on_{i}" for i in range(12)], [int(i in (3, 11)) for i in range(12)]
    assert named_lines(names, values) == ["on_3 = 1    on_11 = 1", "the other 10 of on_*: 0"]
    assert named_line(names, values) == "on_3 = 1, on_11 = 1"
    assert named_line(names[:2], values[:2]) == "on_0 = 0, on_1 = 0"
