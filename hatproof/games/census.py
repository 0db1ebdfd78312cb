"""What was read, in a few words: a file that was taken for something else then shows at once."""

from ..base.wording import counted_range
from .concrete import ConcreteGame, edges_and_arcs


class Census:
    """The sizes of one game, or their ranges over many."""

    def __init__(self) -> None:
        self._games = 0
        self._sizes: set[tuple[int, int, int]] = set()

    def add(self, game: ConcreteGame) -> None:
        edges, arcs = edges_and_arcs(game)
        self._games += 1
        self._sizes.add((len(game.names), len(edges), len(arcs)))

    def __str__(self) -> str:
        vertices, edges, arcs = zip(*self._sizes)
        graphs = f"{self._games:,} graphs of " if self._games > 1 else ""
        sizes = f"{graphs}{counted_range(vertices, 'vertex', 'vertices')}, {counted_range(edges, 'edge')}"
        if not any(arcs):
            return f"{sizes}, undirected"
        return f"{sizes}, {counted_range(arcs, 'one-way arc')}, directed (--undirected makes arcs edges)"
