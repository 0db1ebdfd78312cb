"""From a file in any of the formats to the questions that it asks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from ..base.diagnostics import Problem, Source
from .concrete import ConcreteGame, from_networkx
from .graph_files import graph6_fault, lines_of, read_edge_list, read_graph6, read_graphml
from .json_games import read_json_game

_SUFFIXES = {
    ".json": "json",
    **dict.fromkeys((".g6", ".graph6", ".s6", ".d6"), "graph6"),
    **dict.fromkeys((".graphml", ".xml"), "graphml"),
    **dict.fromkeys((".edges", ".edgelist", ".csv", ".tsv"), "edges"),
}
_OTHER_SUFFIXES = (".hat", ".dot", ".gv", ".gml", ".gexf")


@dataclass(frozen=True)
class Question:
    """Who wins the game; or, with `guesses`, the hat guessing number of its graph."""

    game: ConcreteGame
    guesses: int | None = None
    tag: str = ""  # ends the names in the derivation, so that one file can hold many


class Input(NamedTuple):
    questions: Iterator[Question]
    codes: dict[int, str]  # by line number, in a file of several graphs


def read_input(source: Source, hats: int | None, guesses: int | None) -> Input:
    try:
        kind = _format_of(source)
        codes = read_graph6(source) if kind == "graph6" else {}
        if len(codes) > 1:
            graphs = ((nx.from_graph6_bytes(code.encode()), f"_{line}") for line, code in codes.items())
            return Input((_question(graph, hats, guesses, tag) for graph, tag in graphs), codes)
        graph: nx.Graph[Any]
        if codes:
            graph = nx.from_graph6_bytes(codes.popitem()[1].encode())
        elif kind == "json":
            graph = read_json_game(source)
            if not graph and hats is None and guesses is None:
                hats = 1  # the empty game, which has no vertex to show that it is one
            elif nx.get_node_attributes(graph, "hats") and (hats, guesses) != (None, None):
                raise Problem("usage", "this game has its own labels, so takes no --hats or --guesses")
        elif kind == "graphml":
            graph = read_graphml(source)
        elif kind == "graph6" or not (graph := read_edge_list(source)):
            raise Problem("file", "holds no game or graph")
        return Input(iter([_question(graph, hats, guesses)]), {})
    except Problem as problem:
        problem.file = source.name
        raise


def _format_of(source: Source) -> str:
    suffix = Path(source.name).suffix.lower()
    first = next((line for line, _ in lines_of(source)), None)
    if suffix in _OTHER_SUFFIXES:
        advice = "; in a derivation, write `by auto`" if suffix == ".hat" else ""
        raise Problem("usage", f"is not JSON, graph6, an edge list or GraphML{advice}")
    if first is None:
        raise Problem("file", "holds no game or graph")
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if first.startswith((">>", ":", "&")) or not graph6_fault(first):
        lone_words = all(len(line.split()) == 1 and line.isascii() for line, _ in lines_of(source))
        if lone_words or first.startswith(">>"):
            return "graph6"
    if first.startswith(("{", "[", "<")):
        return "graphml" if first.startswith("<") else "json"
    # Only graph6, damaged perhaps, has nothing but words without digits or signs.
    return "graph6" if all("?" <= min(line) <= max(line) <= "~" for line, _ in lines_of(source)) else "edges"


def _question(graph: nx.Graph[Any], hats: int | None, guesses: int | None, tag: str = "") -> Question:
    if hats is not None or nx.get_node_attributes(graph, "hats") or nx.get_node_attributes(graph, "hint"):
        return Question(from_networkx(graph, hats, guesses), None, tag)
    game = from_networkx(graph, 1, guesses)
    if len(set(game.guesses)) > 1:
        raise Problem("usage", "the vertices differ in their guesses; give --hats, or --guesses for HG")
    return Question(game, next(iter(game.guesses), 1) if guesses is None else guesses, tag)
