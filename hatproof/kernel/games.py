"""Parametric games, and the ways to cut and combine them. Nothing here says who wins.

A family's terms call its indices #0, #1, ... An arc's formula calls those of the vertex that sees
#0, #1, ... and those of the vertex seen @0, @1, ... No parameter can have such a name.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from .families import arity, check_family
from .limits import Refused, spend
from .terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    E,
    Expr,
    Formula,
    Term,
    all_of,
    any_of,
    binder,
    choice,
    combined,
    disjuncts,
    fold,
    guarded,
    negation,
    substitute,
    var,
)


class Vertex(NamedTuple):
    family: str
    indices: tuple[Term, ...] = ()


class Family(NamedTuple):
    bounds: tuple[tuple[Term, Term], ...]
    guard: Formula
    hats: Term
    guesses: Term


class Hint(NamedTuple):
    at: Vertex
    width: Term


class Piece(NamedTuple):
    """For the vertices of a family that meet `condition`, a vertex in terms of their indices."""

    condition: Formula
    vertex: Vertex


class Game(NamedTuple):
    """There is an arc between two vertices if both exist and the formula of their families holds."""

    families: dict[str, Family]
    arcs: dict[tuple[str, str], Formula]
    hint: Hint | None = None

    def family(self, vertex: Vertex) -> Family:
        family = self.families.get(vertex.family)
        if family is None or len(family.bounds) != len(vertex.indices):
            raise Refused(f"the game has no vertices {vertex.family!a} with {len(vertex.indices)} indices")
        return family

    def exists(self, vertex: Vertex) -> Formula:
        family = self.family(vertex)
        within = [
            side
            for index, (low, high) in zip(vertex.indices, family.bounds)
            for side in (at(low, vertex) <= index, index <= at(high, vertex))
        ]
        return all_of([*within, at(family.guard, vertex)])

    def hats(self, vertex: Vertex) -> Term:
        return label_at(self.family(vertex).hats, vertex)

    def guesses(self, vertex: Vertex) -> Term:
        return label_at(self.family(vertex).guesses, vertex)

    def sees(self, viewer: Vertex, seen: Vertex) -> Formula:
        arc = self.arcs.get((viewer.family, seen.family), FALSE)
        return substitute(arc, _binding(viewer, "#") | _binding(seen, "@"))


def generic(family: str, sigil: str = "#") -> Vertex:
    """Any vertex of the family: its indices are variables."""
    return Vertex(family, tuple(var(f"{sigil}{k}") for k in range(arity(family))))


def is_index(name: str) -> bool:
    return name[0] in "#@"


def _binding(vertex: Vertex, sigil: str) -> dict[str, Term]:
    return {name: index for k, index in enumerate(vertex.indices) if index.name != (name := f"{sigil}{k}")}


def at(expr: E, vertex: Vertex) -> E:
    """An expression in a family's indices, at one of its vertices."""
    return substitute(expr, _binding(vertex, "#")) if expr.free else expr


def label_at(label: Term, vertex: Vertex) -> Term:
    """Like `at`, taking only the branches that the vertex decides, so that long labels stay cheap."""
    while label.op == "if":
        condition = fold(at(label.args[0], vertex))
        if condition is not TRUE and condition is not FALSE:
            break
        label = label.args[1 if condition is TRUE else 2]
    return fold(at(label, vertex))


def moved(image: Vertex, vertex: Vertex) -> Vertex:
    return Vertex(image.family, tuple(at(index, vertex) for index in image.indices))


def same(u: Vertex, v: Vertex) -> Formula:
    if u.family != v.family:
        return FALSE
    return all_of(a.equals(b) for a, b in zip(u.indices, v.indices, strict=True))


def is_at(vertex: Vertex) -> Formula:
    """The predicate on a family that holds at this vertex alone."""
    return same(generic(vertex.family), vertex)


def narrowed(arc: Formula, *conditions: Formula) -> Formula:
    """An arc's formula stays a disjunction of conjunctions, which `listed` can solve."""
    return fold(any_of(all_of([part, *conditions]) for part in disjuncts(arc)))


def collect_arcs(arcs: Iterable[tuple[str, str, Formula]]) -> dict[tuple[str, str], Formula]:
    grouped: dict[tuple[str, str], dict[Formula, None]] = {}
    for viewer, seen, arc in arcs:
        if arc is not FALSE:
            grouped.setdefault((viewer, seen), {})[arc] = None
    return {pair: any_of(parts) for pair, parts in grouped.items()}


def uniform(game: Game, hats: Term, guesses: Term) -> Game:
    return Game(
        {name: Family(f.bounds, f.guard, hats, guesses) for name, f in game.families.items()}, game.arcs
    )


def shape(game: Game) -> Game:
    """A bare graph is kept as a game with the labels 0/1."""
    return uniform(game, ONE, ZERO)


def with_family(game: Game, name: str, family: Family) -> Game:
    return game._replace(families={**game.families, name: family})


def with_hats(game: Game, vertex: Vertex, hats: Term) -> Game:
    family = game.family(vertex)
    return with_family(game, vertex.family, family._replace(hats=choice(is_at(vertex), hats, family.hats)))


def restricted(game: Game, keep: Mapping[str, Formula]) -> Game:
    """The unhinted game on the vertices that meet `keep`. A family that it omits stays whole."""
    spend(len(game.families) + len(game.arcs))
    families = dict(game.families)
    for name, condition in keep.items():
        guard = fold(all_of([families[name].guard, condition]))
        families[name] = families[name]._replace(guard=guard)
        if guard is FALSE:
            del families[name]
    return Game(
        families, {(a, b): arc for (a, b), arc in game.arcs.items() if a in families and b in families}
    )


