"""From a program and its options to a recipe for calling it, which is sent to its worker."""

import ast
import marshal
import os
import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

from ...core.check_options import CheckOptions
from ...core.errors import InputError
from ..source.outline import Outline, assigned_in, bound_by, literal, mentions, opened_by
from ..source.prelude import prelude
from ..source.slices import derived_from, sliced, unset_globals, with_sets
from .at_hand import INPUT_FILE, compiled, names_in
from .command import Command, Script, script_command
from .function import CALLABLE, Function, Step
from .streams import ANSWER_FILE

Recipe = Function | Command
_DATA_FILE = re.compile(r"[\w-]{1,40}\.(?:in|inp|txt|dat|csv|dict)(?!\w)")
_MOST_SEARCHED = 2**21  # Bytes of a program, in which to look for the names of its files.


def function_recipe(
    outline: Outline,
    options: CheckOptions,
    call: str,
    at_hand: Collection[str],
    with_trees: bool = False,
) -> Function:
    """For `call` among a file's names. `at_hand` holds the names that we provide."""
    tree, path = parsed_call(call), os.path.abspath(outline.path)
    theirs = derived_from(outline, options.sets) - bound_by(tree) | outline.definitions.keys()
    ours = mentions(tree) & set(at_hand) - theirs
    roots = mentions(tree) - ours - bound_by(tree)
    if unset := unset_globals(outline, roots, options.sets):
        cause = f"the search reads {unset[0]}, which only the file's demo sets"
        raise InputError(f"{cause}; give it with --set {unset[0]}=...", source=outline.path)
    part = sliced(outline, roots, options.sets)
    kept = with_sets(outline, (statement for statement, _ in part.kept), options.sets)
    future = [each for each in kept if getattr(each, "module", None) == "__future__"]
    statements = [(each, True) for each in prelude(outline)]
    statements += zip(kept, (needed for _, needed in part.kept), strict=True)
    changed = part.needed & outline.changes(tree) - outline.definitions.keys() - outline.imported
    has_input = bool(options.stdin) or outline.reads_input(tree) or INPUT_FILE in ours
    return Function(
        path,
        _steps(tree, roots & outline.bound),
        wanted=ours | names_in(*options.sets.values()) & set(at_hand),
        afresh=bool(options.sets or options.call),
        read=options.read,
        statements=[(_code([*future, each], path), needed) for each, needed in statements],
        sets=_sets(options),
        theirs=theirs & {*at_hand, INPUT_FILE},
        variables=sorted(ours | bound_by(tree) | changed | derived_from(outline, options.sets)),
        stdin=options.stdin or "{text}" if has_input else None,
        input_files=_files_opened(outline) if has_input else (),
        expects_end="EOFError" in outline.source,
        trees=[_module([*future, each]) for each, _ in statements] if with_trees else (),
    )


def callable_recipe(
    pickled: bytes, path: str, options: CheckOptions, call: str, at_hand: Collection[str]
) -> Function:
    tree = parsed_call(call)
    ours = mentions(tree) & set(at_hand)
    return Function(
        path, _steps(tree, {CALLABLE}), ours, False, options.read, pickled=pickled, variables=ours
    )


def script_recipe(outline: Outline, options: CheckOptions) -> Command:
    path = os.path.abspath(outline.path)
    body = with_sets(outline, outline.tree.body, options.sets)
    known = assigned_in(ast.walk(outline.tree))
    opened = [known.get(getattr(node, "id", ""), node) for node in opened_by(outline.tree)]
    script = Script(
        path,
        _code([*prelude(outline), *body], path),
        _sets(options),
        names_in(*options.sets.values()),
        argv_is_file=any(literal(node) is None for node in opened) or "fileinput" in outline.source,
        expects_end="EOFError" in outline.source,
    )
    files = _files_opened(outline)
    stdin = options.stdin or "{text}"
    return Command(script_command(), os.getcwd(), stdin, options.read, files, script)


def in_this_process(command: Command, script: Script) -> Function:
    """A script as a call in the worker itself, where it can be watched, and starts at once."""
    setup = '__name__ = "__main__"'
    setup += f'; __import__("sys").argv[1:] = [{INPUT_FILE}]' if script.argv_is_file else ""
    return Function(
        script.path,
        [*_steps(parsed_call(setup), ()), Step(script.code, (), False)],
        script.wanted,
        afresh=True,
        read=command.read,
        sets=script.sets,
        stdin=command.stdin,
        input_files=command.input_files,
        expects_end=script.expects_end,
        is_script=True,
    )


