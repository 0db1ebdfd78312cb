"""A game wins if a harder game inside it does."""

from itertools import combinations_with_replacement

from ..claims import Claim, Embeds, Outcome
from ..games import Game, Piece, Vertex, at, check_scope, generic, moved, prefixed, same
from ..good_form import check_claim
from ..limits import Refused, spend
from ..listing import listed
from ..names import check_family
from ..terms import Formula, all_of, any_of, negation
from ..theorems import Step, Theorem, rule

# For each family of the smaller game, pieces of which the first that applies gives the image.
VertexMap = dict[str, tuple[Piece, ...]]


@rule
def embed(step: Step, premise: Theorem, game: Game, mapping: VertexMap, pointwise: bool) -> Claim:
    """With `pointwise`, both games are listed first, and the mapping speaks of listed vertices."""
    step.use(premise, object)
    known = premise.claim
    claim: Claim
    if isinstance(known, Embeds):
        claim, small, large = Embeds(game, known.subject), game, known.graph
    elif isinstance(known, Outcome):
        claim = Outcome(known.winning, game)
        small, large = (known.game, game) if known.winning else (game, known.game)
    else:
        raise Refused("only a claim about a game or a graph can be embedded")
    check_claim(step, claim)
    if pointwise:
        small, large = listed(small), listed(large)
    if mapping.keys() != small.families.keys():
        raise Refused("the mapping must speak of each family of the smaller game, and of no other")
    pieces = {name: _exclusive(step, small, name, mapping[name]) for name in small.families}
    _check_vertices(step, small, large, pieces)
    _check_injective(step, pieces)
    _check_arcs(step, small, large, pieces)
    _check_hints(step, small, large, pieces)
    return claim


def _exclusive(step: Step, small: Game, name: str, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """The pieces, each with the exact condition under which a vertex exists and takes it."""
    u = generic(name)
    remaining, result = small.exists(u), []
    for condition, image in pieces:
        check_scope((condition, *image.indices), len(u.indices))
        step.require_defined(condition, (remaining,))
        result.append(Piece(all_of([remaining, condition]), image))
        for index in image.indices:
            step.require_defined(index, (result[-1].condition,))
        remaining = all_of([remaining, negation(condition)])
    step.require(any_of(p.condition for p in pieces), "an image for every vertex", [small.exists(u)], (u,))
    return tuple(result)


def _check_vertices(step: Step, small: Game, large: Game, pieces: VertexMap) -> None:
    for name, family in small.families.items():
        u = generic(name)
        for applies, image in pieces[name]:
            given, about = [applies], (u, image)
            step.require(large.exists(image), "the image of each vertex to exist", given, about)
            step.require(large.hats(image) <= family.hats, "h'(f v) <= h(v)", given, about)
            step.require(large.guesses(image) >= family.guesses, "g'(f v) >= g(v)", given, about)


def _second(name: str, piece: Piece) -> tuple[Vertex, Formula, Vertex]:
    v = generic(name, "@")
    return v, at(piece.condition, v), moved(piece.vertex, v)


def _check_injective(step: Step, pieces: VertexMap) -> None:
    by_image: dict[str, list[tuple[str, Piece]]] = {}
    for name in pieces:
        for piece in pieces[name]:
            by_image.setdefault(piece.vertex.family, []).append((name, piece))
    for group in by_image.values():
        for (a, first), (b, second) in combinations_with_replacement(group, 2):
            spend(10)
            u, (v, applies, image) = generic(a), _second(b, second)
            given = [first.condition, applies, same(first.vertex, image)]
            step.require(same(u, v), "a mapping that is injective", given, (u, v, image))


def _check_arcs(step: Step, small: Game, large: Game, pieces: VertexMap) -> None:
    for (a, b), arc in small.arcs.items():
        for first in pieces[a]:
            for second in pieces[b]:
                spend(10)
                v, applies, image = _second(b, second)
                about = (generic(a), v, first.vertex, image)
                given = [first.condition, applies, arc]
                step.require(large.sees(first.vertex, image), "a mapping that keeps arcs", given, about)


def _check_hints(step: Step, small: Game, large: Game, pieces: VertexMap) -> None:
    if not (small.hint and large.hint):
        if small.hint or large.hint:
            raise Refused("either both games have a hint, or neither has")
        return
    u, v = small.hint.at, large.hint.at
    for applies, image in pieces[u.family]:
        goal = same(moved(image, u), v)
        step.require(goal, "one hinted vertex to go to the other", [at(applies, u)], (u, v))
    step.require(large.hats(v).equals(small.hats(u)), "equal hats at the hinted vertices", about=(u, v))
    step.require(large.hint.width <= small.hint.width, "w' <= w", about=(u, v))


@rule
def copy(step: Step, premise: Theorem, prefix: str) -> Claim:
    """The same claim, with the vertices renamed."""
    check_family(prefix + "v", 0)
    if isinstance(premise.claim, Embeds):
        return Embeds(prefixed(step.use(premise, Embeds).graph, prefix), premise.claim.subject)
    winning, game = step.use(premise, Outcome)
    return Outcome(winning, prefixed(game, prefix))
