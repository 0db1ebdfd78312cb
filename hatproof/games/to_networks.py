"""Games as NetworkX graphs, and the text formats that all graphs share."""

from __future__ import annotations

from collections.abc import Iterable

import networkx

from .concrete import ConcreteGame


def to_networkx(game: ConcreteGame) -> networkx.DiGraph[str]:
    """The arc (u, v) means that u sees v. Nodes have `hats` and `guesses`, and the hinted one `hint`."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    for name, hats, guesses in zip(game.names, game.hats, game.guesses):
        graph.add_node(name, hats=hats, guesses=guesses)
    graph.add_edges_from((game.names[u], game.names[v]) for u, v in game.arcs)
    if game.hint:
        graph.nodes[game.names[game.hint[0]]]["hint"] = game.hint[1]
    return graph


def as_graphml(graph: networkx.DiGraph[str]) -> str:
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *networkx.generate_graphml(graph), ""])


def quoted(text: str) -> str:
    """A string of the DOT language."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def dot_statement(subject: str, **attributes: object) -> str:
    settings = ", ".join(f"{key}={quoted(str(value))}" for key, value in attributes.items())
    return f"{subject} [{settings}];" if settings else f"{subject};"


def as_dot(kind: str, title: str, statements: Iterable[str]) -> str:
    return "\n  ".join([f"{kind} {quoted(title)} {{", *statements]) + "\n}\n"
