"""A concrete game in plain integers, and its forms in JSON and NetworkX."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ..base.diagnostics import Problem, shortened
from ..base.lazy import LazyModule
from ..kernel.games import Game
from ..kernel.limits import MAX_BITS, MAX_DIGITS, MAX_VERTICES
from ..kernel.listing import listed

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")


@dataclass(frozen=True)
class ConcreteGame:
    """Vertex k is `names[k]`. The arc (u, v) means that u sees v. `hint` is a vertex and a width."""

    names: tuple[str, ...]
    hats: tuple[int, ...]
    guesses: tuple[int, ...]
    arcs: tuple[tuple[int, int], ...]
    hint: tuple[int, int] | None = None

    @staticmethod
    def from_networkx(
        graph: nx.Graph[Any], hats: int | None = None, guesses: int | None = None
    ) -> ConcreteGame:
        """Nodes may have the attributes `hats`, `guesses` and `hint`. An undirected edge is two arcs."""
        try:
            return from_networkx(graph, hats, guesses)
        except Problem as problem:
            raise ValueError(str(problem)) from None

    def to_networkx(self) -> nx.DiGraph[str]:
        """The arc (u, v) means that u sees v. Nodes have `hats` and `guesses`, and the hinted one `hint`."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        for name, hats, guesses in zip(self.names, self.hats, self.guesses):
            graph.add_node(name, hats=hats, guesses=guesses)
        graph.add_edges_from((self.names[u], self.names[v]) for u, v in self.arcs)
        if self.hint:
            graph.nodes[self.names[self.hint[0]]]["hint"] = self.hint[1]
        return graph

    def as_json(self) -> dict[str, Any]:
        """The game as `hatproof show` writes it and `hatproof decide` reads it."""
        vertices = [
            {"name": n, "hats": h, "guesses": g} for n, h, g in zip(self.names, self.hats, self.guesses)
        ]
        document: dict[str, Any] = {
            "vertices": vertices,
            "arcs": [[self.names[u], self.names[v]] for u, v in self.arcs],
        }
        if self.hint:
            document["hint"] = {"at": self.names[self.hint[0]], "width": self.hint[1]}
        return document


@dataclass(frozen=True)
class Question:
    """Who wins the game; or, with `guesses`, the hat guessing number of its graph."""

    game: ConcreteGame
    guesses: int | None = None
    tag: str = ""  # ends the names in the derivation, so that one file can hold many


def concrete(game: Game) -> ConcreteGame:
    """A kernel game without parameters. Raises the kernel's `Exhausted` if it is too large to list."""
    game = listed(game)
    number = {name: k for k, name in enumerate(game.families)}
    return ConcreteGame(
        tuple(number),
        tuple(family.hats.value for family in game.families.values()),
        tuple(family.guesses.value for family in game.families.values()),
        tuple(sorted((number[u], number[v]) for u, v in game.arcs)),
        (number[game.hint.at.family], game.hint.width.value) if game.hint else None,
    )


def edges_and_arcs(game: ConcreteGame) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The pairs that see each other, and the one-way arcs."""
    arcs = set(game.arcs)
    edges = [(u, v) for u, v in game.arcs if u < v and (v, u) in arcs]
    return edges, [(u, v) for u, v in game.arcs if (v, u) not in arcs]


def whole_number(value: object, least: int, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise Problem("usage", f"{what} must be a whole number, not {shortened(repr(value), 60)}")
    if int(value).bit_length() > MAX_BITS:
        raise Problem("size", f"{what} has more than {MAX_DIGITS:,} digits")
    if int(value) < least:
        raise Problem("usage", f"{what} must be at least {least}")
    return int(value)


def quoted(name: str) -> str:
    return f"`{shortened(name, 80)}`"


def from_networkx(graph: nx.Graph[Any], hats: int | None = None, guesses: int | None = None) -> ConcreteGame:
    """The game on a graph. An undirected edge is two arcs, and the arc u -> v means that u sees v.

    Nodes may have the attributes `hats`, `guesses` (1 if absent) and, one of them, `hint`, which is
    its width. The arguments `hats` and `guesses` override the attributes at every node.
    """
    if not isinstance(graph, nx.Graph):
        raise Problem("usage", f"expected a NetworkX graph, not {type(graph).__name__}")
    if len(graph) > MAX_VERTICES:
        raise Problem("size", f"a game can have at most {MAX_VERTICES:,} vertices")
    given = {
        key: whole_number(value, least, key)
        for key, value, least in (("hats", hats, 1), ("guesses", guesses, 0))
        if value is not None
    }
    labels: dict[str, tuple[int, int]] = {}
    hint = None
    for node, attributes in graph.nodes(data=True):
        values, name = attributes | given, quoted(str(node))
        if str(node) in labels:
            raise Problem("usage", f"two vertices are named {name}")
        if "hats" not in values:
            raise Problem("usage", f"the vertex {name} has no number of hats")
        own = whole_number(values["hats"], 1, f"the hats of {name}")
        if values.get("hint") is not None:
            if hint:
                raise Problem("usage", f"a game has at most one hint, and {name} has a second")
            hint = len(labels), whole_number(values["hint"], 1, f"the hint of {name}")
            if hint[1] > own:
                raise Problem("usage", f"the hint of {name} is wider than his {own} hats")
        labels[str(node)] = own, whole_number(values.get("guesses", 1), 0, f"the guesses of {name}")
    number = {node: k for k, node in enumerate(graph)}
    arcs = []
    for node, seen in graph.adjacency():
        if node in seen:
            raise Problem("usage", f"{quoted(str(node))} sees himself, and a game has no loops")
        arcs += [(number[node], number[other]) for other in seen]
    return ConcreteGame(
        tuple(labels),
        tuple(h for h, _ in labels.values()),
        tuple(g for _, g in labels.values()),
        tuple(sorted(arcs)),
        hint,
    )
