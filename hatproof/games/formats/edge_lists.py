"""Edge lists, and tables of edges with a header or further columns."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

import networkx as nx

from ...base.diagnostics import Place, Problem, Source
from .lines import join, rows_of

_LINK = re.compile(r"\s*(<->|--|->|<-|[–—↔→←]|(?<=\s)-(?=\s))\s*")
_ARROWS = {"->": "->", "→": "->", "<-": "<-", "←": "<-"}
_SOURCES, _TARGETS = ("source", "from", "src"), ("target", "to", "dst")


class ListedRow(NamedTuple):
    """The fields of a line. If it is written as `a -- b -> c`, `signs` has what stands between them."""

    fields: list[str]
    signs: list[str]
    place: Place


def split_rows(source: Source) -> list[ListedRow]:
    rows = (_split(line, place) for line, place in rows_of(source))
    return [row for row in rows if any(row.fields)]


def named_columns(row: ListedRow) -> list[int] | None:
    """The columns of the two ends, if the row is a header that names them."""
    words = [field.lower() for field in row.fields]
    columns = [k for ends in (_SOURCES, _TARGETS) for k, word in enumerate(words) if word in ends]
    return columns if len(columns) == 2 and not row.signs else None


def read_edge_list(source: Source) -> nx.DiGraph[str]:
    """A line is `u v`, `u -- v`, `u -> v` or a lone vertex. Commas, semicolons and tabs separate too."""
    rows = split_rows(source)
    return _table(rows) if rows and named_columns(rows[0]) else _graph(rows)


def read_table(source: Source) -> nx.DiGraph[str]:
    """The first line is a header, whatever it says."""
    rows = split_rows(source)
    return _table(rows) if rows else nx.DiGraph()


def _table(rows: list[ListedRow]) -> nx.DiGraph[str]:
    header, edges = [field.lower() for field in rows[0].fields], []
    columns = named_columns(rows[0]) or [k for k, word in enumerate(header) if word][:2]
    for row in rows[1:]:
        cells = dict(zip(header, row.fields))
        if sum(map(bool, row.fields)) > len(header):
            raise Problem("syntax", "this line has more fields than the header", row.place)
        if re.fullmatch(r"0+(\.0*)?", cells.get("weight", "")):
            raise Problem(
                "usage", "weights are not read, so 0 would count as an edge; remove the line", row.place
            )
        if row.signs or len(row.fields) != len(header) <= 2:
            edges.append(row)
        else:
            ends = [row.fields[k] for k in columns if k < len(row.fields)]
            if sum(map(bool, ends)) < min(2, sum(map(bool, row.fields))):
                raise Problem("syntax", "this line lacks an end of its edge", row.place)
            kind = cells.get("type", "").lower()  # Gephi's column
            signs = {"directed": ["->"], "undirected": ["--"]}.get(kind, [])
            edges.append(ListedRow(ends, signs, row.place))
    graph = _graph(edges)
    ordered: nx.DiGraph[str] = nx.DiGraph()  # the vertices keep the order in which the file names them
    ordered.add_nodes_from(name for row in rows[1:] for name in row.fields if name in graph)
    ordered.update(graph)
    return ordered


def _graph(rows: list[ListedRow]) -> nx.DiGraph[str]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    for row in rows:
        if named_columns(row):
            message = "this looks like a header, but is not the first line; write an edge as `a -- b`"
            raise Problem("syntax", message, row.place)
        names = [field for field in row.fields if field][: len(row.signs or [""]) + 1]
        graph.add_nodes_from(names)
        for u, v, sign in zip(names, names[1:], row.signs or [""]):
            join(graph, u, sign, v, row.place)
    return graph


def _split(line: str, place: Place) -> ListedRow:
    if len(line) > 10_000:
        raise Problem("size", "an edge list has one edge on each line, and this line is too long", place)
    line = re.sub(r"[\s,;]\{('.*)?\}$", "", line).strip(" ")  # NetworkX writes attributes after each edge
    parts = [] if '"' in line else _LINK.split(line.removesuffix(";"))
    if len(parts) > 1:
        if not all(parts) or any(re.search("[,;]", part) for part in parts):
            raise Problem("syntax", "expected one vertex on each side of the edge", place)
        return ListedRow(parts[::2], [_ARROWS.get(sign, "--") for sign in parts[1::2]], place)
    unquoted = re.sub('"[^"]*"', "", line)
    separator = next((sign for sign in "\t;," if sign in unquoted), " ")
    spaced = re.sub(r"\s", " ", line) if separator == " " else line
    if separator == "\t" and place.text.startswith("\t"):
        spaced = "\t" + spaced  # the first cell is empty
    try:
        (fields,) = csv.reader([spaced], delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error:
        raise Problem("syntax", "a quoted name must be closed, and stand alone", place) from None
    names = [field.strip() for field in fields if field.strip()]
    if len(names) == 1 and re.search(r"[-:|>\s]", unquoted.strip(" \t-")):
        message = "write an edge as `a b` or `a -- b`; if this is one vertex, put its name in quotes"
        raise Problem("syntax", message, place)
    if any(name.count("(") != name.count(")") or name.count("[") != name.count("]") for name in names[:2]):
        raise Problem(
            "syntax", "write an edge without brackets, as `a b`, and quote a name with a comma", place
        )
    return ListedRow([field.strip() for field in fields], [], place)
