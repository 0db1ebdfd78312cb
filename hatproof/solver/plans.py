"""A plan is a proof of a concrete game's outcome: a syntax tree, and the plans and evidence that it needs.

Where the tree has `needed(k)`, derivations.py puts the name that it gives to `needs[k]`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..base.lazy import LazyModule
from ..syntax.making import Value, block, by, call, infix, keyed, let, node, path
from ..syntax.tree import Apply, Block, Let, Node
from .subgames import Subgame

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")


class Evidence(NamedTuple):
    """The name of a file that holds what the solver found."""

    suffix: str
    text: Callable[[], str]  # made only if the plan is used


class Plan(NamedTuple):
    game: Subgame
    winning: bool
    proof: Apply | Block
    needs: tuple[Plan | Evidence, ...] = ()
    nests: bool = False  # it can be written as an argument; any other plan needs a lemma to state its game
    is_clique: bool = False

    @property
    def verdict(self) -> str:
        return "winning" if self.winning else "losing"

    def as_lemma(self) -> Plan:
        return self._replace(nests=False)

    def on(self, game: Subgame) -> Plan:
        """The same outcome of a game that this one embeds in, or that embeds in this one."""
        same = (game.labels, game.sees) == (self.game.labels, self.game.sees)
        return self if same else Plan(game, self.winning, by(needed(0)), (self.as_lemma(),))


def needed(position: int) -> Node:
    return node("needed", text=str(position))


def loses_by(game: Subgame, rule: str, premises: Sequence[Plan], *arguments: Value, **named: Value) -> Plan:
    """For a rule that takes its game from the claim, and its premises as its first arguments."""
    proof = by(call(rule, *map(needed, range(len(premises))), *arguments, **named))
    return Plan(game, False, proof, tuple(premises), nests=True, is_clique=rule == "clique")


def wins_by_clique(game: Subgame, clique: Subgame) -> Plan:
    return Plan(game, True, by(_clique_call(clique)), is_clique=True)


def _clique_call(game: Subgame) -> Node:
    return call("clique", *(keyed(v, infix(g, "/", h)) for v, (g, h) in game.labels.items()))


def assembled(game: Subgame, rule: Literal["product", "glue"], pieces: list[tuple[Plan, str | None]]) -> Plan:
    """Each piece hangs by one vertex from a piece before it."""
    if len(pieces) == 1:
        return pieces[0][0].on(game)
    lets: list[Let] = []
    needs: list[Plan] = []
    equations: list[tuple[int, int, str]] = []
    owners: dict[str, list[int]] = {}
    for k, (plan, joint) in enumerate(pieces, 1):
        if plan.is_clique:
            lets.append(let(f"p{k}", _clique_call(plan.game)))
        else:
            lets.append(let(f"p{k}", needed(len(needs))))
            needs.append(plan.as_lemma())
        if k > 1 and joint:
            equations.append((owners[joint][-1], k, joint))
        for v in plan.game.labels:
            owners.setdefault(v, []).append(k)
    joins = (infix(path(f"p{a}", v), "=", path(f"p{b}", v)) for a, b, v in _small_joins_first(equations))
    joints = dict.fromkeys(v for _, _, v in equations if rule == "glue")
    mapping = ((v, path(f"p{owners[v][0]}", v)) for v in joints)
    return Plan(game, rule == "product", block(lets, by(call(rule, *joins), mapping)), tuple(needs))


def _small_joins_first(equations: list[tuple[int, int, str]]) -> Iterator[tuple[int, int, str]]:
    """A join costs the size of both games, so adding many pieces one by one would be quadratic."""
    joined: nx.utils.UnionFind[int] = nx.utils.UnionFind()
    most = 32
    while equations:
        later = []
        for a, b, v in equations:
            if joined.weights[joined[a]] + joined.weights[joined[b]] <= most:
                joined.union(a, b)
                yield a, b, v
            else:
                later.append((a, b, v))
        equations, most = later, 2 * most
