"""Gives each kind of result its view in a notebook."""

from ..core.display import ShownInNotebook


def html_of(result: object) -> str | None:
    from ..check.notebook_view import checked_html
    from ..check.result import Checked
    from ..compare.comparison import Comparison
    from ..compare.notebook_view import results_html
    from ..compare.results import Results
    from ..core.run import Run
    from ..solve.notebook_view import run_html
    from ..trace.notebook_view import trace_html
    from ..trace.result import Trace

    match result:
        case Run():
            return run_html(result)
        case Comparison():
            return results_html(Results([result]))
        case Results():
            return results_html(result)
        case Checked():
            return checked_html(result)
        case Trace():
            return trace_html(result)
        case _:
            return None


ShownInNotebook.html_of = html_of