def without(game: Game, vertex: Vertex) -> Game:
    game.family(vertex)
    return restricted(game, {vertex.family: negation(is_at(vertex))})


def prefixed(game: Game, prefix: str) -> Game:
    hint = game.hint and Hint(Vertex(prefix + game.hint.at.family, game.hint.at.indices), game.hint.width)
    families = {prefix + name: family for name, family in game.families.items()}
    return Game(families, {(prefix + a, prefix + b): arc for (a, b), arc in game.arcs.items()}, hint)


def copy_indices(site: Piece) -> int:
    """A site is one vertex, or a generic vertex with a condition; then each gets its own copy."""
    return len(site.vertex.indices) if site.vertex == generic(site.vertex.family) else 0


def shifted(expr: E, count: int) -> E:
    """Make room for `count` more indices in front."""
    return substitute(expr, {x: var(f"{x[0]}{int(x[1:]) + count}") for x in expr.free if is_index(x)})


def grafted(inner: Game, part: Mapping[str, Formula], outer: Game, site: Piece, prefix: str = "") -> Game:
    """`outer` with a copy of `inner` for each vertex of `site`; `part` takes over that vertex's arcs."""
    z, count = site.vertex, copy_indices(site)
    host = outer.family(z)
    rest = restricted(outer, {z.family: negation(site.condition if count else is_at(z))})
    families = dict(rest.families)
    present = all_of([host.guard, site.condition]) if count else TRUE
    for name, family in inner.families.items():
        if prefix + name in families:
            raise Refused(f"both games have vertices named {prefix + name!a}")
        check_family(prefix + name, count + len(family.bounds))
        families[prefix + name] = Family(
            host.bounds[:count] + tuple((shifted(a, count), shifted(b, count)) for a, b in family.bounds),
            all_of([present, shifted(family.guard, count)]),
            shifted(family.hats, count),
            shifted(family.guesses, count),
        )

    def stand_ins(name: str, sigil: str) -> Iterator[tuple[str, Formula, Vertex]]:
        if name in rest.families:
            yield name, TRUE, generic(name, sigil)
        if name == z.family:
            for member, condition in part.items():
                new = generic(prefix + member, sigil)
                yield new.family, at(shifted(condition, count), new), moved(z, new)

    one_copy = [var(f"#{k}").equals(var(f"@{k}")) for k in range(count)]
    arcs = [
        (prefix + a, prefix + b, narrowed(shifted(arc, count), *one_copy))
        for (a, b), arc in inner.arcs.items()
    ]
    for a, b in outer.arcs:
        for viewer, is_viewer, u in stand_ins(a, "#"):
            for seen, is_seen, v in stand_ins(b, "@"):
                spend(8)
                arcs.append((viewer, seen, narrowed(outer.sees(u, v), is_viewer, is_seen)))
    return Game(families, collect_arcs(arcs))


def with_copies(
    base: Game,
    piece: Game,
    shared: Mapping[Vertex, Vertex],
    bounds: tuple[tuple[Term, Term], ...],
    prefix: str,
) -> Game:
    """`base` with a copy of `piece` for all indices within the bounds. `prefix` has a ? for each index.

    A shared vertex of the piece is not copied: its image, which may depend on the indices, takes its arcs.
    """
    rest, count, slot = piece, len(bounds), prefix.removesuffix(".")
    check_family(slot, count)
    for vertex in shared:
        rest = without(rest, vertex) if vertex.family in rest.families else rest
    slots = Game({slot: Family(bounds, TRUE, ONE, ONE)}, {})
    copies = grafted(rest, {}, slots, Piece(TRUE, generic(slot)), slot + ".")
    if taken := copies.families.keys() & base.families.keys():
        raise Refused(f"both games have vertices named {min(taken)!a}")
    arcs = [(a, b, arc) for game in (base, copies) for (a, b), arc in game.arcs.items()]
    for name in rest.families:
        for old, new in shared.items():
            for own, other in ("#@", "@#"):
                whole = generic(f"{slot}.{name}", own)
                u = Vertex(name, whole.indices[count:])
                there = same(generic(new.family, other), moved(new, whole))
                if own == "#":
                    arcs.append((whole.family, new.family, narrowed(piece.sees(u, old), there)))
                else:
                    arcs.append((new.family, whole.family, narrowed(piece.sees(old, u), there)))
    return Game(base.families | copies.families, collect_arcs(arcs))


def over(op: str, game: Game, vertex: Vertex, body: Any) -> Any:
    """The binder `op` over a family. `vertex` is generic, and the body speaks of it."""
    family = game.family(vertex)
    body = guarded(op, at(family.guard, vertex), body)
    for index, (low, high) in reversed(list(zip(vertex.indices, family.bounds))):
        body = binder(op, index.name, at(low, vertex), at(high, vertex), body)
    return body


def over_all(op: str, game: Game, sigil: str, body: Callable[[Vertex], Expr]) -> Any:
    """The binder over all vertices. Names that start with `sigil` are not in use."""
    vertices = [generic(name, sigil) for name in game.families]
    return combined(op, [over(op, game, v, body(v)) for v in vertices])


def adjacent(game: Game, u: Vertex, v: Vertex) -> Formula:
    return any_of(dict.fromkeys(disjuncts(game.sees(u, v)) + disjuncts(game.sees(v, u))))


def check_scope(exprs: Iterable[Expr], own: int = 0, seen: int = 0) -> None:
    """The expressions mention only parameters, `own` indices #k and `seen` indices @k."""
    for expr in exprs:
        for name in expr.free:
            if is_index(name) and name not in [
                f"{name[0]}{k}" for k in range(own if name[0] == "#" else seen)
            ]:
                raise Refused(f"the index {name!a} is used outside its family")
