"""The earlier steps that a join or a gluing combines, found by the names of their vertices."""

from collections.abc import Callable
from itertools import chain, pairwise
from typing import NamedTuple

from ..base.diagnostics import Problem, did_you_mean
from ..elaborate.calls import Call
from ..elaborate.embedding import game_of
from ..elaborate.scope import Built, Scope
from ..elaborate.vertices import Aliases, family_name, find_vertex
from ..kernel.claims import Outcome
from ..kernel.games import Vertex
from ..kernel.theorems import Theorem
from ..model.environment import Outline
from ..render.latex.narrator import game_name
from ..syntax.tree import Node


class _Operands(NamedTuple):
    names: dict[str, None]


def owner(scope: Scope, node: Node) -> str:
    """The latest `let` that has a vertex such as `left.v[s]`: `left`, or a construction that took it in."""
    family_name(node)
    name = node.parts[0].text
    if len(node.parts) < 2 or name not in scope.steps:
        advice = did_you_mean(name, scope.steps) if len(node.parts) > 1 else ""
        message = f"name this vertex by the `let` that made its game, as in `left.v[1]`{advice}"
        raise Problem("name", message, node.place)
    if name in scope.prefixed:
        name = next((later for later in reversed(scope.steps) if _holds(scope, later, name)), name)
    scope.outline.note = scope.outline.note or _Operands({})
    scope.outline.noted(_Operands).names[name] = None
    return name


def _holds(scope: Scope, step: str, copy: str) -> bool:
    built = scope.steps[step]
    if step in scope.prefixed or not isinstance(built.theorem.claim, Outcome):
        return step == copy
    names = chain(built.theorem.claim.game.families, (old.family for old, _ in built.aliases))
    return any(name.startswith((f"{copy}.", f"{copy}[")) and "." in name for name in names)


def _merged(one: Built, kept: Vertex, other: Built, gone: Vertex) -> Aliases:
    return (*one.aliases, (gone, kept), *((old, kept if new == gone else new) for old, new in other.aliases))


def identify(
    call: Call, usage: str, merge: Callable[[Scope, Theorem, Vertex, Theorem, Vertex], Theorem]
) -> Built:
    """Merge games at the vertices that the arguments equate. The left one of each pair stays."""
    games: dict[str, Built] = {}
    for equation in call.arguments:
        if equation.kind != "comparison" or {sign.text for sign in equation.parts[1::2]} != {"="}:
            raise call.misused(usage)
        scope = call.scope.at(equation.place) if len(call.arguments) > 1 else call.scope
        for ends in pairwise(equation.parts[::2]):
            one, other = (games.setdefault(name := owner(scope, end), scope.steps[name]) for end in ends)
            if one is other:
                raise scope.problem(
                    f"{call.name} joins different games, and these vertices lie in one", equation
                )
            kept, gone = (
                find_vertex(scope, end, game_of(b), b.aliases) for end, b in zip(ends, (one, other))
            )
            joined = Built(
                merge(scope, one.theorem, kept, other.theorem, gone), _merged(one, kept, other, gone)
            )
            games = {
                name: joined if built is one or built is other else built for name, built in games.items()
            }
    if len({id(built) for built in games.values()}) != 1:
        raise call.scope.problem(f"the equations of {call.name} must connect all the games that they name")
    return next(iter(games.values()))


def operands(node: Outline) -> list[str]:
    return [f"${game_name(name)}$" for name in node.noted(_Operands).names]
