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
    over,
    restricted,
    same,
    with_family,
    with_hats,
    without,
)
from ..good_form import check_table, check_whole, expect_game, game_of, require_vertex
from ..limits import Refused, spend
from ..names import check_names
from ..terms import FALSE, ONE, TRUE, Formula, Term, all_of, any_of, choice, fold, negation, product, var
from ..theorems import Condition, Rule, Step, Theorem

ARC_EXISTS = Condition("arc_exists", "u to see v", "the arc that is removed is there", "{} does not see {}")
RANK_FALLS = Condition(
    "rank_falls", "a rank that never rises along an arc", "nobody sees a higher rank", "{} sees {}"
)
PARTS_COVER = Condition("parts_cover", "each vertex to lie in one of the parts", "each vertex lies in a part")
LEAF_DIFFERS = Condition("leaf_differs", "A and B to differ", "the leaf is not its own neighbour")
IS_LEAF = Condition("is_leaf", "A to see nobody but B", "the leaf sees only its neighbour", "{} also sees {}")
NEIGHBOUR_PAYS = Condition(
    "neighbour_pays", "h' <= h(B) - floor(g(A) h(B) / h(A))", "the neighbour gives up enough hats"
)
NEIGHBOUR_KEEPS_HAT = Condition(
    "neighbour_keeps_hat", "B to keep a hat: g(A) < h(A)", "the neighbour keeps a hat"
)
GLUED_GUESSES_EQUAL = Condition(
    "glued_guesses_equal", "g1(A) = g2(A)", "the common vertex has the same guesses in both games"
)
GLUED_STRONG = Condition(
    "glued_strong", "h2(A) = g2(A) + 1", "the common vertex is strong in the second game"
)
GLUED_HATS = Condition(
    "glued_hats", "h1(A) >= h2(A)", "the common vertex has no fewer hats in the first game"
)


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
    step.require(game.sees(u, seen.vertex), ARC_EXISTS, given, (u, seen.vertex))


class RemoveHalfEdgesRule(Rule, id="remove_half_edges"):
    """If `game` wins, so does the game without the arcs; if that loses, so does `game` (2.5)."""

    premise: Theorem
    game: Game
    viewers: str
    seen: Piece

    def conclude(self, step: Step) -> Claim:
        check_whole(step, self.game)
        check_half_edges(step, self.game, self.viewers, self.seen)
        reduced = without_half_edges(self.game, self.viewers, self.seen)
        winning = step.use(self.premise, Outcome).winning
        expect_game(step, self.premise, winning, self.game if winning else reduced)
        return Outcome(winning, reduced if winning else self.game)


Arcs = dict[tuple[str, str], Formula]


def without_arcs(game: Game, removed: Arcs) -> Game:
    """Each u stops seeing the v that meet the formula, and his guesses are multiplied by their hats."""
    families = dict(game.families)
    for (a, b), gone in removed.items():
        v = generic(b, "@")
        factor = over("product", game, v, choice(gone, game.hats(v), ONE))
        families[a] = families[a]._replace(guesses=fold(product([families[a].guesses, factor])))
    kept = ((a, b, narrowed(arc, negation(removed.get((a, b), FALSE)))) for (a, b), arc in game.arcs.items())
    return Game(families, collect_arcs(kept))


class RemoveArcsRule(Rule, id="remove_arcs"):
    """Half-edge removal, for any set of arcs at once (2.5.1)."""

    premise: Theorem
    game: Game
    removed: Arcs

    def conclude(self, step: Step) -> Claim:
        check_whole(step, self.game)
        for (a, b), gone in self.removed.items():
            u, v = generic(a), generic(b, "@")
            check_scope([gone], len(u.indices), len(v.indices))
            step.require_defined(gone, (self.game.exists(u), self.game.exists(v)))
        reduced, winning = without_arcs(self.game, self.removed), step.use(self.premise, Outcome).winning
        expect_game(step, self.premise, winning, self.game if winning else reduced)
        return Outcome(winning, reduced if winning else self.game)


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
    check_whole(step, game)
    if rank.keys() != game.families.keys():
        raise Refused("each family of the game needs a rank")
    check_table(step, game, rank)
    for (a, b), arc in game.arcs.items():
        u, v = generic(a), generic(b, "@")
        given = [game.exists(u), game.exists(v), arc]
        step.require(at(rank[b], v) <= rank[a], RANK_FALLS, given, (u, v))


