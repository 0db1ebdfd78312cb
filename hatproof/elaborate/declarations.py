"""Reading headers, graphs and classes into the kernel's written forms."""

from itertools import pairwise

from ..base.diagnostics import Problem
from ..kernel.definitions import Class, Graph, Instance, Link, Member, Vertices
from ..kernel.games import Game, Vertex, generic, same
from ..kernel.good_form import require_vertex
from ..kernel.notation import readable_indices
from ..kernel.terms import TRUE, Formula, Term, all_of, fold, negation, substitute, var
from ..kernel.theorems import Condition
from ..model.environment import Broken
from ..syntax import tree
from ..syntax.tree import Node
from .scope import Scope
from .terms import binding, read_conditions, read_term, unbound_names
from .vertices import check_no_shadow, family_name, index_nodes, no_such_vertex, read_pattern, read_vertex

ENDS_DIFFER = Condition("ends_differ", "two different ends", "the ends of an edge differ")


def read_header(scope: Scope, header: tree.Header) -> Scope:
    entry = scope.entry
    for name in header.parameters:
        scope = scope.naming(name.text, name.place, var(name.text))
    entry.parameters = tuple(scope.terms)
    for name, value in header.where:
        scope = scope.naming(name.text, name.place, read_term(scope, value))
        entry.abbreviations[name.text] = scope.terms[name.text]
    entry.hypotheses = read_conditions(scope, header.conditions)
    arguments = {name: var(name) for name in entry.parameters}
    return scope.changed(hypotheses=entry.hypotheses, arguments=arguments, proving=entry.name)


def split_call(node: Node) -> tuple[Node, tuple[Node, ...]] | None:
    """`f(a, b)` or `f`, as the name and the arguments."""
    if node.kind == "product" and [part.kind for part in node.parts] == ["path", "group"]:
        return node.parts[0], node.parts[1].parts
    return (node, ()) if node.kind == "path" else None


def check_arity(node: Node, name: str, parameters: tuple[str, ...], count: int) -> None:
    if count != len(parameters):
        wanted = f"{name}({', '.join(parameters)})" if parameters else name
        given = f"{count} argument{'' if count == 1 else 's'}"
        raise Problem(
            "name", f"`{wanted}` is given {given}, but takes {len(parameters) or 'none'}", node.place
        )


def read_instance(scope: Scope, node: Node, kinds: tuple[str, ...] = ("graph",)) -> Instance:
    what = " or ".join(kinds)
    if not (call := split_call(node)):
        raise Problem("syntax", f"expected a {what} here", node.place)
    head, arguments = call
    entry = scope.find(head)
    if entry is None:
        raise scope.module.unknown(head, what, [])
    if entry.kind not in kinds:
        raise Problem("name", f"`{entry.name}` is a {entry.kind}, not a {what}", head.place)
    if not isinstance(entry.definition, Graph | Class):
        raise Broken(entry, head.place)
    check_arity(node, entry.name, entry.parameters, len(arguments))
    return Instance(entry.definition, tuple(read_term(scope, argument) for argument in arguments))


def _declared(scope: Scope, node: Node, conditions: tuple[Node, ...]) -> Vertices:
    if node.kind == "path" and len(node.parts) > 1:
        raise Problem("syntax", "a declared vertex has no dot in its name", node.place)
    nodes, family = index_nodes(node), family_name(node)
    if not conditions:
        for index in nodes:
            if index.kind != "range":
                raise Problem("syntax", "declare a family with a range, as in `v[1..n]`", index.place)
        ends = [[read_term(scope, end) for end in index.parts] for index in nodes]
        return Vertices(family, tuple((low, high) for low, high in ends), TRUE)
    selection = read_pattern(scope, node, conditions).selection
    slots = generic(family).indices
    if sorted(selection.binders) != sorted(index.name for index in selection.vertex.indices):
        raise Problem(
            "syntax", "each index here must be a range, or a new name that `for` bounds", node.place
        )
    named = {index.name: slot for index, slot in zip(selection.vertex.indices, slots)}
    stated = [substitute(condition, named) for condition in selection.conditions]
    bounds = []
    for position, slot in enumerate(slots):
        later = {later.name for later in slots[position:]}
        low, high = (_bound(slot, stated, later, upward) for upward in (False, True))
        if low is None or high is None:
            raise Problem(
                "syntax", "`for` must give this index a lower and an upper bound", nodes[position].place
            )
        bounds.append((low, high))
    implied = {side for slot, (low, high) in zip(slots, bounds) for side in (low <= slot, slot <= high)}
    return Vertices(family, tuple(bounds), all_of(c for c in stated if c not in implied))


