"""The walkthrough's program fails, and is fixed, as the page says."""

import re

from check_support import checked, passes
from support import ROOT, WINDOWS

PAGE = (ROOT / "docs" / "check-walkthrough.md").read_text("utf-8")
PROGRAM = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0]


def test_the_page_shows_what_check_says():
    report = checked("queens", PROGRAM, budget=30, sizes=None).report(unicode=True)
    assert (report.replace('"', "'") if WINDOWS else report) in PAGE
    audited = "from twofold.api import abandon\n" + PROGRAM.replace(
        "continue", "abandon([*queens, col]); continue"
    )
    assert str(checked("queens", audited)).splitlines()[1] in PAGE
    fixed = audited.replace("falling = [False] * N", "falling = [False] * (2 * N - 1)")
    waste = [note for note in passes("queens", fixed).notes if "under" in note]
    assert [note in PAGE for note in waste] == [True, True]
