"""Winning by products: pieces that hang from a vertex divide its hats among them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from ...base.lazy import LazyModule
from .boards import Board, Label, Plan, assembled, clique_text
from .effort import Effort

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")

_MOST_ROOTS = 12


def heaviest_clique(board: Board, among: list[str], labels: dict[str, Label], effort: Effort) -> list[str]:
    """Branch and bound, which stops at a sum of 1. NetworkX's search has no bound on its effort."""
    best: tuple[Fraction, list[str]] = (Fraction(), [])
    chances = {v: labels[v].chance for v in among}
    among = sorted(among, key=lambda v: -chances[v])
    rank = {v: k for k, v in enumerate(among)}
    for v in among:
        later = sorted((u for u in _adjacent(board, v, rank) if rank[u] > rank[v]), key=rank.__getitem__)
        stack = [(chances[v], [v], later)]
        while stack:
            total, clique, pool = stack.pop()
            best = max(best, (total, clique), key=lambda pair: pair[0])
            if total >= 1:
                return clique
            if pool and effort.step(len(pool)) and total + sum(chances[u] for u in pool) > best[0]:
                first, *rest = pool
                stack.append((total, clique, rest))
                near = [u for u in rest if u in board.mutual[first]]
                stack.append((total + chances[first], [*clique, first], near))
    return best[1]


def _adjacent(board: Board, v: str, among: dict[str, int]) -> Iterator[str]:
    few, many = sorted((board.mutual[v], among), key=len)
    return (u for u in few if u in many)


class _Product:
    """`labels[v]` is what v must still win with, once the pieces that hang from him are multiplied in."""

    def __init__(self, board: Board, effort: Effort) -> None:
        self.board, self.effort, self.labels = board, effort, dict(board.labels)
        self.hanging: dict[str, list[Plan]] = {v: [] for v in board.labels}
        self.used: set[str] = set()

    def wins_at(self, v: str) -> bool:
        return self.labels[v].guesses >= self.labels[v].hats

    def _left(self, v: str, factor: Label) -> Label:
        return Label(self.labels[v].guesses // factor.guesses, -(-self.labels[v].hats // factor.hats))

    def _hang(self, v: str, plan: Plan) -> None:
        self.labels[v] = self._left(v, plan.board.labels[v])
        self.hanging[v].append(plan)
        self.used.update(u for u in plan.board.labels if u != v)

    def take_cliques(self, v: str, candidates: list[str]) -> None:
        """Hang cliques of the candidates from v, for as long as they help him."""
        pool = [u for u in candidates if u not in self.used and u in self.board.mutual[v]]
        groups = nx.connected_components(self.board.part(pool).mutual)
        for group in map(self.board.ordered, groups):
            while group and self.labels[v].guesses and not self.wins_at(v):
                clique = heaviest_clique(self.board, group, self.labels, self.effort)
                if not clique or not self._take_clique(v, clique):
                    break
                group = [u for u in group if u not in self.used]

    def _take_clique(self, v: str, clique: list[str]) -> bool:
        missing, (guesses, hats) = 1 - sum(self.labels[u].chance for u in clique), self.labels[v]
        shares = dict.fromkeys([*range(1, min(guesses, 12) + 1), guesses])
        factors = [Label(g, min(hats, g // missing) if missing > 0 else hats) for g in shares]
        factor = max(factors, key=lambda factor: self._left(v, factor).chance)
        if self._left(v, factor).chance <= self.labels[v].chance:
            return False
        piece = self.board.part([v, *clique], self.labels, {v: factor})
        self._hang(v, Plan(piece, True, clique_text(piece)))
        return True

    def take_solved(self, v: str, others: list[str]) -> None:
        """Hang the whole block from v, with as many hats at v as the solver can win with."""
        whole = self.board.part([v, *others], self.labels)
        best = self.effort.solved(whole, True, 2)
        for hats in range(2, self.labels[v].hats) if best is None and self.labels[v].guesses else ():
            plan = self.effort.solved(whole.part(whole.labels, {v: Label(1, hats)}), True, 4)
            if plan is None:
                break
            best = plan
        if best:
            self._hang(v, best)

    def plan(self, top: str) -> Plan:
        pieces: list[tuple[Plan, str | None]] = []
        reached = [top]
        for v in reached:
            for plan in self.hanging[v]:
                pieces.append((plan, v))
                reached += (u for u in plan.board.labels if u != v)
        if self.labels[top].hats > 1:
            alone = self.board.part([top], self.labels)
            pieces.append((Plan(alone, True, clique_text(alone)), top))
        return assembled(self.board, "product", pieces)


def product_of_cliques(board: Board, effort: Effort) -> Plan | None:
    """From the rim of a breadth-first search inwards. In a tree with one guess, any root finds a win."""
    for component in map(board.ordered, nx.connected_components(board.mutual)):
        roots = sorted(component, key=lambda v: -len(board.mutual[v]))
        for root in roots[: _MOST_ROOTS if len(component) <= 200 else 1]:
            product, done = _Product(board.part(component), effort), set[str]()
            for v in reversed([root, *(v for _, v in nx.bfs_edges(board.mutual, root))]):
                product.take_cliques(v, [u for u in board.mutual[v] if u in done])
                if product.wins_at(v):
                    return _widened(product.plan(v), board)
                done.add(v)
    return None


def _widened(plan: Plan, board: Board) -> Plan:
    """A product ends by embedding its result, so it proves the larger game as it stands."""
    return plan._replace(board=board)


def product_of_blocks(board: Board, effort: Effort) -> Plan | None:
    """Along the cut vertices of a connected game, with the solver for blocks that are no cliques."""
    product, blocks = _Product(board, effort), list(board.blocks())
    for joint, others in blocks if len(blocks) > 1 else ():
        if len(others) > 1 and board.part([joint, *others]).size < (len(others) + 1) ** 2:
            product.take_solved(joint, others)
        product.take_cliques(joint, others)
        if product.wins_at(joint):
            return product.plan(joint)
    return None
