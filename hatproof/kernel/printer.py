"""Statements and definitions as text. What is printed as proved comes from here."""

from collections import Counter
from collections.abc import Iterable

from .chance.claims import ChanceClaim, Strategy
from .chance.printer import claim_text, strategy_text
from .claims import Bound, Holds, Label, Selection, Statement, Written, WrittenEmbeds
from .definitions import Class, Definition, Graph, Instance, Link, Member, Vertices
from .games import Vertex, is_index
from .names import fill
from .notation import SUM, call_text, for_text, listed_text, range_text, readable_indices, text, vertex_text
from .structure import instantiated
from .terms import all_of, conjuncts


class Printer:
    """Writes a graph's or a class's file before its name where that name is `ambiguous`."""

    def __init__(self, definitions: Iterable[Definition] = ()) -> None:
        names = [definition.name for definition in dict.fromkeys(definitions)]
        self.ambiguous = {name for name, times in Counter(names).items() if times > 1}

    def name(self, definition: Definition) -> str:
        return (
            f"{definition.module}.{definition.name}" if definition.name in self.ambiguous else definition.name
        )

    def instance(self, instance: Instance) -> str:
        return call_text(self.name(instance.definition), listed_text(instance.arguments))

    def statement(self, statement: Statement) -> str:
        return self.claim(statement.claim, statement.parameters)

    def claim(self, claim: Written, parameters: tuple[str, ...] = ()) -> str:
        if isinstance(claim, Holds):
            return text(claim.fact)
        if isinstance(claim, ChanceClaim):
            return claim_text(self.name, claim)
        if isinstance(claim, WrittenEmbeds):
            return f"{self.instance(claim.graph)} embeds in {self.instance(claim.subject)}"
        if isinstance(claim, Bound):
            s = text(claim.guesses, tight=True)
            subscript = "" if s == "1" else f"_{s}" if s.isdigit() or claim.guesses.name else f"_{{{s}}}"
            return f"HG{subscript}({self.instance(claim.subject)}) {claim.relation} {text(claim.value, SUM)}"
        clauses = [_label(label, parameters) for label in claim.labels]
        if claim.hint:
            clauses.append(f"hint {text(claim.hint.width)} at {vertex_text(claim.hint.at)}")
        outcome = f"{'winning' if claim.winning else 'losing'} {self.instance(claim.graph)}"
        return f"{outcome} with {', '.join(clauses)}" if clauses else outcome

    def definition(self, definition: Definition) -> str:
        """As it is declared. A declaration has no file before its name, so a comment gives that."""
        comment = f"# {self.name(definition)}\n" if definition.name in self.ambiguous else ""
        return comment + self._declaration(definition)

    def _declaration(self, definition: Definition) -> str:
        if isinstance(definition, Strategy):
            return strategy_text(definition)
        head = call_text(definition.name, ", ".join(definition.parameters))
        if isinstance(definition, Class):
            members = ", ".join(map(self._member, definition.members))
            return f"class {head} = {'glued ' if definition.glued else ''}{{ {members} }}"
        lines = [f"graph {head}{for_text(definition.hypotheses)}"]
        lines += [f"  vertices {_vertices(declared, definition)}" for declared in definition.vertices]
        return "\n".join(lines + [f"  edges {_link(link)}" for link in definition.links])

    def _member(self, member: Member) -> str:
        root = f" at {vertex_text(member.root)}" if member.root else ""
        # A comma would start the next member.
        condition = f" for {text(all_of(member.conditions))}" if member.conditions else ""
        return f"{self.instance(member.graph)}{root}{condition}"


def _label(label: Label, parameters: tuple[str, ...]) -> str:
    if label.at is None:
        return f"{label.kind} {text(label.value)}"
    where = label.at
    ranges = _as_ranges(where) if not any(map(is_index, label.value.free)) else None
    if ranges is not None:
        return f"{label.kind} {text(label.value)} at {ranges}"
    names = readable_indices(filter(is_index, where.binders), parameters + where.binders)
    value, where = instantiated((label.value, where), names)
    fixed = [index for index in where.vertex.indices if index.name in parameters]
    return f"{label.kind} {text(value)} at {vertex_text(where.vertex)}{for_text(where.conditions, fixed)}"


def _as_ranges(where: Selection) -> str | None:
    """`v[2..n]`, if the selection is exactly that."""
    indices, conditions = [], list(where.conditions)
    for position, index in enumerate(where.vertex.indices):
        shown = [index]
        if index.name == f"#{position}" and len(conditions) >= 2:
            low, high = conditions.pop(0), conditions.pop(0)
            if (low.op, high.op) != ("<=", "<=") or not low.args[1] is high.args[0] is index:
                return None
            shown = [low.args[0], high.args[1]]
        if any(is_index(name) for t in shown for name in t.free):
            return None
        indices.append("..".join(text(t, SUM, True) for t in shown))
    return None if conditions else fill(where.vertex.family.replace(",", ", "), indices)


def _vertices(declared: Vertices, graph: Graph) -> str:
    family, bounds, guard = declared
    if not conjuncts(guard) and not any(is_index(x) for pair in bounds for t in pair for x in t.free):
        return fill(family.replace(",", ", "), (range_text(*pair) for pair in bounds))
    names = readable_indices([f"#{k}" for k in range(len(bounds))], graph.parameters)
    indices = tuple(names[f"#{k}"] for k in range(len(bounds)))
    bounds, guard = instantiated((bounds, guard), names)
    within = [side for index, (low, high) in zip(indices, bounds) for side in (low <= index, index <= high)]
    return vertex_text(Vertex(family, indices)) + for_text([*within, guard])


def _link(link: Link) -> str:
    arrow = "--" if link.mutual else "->"
    fixed = [t for t in link.viewer.indices + link.seen.indices if t.name and t.name not in link.binders]
    return f"{vertex_text(link.viewer)} {arrow} {vertex_text(link.seen)}{for_text(link.conditions, fixed)}"
