"""Plans that show a game winning: cliques, hint chains, stars, strong vertices and solved parts."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import comb, gcd
from random import Random

from .boards import Board, Label, Plan, clique_text
from .effort import Effort
from .products import heaviest_clique, product_of_blocks, product_of_cliques
from .solver import MOST_LITERALS, literals_to_win

_MOST_SUBSETS = 5000  # of the centre's colours, for a star from a table


def win(board: Board, effort: Effort) -> Plan | None:
    """Round 0 has the constructors, and the later rounds add the solver."""
    if effort.is_known(board, False):
        return None
    if board.hint:
        methods = [_hint_chain, _whole, _small_part]
    else:
        methods = [_clique, _hint_chain, product_of_cliques, _star, _strong_vertex, _components]
    for method in methods:
        effort.allow(board)
        if plan := method(board, effort):
            return plan
    return None


def _clique(board: Board, effort: Effort) -> Plan | None:
    clique = heaviest_clique(board, list(board.labels), board.labels, effort)
    return Plan(board, True, clique_text(board.part(clique))) if board.chance(clique) >= 1 else None


def _hint_chain(board: Board, effort: Effort) -> Plan | None:
    """Pass the widest hint along a path. This is exact on a path with constant labels.

    A link is a vertex, his width and the hats that he plays with, which divisibility may raise.
    """
    target = board.hint[0] if board.hint else None
    widest: dict[tuple[str, str], Fraction] = {}
    for start in sorted(board.labels, key=lambda v: len(board.mutual[v])):
        guesses, hats = board.labels[start]
        stack = [[(start, min(guesses, hats), hats)]] if guesses else []
        while stack and effort.step(1 + len(stack[-1]) // 16):
            chain = stack.pop()
            b, width, hats = chain[-1]
            needed = board.hint[1] if board.hint else board.labels[b].hats
            if width >= needed and (target is None or (b, hats) == (target, board.labels[b].hats)):
                return _chain_plan(board, [*chain[:-1], (b, needed, hats)])
            visited = {v for v, _, _ in chain}
            for a in board.mutual[b] if b != target else ():
                guesses, own = board.labels[a]
                unit = hats // gcd(width, hats)
                own = -(-own // unit) * unit
                new = min(own, guesses * hats // (hats - width)) if width < hats else own
                if a not in visited and Fraction(new, own) > widest.get((b, a), 0):
                    widest[b, a] = Fraction(new, own)
                    stack.append([*chain, (a, new, own)])
    return None


def _chain_plan(board: Board, chain: list[tuple[str, int, int]]) -> Plan:
    links = (f"{v}: {w}" if hats == board.labels[v].hats else f"{v}: {w}/{hats}" for v, w, hats in chain)
    return Plan(board, True, f"hint_chain({', '.join(links)})")


def _star(board: Board, effort: Effort) -> Plan | None:
    for centre, (s, hats) in board.labels.items():
        # With one guess at the centre, a product of edges does as well.
        near = board.mutual[centre] if 2 <= s < min(hats, 30) else {}
        for g in sorted({board.labels[v].guesses for v in near} - {0}):
            leaves = [v for v in near if board.labels[v].guesses >= g and board.labels[v].hats <= g * (s + 1)]
            if len(leaves) >= hats ** (s + 1):
                count, hub = hats ** (s + 1), f"leaves: {hats ** (s + 1)}, hats: {hats}"
            elif len(leaves) > 1 and (table := _hash_family(hats, s + 1, len(leaves), effort)):
                count, hub = len(table), f"table: {table}"
            else:
                continue
            rule, tail = (
                ("hub", "") if g == 1 else (f"substitute(clique(x: {g}/{g}), hub.leaf[1..{count}])", ".x")
            )
            images = "".join(f", hub.leaf[{i}]{tail} to {v}" for i, v in enumerate(leaves[:count], 1))
            lines = [
                f"let hub = star(guesses: {s}, {hub})",
                f"by {rule}",
                f"  mapping hub.centre to {centre}{images}",
            ]
            return Plan(board, True, "\n  ".join(["proof", *lines]) + "\nqed")
    return None


def _hash_family(columns: int, symbols: int, most: int, effort: Effort) -> list[list[int]] | None:
    """A perfect hash family of at most `most` rows, greedily from seeded random ones."""
    if columns > 100 or comb(columns, symbols) > _MOST_SUBSETS or symbols**most < columns:
        return None
    random, table = Random(0), list[list[int]]()
    left = list(combinations(range(columns), symbols))
    while left and len(table) < most and effort.step(len(left) // 20):
        rows = [random.sample([c % symbols for c in range(columns)], columns) for _ in range(30)]
        for row in rows:
            for symbol, column in enumerate(left[0] if len({row[c] for c in left[0]}) < symbols else ()):
                row[column] = symbol
        missed = [[subset for subset in left if len({row[c] for c in subset}) < symbols] for row in rows]
        left, row = min(zip(missed, rows), key=lambda pair: len(pair[0]))
        table.append(row)
    return None if left else table


def _strong_vertex(board: Board, effort: Effort) -> Plan | None:
    """A sage s/(s+1) multiplies the guesses of all his neighbours by s+1."""
    for v, (guesses, hats) in board.labels.items():
        near = list(board.mutual[v])
        if guesses + 1 == hats and len(near) > 2:
            more = {u: Label(board.labels[u].guesses * hats, board.labels[u].hats) for u in near}
            rest = board.part(near, more)
            if plan := _clique(rest, effort) or _hint_chain(rest, effort) or product_of_cliques(rest, effort):
                return Plan(board.part([v, *near]), True, f"strong_vertex({{0}}, {v})", (plan,)).on(board)
    return None


def _components(board: Board, effort: Effort) -> Plan | None:
    """A game wins only if one of its strong components does."""
    for part in map(board.part, board.strong_components() if effort.round else ()):
        for method in (product_of_blocks, _whole, _small_part) if part.chance(part.labels) >= 1 else ():
            effort.allow(part)
            if not effort.is_known(part, False) and (plan := method(part, effort)):
                return plan.on(board)
    return None


def _whole(board: Board, effort: Effort) -> Plan | None:
    return effort.solved(board, True)


def _small_part(board: Board, effort: Effort) -> Plan | None:
    for part in _connected_parts(board, effort) if effort.round else ():
        hopeful = part.hint or (part.chance(part.labels) >= 1 and len(part.strong_components()) == 1)
        if hopeful and (plan := effort.solved(part, True, 8)):
            return plan.on(board)
    return None


def _connected_parts(board: Board, effort: Effort) -> Iterator[Board]:
    """Connected proper parts that the solver can take. Each grows by the neighbour it has most ties to."""
    starts = [board.hint[0]] if board.hint else list(board.labels)
    heap: list[tuple[int, int, tuple[str, ...]]] = [(1, 0, (v,)) for v in starts]
    heapify(heap)
    seen: set[tuple[str, ...]] = set()
    while heap and effort.step(4 * len(heap[0][2])):
        vertices = heappop(heap)[2]
        part = board.part(vertices)
        if len(part) == len(board) or literals_to_win(part.sages) > MOST_LITERALS:
            continue
        yield part
        ties: dict[str, int] = {}
        for u in (u for v in vertices for u in board.graph[v] if u not in part.labels):
            ties[u] = ties.get(u, 0) + 1
        for u in sorted(ties, key=lambda u: (-ties[u], -board.labels[u].chance))[:3]:
            if (larger := tuple(board.ordered([*vertices, u]))) not in seen:
                seen.add(larger)
                heappush(heap, (len(larger), -part.size - 2 * ties[u], larger))
