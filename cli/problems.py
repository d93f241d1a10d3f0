"""`twofold list` and `twofold describe`."""

import textwrap

from . import options
from .output import print_json, style


def list_problems(json: options.Json = False) -> None:
    """Show the built-in problems by kind, with their other names and their solvers."""
    from ..api.problems import built_in, problem_names

    kinds: dict[str, list[str]] = {}
    for name in problem_names():
        subject = built_in(name)
        problem, solvers, heuristics = (
            subject.problem,
            list(subject.exact_solvers),
            subject.heuristics,
        )
        if json:
            names = {"kind": problem.kind, "other_names": list(problem.other_names)}
            print_json({"problem": name, "solvers": solvers, "heuristics": heuristics, **names})
        lines = kinds.setdefault(problem.kind or "others", [])
        lines.append(_hanging(name, problem.summary, 17))
        if problem.other_names:
            lines.append(_hanging("", "also: " + ", ".join(problem.other_names), 17))
        lines.append(_hanging("", "solvers: " + ", ".join(solvers + heuristics), 17))
    if not json:
        print("\n\n".join("\n".join([kind.upper(), *lines]) for kind, lines in kinds.items()))


def describe(problem: options.Problem, json: options.Json = False) -> None:
    """Show a problem's rules, text forms, solvers, families and limits."""
    from ..api.arguments import subject_of
    from ..api.problems import description

    facts, picture = description(subject_of(problem))
    if json:
        return print_json(facts)
    print(": ".join(filter(None, (facts["problem"], facts["description"]))), end="\n\n")
    if facts["other_names"]:
        print(f"Also called: {', '.join(facts['other_names'])}.\n")
    if facts["cost"]:
        print(f"Cost: {facts['cost']}.\n")
    if example := facts["example"]:
        print("Example:", textwrap.indent(example, "  "), sep="\n", end="\n\n")
        if picture:
            print(textwrap.indent(style().picture(picture), "  "), end="\n\n")
    print("Solvers:")
    for name in facts["solvers"] + facts["heuristics"]:
        print(_hanging(f"  {name}", facts["solver_summaries"][name], 20))
    for name, summary in facts["model_solvers"].items():
        print(_hanging(f"  {name}", f"{summary}, on the model", 20))
    if facts["families"]:
        print("\nFamilies, for check (the first is the default):")
    for family in facts["families"]:
        handed = f"handed as ({', '.join(family['arguments'])})"
        print(_hanging(f"  {family['name']}", f"{family['summary']}; {handed}", 20))
    if facts["limits"]:
        print(f"\n{_hanging('Limits:', facts['limits'], 8)}")
    return None


def _hanging(head: str, text: str, indent: int) -> str:
    """`text` as a paragraph with a hanging indent, and `head` in its margin."""
    first, rest = f"{head} ".ljust(indent), " " * indent
    return (
        textwrap.fill(
            text or " ", 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
        or head
    )
