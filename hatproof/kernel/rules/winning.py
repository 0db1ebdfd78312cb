"""Cliques, stars and joins (Latyshev and Kokhas, 2.1 to 2.3 and 3.4)."""

from itertools import combinations
from math import comb, lcm
from typing import NamedTuple

from ..claims import Claim, Outcome
from ..games import (
    Family,
    Game,
    Piece,
    Vertex,
    at,
    check_scope,
    copy_indices,
    generic,
    grafted,
    moved,
    over_all,
    same,
    shifted,
)
from ..good_form import SOME_HAT, check_game, check_table, check_whole, game_of, require_vertex
from ..limits import Refused, spend
from ..terms import ONE, TRUE, Formula, Term, choice, fold, formula, negation, num, product, total
from ..theorems import Condition, Rule, Step, Theorem

NATURAL_SIZE = Condition(
    "natural_size", "blocks of a size that is not negative", "no block has a negative size"
)
SHARES_REACH_ONE = Condition(
    "shares_reach_one", "the sum of g/h to be at least 1", "the sum of guesses over hats is at least 1"
)
SHARES_BELOW_ONE = Condition(
    "shares_below_one", "the sum of g/h to be less than 1", "the sum of guesses over hats is less than 1"
)
WHOLE_POSITIVE = Condition("whole_positive", "a whole that is at least 1", "the denominator is positive")
SHARE_FAIR = Condition("share_fair", "shares that bound g/h", "each share bounds guesses over hats")
IS_COMPLETE = Condition("is_complete", "a complete graph", "the graph is complete", "{} does not see {}")
CENTRE_GUESSES = Condition("centre_guesses", "s >= 1", "the centre has a guess")
ENOUGH_LEAVES = Condition("enough_leaves", "n >= H^(s+1)", "there are enough leaves")
PART_IS_CLIQUE = Condition(
    "part_is_clique", "any two vertices of S to see each other", "S is a clique", "{} does not see {}"
)
DIVISOR_POSITIVE = Condition("divisor_positive", "d(u) >= 1", "each divisor is positive")
DIVIDES_GUESSES = Condition(
    "divides_guesses", "d(u) | g(u)", "each divisor divides the guesses of its vertex"
)
DIVIDES_HATS = Condition(
    "divides_hats", "d(u) | h'(z)", "each divisor divides the hats of the vertex that is replaced"
)
LOOKOUT_UNREDUCED = Condition(
    "lookout_unreduced", "d(u) = 1 where u sees outside S", "a vertex that sees outside S is not reduced"
)
ONE_LOOKOUT = Condition(
    "one_lookout", "at most one vertex of S to see outside S", "at most one vertex of S sees outside S"
)


class CliqueBlock(NamedTuple):
    family: str
    bounds: tuple[tuple[Term, Term], ...]
    guesses: Term
    hats: Term