def _bound(index: Term, conditions: list[Formula], later: set[str], upward: bool) -> Term | None:
    """A bound that mentions no later index; `i < j <= n` gives n for i."""
    reached = [index]
    for near in reached:
        for condition in conditions:
            if condition.op in ("<", "<=", ">", ">="):
                a, b = condition.args if (condition.op[0] == "<") == upward else condition.args[::-1]
                if a is near and b.free.isdisjoint(later):
                    bound: Term = b
                    return bound if "=" in condition.op else fold(bound + (-1 if upward else 1))
                if a is near and b not in reached:
                    reached.append(b)
    return None


def check_declared(node: Node, game: Game, name: str) -> None:
    if family_name(node) not in game.families:
        raise no_such_vertex(node, list(game.families), name)


def known_vertex(scope: Scope, node: Node, game: Game, name: str) -> Vertex:
    check_declared(node, game, name)
    return read_vertex(scope, node)


_REWRITE = (
    "name the ends, as in `v[i] -- v[j] for 1 <= i < j <= n, j = 2i`, or give the edge a line of its own"
)


def _link_end(scope: Scope, node: Node, bare: Game, binders: list[str], within: list[Formula]) -> Vertex:
    """One end of an edge. Each range in it adds a binder, and its bounds."""
    check_declared(node, bare, scope.entry.name)
    indices = []
    for index in index_nodes(node):
        if index.kind == "range":
            (binder,) = readable_indices(["#0"], [*scope.terms, *binders]).values()
            low, high = (read_term(scope, end) for end in index.parts)
            binders.append(binder.name)
            within += [low <= binder, binder <= high]
        indices.append(binder if index.kind == "range" else read_term(scope, index))
    return Vertex(family_name(node), tuple(indices))


def _links(scope: Scope, chain: Node, conditions: tuple[Node, ...], bare: Game) -> list[Link]:
    if chain.kind != "link":
        raise Problem("syntax", "expected an edge `u -- v` (two hyphens) or an arc `u -> v`", chain.place)
    names, links = unbound_names(scope, conditions), []
    inner = binding(scope, names)
    for sign, ends in zip(chain.parts[1::2], pairwise(chain.parts[::2])):
        indices = index_nodes(ends[0]) + index_nodes(ends[1])
        check_no_shadow(scope, indices, conditions)
        for name, at in names.items():
            if all(index.name != name for index in indices):
                link = f"{ends[0].place.text} {sign.text} {ends[1].place.text}"
                raise Problem(
                    "name",
                    f"`{name}` is not bound: it must stand alone as an index in `{link}`",
                    at.place,
                    notes=[_REWRITE],
                )
        binders, within = list(names), list(read_conditions(inner, conditions))
        u, v = (_link_end(inner, end, bare, binders, within) for end in ends)
        given = tuple(within)
        for end, vertex in zip(ends, (u, v)):
            step = inner.at(end.place).step("an edge")
            step.admit(vertex, given)
            require_vertex(step, bare, vertex, given)
        inner.at(sign.place).step("an edge").require(negation(same(u, v)), ENDS_DIFFER, given, (u,))
        links.append(Link(u, v, sign.text == "--", tuple(binders), given))
    return links


def read_graph(scope: Scope, declaration: tree.GraphDeclaration) -> Graph:
    entry = scope.entry
    families: dict[str, Vertices] = {}
    for line in declaration.lines:
        for item in line.items if line.kind == "vertices" else ():
            declared = _declared(scope, item, line.conditions)
            if item.parts[0].text in families:
                raise Problem("name", f"the vertex name `{item.parts[0].text}` is declared twice", item.place)
            families[item.parts[0].text] = declared
    head = (entry.module, entry.name, entry.parameters, entry.hypotheses, tuple(families.values()))
    bare = Graph(*head, ()).game
    chains = [
        (item, line.conditions) for line in declaration.lines if line.kind == "edges" for item in line.items
    ]
    return Graph(*head, tuple(link for chain in chains for link in _links(scope, *chain, bare)))


def read_class(scope: Scope, declaration: tree.ClassDeclaration) -> Class:
    members = []
    for graph, root, condition in declaration.members:
        names = unbound_names(scope, (split_call(graph) or (graph, ()))[1])
        inner = binding(scope, names)
        instance = read_instance(inner, graph)
        if (root is not None) != declaration.glued:
            advice = (
                "name the root of each block: `F(n) at r`"
                if root is None
                else "only a `glued` class has roots"
            )
            raise Problem("syntax", advice, (root or graph).place)
        vertex = root and known_vertex(inner, root, instance.game(), instance.definition.name)
        members.append(
            Member(instance, tuple(names), read_conditions(inner, (condition,) if condition else ()), vertex)
        )
    return Class(
        scope.entry.module, scope.entry.name, scope.entry.parameters, declaration.glued, tuple(members)
    )
