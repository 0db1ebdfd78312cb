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
    same,
    shifted,
)
from ..good_form import check_game, check_table, game_of, require_vertex
from ..limits import Refused, spend
from ..terms import ONE, TRUE, Formula, Term, choice, fold, negation, num, product, total
from ..theorems import Step, Theorem, rule


class Block(NamedTuple):
    family: str
    bounds: tuple[tuple[Term, Term], ...]
    guesses: Term
    hats: Term


@rule
def clique(step: Step, blocks: tuple[Block, ...], winning: bool) -> Claim:
    """A complete game wins exactly when the sum of g/h is at least 1."""
    families = {block.family: Family(block.bounds, TRUE, block.hats, block.guesses) for block in blocks}
    if len(families) != len(blocks):
        raise Refused("two blocks of a clique have the same name")
    spend(20 * len(blocks) ** 2)
    arcs = {(a, b): negation(same(generic(a), generic(b, "@"))) for a in families for b in families}
    game = Game(families, {(a, b): arc for (a, b), arc in arcs.items() if a != b or "?" in a})
    check_game(step, game)
    shares: dict[Term, list[Term]] = {}
    for block in blocks:
        sizes = [fold(high if low is ONE else high - low + 1) for low, high in block.bounds]
        for size in sizes:
            step.require(size >= 0, "blocks of a size that is not negative")
        # Even an empty block's hats multiply the inequality.
        step.require(block.hats >= 1, "at least one hat")
        shares.setdefault(fold(block.hats), []).append(product([*sizes, block.guesses]))
    common = lcm(*(max(1, hats.value) for hats in shares if hats.op == "num"))
    symbolic = [hats for hats in shares if hats.op != "num"]
    scaled = total(
        product([num(common // max(1, hats.value)), total(share), *(h for h in symbolic if h is not hats)])
        for hats, share in shares.items()
    )
    whole = product([num(common), *symbolic])
    if winning:
        step.require(scaled >= whole, "the sum of g/h to be at least 1")
    else:
        step.require(scaled < whole, "the sum of g/h to be less than 1")
    return Outcome(winning, game)


def _star(step: Step, leaves: Term, hats: Term, guesses: Term) -> Claim:
    step.require(guesses >= 1, "s >= 1")
    families = {
        "centre": Family((), TRUE, hats, guesses),
        "leaf[?]": Family(((ONE, leaves),), TRUE, fold(guesses + 1), ONE),
    }
    game = Game(families, {("centre", "leaf[?]"): TRUE, ("leaf[?]", "centre"): TRUE})
    check_game(step, game)
    return Outcome(True, game)


@rule
def star(step: Step, leaves: Term, hats: Term, guesses: Term) -> Claim:
    """There is a leaf for each set of s+1 colours of the centre."""
    claim = _star(step, leaves, hats, guesses)
    step.require(leaves >= hats ** (guesses + 1), "n >= H^(s+1)")
    return claim


@rule
def star_from_table(step: Step, table: tuple[tuple[int, ...], ...], guesses: int) -> Claim:
    """Leaf i guesses table[i-1][c] on seeing the colour c."""
    if len({len(row) for row in table}) != 1:
        raise Refused("the table needs at least one row, and rows of one length")
    if guesses < 1:
        raise Refused("a star needs s >= 1")
    claim = _star(step, num(len(table)), num(len(table[0])), num(guesses))
    if any(not 0 <= entry <= guesses for row in table for entry in row):
        raise Refused(f"the entries of the table must lie between 0 and {guesses}")
    size = min(guesses, len(table[0])) + 1
    spend(len(table[0]) * size)
    spend(comb(len(table[0]), size) * len(table) * size // 4)
    for columns in combinations(range(len(table[0])), size):
        if not any(len({row[c] for c in columns}) == size for row in table):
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


@rule
def clique_join(
    step: Step, inner: Theorem, part: dict[str, Formula], outer: Theorem, site: Piece, prefix: str
) -> Claim:
    """The clique S = `part` of the inner game takes the place of a vertex z of the outer (Lemma 2.2)."""
    first, second = game_of(step, inner, True), game_of(step, outer, True)
    check_table(step, first, part)
    _check_site(step, second, site)
    for a in part:
        for b in part:
            (u, u_in), (v, v_in) = _member(first, part, a, "#"), _member(first, part, b, "@")
            given = [*u_in, *v_in, negation(same(u, v))]
            step.require(first.sees(u, v), "any two vertices of S to see each other", given, (u, v))
    return _joined(first, part, {}, second, site, prefix)


@rule
def predictable_join(
    step: Step,
    inner: Theorem,
    part: dict[str, Formula],
    divisors: dict[str, Term],
    outer: Theorem,
    site: Piece,
    prefix: str,
) -> Claim:
    """The same for an S whose guesses can be worked out by those who see it (Theorem 2.3)."""
    first, second = game_of(step, inner, True), game_of(step, outer, True)
    check_table(step, first, part)
    check_table(step, first, divisors)
    z, z_in = _check_site(step, second, site)
    for name in part:
        (u, u_in), d = _member(first, part, name, "#"), divisors.get(name, ONE)
        step.require(d >= 1, "d(u) >= 1", u_in, (u,))
        step.require(d.divides(first.guesses(u)), "d(u) | g(u)", u_in, (u,))
        step.require(d.divides(second.hats(z)), "d(u) | h'(z)", [*u_in, *z_in], (u, z))
    exits = [(a, b) for a, b in first.arcs if a in part and part.get(b) is not TRUE]

    def looking_out(a: str, b: str, sigils: tuple[str, str]) -> tuple[Vertex, list[Formula]]:
        (u, u_in), v = _member(first, part, a, sigils[0]), generic(b, sigils[1])
        outside = negation(at(part[b], v)) if b in part else TRUE
        return u, [*u_in, first.exists(v), outside, first.sees(u, v)]

    for position, (a, b) in enumerate(exits):
        u, u_out = looking_out(a, b, ("#", "@"))
        step.require(divisors.get(a, ONE).equals(1), "d(u) = 1 where u sees outside S", u_out, (u,))
        for c, e in exits[position:]:
            v, v_out = looking_out(c, e, ("##", "@@"))
            step.require(same(u, v), "at most one vertex of S to see outside S", u_out + v_out, (u, v))
    return _joined(first, part, divisors, second, site, prefix)