class CliqueRule(Rule, id="clique"):
    """A complete game wins exactly when the sum of g/h is at least 1."""

    blocks: tuple[CliqueBlock, ...]
    winning: bool

    def conclude(self, step: Step) -> Claim:
        families = {
            block.family: Family(block.bounds, TRUE, block.hats, block.guesses) for block in self.blocks
        }
        if len(families) != len(self.blocks):
            raise Refused("two blocks of a clique have the same name")
        spend(20 * len(self.blocks) ** 2)
        arcs = {(a, b): negation(same(generic(a), generic(b, "@"))) for a in families for b in families}
        game = Game(families, {(a, b): arc for (a, b), arc in arcs.items() if a != b or "?" in a})
        check_game(step, game)
        shares: dict[Term, list[Term]] = {}
        for block in self.blocks:
            sizes = [fold(high if low is ONE else high - low + 1) for low, high in block.bounds]
            for size in sizes:
                step.require(size >= 0, NATURAL_SIZE)
            # Even an empty block's hats multiply the inequality.
            step.require(block.hats >= 1, SOME_HAT)
            shares.setdefault(fold(block.hats), []).append(product([*sizes, block.guesses]))
        common = lcm(*(max(1, hats.value) for hats in shares if hats.op == "num"))
        symbolic = [hats for hats in shares if hats.op != "num"]
        scaled = total(
            product(
                [num(common // max(1, hats.value)), total(share), *(h for h in symbolic if h is not hats)]
            )
            for hats, share in shares.items()
        )
        whole = product([num(common), *symbolic])
        if self.winning:
            step.require(scaled >= whole, SHARES_REACH_ONE)
        else:
            step.require(scaled < whole, SHARES_BELOW_ONE)
        return Outcome(self.winning, game)


class SharesRule(Rule, id="shares"):
    """The clique criterion for any labels: g/h is at least (or at most) a vertex's share of the whole."""

    game: Game
    shares: dict[str, Term]
    whole: Term
    winning: bool

    def conclude(self, step: Step) -> Claim:
        game, shares = self.game, self.shares
        check_whole(step, game)
        if shares.keys() != game.families.keys():
            raise Refused("each family of the game needs a share")
        check_table(step, game, shares)
        step.require(self.whole >= 1, WHOLE_POSITIVE)
        for name, share in shares.items():
            u = generic(name)
            sides = share * game.hats(u), game.guesses(u) * self.whole
            step.require(formula("<=" if self.winning else ">=", *sides), SHARE_FAIR, [game.exists(u)], (u,))
        if self.winning:
            _check_clique(step, game, dict.fromkeys(shares, TRUE), IS_COMPLETE)
        added = over_all("sum", game, "#", lambda u: shares[u.family])
        if self.winning:
            step.require(added >= self.whole, SHARES_REACH_ONE)
        else:
            step.require(added < self.whole, SHARES_BELOW_ONE)
        return Outcome(self.winning, game)


def _star(step: Step, leaves: Term, hats: Term, guesses: Term) -> Claim:
    step.require(guesses >= 1, CENTRE_GUESSES)
    families = {
        "centre": Family((), TRUE, hats, guesses),
        "leaf[?]": Family(((ONE, leaves),), TRUE, fold(guesses + 1), ONE),
    }
    game = Game(families, {("centre", "leaf[?]"): TRUE, ("leaf[?]", "centre"): TRUE})
    check_game(step, game)
    return Outcome(True, game)


class StarRule(Rule, id="star"):
    """There is a leaf for each set of s+1 colours of the centre."""

    leaves: Term
    hats: Term
    guesses: Term

    def conclude(self, step: Step) -> Claim:
        claim = _star(step, self.leaves, self.hats, self.guesses)
        step.require(self.leaves >= self.hats ** (self.guesses + 1), ENOUGH_LEAVES)
        return claim


class StarFromTableRule(Rule, id="star_from_table"):
    """Leaf i guesses table[i-1][c] on seeing the colour c."""

    table: tuple[tuple[int, ...], ...]
    guesses: int

    def conclude(self, step: Step) -> Claim:
        if len({len(row) for row in self.table}) != 1:
            raise Refused("the table needs at least one row, and rows of one length")
        if self.guesses < 1:
            raise Refused("a star needs s >= 1")
        claim = _star(step, num(len(self.table)), num(len(self.table[0])), num(self.guesses))
        if any(not 0 <= entry <= self.guesses for row in self.table for entry in row):
            raise Refused(f"the entries of the table must lie between 0 and {self.guesses}")
        size = min(self.guesses, len(self.table[0])) + 1
        spend(len(self.table[0]) * size)
        spend(comb(len(self.table[0]), size) * len(self.table) * size // 4)
        for columns in combinations(range(len(self.table[0])), size):
            if not any(len({row[c] for c in columns}) == size for row in self.table):
                raise Refused(f"the table is no perfect hash family: no row separates the columns {columns}")
        return claim


def _check_site(step: Step, game: Game, site: Piece) -> tuple[Vertex, tuple[Formula, ...]]:
    """The vertex z that goes, with its indices named @k, and what is known of them."""
    if copy_indices(site):
        check_table(step, game, {site.vertex.family: site.condition})
        z = generic(site.vertex.family, "@")
        return z, (game.exists(z), at(site.condition, z))
    step.admit(site.vertex)
    check_scope([site.condition])
    require_vertex(step, game, site.vertex)
    return site.vertex, ()


def _joined(
    inner: Game, part: dict[str, Formula], divisors: dict[str, Term], outer: Game, site: Piece, prefix: str
) -> Claim:
    game, count = grafted(inner, part, outer, site, prefix), copy_indices(site)
    for name, condition in part.items():
        family, inside = game.families[prefix + name], shifted(condition, count)
        d, z = shifted(divisors.get(name, ONE), count), moved(site.vertex, generic(prefix + name))
        game.families[prefix + name] = family._replace(
            hats=fold(choice(inside, family.hats * (outer.hats(z) // d), family.hats)),
            guesses=fold(choice(inside, (family.guesses // d) * outer.guesses(z), family.guesses)),
        )
    return Outcome(True, game)


def _member(game: Game, part: dict[str, Formula], name: str, sigil: str) -> tuple[Vertex, list[Formula]]:
    u = generic(name, sigil)
    return u, [game.exists(u), at(part[name], u)]


def _check_clique(step: Step, game: Game, part: dict[str, Formula], condition: Condition) -> None:
    for a in part:
        for b in part:
            (u, u_in), (v, v_in) = _member(game, part, a, "#"), _member(game, part, b, "@")
            step.require(game.sees(u, v), condition, [*u_in, *v_in, negation(same(u, v))], (u, v))


class CliqueJoinRule(Rule, id="clique_join"):
    """The clique S = `part` of the inner game takes the place of a vertex z of the outer (Lemma 2.2)."""

    inner: Theorem
    part: dict[str, Formula]
    outer: Theorem
    site: Piece
    prefix: str

    def conclude(self, step: Step) -> Claim:
        first, second = game_of(step, self.inner, True), game_of(step, self.outer, True)
        check_table(step, first, self.part)
        _check_site(step, second, self.site)
        _check_clique(step, first, self.part, PART_IS_CLIQUE)
        return _joined(first, self.part, {}, second, self.site, self.prefix)


class PredictableJoinRule(Rule, id="predictable_join"):
    """The same for an S whose guesses can be worked out by those who see it (Theorem 2.3)."""

    inner: Theorem
    part: dict[str, Formula]
    divisors: dict[str, Term]
    outer: Theorem
    site: Piece
    prefix: str

    def conclude(self, step: Step) -> Claim:
        first, second = game_of(step, self.inner, True), game_of(step, self.outer, True)
        check_table(step, first, self.part)
        check_table(step, first, self.divisors)
        z, z_in = _check_site(step, second, self.site)
        for name in self.part:
            (u, u_in), d = _member(first, self.part, name, "#"), self.divisors.get(name, ONE)
            step.require(d >= 1, DIVISOR_POSITIVE, u_in, (u,))
            step.require(d.divides(first.guesses(u)), DIVIDES_GUESSES, u_in, (u,))
            step.require(d.divides(second.hats(z)), DIVIDES_HATS, [*u_in, *z_in], (u, z))
        exits = [(a, b) for a, b in first.arcs if a in self.part and self.part.get(b) is not TRUE]

        def looking_out(a: str, b: str, sigils: tuple[str, str]) -> tuple[Vertex, list[Formula]]:
            (u, u_in), v = _member(first, self.part, a, sigils[0]), generic(b, sigils[1])
            outside = negation(at(self.part[b], v)) if b in self.part else TRUE
            return u, [*u_in, first.exists(v), outside, first.sees(u, v)]

        for position, (a, b) in enumerate(exits):
            u, u_out = looking_out(a, b, ("#", "@"))
            step.require(self.divisors.get(a, ONE).equals(1), LOOKOUT_UNREDUCED, u_out, (u,))
            for c, e in exits[position:]:
                v, v_out = looking_out(c, e, ("##", "@@"))
                step.require(same(u, v), ONE_LOOKOUT, u_out + v_out, (u, v))
        return _joined(first, self.part, self.divisors, second, self.site, self.prefix)
