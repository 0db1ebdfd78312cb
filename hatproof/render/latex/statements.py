"""Definitions and claims, in sentences."""

from itertools import groupby

from ...kernel.claims import Bound, Holds, Written, WrittenEmbeds, WrittenOutcome
from ...kernel.definitions import OUTERPLANAR, PLANAR, Class, Graph, Instance, Link, Member, Vertices
from ...kernel.games import Vertex, generic
from ...kernel.structure import instantiated, leaves
from ...kernel.terms import TRUE, Expr, Formula, Term, var
from ...model.environment import Entry
from .algebra import subterms
from .notation import Notation, symbol
from .text import capitalised, formulas, listed, sentences


def claim_clause(notation: Notation, claim: Written) -> str:
    """The claim, to stand inside a sentence."""
    if isinstance(claim, Holds):
        return formulas(notation.conditions([claim.fact]) or ["0 = 0"])
    if isinstance(claim, Bound):
        return f"${notation.bound(claim)}$"
    if isinstance(claim, WrittenEmbeds):
        return f"the graph ${notation.instance(claim.graph)}$ {inside(notation, claim.subject)}"
    if not isinstance(claim, WrittenOutcome):
        raise TypeError(f"{type(claim).__name__} is not a claim about a graph")
    triple, functions = notation.game(claim)
    text = f"the game ${triple}$ is {'winning' if claim.winning else 'losing'}"
    if claim.hint:
        text += (
            f" with a hint of width ${notation.math(claim.hint.width)}$ at ${notation.vertex(claim.hint.at)}$"
        )
    clauses = []
    for values in functions:
        parts = [
            f"${equation}$" + (f" for {formulas(when)}" if when else "")
            for equation, when in values.equations
        ]
        parts = [", and otherwise ".join(parts)] if values.overlapping else parts
        rest = [f"${values.function} = {values.elsewhere}$ elsewhere"] if values.elsewhere else []
        clauses.append(listed(parts + rest))
    return text + (", where " + ", while ".join(clauses) if clauses else "")


def inside(notation: Notation, subject: Instance) -> str:
    if subject.definition in (PLANAR, OUTERPLANAR):
        return f"is {subject.definition.name.lower()}"
    if isinstance(subject.definition, Graph):
        return f"is a subgraph of ${notation.instance(subject)}$"
    return f"is a subgraph of a member of ${notation.instance(subject)}$"


def names_in(notation: Notation, value: object) -> list[Term]:
    """The abbreviations that the value shows, and those that define them, in the author's order."""
    used = {x for leaf in leaves(value) if isinstance(leaf, Expr) for x in subterms(leaf)}
    return [t for t in notation.abbreviations if t in used]


def equations(notation: Notation, terms: list[Term]) -> str:
    """Each abbreviation in terms of the earlier ones."""
    result = []
    for t in terms:
        name = notation.abbreviations[t]
        result.append(f"{symbol(name)} = {notation.without(name).math(t)}")
    return formulas(result)


def _setting(notation: Notation, entry: Entry, shown: object) -> str:
    """Let s >= 1 and n be integers, and put t = s(s+1)."""
    if not entry.parameters and not entry.hypotheses:
        names = names_in(notation, shown)
        return f"Let {equations(notation, names)}." if names else ""
    names = names_in(notation, (shown, entry.hypotheses))
    late = [h for h in entry.hypotheses if names_in(notation, h)]
    early = [h for h in entry.hypotheses if h not in late]
    integers = "an integer" if len(entry.parameters) == 1 else "integers"
    bounded = [h.args[0].name for h in early if h.op in (">=", ">")]
    if (
        entry.parameters
        and len(bounded) == len(early)
        and bounded == [p for p in entry.parameters if p in bounded]
    ):
        own = dict(zip(bounded, map(notation.math, early)))
        parts = [f"let {formulas(own.get(p, symbol(p)) for p in entry.parameters)} be {integers}"]
    elif entry.parameters:
        parts = [
            f"let {formulas(map(symbol, entry.parameters))} be {integers} with "
            f"{formulas(notation.conditions(early))}"
        ]
    else:
        parts, late = [], list(entry.hypotheses)
    parts += [f"put {equations(notation, names)}"] if names else []
    parts += [f"suppose that {formulas(notation.conditions(late))}"] if late else []
    return capitalised(", ".join([*parts[:-1], ("and " if len(parts) > 1 else "") + parts[-1]])) + "."


