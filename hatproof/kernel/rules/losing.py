"""Half-edges, cuts, leaves and gluing (Latyshev and Kokhas, 2.4 to 2.6 and 3.2).

Rules that take a game apart name the whole, and each premise must be about exactly the game that
the function beside the rule works out.
"""

from typing import NamedTuple

from ..claims import Claim, Outcome
from ..games import (
    Game,
    Piece,
    Vertex,
    at,
    check_scope,
    collect_arcs,
    generic,
    grafted,
    is_at,
    narrowed,
    restricted,
    same,
    with_family,
    with_hats,
    without,
)
from ..good_form import check_game, check_table, check_unhinted, expect_game, game_of, require_vertex
from ..limits import Refused
from ..names import check_names
from ..terms import TRUE, Formula, Term, all_of, any_of, choice, fold, negation, var
from ..theorems import Step, Theorem, rule


def _check_whole(step: Step, game: Game) -> None:
    check_unhinted(game)
    check_game(step, game)


def without_half_edges(game: Game, viewers: str, seen: Piece) -> Game:
    """Each u in the family that meets the condition stops seeing its v, and guesses g(u) h(v) times."""
    family, v = game.family(generic(viewers)), seen.vertex
    guesses = fold(choice(seen.condition, family.guesses * game.hats(v), family.guesses))
    kept = negation(all_of([seen.condition, same(generic(v.family, "@"), v)]))
    arcs = collect_arcs(
        (a, b, narrowed(arc, kept) if (a, b) == (viewers, v.family) else arc)
        for (a, b), arc in game.arcs.items()
    )
    return with_family(game, viewers, family._replace(guesses=guesses))._replace(arcs=arcs)


def check_half_edges(step: Step, game: Game, viewers: str, seen: Piece) -> None:
    u = generic(viewers)
    check_table(step, game, {viewers: seen.condition})
    check_scope(seen.vertex.indices, len(u.indices))
    given = (game.exists(u), seen.condition)
    require_vertex(step, game, seen.vertex, given)
    step.require(game.sees(u, seen.vertex), "u to see v", given, (u, seen.vertex))


@rule
def remove_half_edges(step: Step, premise: Theorem, game: Game, viewers: str, seen: Piece) -> Claim:
    """If `game` wins, so does the game without the arcs; if that loses, so does `game` (2.5)."""
    _check_whole(step, game)
    check_half_edges(step, game, viewers, seen)
    reduced = without_half_edges(game, viewers, seen)
    winning = step.use(premise, Outcome).winning
    expect_game(step, premise, winning, game if winning else reduced)
    return Outcome(winning, reduced if winning else game)


def level_game(game: Game, rank: dict[str, Term], level: Term) -> Game:
    def on_level(t: Term) -> Formula:
        if t.op != "if":
            return t.equals(level)
        condition, then, otherwise = t.args
        return any_of(
            [all_of([condition, on_level(then)]), all_of([negation(condition), on_level(otherwise)])]
        )

    return restricted(game, {name: on_level(t) for name, t in rank.items()})


def check_rank(step: Step, game: Game, rank: dict[str, Term]) -> None:
    _check_whole(step, game)
    if rank.keys() != game.families.keys():
        raise Refused("each family of the game needs a rank")
    check_table(step, game, rank)
    for (a, b), arc in game.arcs.items():
        u, v = generic(a), generic(b, "@")
        given = [game.exists(u), game.exists(v), arc]
        step.require(at(rank[b], v) <= rank[a], "a rank that never rises along an arc", given, (u, v))


@rule
def cut(step: Step, game: Game, rank: dict[str, Term], levels: tuple[tuple[Term, Theorem], ...]) -> Claim:
    """Nobody sees a higher level, and each of the listed levels loses (2.4)."""
    check_rank(step, game, rank)
    for name, t in rank.items():
        u = generic(name)
        listed = any_of(t.equals(level) for level, _ in levels)
        step.require(listed, "each vertex to lie in one of the parts", [game.exists(u)], (u,))
    for level, premise in levels:
        expect_game(step, premise, False, level_game(game, rank, level))
    return Outcome(False, game)


@rule
def cut_all_levels(step: Step, game: Game, rank: dict[str, Term], level: str, premise: Theorem) -> Claim:
    """The same, with one premise for every integer `level` (2.4.1)."""
    check_rank(step, game, rank)
    check_names([level])
    step.require_fresh([level], premise, (game, rank))
    expect_game(step, premise, False, level_game(game, rank, var(level)))
    return Outcome(False, game)


class Leaf(NamedTuple):
    leaf: Vertex
    neighbour: Vertex
    hats: Term  # that the neighbour keeps


def without_leaf(game: Game, removal: Leaf) -> Game:
    return without(with_hats(game, removal.neighbour, removal.hats), removal.leaf)


def check_leaf(step: Step, game: Game, removal: Leaf) -> None:
    a, b, hats = removal
    require_vertex(step, game, a)
    require_vertex(step, game, b)
    step.require(negation(same(a, b)), "A and B to differ", about=(a, b))
    for viewer, name in game.arcs:
        if viewer == a.family:
            v = generic(name, "@")
            given = [game.exists(v), game.sees(a, v)]
            step.require(same(v, b), "A to see nobody but B", given, (a, v))
    most = game.hats(b) - (game.guesses(a) * game.hats(b)) // game.hats(a)
    step.require(hats <= most, "h' <= h(B) - floor(g(A) h(B) / h(A))", about=(a, b))
    step.require(hats >= 1, "B to keep a hat: g(A) < h(A)", about=(a, b))


@rule
def remove_leaf(step: Step, premise: Theorem, game: Game, removals: tuple[Leaf, ...]) -> Claim:
    """Give the leaf A the colour that he guesses least often, and B a colour at which he does not."""
    _check_whole(step, game)
    rest = game
    for removal in removals:
        check_leaf(step, rest, removal)
        rest = without_leaf(rest, removal)
    expect_game(step, premise, False, rest)
    return Outcome(False, game)


@rule
def glue(step: Step, first: Theorem, kept: Vertex, second: Theorem, strong: Vertex) -> Claim:
    """Two losing games, glued at a vertex that is strong in the second (2.6)."""
    one, other = game_of(step, first, False), game_of(step, second, False)
    require_vertex(step, one, kept)
    require_vertex(step, other, strong)
    s, about = other.guesses(strong), (kept, strong)
    step.require(one.guesses(kept).equals(s), "g1(A) = g2(A)", about=about)
    step.require(other.hats(strong).equals(s + 1), "h2(A) = g2(A) + 1", about=about)
    step.require(one.hats(kept) >= other.hats(strong), "h1(A) >= h2(A)", about=about)
    return Outcome(False, grafted(one, {kept.family: is_at(kept)}, other, Piece(TRUE, strong)))
