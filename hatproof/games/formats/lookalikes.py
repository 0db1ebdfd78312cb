"""Almost any text can be read as an edge list. These checks keep that from happening in silence.

They choose no reader: they say what a file looks like, and which flag settles it.
"""

import re
from collections.abc import Iterable
from pathlib import PurePath
from unicodedata import normalize

from ...base.diagnostics import Place, Problem, Source
from ..concrete import quoted
from .adjacency import matrix_kind
from .edge_lists import ListedRow, named_columns, split_rows
from .lines import natural, rows_of

_MARKS = (  # a line that gives a format away, what it is, and its reader
    (r"(?i)(strict\s+)?(di)?graph\b[^,;]*\{.*", "DOT", "dot"),
    (r"(graph|node|edge)\s*\[(\s.*)?", "GML", "gml"),
    (r"p\s+\w+\s+\d+\s+\d+|e \d+ \d+", "DIMACS", "dimacs"),
    (r"(?i)\*(vertices|network)\b.*", "Pajek", "pajek"),
    (r"\w+\s*:(\s.*)?", "an adjacency list", "adjlist"),
    (r"[^\s,;]+ \{('.*)?\}", "NetworkX's multiline adjacency list", "multiline-adjlist"),
)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?(e[-+]?\d+)?")
_TITLE = re.compile(r"(?i)(node|vertex|id|end|name|col|column|source|target|from|to)([ _.]?\w{0,2})")


def _refusal(what: str, form: str, place: Place | None) -> Problem:
    message = f"this looks like {what}: give --format {form}, or --format edges to read it as edges"
    return Problem("usage", message, place)


def check_edge_list(source: Source) -> str:
    """Refuse what is probably something else. A lesser doubt is returned, for the user to judge."""
    lines = rows_of(source)
    if matrix_kind(source):
        raise _refusal("an adjacency matrix", "matrix", lines[0][1])
    for pattern, what, form in _MARKS:
        for line, place in lines:
            if re.fullmatch(pattern, line[:200]):
                raise _refusal(what, form, place)
    if re.match(r"\s*(%%MatrixMarket|LEDA\.GRAPH|(;n|n=)\d+ ?g)", source.text):
        raise Problem("usage", "this looks like Matrix Market, LEDA or dreadnaut, which are not read")
    rows = split_rows(source)
    if not rows or named_columns(rows[0]):
        return ""
    for row in rows:
        if any(name.count("{") != name.count("}") for name in row.fields) and '"' not in row.place.text:
            message = "an edge list has no braces: for DOT give --format dot, or else write an edge as `a b`"
            raise Problem("syntax", message, row.place)
    if any(map(named_columns, rows)):
        return ""  # the reader says where the header is
    first, *rest = [[field for field in row.fields if field] for row in rows]
    if not any(row.signs for row in rows) and _is_count(first, rest):
        raise _refusal("a line of counts", "counted", rows[0].place)
    others = {name for names in rest for name in names}
    apart = bool(others) and len(first) > 1 and not rows[0].signs and others.isdisjoint(first)
    if apart and _is_header(first, rest):
        if not rows[0].fields[0] and len(first) == len(rest) > 2:
            raise _refusal("an adjacency matrix", "matrix", rows[0].place)
        raise _refusal("a header", "table", rows[0].place)
    _check_columns(source, rows)
    if apart and not all(map(_NUMBER.fullmatch, first)):
        return f"line {rows[0].place.line} was read as an edge (if it is a header, give --format table)"
    return ""


def check_names(names: Iterable[object]) -> str:
    """A doubt, if two vertices may be one that was typed in two ways. Single letters come in both cases."""
    seen: dict[str, str] = {}
    for name in map(str, names):
        key = normalize("NFKC", name).casefold().rstrip(".")
        if len(key) > 1 and seen.setdefault(key, name) != name:
            return f"{quoted(seen[key])} and {quoted(name)} were read as two vertices"
    return ""


def _is_count(first: list[str], rest: list[list[str]]) -> bool:
    """Whether the first row could count the vertices and edges of the others."""
    counts, ends = list(map(natural, first)), [natural(name) for names in rest for name in names[:2]]
    if None in counts + ends or not rest or len(counts) > 2 or len(ends) < 2 * len(rest):
        return False
    pairs = sum(len(names) // 2 for names in rest)
    fits = max(filter(None, ends), default=0) + (0 in ends) <= (counts[0] or 0)
    return fits and (
        counts[0] not in ends if len(counts) == 1 else pairs in (counts[1], 2 * (counts[1] or 0))
    )


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Words above a column of numbers, or titles such as `node1` above names of another kind."""
    words = not any(map(_NUMBER.fullmatch, first))
    above_numbers = any(all(_NUMBER.fullmatch(name) for name in column) for column in zip(*rest))
    titled = all(map(_TITLE.fullmatch, first[:2])) and not any(_TITLE.fullmatch(names[0]) for names in rest)
    return words and (above_numbers or titled)


def _check_columns(source: Source, rows: list[ListedRow]) -> None:
    """Further fields could be weights or neighbours. They pass only where they cannot be neighbours."""
    table = [[field for field in row.fields if field] for row in rows]
    wide = [row for row, fields in zip(rows, table) if len(fields) > 2 and not row.signs]
    if not wide:
        return
    numeric = all(_NUMBER.fullmatch(field) for fields in table for field in fields[2:])
    unlike_names = all(natural(fields[-1]) is None for fields in table) or not any(
        _NUMBER.fullmatch(name) for fields in table for name in fields[:2]
    )
    declared = PurePath(source.name).suffix.lower() in (".edges", ".edgelist")
    if len(set(map(len, table))) > 1 or not numeric or not (unlike_names or declared):
        advice = "--format edges ignores the others, --format adjlist takes them for neighbours"
        if not rows[0].fields[0]:
            advice = "with its empty corner, this looks like a table for --format table or --format matrix"
        message = f"expected an edge such as `a b`, but this line has more than two fields: {advice}"
        raise Problem("syntax", message, wide[0].place, notes=["a comment starts with #"])
