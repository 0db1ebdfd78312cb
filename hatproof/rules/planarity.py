"""`circle` and `rotation`."""

from ..elaborate.calls import Call, tactic
from ..elaborate.mappings import read_values
from ..elaborate.scope import Built, Scope
from ..elaborate.vertices import find_vertex
from ..kernel.claims import Embeds
from ..kernel.definitions import OUTERPLANAR, PLANAR
from ..kernel.games import Game, without
from ..kernel.listing import listed
from ..kernel.rules.planarity import ApexRule, CircleOrderRule, CircleRule, RotationRule
from ..kernel.structure import free_names
from ..kernel.theorems import Theorem
from ..search.planarity import find_circle, find_rotations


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


@tactic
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


@tactic
def rotation(call: Call) -> Built:
    call.unpack("rotation", 0, 0)
    goal = _goal(call)
    if goal.subject.definition is OUTERPLANAR:
        raise call.scope.problem("rotation shows that a graph is planar; for an outerplanar one use `circle`")
    return drawn(call.scope, goal)
