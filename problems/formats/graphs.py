"""An instance that is a graph: DIMACS, an edge list, adjacency lists or an adjacency matrix."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...core import text
from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import Line

MOST_VERTICES, MOST_EDGES = 5000, 1_000_000
LIMITS = f"{MOST_VERTICES:,} vertices and {MOST_EDGES:,} edges"

_FROM, _TO = (
    "from|source|src|u|start|(node|vertex)_?[1a]",
    "to|target|dst|v|end|(node|vertex)_?[2b]",
)
_POINT_ZERO = re.compile(r"(?<=\d)\.0\b")  # As numpy and spreadsheets write whole numbers.
_LINK = re.compile(r"\s*(?:--+|–|(?<=\w)-(?=\w)| - )\s*")

Edge = tuple[int, int]


@dataclass(frozen=True)
class Graph:
    n: int  # The vertices are 1 to n.
    edges: tuple[Edge, ...]  # Ascending, each once, and with the lower vertex first.

    @property
    def has_loop(self) -> bool:
        return any(u == v for u, v in self.edges)


def graph_of(n: int, edges: Iterable[Sequence[int]]) -> Graph:
    return Graph(n, tuple(sorted({(min(edge), max(edge)) for edge in edges})))


def write(graph: Graph) -> str:
    lines = (f"e {u} {v}" for u, v in graph.edges)
    return "\n".join([f"p edge {graph.n} {len(graph.edges)}", *lines])


def read(source: str) -> Graph:
    return from_lines(text.lines(source, slashes=True))


def from_lines(lines: Sequence[Line]) -> Graph:
    if len(lines) > 2 * MOST_EDGES + 1000:  # Each edge may be listed both ways.
        raise InputError(f"too large: the limit is {LIMITS}")
    if not lines:
        raise InputError("expected a graph, found nothing")
    if any(re.match(r"\W*[pP][\s,;]+(?i:edges?|col)\b", line.text) for line in lines[:1000]):
        graph = _dimacs(lines)
    elif re.match(r"(\w+ *= *)?(\{|\[\s*([\[(\]]|$))", lines[0].text):
        graph = _literal(lines)
    elif all(":" in line.text for line in lines):
        lists = [(line, *line.text.split(":", 1)) for line in lines]
        graph = _from_lists([(at, name.strip(), text.words(rest)) for at, name, rest in lists])
    else:
        graph = _under_header(lines) or _table(lines)
    if len(graph.edges) > MOST_EDGES:
        raise InputError(f"it has {len(graph.edges):,} edges; the limit is {MOST_EDGES:,}")
    return graph


def _dimacs(lines: Sequence[Line]) -> Graph:
    header, n, promised, edges = None, 0, 0, []
    for line in lines:
        kind, *rest = text.words(line.text.lower()) or [""]
        if kind == "e" and header and len(rest) == 2:
            edges.append([text.whole(word, "a vertex", 1, n, line.number) for word in rest])
        elif kind == "p" and not header and len(rest) == 3:
            header, n = (
                line,
                text.whole(rest[1], "the number of vertices", 0, MOST_VERTICES, line.number),
            )
            promised = text.whole(rest[2], "the number of edges", 0, 2 * MOST_EDGES, line.number)
        elif not header and kind not in ("c", "e", "p") and text.is_prose(line.text):
            text.note_title(line)
        elif kind != "c":
            wanted = "an edge such as `e 1 2`" if header else "`p edge VERTICES EDGES`"
            raise line.error(f"expected {wanted}, not {quoted(line.text)}")
    if header is None:
        raise InputError("expected `p edge VERTICES EDGES`")
    graph = graph_of(n, edges)
    # Some files count each edge both ways, and list it once.
    if len(edges) < promised != 2 * len(edges):
        raise header.error(f"it promises {promised:,} edges, but only {len(edges):,} follow")
    if promised not in (len(edges), len(graph.edges)):
        note(
            f"it promises {promised:,} edges, and the {len(graph.edges):,} that it lists are taken"
        )
    return graph


def _literal(lines: Sequence[Line]) -> Graph:
    first, source = lines[0], re.sub(r"^\w+ *= *", "", " ".join(line.text for line in lines))
    try:
        value: Any = ast.literal_eval(source)
        named = value.items() if isinstance(value, dict) else enumerate(value)
        rows = [
            (str(name), [str(int(x) if x in (0, 1) else x) for x in row]) for name, row in named
        ]
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise first.error("expected a list of edges, a matrix, or a dict of neighbours") from None
    cells = [row for _, row in rows]
    if not isinstance(value, dict) and _is_matrix(cells):
        return _matrix([(first, row) for row in cells])
    are_mutual = all(
        other.isdecimal() and int(other) < len(rows) and name in cells[int(other)] and name != other
        for name, row in rows
        for other in row
    )
    if isinstance(value, dict) or (are_mutual and all(isinstance(row, list) for row in value)):
        if not isinstance(value, dict) and {*map(len, cells)} == {2}:
            note("each inner list is taken as a vertex's neighbours; write edges as tuples")
        return _from_lists([(first, name, row) for name, row in rows])
    return _edge_list([(first, row) for row in cells])


def _cells(line: Line) -> list[str]:
    return text.words(_LINK.sub(" ", _POINT_ZERO.sub("", line.text)))


def _header(line: Line) -> tuple[list[str], list[int]] | None:
    """The names of a table's columns, and the places of the two that hold an edge's ends."""
    names = text.fields(line.text.rstrip(",;")) if text.delimiter(line.text) else _cells(line)
    ends = [
        [place for place, name in enumerate(names) if re.fullmatch(end, name, re.IGNORECASE)]
        for end in (_FROM, _TO)
    ]
    if [len(places) for places in ends] != [1, 1]:
        return None
    (source,), (target,) = ends
    # Single letters may well be vertices, as may the words of a title.
    is_usual = len(names) == 2 and source < target
    is_in_table = text.delimiter(line.text) and len(names[source]) > 1
    return (names, [source, target]) if is_usual or is_in_table else None


def _under_header(lines: Sequence[Line]) -> Graph | None:
    """Edges in two named columns, which may come in either order, and among others."""
    at = 0
    while not (found := _header(lines[at])):
        mark = text.delimiter(lines[at].text)
        cells = [*filter(None, text.fields(lines[at].text))] if mark else _cells(lines[at])
        is_title = text.is_prose(lines[at].text) and (len(cells) != 2 or cells[0].endswith(":"))
        if not is_title or (at := at + 1) == len(lines):
            return None
    (names, ends), mark, edges = found, text.delimiter(lines[at].text), []
    if not lines[at + 1 :]:
        raise lines[at].error("there are no edges below this header")
    if {names[place] for place in ends} & {x for line in lines[at + 1 :] for x in _cells(line)}:
        return None  # They are the names of vertices.
    for title in lines[: at + 1]:
        text.note_title(title)
    if others := [name for place, name in enumerate(names) if name and place not in ends]:
        note(f"only the ends of each edge are read, not {quoted(', '.join(others))}")
    for line in lines[at + 1 :]:
        cells = text.fields(_POINT_ZERO.sub("", line.text), mark) if mark else _cells(line)
        cells = cells if cells[1:] else _cells(line)
        pair = [cells[place] for place in ends if place < len(cells) and cells[place]]
        if len(pair) < 2 or any(cells[len(names) :]) or line.text.count('"') % 2:
            raise line.error(f"expected the two ends of an edge, not {quoted(line.text)}")
        edges.append((line, pair))
    return _edge_list(edges)


def _table(lines: Sequence[Line]) -> Graph:
    rows = [(line, _cells(line)) for line in lines]
    has_numbers = any(all(map(text.is_whole, cells)) for _, cells in rows)
    while rows[1:] and _is_title(*rows[0], has_numbers) and not _labels_a_matrix(rows):
        text.note_title(rows.pop(0)[0])
    (top, head), *body = rows
    if _is_matrix([cells for _, cells in rows]):
        return _matrix(rows)
    if head == [str(len(body))] and _is_matrix([cells for _, cells in body]):
        return _matrix(body)
    if _labels_a_matrix(rows):
        return _matrix([(line, cells[1:]) for line, cells in body])
    # Contests put the number of vertices first, and mostly that of the edges too.
    if len(head) in (1, 2) and head[0].isdecimal() and head[1:] in ([], [str(len(body))]):
        n = text.whole(head[0], "the number of vertices", 0, MOST_VERTICES, top.number)
        named = {cell for _, cells in body for cell in cells}
        if any(named <= set(map(str, range(low, n + low))) for low in (0, 1)):
            note(f"{quoted(top.text)} is taken as the size of the graph, and not as an edge")
            return _edge_list(body, n)
    return _edge_list(rows)


def _labels_a_matrix(rows: Sequence[tuple[Line, Sequence[str]]]) -> bool:
    """Whether the first row names the columns of a matrix, whose rows have the same names."""
    head, size = rows[0][1], len(rows) - 1
    if not 2 < size <= len(head):
        return False
    body = [cells for _, cells in rows[1:]]
    is_alike = [cells[:1] for cells in body] == [[label] for label in head[-size:]]
    return is_alike and len({*head[-size:]}) == size and _is_matrix([cells[1:] for cells in body])


def _is_title(line: Line, cells: Sequence[str], has_numbers: bool) -> bool:
    """An edge with a slip in it is none. Among named vertices, neither are any two words."""
    is_words = text.is_prose(line.text) and 2 * sum(map(text.is_whole, cells)) < len(cells)
    return (has_numbers and bool(_header(line))) or (is_words and (has_numbers or len(cells) != 2))


def _is_matrix(rows: Sequence[Sequence[str]]) -> bool:
    if len(rows) > 2 and all(len(row) == 1 for row in rows):  # Such as `011/101/110`.
        rows = [row[0] for row in rows]
    return all(len(row) == len(rows) and set(row) <= {"0", "1"} for row in rows)


def _matrix(rows: Sequence[tuple[Line, Sequence[str]]]) -> Graph:
    """One half of it is enough. With both halves, they must agree."""
    if len(rows) > MOST_VERTICES:
        raise rows[0][0].error(f"it has {len(rows):,} vertices; the limit is {MOST_VERTICES:,}")
    cells = ["".join(row) for _, row in rows]
    ones = {(u, v) for u, row in enumerate(cells, 1) for v, x in enumerate(row, 1) if x == "1"}
    if len({u < v for u, v in ones if u != v}) == 2:
        for u, v in sorted((u, v) for u, v in ones if (v, u) not in ones)[:1]:
            cause = f"row {u} has an edge to {v}, but row {v} has none to {u}"
            raise rows[u - 1][0].error(f"the matrix is not symmetric: {cause}")
    return graph_of(len(rows), ones)


def _edge_list(rows: Sequence[tuple[Line, Sequence[str]]], n: int = 0) -> Graph:
    for line, cells in rows:
        if len(cells) != 2:
            found = quoted(" ".join(cells))
            raise line.error(f"expected an edge such as `1 2`, or a square of 0 and 1, not {found}")
    return _from_lists([(line, u, [v]) for line, (u, v) in rows], n)


def _from_lists(lists: Sequence[tuple[Line, str, Sequence[str]]], n: int = 0) -> Graph:
    """Each vertex with its neighbours. The vertices are all numbers, or all names."""
    places: dict[str, Line] = {}
    for line, name in [
        *((at, x) for at, x, _ in lists),
        *((at, x) for at, _, xs in lists for x in xs),
    ]:
        places.setdefault(name, line)
    if any(map(text.is_whole, places)):
        numbers = {
            x: text.whole(x, "a vertex", 0, MOST_VERTICES, at.number) for x, at in places.items()
        }
        if 0 in numbers.values():
            note("the vertices count from 0 there, and from 1 here")
            numbers = {name: number + 1 for name, number in numbers.items()}
    else:
        for name in (name for name in places if not re.fullmatch(r"\w[\w.' -]*", name)):
            raise places[name].error(f"expected a vertex's name or number, not {quoted(name)}")
        _refuse_two_spellings(places)
        numbers = {name: number for number, name in enumerate(sorted(places), 1)}
        note(f"the vertices are numbered in the order {quoted(', '.join(numbers), 200)}")
    if (n := max([n, *numbers.values()])) > MOST_VERTICES:
        raise InputError(f"it has {n:,} vertices; the limit is {MOST_VERTICES:,}")
    return graph_of(n, ((numbers[u], numbers[v]) for _, u, others in lists for v in others))


def _refuse_two_spellings(places: dict[str, Line]) -> None:
    """`Nice` and `NICE` may be one vertex. `a` and `A` are surely two."""
    seen: dict[str, str] = {}
    for name in sorted(places, key=lambda name: places[name].number):
        plain = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        if len(plain) > 2 and (other := seen.setdefault(plain, name)) != name:
            cause = f"{quoted(other)} and {quoted(name)} may be one vertex or two"
            raise places[name].error(f"{cause}; spell them alike, or rename one")
