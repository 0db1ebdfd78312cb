"""Graphs and classes as their author wrote them, and the games that they stand for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .chance.claims import Strategy
from .games import Family, Game, Vertex, collect_arcs, generic
from .limits import Refused
from .structure import instantiated
from .terms import ONE, ZERO, Formula, Term, all_of, substitute


class Vertices(NamedTuple):
    """`u[1..m, 1..k]`. The bounds and the guard call the indices #0, #1, ..."""

    family: str
    bounds: tuple[tuple[Term, Term], ...]
    guard: Formula


class Link(NamedTuple):
    """`viewer -> seen`, or an edge if `mutual`, for all binders that meet the conditions."""

    viewer: Vertex
    seen: Vertex
    mutual: bool
    binders: tuple[str, ...]
    conditions: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Graph:
    module: str
    name: str
    parameters: tuple[str, ...]
    hypotheses: tuple[Formula, ...]
    vertices: tuple[Vertices, ...]
    links: tuple[Link, ...]

    @cached_property
    def game(self) -> Game:
        arcs = []
        for link in self.links:
            ends = (link.viewer, link.seen)
            slots = generic(ends[0].family).indices + generic(ends[1].family, "@").indices
            indices = ends[0].indices + ends[1].indices
            arcs.append(
                (ends[0].family, ends[1].family, matching(slots, indices, link.binders, link.conditions))
            )
            if link.mutual:
                slots = generic(ends[0].family, "@").indices + generic(ends[1].family).indices
                arcs.append(
                    (ends[1].family, ends[0].family, matching(slots, indices, link.binders, link.conditions))
                )
        return Game(
            {v.family: Family(v.bounds, v.guard, ONE, ZERO) for v in self.vertices}, collect_arcs(arcs)
        )


class Member(NamedTuple):
    """The graphs `graph`, for all binders that meet the conditions and the graph's hypotheses."""

    graph: Instance
    binders: tuple[str, ...]
    conditions: tuple[Formula, ...]
    root: Vertex | None  # in a glued class


@dataclass(frozen=True, eq=False)
class Class:
    module: str
    name: str
    parameters: tuple[str, ...]
    glued: bool
    members: tuple[Member, ...]


Definition = Graph | Class | Strategy
PLANAR = Class("", "Planar", (), False, ())
OUTERPLANAR = Class("", "Outerplanar", (), False, ())
BUILT_IN = {"Planar": PLANAR, "Outerplanar": OUTERPLANAR}


class Instance(NamedTuple):
    """`P(2s)`, or `Path`. Where a class is expected, a graph counts as a class of one."""

    definition: Graph | Class
    arguments: tuple[Term, ...] = ()

    def values(self) -> dict[str, Term]:
        if len(self.arguments) != len(self.definition.parameters):
            raise Refused(f"{self.definition.name} is given the wrong number of arguments")
        return dict(zip(self.definition.parameters, self.arguments))

    def hypotheses(self) -> tuple[Formula, ...]:
        own = self.definition.hypotheses if isinstance(self.definition, Graph) else ()
        return instantiated(own, self.values())

    def game(self) -> Game:
        if not isinstance(self.definition, Graph):
            raise Refused(f"{self.definition.name} is a class, not a graph")
        return instantiated(self.definition.game, self.values())

    def is_glued(self) -> bool:
        return isinstance(self.definition, Class) and self.definition.glued

    def families(self) -> tuple[Member, ...]:
        if isinstance(self.definition, Graph):
            return (Member(self, (), (), None),)
        return self.definition.members

    def member(
        self, position: int, values: tuple[Term, ...]
    ) -> tuple[tuple[Formula, ...], Instance, Vertex | None]:
        """One member, with what its binders must meet, and its root."""
        if not 0 <= position < len(self.families()) or len(values) != len(self.families()[position].binders):
            raise Refused(f"{self.definition.name} has no such family")
        member = self.families()[position]
        if isinstance(self.definition, Class):
            member = instantiated(member, self.values() | dict(zip(member.binders, values)))
        return member.conditions + member.graph.hypotheses(), member.graph, member.root


def solve_binders(
    slots: tuple[Term, ...], indices: tuple[Term, ...], binders: tuple[str, ...]
) -> dict[str, Term]:
    """Each binder stands alone as an index, so it can be read off a vertex: no quantifier is needed."""
    if len(slots) != len(indices):
        raise Refused("a vertex has the wrong number of indices")
    alone = {index.name: slot for slot, index in reversed(list(zip(slots, indices)))}
    for binder in binders:
        if binder not in alone:
            raise Refused(f"{binder} must stand alone as an index")
    return {binder: alone[binder] for binder in binders}


def matching(
    slots: tuple[Term, ...],
    indices: tuple[Term, ...],
    binders: tuple[str, ...],
    conditions: tuple[Formula, ...],
) -> Formula:
    """Says that the slots hold these indices, for some binders that meet the conditions."""
    values = solve_binders(slots, indices, binders)
    wanted = [substitute(index, values) for index in indices]
    equations = [slot.equals(index) for slot, index in zip(slots, wanted) if slot is not index]
    return all_of([*(substitute(condition, values) for condition in conditions), *equations])
