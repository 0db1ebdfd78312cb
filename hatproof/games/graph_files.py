"""Graphs in graph6, edge lists and GraphML."""

from __future__ import annotations

import csv
import re
import warnings
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize
from xml.etree import ElementTree

import networkx as nx

from ..base.diagnostics import Place, Problem, Source
from .concrete import quoted

_GRAPH6 = re.compile(r"(?:>>graph6<<)?([?-~]+)")
_LINK = re.compile(r"\s*(<->|--|->|<-|[–—↔→←]|(?<=\s)-(?=\s))\s*")
_FORWARD, _BACKWARD = ("->", "→"), ("<-", "←")
_HEADER = re.compile(r"source|target|from|to|src|dst", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


def lines_of(source: Source) -> Iterator[tuple[str, Place]]:
    """The lines that are not blank, comments, or the fences of pasted Markdown."""
    for start, line in zip(source.line_starts, source.text.split("\n")):
        text = line.translate(_INVISIBLE).strip()
        if text and not text.startswith(("#", "%", "```")):
            yield text, Place(source, start, start + len(line))


def graph6_fault(line: str) -> str | None:
    if line.startswith((":", "&", ">>sparse6<<", ">>digraph6<<")):
        return "this is sparse6 or digraph6; give graph6, or an edge list"
    if not (match := _GRAPH6.fullmatch(line)):
        return "graph6 has one graph on each line, in the characters from `?` to `~`"
    code = match[1]
    skip, width = (2, 6) if code.startswith("~~") else (1, 3) if code.startswith("~") else (0, 1)
    n = sum((ord(c) - 63) << 6 * k for k, c in enumerate(reversed(code[skip : skip + width])))
    length = skip + width + (n * (n - 1) // 2 + 5) // 6
    if len(code) != length:
        return f"the graph6 of {n:,} vertices has {length:,} characters, and this line has {len(code):,}"
    return None


def read_graph6(source: Source) -> dict[int, str]:
    """The valid codes, by line number."""
    codes = {}
    for line, place in lines_of(source):
        if line != ">>graph6<<":
            if fault := graph6_fault(line):
                raise Problem("syntax", fault, place)
            codes[place.line] = line.removeprefix(">>graph6<<")
    return codes


def read_edge_list(source: Source) -> nx.DiGraph[str]:
    """A line is `u v`, `u -- v`, `u -> v` or a lone vertex. Commas, semicolons and tabs separate too."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    for line, place in lines_of(source):
        # NetworkX writes each edge's attributes after it.
        line = re.sub(r"\s#(\s.*)?$|[\s,;]\{('.*)?\}$", "", normalize("NFC", line)).strip(" ")
        names, signs = _split(line, place)
        if not graph and line.startswith("sep="):  # Excel's
            continue
        if _is_header(names) and not _LINK.search(line):
            if graph:
                message = "this looks like a header, but is not the first line; write an edge as `a -- b`"
                raise Problem("syntax", message, place)
            continue
        graph.add_nodes_from(names)
        for u, v, sign in zip(names, names[1:], signs):
            if u == v:
                raise Problem("usage", f"{quoted(u)} sees himself, and a game has no loops", place)
            if sign not in _BACKWARD:
                graph.add_edge(u, v)
            if sign not in _FORWARD:
                graph.add_edge(v, u)
    return graph


def _is_header(names: list[str]) -> bool:
    return len(names) == 2 and all(map(_HEADER.fullmatch, names))


def _split(line: str, place: Place) -> tuple[list[str], list[str]]:
    """The names on a line, and the signs between them."""
    if len(line) > 10_000:
        raise Problem("size", "an edge list has one edge on each line, and this line is too long", place)
    parts = [] if '"' in line else _LINK.split(line.removesuffix(";"))
    if len(parts) > 1:
        if not all(parts) or any(re.search("[,;]", part) for part in parts):
            raise Problem("syntax", "expected one vertex on each side of the edge", place)
        return parts[::2], parts[1::2]
    unquoted = re.sub('"[^"]*"', "", line)
    separator = next((sign for sign in "\t;," if sign in unquoted), " ")
    spaced = re.sub(r"\s", " ", line) if separator == " " else line
    try:
        (fields,) = csv.reader([spaced], delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error:
        raise Problem("syntax", "a quoted name must be closed, and stand alone", place) from None
    names = [field.strip() for field in fields if field.strip()]
    if len(names) > 2:
        message = f"expected an edge such as `a b` or `a -> b`, but this line has {len(names)} fields"
        raise Problem("syntax", message, place, notes=["a comment starts with #, and edges have no weights"])
    if len(names) == 1 and re.search(r"[-:|>\s]", unquoted.strip(" \t-")):
        message = "write an edge as `a b` or `a -- b`; if this is one vertex, put its name in quotes"
        raise Problem("syntax", message, place)
    if any(name.count("(") != name.count(")") or name.count("[") != name.count("]") for name in names):
        raise Problem(
            "syntax", "write an edge without brackets, as `a b`, and quote a name with a comma", place
        )
    return names, ["--"]


def read_graphml(source: Source) -> nx.Graph[Any]:
    text = source.text.lstrip()
    if "<!ENTITY" in text:
        raise Problem("syntax", "GraphML that declares entities is not read")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        line, column = error.position
        skipped = source.text[: len(source.text) - len(text)].count("\n")
        start = min(source.line_starts[line + skipped - 1] + column, len(source.text))
        reason = str(error).partition(":")[0]
        raise Problem("syntax", f"this is not XML: {reason}", Place(source, start, start + 1)) from None
    if len(root.findall(".//{*}graph")) != 1:
        raise Problem("syntax", "expected GraphML with exactly one <graph>")
    declared = [node.get("id") for node in root.iterfind(".//{*}node")]
    if None in declared or len(set(declared)) != len(declared):
        raise Problem("syntax", "each <node> needs an id of its own")
    ends = {edge.get(end) for edge in root.iterfind(".//{*}edge") for end in ("source", "target")}
    if unknown := ends.difference(declared):
        raise Problem("syntax", f"an <edge> ends at {quoted(min(map(str, unknown)))}, which is no <node>")
    try:
        with warnings.catch_warnings(action="ignore"):
            graph: nx.Graph[Any] = nx.parse_graphml(text)
    except (nx.NetworkXError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Problem("syntax", f"this GraphML cannot be read: {error}") from None
    for attributes in graph.nodes.values():
        for key, value in (graph.graph.get("node_default", {}) | attributes).items():
            # Editors save a column of whole numbers as text, or as doubles.
            digits = re.fullmatch(r"\s*([0-9]{1,15})(\.0)?\s*", str(value))
            attributes[key] = int(digits[1]) if digits else value
    return graph
