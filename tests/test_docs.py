"""Follows each page word for word, in an empty folder.

A `python` or `c` block that opens with a comment `NAME.ext` or `add to NAME.ext` is written to that
file, and any other `python` block is run. Each `twofold` line of an `sh` block must be accepted. A
`console` block's output must match too, where `...` stands for anything, as do times, the node
counts beside them, and ratios.
"""

import re
import shlex
import sys

import pytest
from support import ROOT, WINDOWS

from twofold.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"(?:#|//) (add to )?([\w.-]+\.\w+)\n")
TIME = r"[\d.,]+ m?s\b( \([\d.-]+\))?"
MEASURED = re.compile(rf"{TIME}(,? +[\d,]+\b)?|\b\d+(\.\d+)?(?=  +agree)|\btie\b")


def run(line, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", shlex.split(line, comments=True))
    capsys.readouterr()
    status = main.run()
    return status, *capsys.readouterr()


def pattern_for(shown):
    pieces = MEASURED.sub("...", shown).split("...")
    pattern = ".*".join(r"\s*".join(map(re.escape, ["", *each.split(), ""])) for each in pieces)
    # Windows has other quotes, and another mark between folders.
    return pattern.replace("'", "['\"]").replace("/", r"[/\\]") if WINDOWS else pattern


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_the_commands_and_code_on_a_page_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file := FILE.match(text):
            with open(file[2], "a" if file[1] else "w", encoding="utf-8") as stream:
                stream.write(f"\n\n{text}" if file[1] else text)
        elif language == "python":
            exec(text, {"__name__": "__main__"})
        elif language == "sh":
            for line in re.findall(r"^twofold .*", text, re.MULTILINE):
                status, _, messages = run(line, monkeypatch, capsys)
                assert status == 0, (line, messages)
        elif language == "console":
            for line, shown in re.findall(
                r"^\$ (?:python -m )?(twofold .*)\n((?:(?!\$ ).*\n)*)", text, re.M
            ):
                _, output, messages = run(line, monkeypatch, capsys)
                assert re.match(pattern_for(shown), output or messages, re.S), (
                    line,
                    output,
                    messages,
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)(.+?)\)", page.read_text("utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
