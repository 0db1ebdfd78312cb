"""The constructors that combine games: the joins, `product`, `substitute` and `glue`."""

from collections.abc import Callable
from itertools import chain, pairwise

from ..base.diagnostics import Problem, did_you_mean
from ..elaborate.calls import Call, tactic
from ..elaborate.embedding import game_of
from ..elaborate.scope import Built, Scope
from ..elaborate.terms import read_term
from ..elaborate.vertices import Aliases, choose, family_name, find_vertex
from ..kernel.claims import Outcome
from ..kernel.games import Piece, Vertex, generic, is_at
from ..kernel.good_form import require_vertex
from ..kernel.rules.losing import GlueRule
from ..kernel.rules.winning import CliqueJoinRule, PredictableJoinRule
from ..kernel.terms import FALSE, ONE, TRUE, Formula, Term, any_of, choice
from ..kernel.theorems import Theorem
from ..syntax.tree import Node
from .copies import product_of_copies


def _owner(scope: Scope, node: Node) -> str:
    """The latest `let` that has a vertex such as `left.v[s]`: `left`, or a construction that took it in."""
    family_name(node)
    name = node.parts[0].text
    if len(node.parts) < 2 or name not in scope.steps:
        advice = did_you_mean(name, scope.steps) if len(node.parts) > 1 else ""
        message = f"name this vertex by the `let` that made its game, as in `left.v[1]`{advice}"
        raise Problem("name", message, node.place)
    if name in scope.prefixed:
        name = next((later for later in reversed(scope.steps) if _holds(scope, later, name)), name)
    scope.outline.details.setdefault("operands", {})[name] = scope.steps[name].theorem
    return name


def _holds(scope: Scope, step: str, copy: str) -> bool:
    built = scope.steps[step]
    if step in scope.prefixed or not isinstance(built.theorem.claim, Outcome):
        return step == copy
    names = chain(built.theorem.claim.game.families, (old.family for old, _ in built.aliases))
    return any(name.startswith((f"{copy}.", f"{copy}[")) and "." in name for name in names)


def _merged(one: Built, kept: Vertex, other: Built, gone: Vertex) -> Aliases:
    return (*one.aliases, (gone, kept), *((old, kept if new == gone else new) for old, new in other.aliases))


def _identify(
    call: Call, usage: str, merge: Callable[[Scope, Theorem, Vertex, Theorem, Vertex], Theorem]
) -> Built:
    """Merge games at the vertices that the arguments equate. The left one of each pair stays."""
    games: dict[str, Built] = {}
    for equation in call.arguments:
        if equation.kind != "comparison" or {sign.text for sign in equation.parts[1::2]} != {"="}:
            raise call.misused(usage)
        scope = call.scope.at(equation.place) if len(call.arguments) > 1 else call.scope
        for ends in pairwise(equation.parts[::2]):
            one, other = (games.setdefault(name := _owner(scope, end), scope.steps[name]) for end in ends)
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


def _multiply(scope: Scope, one: Theorem, kept: Vertex, other: Theorem, gone: Vertex) -> Theorem:
    require_vertex(scope.step(), game_of(Built(one)), kept)
    part = {kept.family: is_at(kept)}
    return scope.derive(CliqueJoinRule(inner=one, part=part, outer=other, site=Piece(TRUE, gone), prefix=""))


@tactic
def product(call: Call) -> Built:
    usage = "product(left.a = right.b, ...)` or `product(blade.c, copies: k)"
    nodes, keyed = call.unpack(usage, 1, None, "copies")
    if not keyed:
        return _identify(call, usage, _multiply)
    if len(nodes) != 1:
        raise call.misused(usage)
    scope, name = call.scope, _owner(call.scope, nodes[0])
    built = scope.steps[name]
    hub = find_vertex(scope, nodes[0], game_of(built), built.aliases)
    return product_of_copies(scope, name, built, hub, read_term(scope, keyed["copies"]))


@tactic
def glue(call: Call) -> Built:
    def merge(scope: Scope, one: Theorem, kept: Vertex, other: Theorem, gone: Vertex) -> Theorem:
        return scope.derive(GlueRule(first=one, kept=kept, second=other, strong=gone))

    usage = "glue(left.a = right.b, ...)"
    call.unpack(usage, 1, None)
    return _identify(call, usage, merge)


def _surviving(aliases: Aliases, gone: Vertex) -> Aliases:
    return tuple((old, new) for old, new in aliases if new != gone)


@tactic
def substitute(call: Call) -> Built:
    (premise, node), keyed = call.unpack("substitute(premise, hub.leaf[1..m], reduce: d)", 2, 2, "reduce")
    scope, inner = call.scope, call.forward(premise)
    node, condition = node.parts if node.kind == "qualified" else (node, None)
    outer = scope.steps[_owner(scope, node)]
    chosen = choose(scope, node, game_of(outer), outer.aliases, condition)
    z = chosen.pattern.selection.vertex
    if chosen.pattern.selection.binders or z.indices:
        # Also for one vertex of a family: its copy then keeps the index, as in `hub.leaf[2].v[i]`.
        z = generic(chosen.family)
    families = game_of(inner).families
    theorem = scope.derive(
        PredictableJoinRule(
            inner=inner.theorem,
            part=dict.fromkeys(families, TRUE),
            divisors=dict.fromkeys(families, read_term(scope, keyed["reduce"])) if keyed else {},
            outer=outer.theorem,
            site=Piece(chosen.condition, z),
            prefix=z.family + ".",
        )
    )
    return Built(theorem, _surviving(outer.aliases, chosen.pattern.selection.vertex))


def _join(call: Call, usage: str, reducing: bool) -> Built:
    nodes, keyed = call.unpack(usage, 1, None, "at", labelled=reducing)
    if not keyed:
        raise call.misused(usage)
    scope, site = call.scope, keyed["at"]
    part: dict[str, Formula] = {}
    divisors: dict[str, Term] = {}
    owners = set()
    for node in nodes:
        node, condition = node.parts if node.kind == "qualified" else (node, None)
        node, divisor = node.parts if node.kind == "keyed" else (node, None)
        owners.add(name := _owner(scope, node))
        inner = scope.steps[name]
        chosen = choose(scope, node, game_of(inner), inner.aliases, condition)
        part[chosen.family] = any_of([part.get(chosen.family, FALSE), chosen.condition])
        value = chosen.read(divisor) if divisor else ONE
        divisors[chosen.family] = choice(chosen.condition, value, divisors.get(chosen.family, value))
    if len(owners) > 1 or _owner(scope, site) in owners:
        raise scope.problem("the vertices of S come from one game, and the vertex after `at:` from another")
    outer = scope.steps[_owner(scope, site)]
    z = find_vertex(scope, site, game_of(outer), outer.aliases)
    theorem = scope.derive(
        PredictableJoinRule(inner.theorem, part, divisors, outer.theorem, Piece(TRUE, z), "")
        if reducing
        else CliqueJoinRule(inner.theorem, part, outer.theorem, Piece(TRUE, z), "")
    )
    return Built(theorem, inner.aliases + _surviving(outer.aliases, z))


@tactic
def clique_join(call: Call) -> Built:
    return _join(call, "clique_join(left.a, left.u[1..k], at: right.z)", False)


@tactic
def predictable_join(call: Call) -> Built:
    return _join(call, "predictable_join(left.a, left.u[1..k]: d, at: right.z)", True)
