"""Cliques, stars and joins."""

import pytest
from kernel_support import (
    EDGE,
    HINTED,
    OWN,
    SEEN,
    THREE,
    TWO,
    UNDEFINED,
    A,
    Z,
    derive,
    game,
    lift,
    loses,
    n,
    refusal,
    row,
    s,
    v,
    wins,
)

from hatproof.kernel.claims import Outcome
from hatproof.kernel.games import Piece, generic
from hatproof.kernel.listing import listed
from hatproof.kernel.rules.winning import Block
from hatproof.kernel.terms import FALSE, ONE, TRUE, negation


def block(guesses, hats, size=None, name="a"):
    bounds = () if size is None else ((ONE, lift(size)),)
    return Block(name + "[?]" * len(bounds), bounds, lift(guesses), lift(hats))


def test_a_clique_wins_from_a_sum_of_exactly_one():
    assert derive("clique", blocks=(block(1, 2), block(1, 2, name="b")), winning=True).claim == (True, EDGE)
    assert derive("clique", n >= 1, blocks=(block(1, n, n),), winning=True).claim.winning
    assert not derive("clique", n >= 0, blocks=(block(1, n + 1, n),), winning=False).claim.winning


@pytest.mark.parametrize(
    ("blocks", "winning", "reason"),
    [
        ((block(1, n + 1, n),), True, "the sum of g/h to be at least 1"),
        ((), True, "the sum of g/h to be at least 1"),
        ((block(1, n, n),), False, "the sum of g/h to be less than 1"),
        ((block(1, 2), block(1, 2)), True, "two blocks of a clique have the same name"),
        ((block(1, 1), block(1, 1, -1, "b")), False, "blocks of a size that is not negative"),
        ((block(0, 1), block(1, -n, 0, "b")), True, "at least one hat"),
        ((block(1, 1), block(-1, 1, name="b")), False, "a number of guesses that is not negative"),
        ((block(1, OWN, 2),), True, "the index '#0' is used outside its family"),
    ],
)
def test_a_clique_is_refused(blocks, winning, reason):
    with refusal(reason):
        derive("clique", n >= 1, blocks=blocks, winning=winning)


def test_a_star_with_just_enough_leaves():
    claim = derive("star", s >= 1, leaves=THREE ** (s + 1), hats=THREE, guesses=s).claim
    assert claim.winning and claim.game.families["leaf[?]"].hats is s + 1


@pytest.mark.parametrize(
    ("leaves", "hats", "guesses", "reason"),
    [(8, 3, 1, "n >= H^(s+1)"), (9, 3, 0, "s >= 1"), (9, 0, 1, "at least one hat")],
)
def test_a_star_is_refused(leaves, hats, guesses, reason):
    with refusal(reason):
        derive("star", leaves=lift(leaves), hats=lift(hats), guesses=lift(guesses))


def test_a_star_from_a_perfect_hash_family():
    claim = derive("star_from_table", table=((0, 0, 1, 1), (0, 1, 0, 1)), guesses=1).claim
    assert [family.hats.value for family in listed(claim.game).families.values()] == [4, 2, 2]


@pytest.mark.parametrize(
    ("table", "guesses", "reason"),
    [
        ((), 1, "at least one row"),
        (((0, 1), (0,)), 1, "rows of one length"),
        (((0, 1, 2),), 1, "must lie between 0 and 1"),
        (((0, 1, -1),), 1, "must lie between 0 and 1"),
        (((0, 0, 1), (1, 1, 0)), 1, "no row separates the columns (0, 1)"),
        (((),), -5, "a star needs s >= 1"),
    ],
)
def test_a_table_is_refused_even_where_every_obligation_holds(table, guesses, reason):
    with refusal(reason):
        derive("star_from_table", FALSE, table=table, guesses=guesses)


OUTER = game("y:1/2 z:1/2", "y-z")
PATH = game("a:1/2 b:1/4 c:2/4", "a-b b-c")


def join(rule, *hypotheses, **changes):
    arguments = {"inner": wins(PATH), "part": {"b": TRUE, "c": TRUE}, "outer": wins(OUTER)}
    arguments |= {"site": Piece(TRUE, Z), "prefix": ""} | ({"divisors": {}} if rule != "clique_join" else {})
    return derive(rule, *hypotheses, **arguments | changes)


