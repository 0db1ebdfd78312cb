"""An order of the sages in which Shearer's polynomial is cheap to work out.

Every chain gives the same answer. Its cost is exponential in how many later sages are adjacent to
earlier ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...base.lazy import LazyModule
from ...kernel.rules.finite import Sage

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")


def narrow_order(sages: Sequence[Sage]) -> tuple[int, ...]:
    graph: nx.Graph[int] = nx.Graph({k: list(sage.seen) for k, sage in enumerate(sages)})
    banded = list(nx.utils.reverse_cuthill_mckee_ordering(graph))
    return tuple(min(_heavy_first(graph), banded, key=lambda order: _cost(graph, order)))


def _heavy_first(graph: nx.Graph[int]) -> list[int]:
    """Children before parents, and large subtrees first: in a tree, few parents are ever waiting."""
    parents = nx.dfs_predecessors(graph)
    sizes = dict.fromkeys(graph, 1)
    children: dict[int, list[int]] = {v: [] for v in graph}
    for child, parent in reversed(parents.items()):
        sizes[parent] += sizes[child]
        children[parent].append(child)
    order, stack = [], [v for v in graph if v not in parents]
    while stack:
        order.append(stack.pop())
        stack += sorted(children[order[-1]], key=lambda child: -sizes[child])
    return order[::-1]


def _cost(graph: nx.Graph[int], order: list[int]) -> int:
    done: set[int] = set()
    waiting: set[int] = set()
    cost = 0
    for v in order:
        done.add(v)
        waiting.discard(v)
        waiting.update(u for u in graph[v] if u not in done)
        cost += 1 << min(len(waiting), len(done), 60)
    return cost