def editable_script(outline: Outline, options: CheckOptions) -> Function:
    command = script_recipe(outline, options)
    assert command.script
    body = [*prelude(outline), *with_sets(outline, outline.tree.body, options.sets)]
    return replace(in_this_process(command, command.script), trees=[_module(body)])


def command_recipe(words: Sequence[str], options: CheckOptions) -> Command:
    """`words` have absolute paths."""
    files = _files_named_in(program_bytes(words))
    words = [*words, *options.more_words]
    return Command(words, os.getcwd(), options.stdin or "{text}", options.read, files)


def program_bytes(words: Sequence[str]) -> bytes:
    """What the user's files among a command's words hold. `java Main` names `Main.class`."""
    names = [name for word in words for name in (word, *word.split(), f"{word}.class")]
    found = [os.path.abspath(name) for name in dict.fromkeys(names) if os.path.isfile(name)]
    folders = [word for word in words if os.path.isdir(word)]  # As after `java -cp`.
    found += [os.path.join(folder, f"{words[-1]}.class") for folder in folders]
    # With more than one, the first is an interpreter, whose own strings say nothing.
    return b"\0".join(map(_start_of, found[1:] or found))


def _start_of(path: str) -> bytes:
    try:
        with open(path, "rb") as stream:
            return stream.read(_MOST_SEARCHED)
    except OSError:
        return b""


def _files_named_in(program: bytes) -> set[str]:
    """Contest programs read `x.in`, and the name shows in a source or a compiled file alike."""
    text = program.decode("latin-1")
    names = set(_DATA_FILE.findall(text))
    # The name may be put together, as in `task + ".in"`, from a string that lies near by.
    for match in re.finditer(r"(?<![\w.])\.in(?!\w)", text):
        near = text[max(0, match.start() - 300) : match.end() + 300]
        names |= {f"{word}.in" for word in re.findall(r"(?<=[\0\"'])\w{2,20}(?=[\0\"'])", near)}
    return {name for name in names if name.isascii() and not ANSWER_FILE.fullmatch(name)}


def _files_opened(outline: Outline) -> set[str]:
    opened = list(map(literal, opened_by(outline.tree)))
    names = {name for name in opened if isinstance(name, str)}
    if None in opened:  # The name reaches `open` by way of a variable.
        texts = [getattr(node, "value", None) for node in ast.walk(outline.tree)]
        strings = [text for text in texts if isinstance(text, str) and "\n" not in text]
        names |= _files_named_in("\0".join(["", *strings, ""]).encode())
    return {name for name in names if name and not PurePath(name).anchor and ".." not in name}


def parsed_call(call: str) -> ast.Module:
    try:
        return ast.parse(call.strip())
    except (SyntaxError, ValueError) as error:
        raise InputError(f"--call is not Python: {error.args[0]}") from None


def _steps(call: ast.Module, their_names: Collection[str]) -> list[Step]:
    steps, theirs = [], set(their_names)
    for statement in call.body:
        is_ours = not mentions(statement) & theirs
        is_ours |= statement is not call.body[-1] and _fills_an_object(statement)
        theirs |= set() if is_ours else bound_by(statement)
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), "<--call>", "eval")
        else:
            code = compile(ast.Module([statement], []), "<--call>", "exec")
        steps.append(Step(marshal.dumps(code), bound_by(statement), is_ours))
    return steps


def _fills_an_object(statement: ast.stmt) -> bool:
    """As in `it.graph = graph`, or `[it.add_edge(*each) for each in edges]`."""
    match statement:
        case ast.Assign([ast.Attribute()]) | ast.Expr(ast.ListComp()):
            return True
        case _:
            return False


def _sets(options: CheckOptions) -> dict[str, bytes]:
    return {name: marshal.dumps(compiled(text, "--set")) for name, text in options.sets.items()}


def _module(statements: Iterable[ast.stmt]) -> ast.Module:
    return ast.fix_missing_locations(ast.Module(list(statements), []))


def _code(statements: Iterable[ast.stmt], path: str) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        return marshal.dumps(compile(_module(statements), path, "exec", dont_inherit=True))