def test_the_joins_multiply_the_labels_of_s_and_hand_it_the_arcs():
    arcs = "a-b b-c b-y c-y"
    assert join("clique_join").claim == Outcome(True, game("a:1/2 b:1/8 c:2/8 y:1/2", arcs))
    reduced = join("predictable_join", divisors={"c": TWO})
    assert reduced.claim == Outcome(True, game("a:1/2 b:1/8 c:1/4 y:1/2", arcs))


def test_each_vertex_of_a_family_gets_its_own_copy():
    outer = wins(row(2, arc=negation(OWN.equals(SEEN))))
    joined = join("clique_join", outer=outer, site=Piece(TRUE, generic("v[?]")), prefix="v[?].")
    arcs = listed(joined.claim.game).arcs
    assert ("v[1].b", "v[2].c") in arcs and ("v[1].a", "v[1].b") in arcs and ("v[1].a", "v[2].b") not in arcs


@pytest.mark.parametrize("rule", ["clique_join", "predictable_join"])
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (lambda: {"inner": loses(PATH)}, "needs a winning game"),
        (lambda: {"outer": loses(OUTER)}, "needs a winning game"),
        (lambda: {"inner": wins(HINTED), "part": {}}, "takes no game with a hint"),
        (lambda: {"outer": wins(OUTER, n >= 1)}, "the hypotheses of its premise"),
        (lambda: {"part": {"b": OWN >= 1}}, "the index '#0' is used outside its family"),
        (lambda: {"part": {"d": TRUE}}, "the game has no vertices 'd'"),
        (lambda: {"outer": wins(row(2, 1)), "site": Piece(TRUE, v(3))}, "the vertex to exist"),
        (lambda: {"outer": wins(row(2, 1)), "site": Piece(TRUE, v(UNDEFINED + 1))}, "a positive divisor"),
        (lambda: {"site": Piece(SEEN >= 1, Z)}, "the index '@0' is used outside its family"),
        (
            lambda: {"outer": wins(row(2, 1)), "site": Piece(SEEN >= 1, generic("v[?]")), "prefix": "v[?]."},
            "the index '@0' is used outside its family",
        ),
        (lambda: {"outer": wins(row(2, 1)), "site": Piece(TRUE, generic("v[?]"))}, "cannot name a family"),
        (lambda: {"outer": wins(EDGE), "site": Piece(TRUE, A)}, "both games have vertices named 'b'"),
    ],
)
def test_either_join_is_refused(rule, changes, reason):
    with refusal(reason):
        join(rule, **changes())


@pytest.mark.parametrize("inner", [PATH, game("a:1/1 c:1/1", "a>c"), game("a:1/1 c:1/1", "c>a")])
def test_a_clique_needs_every_arc(inner):
    with refusal("any two vertices of S to see each other"):
        join("clique_join", inner=wins(inner), part={"a": TRUE, "c": TRUE})


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"divisors": {"c": -TWO}}, "d(u) >= 1"),
        ({"divisors": {"c": THREE}}, "d(u) | g(u)"),
        ({"divisors": {"c": OWN}}, "the index '#0' is used outside its family"),
        ({"part": {"c": TRUE}, "divisors": {"c": TWO}}, "d(u) = 1 where u sees outside S"),
        ({"part": {"a": TRUE, "c": TRUE}}, "at most one vertex of S to see outside S"),
    ],
)
def test_a_predictable_join_is_refused(changes, reason):
    with refusal(reason):
        join("predictable_join", **changes)


def test_a_divisor_divides_the_hats_of_every_vertex_that_is_replaced():
    site = Piece(TRUE, generic("v[?]"))
    with refusal("d(u) | h'(z)"):
        join(
            "predictable_join", divisors={"c": TWO}, outer=wins(row(2, OWN + 1, 3)), site=site, prefix="v[?]."
        )


def test_two_vertices_of_one_family_cannot_both_see_outside():
    inner = wins(row(3, 1, arc=SEEN > OWN))
    with refusal("at most one vertex of S to see outside S"):
        join("predictable_join", inner=inner, part={"v[?]": OWN <= 2})
