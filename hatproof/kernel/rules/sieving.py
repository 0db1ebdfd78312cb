"""The sieve and the split, and the tables that a split needs."""

from collections.abc import Iterator
from itertools import pairwise

from ..claims import Claim, Colouring, Outcome
from ..families import check_family
from ..games import Family, Game, Piece, Vertex, grafted, with_copies
from ..good_form import check_claim, game_of, require_vertex
from ..limits import Refused, spend
from ..terms import ONE, TRUE, Term, all_of, evaluate, fold
from ..theorems import Condition, Rule, Step, Theorem

MISSES_ONE = Condition("misses_one", "h(z) = g(z) + 1", "the vertex has one hat more than guesses")
SIEVE_HAS_HAT = Condition("sieve_has_hat", "H >= 1", "the common vertex has a hat")
ENOUGH_COPIES = Condition("enough_copies", "n >= H^h(z)", "there is a copy for each set of colours")
HATS_FACTOR = Condition("hats_factor", "h(z) = p q, with p, q >= 1", "the hats of the vertex are the pairs")
SHORT_LIST = Condition("short_list", "g(z) <= {}", "the vertex has few enough guesses")
TABLE_FITS = Condition("table_fits", "a table of p rows and q columns", "the table has the right shape")
WITHOUT_TABLE = 5  # K(2, 3) is the least bipartite graph with more edges than vertices


class SieveRule(Rule, id="sieve"):
    """Copies share z. In the copy for a set of h(z) colours, z strikes out one that he would not name."""

    premise: Theorem
    vertex: Vertex
    hats: Term
    copies: Term
    name: str
    prefix: str

    def conclude(self, step: Step) -> Claim:
        game, z = game_of(step, self.premise, True), self.vertex
        require_vertex(step, game, z)
        check_family(self.name, 0)
        step.require(game.hats(z).equals(game.guesses(z) + 1), MISSES_ONE, about=(z,))
        step.require(self.hats >= 1, SIEVE_HAS_HAT)
        step.require(self.copies >= self.hats ** game.hats(z), ENOUGH_COPIES)
        hub = Game({self.name: Family((), TRUE, self.hats, game.guesses(z))}, {})
        return Outcome(
            True, with_copies(hub, game, {z: Vertex(self.name)}, ((ONE, self.copies),), self.prefix)
        )


class SplitRule(Rule, id="split"):
    """The colour of z becomes a pair, worn by x and y. With a table, w takes the pairs of other colours."""

    premise: Theorem
    vertex: Vertex
    rows: Term
    columns: Term
    table: Theorem | None
    prefix: str

    def conclude(self, step: Step) -> Claim:
        game, z, p, q = game_of(step, self.premise, True), self.vertex, self.rows, self.columns
        require_vertex(step, game, z)
        step.require(all_of([p >= 1, q >= 1, game.hats(z).equals(p * q)]), HATS_FACTOR, about=(z,))
        labels = {"x": (p, ONE), "y": (q, ONE)}
        if self.table is None:
            step.require(game.guesses(z) <= WITHOUT_TABLE, SHORT_LIST.of("5, or a table"), about=(z,))
        else:
            rows, columns, colours, edges = step.use(self.table, Colouring)
            step.require(all_of([rows.equals(p), columns.equals(q)]), TABLE_FITS)
            step.require(game.guesses(z) <= edges, SHORT_LIST.of("the table's number of edges"), about=(z,))
            labels["w"] = (colours, fold(colours - 1))
        families = {name: Family((), TRUE, *label) for name, label in labels.items()}
        triangle = Game(families, {(a, b): TRUE for a in labels for b in labels if a != b})
        return Outcome(True, grafted(triangle, {"x": TRUE, "y": TRUE}, game, Piece(TRUE, z), self.prefix))


ColourTable = tuple[tuple[int, ...], ...]
Cell = tuple[int, int]
Neighbours = dict[int, list[int]]  # in the graph of one colour: row i is the vertex i, and column j is ~j


def spoiling_cells(table: ColourTable, most: int) -> list[Cell] | None:
    """At most `most` cells of one colour that are connected, and outnumber their rows and columns.

    A least such graph is two cycles, joined or sharing a path. So it is one trail: first a cycle with at
    most two thirds of the edges, and then a path from where that began to a vertex that has been visited.
    """
    graphs: dict[int, Neighbours] = {}
    for i, row in enumerate(table):
        for j, colour in enumerate(row):
            graphs.setdefault(colour, {}).setdefault(i, []).append(~j)
            graphs[colour].setdefault(~j, []).append(i)
    for near in graphs.values():
        for least in near:
            for cycle in _cycles(near, least, 2 * most // 3):
                for k in range(len(cycle)):
                    for trail in _closings(near, cycle[k:] + cycle[: k + 1], most):
                        return [(max(edge), ~min(edge)) for edge in pairwise(trail)]
    return None


def _cycles(near: Neighbours, start: int, longest: int) -> Iterator[list[int]]:
    """Those whose least vertex is `start`. None of their vertices is further away than half way round."""
    distances, rim = {start: 0}, [start]
    for vertex in rim:
        spend(len(near[vertex]))
        for other in near[vertex] if distances[vertex] < longest // 2 else ():
            if other > start and other not in distances:
                distances[other] = distances[vertex] + 1
                rim.append(other)
    paths = [[start]]
    while paths:
        path = paths.pop()
        spend(2 * len(near[path[-1]]))
        for vertex in near[path[-1]]:
            if vertex in distances and len(path) + distances[vertex] <= longest:  # it can get back in time
                if vertex not in path:
                    paths.append([*path, vertex])
                elif vertex == start and path[1] < path[-1]:  # of its two directions, one will do
                    yield path


def _closings(near: Neighbours, trail: list[int], longest: int) -> Iterator[list[int]]:
    """The ways to go on, by new edges, until a vertex is met again, with at most `longest` edges in all."""
    here = trail[-1]
    spend(2 * len(near[here]))
    for vertex in near[here] if len(trail) <= longest else ():
        if vertex not in trail:
            if len(trail) < longest:
                yield from _closings(near, [*trail, vertex], longest)
        elif vertex != trail[-2] and (here, vertex) != (trail[0], trail[1]):  # the trail's edges here
            yield [*trail, vertex]


class ColouringRule(Rule, id="colouring"):
    claim: Colouring
    table: ColourTable

    def conclude(self, step: Step) -> Claim:
        check_claim(step, self.claim)
        if any(t.free for t in self.claim):
            raise Refused("a table proves a colouring of given numbers only")
        rows, columns, colours, edges = (evaluate(t, {}) for t in self.claim)
        if len(self.table) != rows or any(len(row) != columns for row in self.table):
            raise Refused(f"the table needs {rows} rows of {columns} entries")
        if not all(0 <= colour < colours for row in self.table for colour in row):
            raise Refused(f"the entries of the table must lie between 0 and {colours - 1}")
        if cells := spoiling_cells(self.table, edges):
            (i, j), shown = cells[0], ", ".join(f"({i}, {j})" for i, j in cells)
            raise Refused(
                f"these {len(cells)} cells of colour {self.table[i][j]} are connected, and lie in only "
                f"{len(cells) - 1} rows and columns (counted from 0): {shown}"
            )
        return self.claim
