"""A concrete game in plain integers, and its JSON form."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..base.diagnostics import Problem
from ..kernel.games import Game
from ..kernel.listing import listed

if TYPE_CHECKING:
    import networkx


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
        graph: networkx.Graph[Any], hats: int | None = None, guesses: int | None = None
    ) -> ConcreteGame:
        """Nodes may have the attributes `hats`, `guesses` and `hint`. An undirected edge is two arcs."""
        from .networks import from_networkx

        try:
            return from_networkx(graph, hats, guesses)
        except Problem as problem:
            raise ValueError(str(problem)) from None

    def to_networkx(self) -> networkx.DiGraph[str]:
        from .to_networks import to_networkx

        return to_networkx(self)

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
