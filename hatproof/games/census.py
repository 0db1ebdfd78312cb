"""What was read, in a few words: a file that was taken for something else then shows at once."""

from .concrete import ConcreteGame, edges_and_arcs
from .sizes import Count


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
        sizes = f"{graphs}{_range(vertices, 'vertex', 'vertices')}, {_range(edges, 'edge', 'edges')}"
        if not any(arcs):
            return f"{sizes}, undirected"
        one_way = _range(arcs, "one-way arc", "one-way arcs")
        return f"{sizes}, {one_way}, directed (--undirected makes arcs edges)"


def _range(numbers: tuple[int, ...], one: str, many: str) -> str:
    low, high = min(numbers), max(numbers)
    return ("" if low == high else f"{low:,} to ") + Count(high).of(one, many)
