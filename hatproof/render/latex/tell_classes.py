"""Bounds on HG, membership in a class, and planarity."""

from ...kernel.claims import Bound
from ...kernel.definitions import Instance
from ...kernel.games import Vertex
from ...kernel.structure import mapped
from ...kernel.terms import Term, all_of
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .conditions import left_over, stated
from .games import abridged, assignments
from .narrator import Narrator, game_in, tells
from .notation import triple, word
from .proofs import children, comparison, fitting, tell
from .tell_logic import heading, nested
from .tell_winning import labelled
from .text import counted, formulas, prose, sentences


def _graph(narrator: Narrator, step: Theorem, graph: Instance) -> str:
    return narrator.notation.instance(mapped(graph, narrator.facts(step).simple))


def _uniform(narrator: Narrator, step: Theorem, graph: Instance, hats: Term, guesses: Term) -> str:
    labels = [narrator.notation.constant(narrator.facts(step).simple(t)) for t in (hats, guesses)]
    return f"${triple([_graph(narrator, step, graph), *labels])}$"


@tells("sides")
def _sides(narrator: Narrator, node: Outline) -> str:
    told, upper = [], narrator.steps(node, "upper")
    titled = len({child.kind for child in node.children}) > 1
    for side in node.children:
        first = side is next(child for child in node.children if child.kind == side.kind)
        told.append(heading(f"{side.kind.title()} bound.") if titled and first else "" if first else "\n\n")
        told.append(prose(side.prose))
        with nested(narrator):
            if side.kind == "lower":
                told.append(_lower(narrator, side))
            elif upper:
                told += [_covering(narrator, upper[0]) if first else "", _upper(narrator, side, upper[0])]
            else:
                told.append(children(narrator, side))
    told += [comparison(narrator, step) for step in narrator.steps(node, "compare")]
    return sentences(*told) if node.children else "A hat guessing number is never negative."


def _lower(narrator: Narrator, node: Outline) -> str:
    if "graph" not in node.details:
        return children(narrator, node)
    (step,), graph, (wins, using) = narrator.steps(node, "lower"), node.details["graph"], node.children
    game = _uniform(narrator, step, graph, step.arguments["hats"], step.arguments["guesses"])
    body = tell(narrator, wins)
    lead = "" if _is_exact(wins, body) else f"We require the game {game} to be winning."
    itself = isinstance(step.claim, Bound) and step.claim.subject == graph and not using.children
    bound = narrator.notation.bound(step.claim) if isinstance(step.claim, Bound) else ""
    return sentences(
        lead, body, "" if itself else tell(narrator, using), left_over(narrator, [step]), f"Hence ${bound}$."
    )


def _is_exact(node: Outline, told: str) -> bool:
    """A lemma that gives just the game that is needed speaks for itself."""
    return node.kind == "lemma" and "required" not in told


def _covering(narrator: Narrator, step: Theorem) -> str:
    if not step.arguments["subject"].is_glued():
        return ""
    enough = stated(narrator, step, "k >= s in a glued class") if step.arguments["hats"].free else ""
    return f"We use {narrator.cite('glued')}{f', where {enough}' if enough else ''}."


def _upper(narrator: Narrator, node: Outline, step: Theorem) -> str:
    graph, subject, notation = node.details["graph"], step.arguments["subject"], narrator.notation
    hats, guesses = step.arguments["hats"] + 1, step.arguments["guesses"]
    conditions = notation.conditions([narrator.facts(step).decided(all_of(node.details["conditions"]))])
    scope = f" whenever {formulas(conditions)}" if conditions else ""
    if subject.is_glued():
        lead = (
            f"We require the block ${_graph(narrator, step, graph)}$ to be losing{scope}, with the "
            f"labels {labelled(narrator, node.theorem or step)}."
        )
        return sentences(lead, children(narrator, node))
    game, body = _uniform(narrator, step, graph, hats, guesses), children(narrator, node)
    needed = scope or not _is_exact(node.children[-1], body)
    return sentences(f"We require the game {game} to be losing{scope}." if needed else "", body)


@tells("exceed")
def _exceed(narrator: Narrator, node: Outline) -> str:
    (step,) = narrator.steps(node, "exceed")
    ending = f"So the game on this graph is losing with the labels {labelled(narrator, step)}."
    return sentences(children(narrator, node), ending, fitting(narrator, node, node.theorem or step, step))


@tells("using")
def _using(narrator: Narrator, node: Outline) -> str:
    if node.children:
        return children(narrator, node)
    (step,) = narrator.steps(node, "member", "circle_order", "rotation")
    return sentences(_placed(narrator, step), fitting(narrator, node, node.theorem or step, step))


@tells("member", "rotation")
def _member(narrator: Narrator, node: Outline) -> str:
    return _placed(narrator, node.details["built"])


@tells("circle")
def _circle(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    if step.rule_id != "apex":
        return _placed(narrator, step)
    apex = narrator.vertex(step, step.arguments["vertex"])
    return sentences(
        f"Leave out ${apex}$.",
        _placed(narrator, step.arguments["premise"]),
        f"With its edges drawn inside the circle, ${apex}$ can stand outside, so the whole graph is planar.",
    )


def _placed(narrator: Narrator, step: Theorem) -> str:
    """Why a graph is in a class: by definition, on a circle, or in the plane."""
    arguments, notation = step.arguments, narrator.notation
    if step.rule_id == "member":
        graph = _graph(
            narrator, step, arguments["subject"].member(arguments["family"], arguments["values"])[1]
        )
        return f"The graph ${graph}$ belongs to ${_graph(narrator, step, arguments['subject'])}$."
    if step.rule_id == "rotation":
        return _rotation(narrator, arguments["cycles"])
    if step.rule_id == "circle_order":
        order = "in the order " + abridged(
            [f"${notation.vertex(Vertex(name))}$" for name in arguments["order"]]
        )
    else:
        positions = assignments(notation, narrator.facts(step), game_in(step), arguments["positions"])
        lexicographic = "lexicographic " * any(
            len(position) > 1 for position in arguments["positions"].values()
        )
        order = f"in the {lexicographic}order of the distinct positions {positions}"
    return (
        f"Place the vertices on a circle, {order}. No two edges have ends that alternate along the circle, "
        "so the chords do not cross and this graph is outerplanar."
    )


def _rotation(narrator: Narrator, cycles: dict[str, tuple[str, ...]]) -> str:
    from networkx import Graph, number_connected_components

    def name(vertex: str) -> str:
        return narrator.notation.vertex(Vertex(vertex))

    graph: Graph[str] = Graph([(a, b) for a, around in cycles.items() for b in around])
    if not graph:
        return "A graph without edges is planar."
    parts, edges = number_connected_components(graph), graph.number_of_edges()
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


@tells("point")
def _point(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    subject = _graph(narrator, step, step.arguments["subject"])
    if node.goal is not None:
        return f"The graph has at most one vertex, and a single vertex belongs to ${subject}$."
    return (
        f"A single vertex ${narrator.vertex(step, Vertex(step.arguments['name']))}$ belongs to ${subject}$."
    )


@tells("attach")
def _attach(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    return sentences(
        children(narrator, node),
        f"Glue the root of a block ${_graph(narrator, step, node.details['block'])}$ onto "
        f"${narrator.vertex(step, step.arguments['onto'])}$, and mark the new vertices with the superscript "
        f"${word(step.arguments['prefix'][:-1])}$; the result is again such a graph.",
    )
