"""`circle` and `rotation`."""

from typing import TYPE_CHECKING

from ..base.lazy import LazyModule
from ..elaborate.calls import Call
from ..elaborate.mappings import read_values
from ..elaborate.scope import Built, Scope
from ..elaborate.vertices import find_vertex
from ..kernel.claims import Embeds
from ..kernel.definitions import OUTERPLANAR, PLANAR
from ..kernel.games import Game, Vertex, without
from ..kernel.listing import listed
from ..kernel.rules.planarity import NO_CROSSING, ApexRule, CircleOrderRule, CircleRule, RotationRule
from ..kernel.structure import free_names
from ..kernel.theorems import Theorem
from ..model.environment import Outline
from ..render.latex.games import abridged, assignments
from ..render.latex.narrator import Narrator, game_in
from ..render.latex.text import counted, sentences
from ..search.planarity import find_circle, find_rotations
from .entry import RuleEntry

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")


def _goal(call: Call) -> Embeds:
    goal = call.needed_goal()
    if not isinstance(goal, Embeds) or goal.subject.definition not in (PLANAR, OUTERPLANAR):
        raise call.scope.problem(f"{call.name} proves only that a graph embeds in Planar or Outerplanar")
    return goal


def _listed(scope: Scope, graph: Game, advice: str) -> Game:
    if names := free_names(graph):
        raise scope.problem(f"the graph depends on {', '.join(sorted(names))}, so {advice}")
    return listed(graph)


def _searched_circle(scope: Scope, graph: Game) -> Theorem:
    concrete = _listed(scope, graph, "give each vertex a position with `mapping`")
    order = find_circle(list(concrete.families), concrete.arcs)
    if order is None:
        raise scope.problem("the graph is not outerplanar: on any circle two edges cross")
    return scope.derive(CircleOrderRule(graph=graph, order=order))


def _searched_rotation(scope: Scope, graph: Game) -> Theorem:
    concrete = _listed(scope, graph, "use `circle(without: v)`")
    cycles = find_rotations(concrete.families, concrete.arcs)
    if cycles is None:
        raise scope.problem("the graph is not planar: no rotation system meets Euler's formula")
    return scope.derive(RotationRule(graph=graph, cycles=cycles))


def drawn(scope: Scope, goal: Embeds) -> Built:
    search = _searched_rotation if goal.subject.definition is PLANAR else _searched_circle
    return Built(search(scope, goal.graph))


def circle(call: Call) -> Built:
    _, keyed = call.unpack("circle` or `circle(without: v)", 0, 0, "without")
    scope, goal, maplets = call.scope, _goal(call), call.take_mapping()
    apex = find_vertex(scope, keyed["without"], goal.graph) if keyed else None
    if apex and goal.subject.definition is OUTERPLANAR:
        raise scope.problem("leaving a vertex out shows that a graph is planar, not that it is outerplanar")
    graph = without(goal.graph, apex) if apex else goal.graph
    if maplets:
        theorem = scope.derive(
            CircleRule(graph=graph, positions=read_values(scope, maplets, graph, "position"))
        )
    else:
        theorem = _searched_circle(scope, graph)
    return Built(scope.derive(ApexRule(premise=theorem, graph=goal.graph, vertex=apex)) if apex else theorem)


def rotation(call: Call) -> Built:
    call.unpack("rotation", 0, 0)
    goal = _goal(call)
    if goal.subject.definition is OUTERPLANAR:
        raise call.scope.problem("rotation shows that a graph is planar; for an outerplanar one use `circle`")
    return drawn(call.scope, goal)


def _tell_circle(narrator: Narrator, node: Outline) -> str:
    step = node.gives()
    if not isinstance(step.rule, ApexRule) or step.rule.vertex is None:
        return drawing(narrator, step)
    apex = narrator.vertex(step, step.rule.vertex)
    return sentences(
        f"Leave out ${apex}$.",
        drawing(narrator, step.rule.premise),
        f"With its edges drawn inside the circle, ${apex}$ can stand outside, so the whole graph is planar.",
    )


def drawing(narrator: Narrator, step: Theorem) -> str:
    notation = narrator.notation
    if isinstance(step.rule, RotationRule):
        return _cyclic_orders(narrator, step.rule.cycles)
    if isinstance(step.rule, CircleOrderRule):
        order = "in the order " + abridged([f"${notation.vertex(Vertex(name))}$" for name in step.rule.order])
    else:
        places = step.by(CircleRule).positions
        positions = assignments(notation, narrator.facts(step), game_in(step), places)
        lexicographic = "lexicographic " * any(len(position) > 1 for position in places.values())
        order = f"in the {lexicographic}order of the distinct positions {positions}"
    return (
        f"Place the vertices on a circle, {order}. No two edges have ends that alternate along the circle, "
        "so the chords do not cross and this graph is outerplanar."
    )


def _cyclic_orders(narrator: Narrator, cycles: dict[str, tuple[str, ...]]) -> str:
    def name(vertex: str) -> str:
        return narrator.notation.vertex(Vertex(vertex))

    graph: nx.Graph[str] = nx.Graph([(a, b) for a, around in cycles.items() for b in around])
    if not graph:
        return "A graph without edges is planar."
    parts, edges = nx.number_connected_components(graph), graph.number_of_edges()
    orders = [
        f"${name(a)}$: (" + ", ".join(f"${name(b)}$" for b in around) + ")"
        for a, around in cycles.items()
        if around
    ]
    faces = 2 * parts - len(graph) + edges
    return (
        f"Arrange the neighbours around each vertex in these cyclic orders: {abridged(orders)}. "
        "Tracing the faces "
        f"gives {counted(faces, 'face')} for {counted(len(graph), 'vertex', 'vertices')} and "
        f"{counted(edges, 'edge')}. "
        f"This meets Euler's formula{' in each component' * (parts > 1)}, so the graph is planar."
    )


RULES = (
    RuleEntry("circle", circle, _tell_circle, said_in_words=(NO_CROSSING,)),
    RuleEntry("rotation", rotation, _tell_circle),
)
