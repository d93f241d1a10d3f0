"""The walkthrough's program fails, and is fixed, as the page says."""

import re

from support import ROOT

PAGE = (ROOT / "docs" / "check-walkthrough.md").read_text("utf-8")
PROGRAM = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0]
OPTIONS = {"set": {"N": "n"}, "call": "place(0)"}


def test_the_page_shows_what_check_says(checked):
    assert checked("queens", PROGRAM, **OPTIONS).report(unicode=True) in PAGE
    audited = "from twofold.api import abandon\n" + PROGRAM.replace(
        "continue", "abandon([*queens, col]); continue"
    )
    assert str(checked("queens", audited, **OPTIONS)).splitlines()[1] in PAGE
    fixed = audited.replace("falling = [False] * N", "falling = [False] * (2 * N - 1)")
    assert all(note in PAGE for note in checked("queens", fixed, **OPTIONS).notes[2:4])
