"""Follows each page word for word, in an empty folder.

A `python` or `c` block that opens with a comment `NAME.ext` is written to that file before anything
runs, since a page may show a command before its file. One that opens with `add to NAME.ext` is
appended in its turn. Any other `python` block is run, and a `pycon` block is a doctest.

Each `twofold` command of an `sh` block must succeed. A `console` block's output must match, where
`...` stands for anything. So does whatever depends on the clock: times, the node counts beside
them, ratios, the order of solvers that all proved the optimum, and whether there was time to find
several suspect lines.
"""

import doctest
import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT, WINDOWS

from twofold.cli import main

README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"(?:#|//) (add to )?([\w.-]+\.\w+)\n")
PROMPT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TWOFOLD = re.compile(r"(?:uv run )?(python -m )?(twofold .*)")
COMMENT = re.compile(r"(^|\s)#.*")
TIME = r"[\d.,]+ m?s\b( \([\d.-]+\))?(,? +[\d,]+\b(?!\.)( nodes?)?)?"  # With the nodes beside it.
RATIO = r"\b\d+(\.\d+)?(?=  +agree)|\btie\b"
RANK = r"\b[a-z]+  +\d+(?=  .*  proved\b)"
SEVERAL_SUSPECTS = r"(?<=suspect line)s, the likeliest first"
MEASURED = re.compile("|".join([TIME, RATIO, RANK, SEVERAL_SUSPECTS]))


def run(command, monkeypatch, capsys):
    as_module, line = TWOFOLD.fullmatch(command).groups()
    words = shlex.split(COMMENT.sub("", line))
    if as_module:
        python = [sys.executable, "-X", "utf8", "-m"]
        done = subprocess.run([*python, *words], capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, done.stderr
    monkeypatch.setattr(sys, "argv", words)
    capsys.readouterr()
    status = main.run()
    return status, *capsys.readouterr()


def pattern_for(shown):
    pieces = MEASURED.sub("...", shown).split("...")
    pattern = ".*".join(r"\s*".join(map(re.escape, ["", *each.split(), ""])) for each in pieces)
    # Windows has other quotes, and another mark between folders.
    return pattern.replace("'", "['\"]").replace("/", r"[/\\]") if WINDOWS else pattern


def commands_in(script):
    """Each command of a chain by itself, without comments."""
    lines = [COMMENT.sub("", line) for line in script.splitlines()]
    return [each.strip() for line in lines for each in re.split(r"&&|\|\|", line) if each.strip()]


def inline_commands(page):
    """Any code of several words in a sentence counts, unless it is an option."""
    spans = [" ".join(each.split()) for each in re.findall(r"`([^`]+)`", BLOCK.sub("", page))]
    return commands_in("\n".join(each for each in spans if " " in each and each[0] != "-"))


def every_command(page):
    commands = inline_commands(page)
    for language, text in BLOCK.findall(page):
        if language == "console":
            commands += [command for command, _ in PROMPT.findall(text)]
        elif language != "python":
            commands += commands_in(text)
    return commands


def follow(page, monkeypatch, capsys):
    """Gives the commands that it ran."""
    blocks, ran = BLOCK.findall(page), []
    for _, text in blocks:
        if (file := FILE.match(text)) and not file[1]:
            with open(file[2], "x", encoding="utf-8") as stream:
                stream.write(text)
    for language, text in blocks:
        if file := FILE.match(text):
            if file[1]:
                with open(file[2], "a", encoding="utf-8") as stream:
                    stream.write(f"\n\n{text}")
        elif language == "python":
            exec(text, {"__name__": "__main__"})
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, {}, "the page", None, 0)
            assert not doctest.DocTestRunner(verbose=False).run(session).failed
        elif language == "sh":
            ran += succeed(commands_in(text), monkeypatch, capsys)
        elif language == "console":
            for command, shown in PROMPT.findall(text):
                _, output, messages = run(command, monkeypatch, capsys)
                is_as_shown = re.match(pattern_for(shown), output or messages, re.S)
                assert is_as_shown, f"$ {command}\n{output}{messages}"
                ran.append(command)
    return ran


def succeed(commands, monkeypatch, capsys):
    """Runs those that are twofold's, and gives them."""
    ours = list(filter(TWOFOLD.fullmatch, commands))
    for command in ours:
        status, _, messages = run(command, monkeypatch, capsys)
        assert status == 0, (command, messages)
    return ours


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
@pytest.mark.slow
def test_the_commands_and_code_on_a_page_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    follow(page.read_text("utf-8"), monkeypatch, capsys)


def test_every_twofold_command_in_the_readme_works(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = README.read_text("utf-8")
    ran = follow(page, monkeypatch, capsys) + succeed(inline_commands(page), monkeypatch, capsys)
    assert set(ran) == set(filter(TWOFOLD.fullmatch, every_command(page)))


def test_ci_runs_the_other_commands_in_the_readme():
    others = {c for c in every_command(README.read_text("utf-8")) if not TWOFOLD.fullmatch(c)}
    assert others <= set(commands_in((ROOT / ".ci" / "run").read_text("utf-8")))


@pytest.mark.parametrize("file", ["README.md", ".ci/run", ".github/workflows/tests.yml"])
def test_the_test_command_is_the_same_everywhere(file):
    assert "pip install uv && uv run pytest" in (ROOT / file).read_text("utf-8")


def test_a_command_is_found_wherever_it_stands():
    page = (
        "Type `twofold\nlist`, `python -m twofold new x` or `make all`.\n"
        "`check` takes `--ask one`.\n"
        "```sh\npip install uv && uv run twofold compare  # A tour.\n```\n"
        "```text\ntwofold describe maze\n```\n"
        "```console\n$ ls\nruns\n```\n"
    )
    assert every_command(page) == [
        *["twofold list", "python -m twofold new x", "make all", "pip install uv"],
        *["uv run twofold compare", "twofold describe maze", "ls"],
    ]


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_a_page_opens_with_a_command_and_its_output(page):
    text = page.read_text("utf-8")
    title, _, lead = text.partition("```")[0].partition("\n")
    assert title.startswith("# ") and not re.search(r"(?m)^[#|-]", lead)
    assert len(re.findall(r"[.?!:](?:\s|$)", lead)) <= 2, "more than two sentences come first"
    (language, first), *later = BLOCK.findall(text)
    if page.name == "notebooks.md":  # A cell and its output, which tests/notebook runs in Jupyter.
        assert (language, later[0][0]) == ("python", "text")
    elif language == "pycon":
        assert any(each.want for each in doctest.DocTestParser().get_examples(first))
    else:
        assert language == "console"
        assert PROMPT.match(first)[2].replace("...", "").strip(), "it shows no output"


@pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)(.+?)\)", page.read_text("utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
