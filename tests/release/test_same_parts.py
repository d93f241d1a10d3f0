"""Parts that release 0.1.0 stored are reused, so each part must still count the same solutions.

That release counted the figures below. If a change to a split or a search alters one, remove
`RELEASE_WITH_SAME_PARTS` from `run/split_count.py`, and this file with it.
"""

import shutil
from itertools import combinations

import pytest
from release_surface import RELEASE
from support import count

from twofold.api import solve
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Part
from twofold.run.parts import with_parts

pytestmark = pytest.mark.slow

SUBSETS = [" ".join(items) for size in (1, 2, 3) for items in combinations("abcdefgh", size)]
COVER = "\n".join(["a b c d e f g h", *SUBSETS])


@pytest.mark.parametrize(
    ("name", "text", "options", "solver", "parts"),
    [
        ("queens", "7", {}, "backtrack", [8, 8, 8, 8, 8]),
        ("queens", "7", {}, "cpsat", [0, 0, 24, 16, 0]),
        ("queens", "7", {"up_to_symmetry": "True"}, "cpsat", [0, 0, 4, 2, 0]),
        ("queens", "12", {}, "backtrack", [2676, 3180, 3420, 2284, 2640]),
        ("queens", "12", {"up_to_symmetry": "True"}, "backtrack", [337, 403, 428, 287, 332]),
        ("betsy", "5", {}, "backtrack", [35, 6, 20, 11, 14]),
        ("sudoku", "1" + "." * 15, {}, "backtrack", [12, 12, 24, 12, 12]),
        ("superprime", "4", {}, "backtrack", [4, 5, 0, 1, 6]),
        pytest.param("exact-cover", COVER, {}, "backtrack", [652, 0, 0, 966, 1162], id="cover"),
    ],
)
def test_each_part_counts_what_it_did(name, text, options, solver, parts):
    subject = built_in(name)
    search = with_parts(subject.problem, subject.solver(solver).load())
    instance = subject.problem.read(text, **options)
    assert [count(search, instance, part=Part(number, 5)) for number in range(5)] == parts


def test_the_stored_parts_are_not_counted_again(tmp_path):
    shutil.copytree(RELEASE / "parts", tmp_path / "out")
    with pytest.warns(UserWarning, match="resuming: 8 of 128"):
        assert solve("queens", 6, ask="count", solver="wirth", out=tmp_path / "out").count == 4