def lemma_statement(notation: Notation, entry: Entry, claim: Written) -> str:
    setting, clause = _setting(notation, entry, claim), claim_clause(notation, claim)
    return f"{setting} Then {clause}." if setting else capitalised(clause) + "."


def _declared(notation: Notation, declared: Vertices) -> str:
    family, bounds, guard = declared
    if len(bounds) == 1 and guard is TRUE:
        ((low, high),) = bounds
        ends = [notation.vertex(Vertex(family, (end,))) for end in (low, high)]
        if low.op == high.op == "num" and 0 <= high.value - low.value <= 1:
            return ", ".join(f"${end}$" for end in dict.fromkeys(ends))
        return rf"${ends[0]}, \dots, {ends[1]}$"
    u = generic(family)
    within = [side for index, (low, high) in zip(u.indices, bounds) for side in (low <= index, index <= high)]
    u, conditions = instantiated((u, (*within, guard)), notation.letters(index.name for index in u.indices))
    return f"${notation.vertex(u)}$" + _for(notation, conditions)


def _for(notation: Notation, conditions: tuple[Formula, ...]) -> str:
    written = notation.conditions(conditions)
    return f" for {formulas(written)}" if written else ""


def _links(notation: Notation, links: list[Link], mutual: bool) -> str:
    groups = []
    for conditions, alike in groupby(links, lambda link: link.conditions):
        ends = [(notation.vertex(link.viewer), notation.vertex(link.seen)) for link in alike]
        written = [rf"\{{{u}, {v}\}}" if mutual else rf"{u} \to {v}" for u, v in ends]
        groups.append(formulas(written) + _for(notation, conditions))
    noun = ("edge" if mutual else "arc") + ("s" if len(links) > 1 or links[0].binders else "")
    return f"the {noun} " + (
        ", and ".join(groups) if len(groups) < 3 else f"{'; '.join(groups[:-1])}; and {groups[-1]}"
    )


def graph_definition(notation: Notation, entry: Entry, graph: Graph) -> str:
    name = notation.instance(Instance(graph, tuple(map(var, graph.parameters))))
    vertices = [_declared(notation, declared) for declared in graph.vertices]
    kinds = [(mutual, [link for link in graph.links if link.mutual == mutual]) for mutual in (True, False)]
    links = [f"It has {_links(notation, links, mutual)}." for mutual, links in kinds if links]
    return sentences(
        _setting(notation, entry, (graph.vertices, graph.links)),
        f"The graph ${name}$ has " + (f"the vertices {listed(vertices)}." if vertices else "no vertices."),
        *(links or ["It has no edges."]),
    )


def _member(notation: Notation, member: Member) -> str:
    conditions = member.conditions + (member.graph.hypotheses() if member.binders else ())
    root = f" with the root ${notation.vertex(member.root)}$" if member.root else ""
    scope = _for(notation, conditions) or (
        f" for all {formulas(map(symbol, member.binders))}" if member.binders else ""
    )
    return f"${notation.instance(member.graph)}${root}{scope}"


def class_definition(notation: Notation, entry: Entry, definition: Class) -> str:
    name = notation.instance(Instance(definition, tuple(map(var, definition.parameters))))
    members = [_member(notation, member) for member in definition.members]
    several = len(members) > 1 or bool(definition.members[0].binders)
    if definition.glued:
        text = (
            f"The class ${name}$ is \\emph{{glued}} from blocks: it consists of the graphs that grow "
            "from a single "
            "vertex by repeatedly identifying the root of a new block with any vertex. "
            f"The {'blocks are' if several else 'only block is'} {', and '.join(members)}."
        )
    else:
        text = f"The class ${name}$ consists of the graph{'s' * several} {', and '.join(members)}."
    return sentences(_setting(notation, entry, definition.members), text)