class CutRule(Rule, id="cut"):
    """Nobody sees a higher level, and each of the listed levels loses (2.4)."""

    game: Game
    rank: dict[str, Term]
    levels: tuple[tuple[Term, Theorem], ...]

    def conclude(self, step: Step) -> Claim:
        check_rank(step, self.game, self.rank)
        for name, t in self.rank.items():
            u = generic(name)
            listed = any_of(t.equals(level) for level, _ in self.levels)
            step.require(listed, PARTS_COVER, [self.game.exists(u)], (u,))
        for level, premise in self.levels:
            expect_game(step, premise, False, level_game(self.game, self.rank, level))
        return Outcome(False, self.game)


class CutAllLevelsRule(Rule, id="cut_all_levels"):
    """The same, with one premise for every integer `level` (2.4.1)."""

    game: Game
    rank: dict[str, Term]
    level: str
    premise: Theorem

    def conclude(self, step: Step) -> Claim:
        check_rank(step, self.game, self.rank)
        check_names([self.level])
        step.require_fresh([self.level], (self.game, self.rank))
        expect_game(step, self.premise, False, level_game(self.game, self.rank, var(self.level)))
        return Outcome(False, self.game)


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
    step.require(negation(same(a, b)), LEAF_DIFFERS, about=(a, b))
    for viewer, name in game.arcs:
        if viewer == a.family:
            v = generic(name, "@")
            given = [game.exists(v), game.sees(a, v)]
            step.require(same(v, b), IS_LEAF, given, (a, v))
    most = game.hats(b) - (game.guesses(a) * game.hats(b)) // game.hats(a)
    step.require(hats <= most, NEIGHBOUR_PAYS, about=(a, b))
    step.require(hats >= 1, NEIGHBOUR_KEEPS_HAT, about=(a, b))


class Pruning:
    """`without_leaf` again and again, at a cost that does not depend on the rest of the game."""

    def __init__(self, game: Game) -> None:
        self.rest = Game(dict(game.families), dict(game.arcs))
        self._touching: dict[str, list[tuple[str, str]]] = {name: [] for name in game.families}
        for pair in game.arcs:
            for name in pair:
                self._touching[name].append(pair)

    def around(self, vertex: Vertex) -> Game:
        """The rest, with only the arcs at the vertex's family."""
        pairs, (families, arcs, _) = self._touching.get(vertex.family, []), self.rest
        spend(len(pairs))
        return Game(families, {pair: arcs[pair] for pair in pairs if pair in arcs})

    def remove(self, removal: Leaf) -> None:
        ends = Game({v.family: self.rest.family(v) for v in (removal.leaf, removal.neighbour)}, {})
        left = without_leaf(ends, removal).families
        self.rest.families.update(left)
        if removal.leaf.family not in left:
            del self.rest.families[removal.leaf.family]
            for pair in self._touching[removal.leaf.family]:
                self.rest.arcs.pop(pair, None)


class RemoveLeafRule(Rule, id="remove_leaf"):
    """Give the leaf A the colour that he guesses least often, and B a colour at which he does not."""

    premise: Theorem
    game: Game
    removals: tuple[Leaf, ...]

    def conclude(self, step: Step) -> Claim:
        check_whole(step, self.game)
        pruning = Pruning(self.game)
        for removal in self.removals:
            check_leaf(step, pruning.around(removal.leaf), removal)
            pruning.remove(removal)
        expect_game(step, self.premise, False, pruning.rest)
        return Outcome(False, self.game)


class GlueRule(Rule, id="glue"):
    """Two losing games, glued at a vertex that is strong in the second (2.6)."""

    first: Theorem
    kept: Vertex
    second: Theorem
    strong: Vertex

    def conclude(self, step: Step) -> Claim:
        one, other = game_of(step, self.first, False), game_of(step, self.second, False)
        require_vertex(step, one, self.kept)
        require_vertex(step, other, self.strong)
        s, about = other.guesses(self.strong), (self.kept, self.strong)
        step.require(one.guesses(self.kept).equals(s), GLUED_GUESSES_EQUAL, about=about)
        step.require(other.hats(self.strong).equals(s + 1), GLUED_STRONG, about=about)
        step.require(one.hats(self.kept) >= other.hats(self.strong), GLUED_HATS, about=about)
        return Outcome(
            False, grafted(one, {self.kept.family: is_at(self.kept)}, other, Piece(TRUE, self.strong))
        )
