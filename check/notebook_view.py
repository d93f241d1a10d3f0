"""A check as a notebook shows it: the verdict and, for a failure, its picture and suspect lines."""

from ..render import notebook
from .result import Checked


def checked_html(checked: Checked) -> str:
    if checked.error and not checked.failure:
        return notebook.view(notebook.headline(f"not checked: {checked.error}", checked.verdict))
    blocks = [notebook.headline(checked.headline(), checked.verdict)]
    if failure := checked.failure:
        blocks.append(notebook.code(line.removeprefix("  ") for line in failure.shown_lines()))
        blocks.append(
            notebook.pictures([(failure.picture, failure.summary)] if failure.picture else ())
        )
        blocks.append(notebook.code(failure.details))
        if failure.lines:
            headings = ["suspect line", "code", "why"]
            rows = ([f"{each.file}, line {each.line}", *each[2:]] for each in failure.lines)
            blocks.append(notebook.table([headings, *rows], left=headings, fixed=["code"]))
    blocks.append(notebook.sentences([checked.took(), *checked.remarks()]))
    blocks.append(notebook.code([f"replay: {failure.replay}"] if failure else ()))
    return notebook.view(*blocks)
