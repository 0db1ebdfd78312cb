"""Graphviz's DOT, parsed by pydot. NetworkX's conversion would drop subgraphs, defaults and `dir`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import accumulate, product
from typing import TYPE_CHECKING, Any

import networkx as nx

from ...base.diagnostics import Place, Problem, Source
from ...base.lazy import LazyModule
from .lines import reading_as

if TYPE_CHECKING:
    from pydot import dot_parser
else:
    dot_parser = LazyModule("pydot.dot_parser")

_DEEPEST = 6  # pydot's time doubles with each level of braces
_STRING = r'"(?:\\.|[^"\\])*"'
_NAME = re.compile(rf"{_STRING}|<.*>|[^:]*", re.DOTALL)  # a port may follow it
_Defaults = dict[str, dict[str, str]]  # of nodes and of edges


def read_dot(source: Source) -> nx.DiGraph[str]:
    braces = re.findall("[{}]", re.sub(_STRING, "", source.text))
    if max(accumulate(1 if brace == "{" else -1 for brace in braces), default=0) > _DEEPEST:
        raise Problem("size", f"subgraphs are nested more than {_DEEPEST} deep")
    with reading_as("DOT"):
        try:
            parsed = dot_parser.GraphParser.parser.parse_string(source.text, parse_all=True)
        except dot_parser.ParseException as error:  # type: ignore[attr-defined]
            place = Place(source, error.loc, error.loc + 1)
            raise Problem("syntax", f"this cannot be read as DOT: {error.msg[:80].lower()}", place) from None
    if len(parsed) > 1:
        raise Problem("syntax", "a file of DOT holds one graph; give several graphs in graph6")
    graph: nx.DiGraph[str] = nx.DiGraph()
    direction = "forward" if parsed[0].get_type() == "digraph" else "none"
    _add_block(graph, parsed[0].obj_dict, {"node": {}, "edge": {"dir": direction}})
    return graph


def _plain(word: str) -> str:
    return word[1:-1].replace('\\"', '"') if word.startswith('"') else word


def _add_block(graph: nx.DiGraph[str], block: Mapping[str, Any], defaults: _Defaults) -> list[str]:
    """Add the statements between two braces, in their order, and return the vertices that they name."""
    statements = [
        item for kind in ("nodes", "edges", "subgraphs") for group in block[kind].values() for item in group
    ]
    named: list[str] = []

    def vertices(end: str | Mapping[str, Any]) -> list[str]:
        if not isinstance(end, str):
            found = _add_block(graph, end, defaults)
        elif (found := [_plain(_NAME.findall(end)[0])])[0] not in graph:
            graph.add_nodes_from([(found[0], defaults["node"])])
        named.extend(found)
        return found

    for statement in sorted(statements, key=lambda item: item["sequence"]):
        attributes = {_plain(key): _plain(value or "") for key, value in statement["attributes"].items()}
        if "points" in statement:
            direction = (defaults["edge"] | attributes)["dir"]
            for u, v in product(*map(vertices, statement["points"])):
                graph.add_edges_from({"forward": [(u, v)], "back": [(v, u)]}.get(direction, [(u, v), (v, u)]))
        elif "nodes" in statement:
            vertices(statement)
        elif (word := statement["name"]) in ("node", "edge", "graph"):
            defaults = defaults | {word: defaults.get(word, {}) | attributes}
        else:
            graph.nodes[vertices(word)[0]].update(attributes)
    return named
