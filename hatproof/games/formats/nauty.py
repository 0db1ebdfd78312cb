"""graph6, sparse6 and digraph6, which have one graph on each line."""

from __future__ import annotations

import re
from itertools import product

import networkx as nx

from ...base.diagnostics import Place, Problem, Source
from .lines import check_order, lines_of

_HEADER = re.compile("^>>(graph|sparse|digraph)6<<")
_CODE = re.compile("([:&]?)([?-~]+)")


def _order(digits: str) -> tuple[int, str]:
    """The number of vertices, and what follows it."""
    skip, width = (2, 6) if digits.startswith("~~") else (1, 3) if digits.startswith("~") else (0, 1)
    order = sum((ord(c) - 63) << 6 * k for k, c in enumerate(reversed(digits[skip : skip + width])))
    return order, digits[skip + width :]


def fault_in(code: str) -> str | None:
    if code.startswith(";"):
        return "this is incremental sparse6, which nauty's `copyg -s` writes out in full"
    if not (match := _CODE.fullmatch(code)):
        return "graph6 has one graph on each line, in the characters from `?` to `~`"
    n, rest = _order(match[2])
    name, bits = ("digraph6", n * n) if match[1] else ("graph6", n * (n - 1) // 2)
    length = len(code) - len(rest) + (bits + 5) // 6
    if match[2].startswith("~") and len(match[2]) < (8 if match[2].startswith("~~") else 4):
        return "this line of graph6 ends inside its number of vertices"
    if match[1] != ":" and len(code) != length:
        return f"the {name} of {n:,} vertices has {length:,} characters, and this line has {len(code):,}"
    return None


def read_codes(source: Source) -> dict[int, str]:
    """The codes by line number. All are checked now, and not in the middle of a long search."""
    codes = {}
    for line, place in lines_of(source):
        if code := _HEADER.sub("", line):
            _check(code, place)
            codes[place.line] = code
    return codes


def _check(code: str, place: Place) -> None:
    if fault := fault_in(code):
        raise Problem("syntax", fault, place)
    check_order(_order(code.lstrip(":&"))[0], place)
    if code[0] in ":&" and (loops := list(nx.nodes_with_selfloops(graph_of(code)))):
        raise Problem("usage", f"`{loops[0]}` sees himself, and a game has no loops", place)


def graph_of(code: str) -> nx.Graph[int]:
    if code[0] == ":":
        return nx.Graph(nx.from_sparse6_bytes(code.encode()))  # type: ignore[call-overload]
    if code[0] != "&":
        return nx.from_graph6_bytes(code.encode())
    n, matrix = _order(code[1:])  # NetworkX does not read digraph6
    bits = "".join(f"{ord(c) - 63:06b}" for c in matrix)
    graph: nx.Graph[int] = nx.empty_graph(n, nx.DiGraph)
    graph.add_edges_from(arc for arc, bit in zip(product(range(n), range(n)), bits) if bit == "1")
    return graph
