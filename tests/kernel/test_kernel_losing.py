"""Half-edges, cuts, leaves and gluing."""

import pytest
from kernel_support import (
    EDGE,
    HINTED,
    NO_HATS,
    OWN,
    SEEN,
    THREE,
    TWO,
    UNDEFINED,
    A,
    B,
    C,
    Z,
    derive,
    game,
    k,
    loses,
    n,
    refusal,
    row,
    v,
    wins,
)

from hatproof.kernel.claims import Outcome
from hatproof.kernel.games import Piece
from hatproof.kernel.rules.losing import Leaf, level_game
from hatproof.kernel.terms import ONE, TRUE, ZERO


def blind(premise, whole, viewers="a", seen=B, condition=TRUE):
    return derive(
        "remove_half_edges", premise=premise, game=whole, viewers=viewers, seen=Piece(condition, seen)
    )


def test_a_half_edge_goes_in_either_direction():
    assert blind(wins(EDGE), EDGE).claim == Outcome(True, game("a:2/2 b:1/2", "b>a"))
    whole = game("a:1/5 b:1/2", "a-b")
    assert blind(loses(game("a:2/5 b:1/2", "b>a")), whole).claim == Outcome(False, whole)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (lambda: blind(wins(HINTED), HINTED._replace(hint=None)), "takes no game with a hint"),
        (lambda: blind(loses(game("a:2/4 b:1/2", "b>a")), HINTED), "takes no game with a hint"),
        (lambda: blind(wins(EDGE), NO_HATS), "at least one hat"),
        (lambda: blind(wins(game("a:1/1 b:1/2")), game("a:1/1 b:1/2")), "u to see v"),
        (lambda: blind(wins(EDGE), EDGE, condition=SEEN >= 1), "the index '@0' is used outside its family"),
        (lambda: blind(wins(EDGE), row(2), "v[?]", v(SEEN)), "the index '@0' is used outside its family"),
        (lambda: blind(wins(EDGE), row(2, arc=SEEN > OWN), "v[?]", v(OWN + 1)), "the vertex to exist"),
        (lambda: blind(loses(game("a:1/2 b:1/2", "b>a")), EDGE), "about another game"),
        (lambda: blind(wins(game("a:2/2 b:1/2", "b>a")), EDGE), "about another game"),
    ],
)
def test_removing_half_edges_is_refused(step, reason):
    with refusal(reason):
        step()


ARC = game("a:1/2 b:1/2", "a>b")
RANK = {"a": ONE, "b": ZERO}


def cut(whole=ARC, rank=RANK, levels=((0, "b:1/2"), (1, "a:1/2")), outcome=loses):
    premises = tuple((ZERO + level, outcome(game(labels))) for level, labels in levels)
    return derive("cut", game=whole, rank=rank, levels=premises)


def test_a_cut_along_which_nobody_looks_up():
    assert cut().claim == Outcome(False, ARC)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"whole": EDGE}, "a rank that never rises along an arc"),
        ({"whole": HINTED}, "takes no game with a hint"),
        ({"rank": {"a": ONE}}, "each family of the game needs a rank"),
        ({"rank": {"a": OWN, "b": OWN}}, "the index '#0' is used outside its family"),
        ({"rank": {"a": ONE, "b": UNDEFINED}}, "a positive divisor"),
        ({"levels": ((0, "b:1/2"),)}, "each vertex to lie in one of the parts"),
        ({"levels": ((0, "b:1/2"), (1, "a:1/3"))}, "about another game"),
        ({"outcome": wins}, "needs a losing game"),
    ],
)
def test_a_cut_is_refused(changes, reason):
    with refusal(reason):
        cut(**changes)


def all_levels(*hypotheses, whole=None, level="k", premise=loses):
    whole, rank = whole or row(n, arc=SEEN < OWN), {"v[?]": OWN}
    below = premise(level_game(whole, rank, k))
    return derive("cut_all_levels", *hypotheses, game=whole, rank=rank, level=level, premise=below)


def test_a_cut_into_any_number_of_levels():
    assert all_levels().claim == Outcome(False, row(n, arc=SEEN < OWN))


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (lambda: all_levels(whole=row(n, arc=SEEN > OWN)), "a rank that never rises along an arc"),
        (lambda: all_levels(level="#0"), "'#0' cannot be a name"),
        (lambda: all_levels(level="m"), "about another game"),
        (lambda: all_levels(k <= 0), "k must be a fresh variable"),
        (lambda: all_levels(whole=row(k)), "k must be a fresh variable"),
        (
            lambda: all_levels(
                premise=lambda part: derive("assume", claim=Outcome(False, part), fixed=("k",))
            ),
            "k must be a fresh variable",
        ),
        (lambda: all_levels(premise=lambda part: loses(part, k >= 2)), "the hypotheses of its premise"),
    ],
)
def test_a_cut_into_levels_is_refused(step, reason):
    with refusal(reason):
        step()


def pluck(whole, *removals, rest="b:1/2"):
    return derive("remove_leaf", premise=loses(game(rest)), game=whole, removals=removals)


def test_leaves_go_one_after_another():
    whole = game("a:1/3 b:1/3 c:1/3", "a-b b-c")
    assert pluck(whole, Leaf(A, B, TWO), Leaf(B, C, TWO), rest="c:1/2").claim == Outcome(False, whole)


@pytest.mark.parametrize(
    ("whole", "removal", "reason"),
    [
        (EDGE, Leaf(A, B, TWO), "h' <= h(B) - floor(g(A) h(B) / h(A))"),
        (game("a:2/2 b:1/2", "a-b"), Leaf(A, B, ZERO), "B to keep a hat"),
        (game("a:1/3 b:1/3 c:1/3", "a-b a>c"), Leaf(A, B, TWO), "A to see nobody but B"),
        (game("a:1/3"), Leaf(A, A, TWO), "A and B to differ"),
        (row(2, 3), Leaf(v(3), v(1), TWO), "the vertex to exist"),
        (row(2, 3), Leaf(v(1), v(3), TWO), "the vertex to exist"),
        (HINTED, Leaf(A, B, TWO), "takes no game with a hint"),
        (game("a:1/3 b:1/3", "a-b"), Leaf(A, B, ONE), "about another game"),
    ],
)
def test_removing_a_leaf_is_refused(whole, removal, reason):
    with refusal(reason):
        pluck(whole, removal)


FIRST, SECOND = game("a:1/3 b:1/3", "a-b"), game("z:1/2 c:1/3", "z-c")


def glue(first=FIRST, kept=A, second=SECOND, strong=Z, outcome=loses):
    return derive("glue", first=loses(first), kept=kept, second=outcome(second), strong=strong)


def test_the_glued_vertex_keeps_its_first_label():
    assert glue().claim == Outcome(False, game("a:1/3 b:1/3 c:1/3", "a-b a-c"))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"first": game("a:2/3")}, "g1(A) = g2(A)"),
        ({"second": game("z:1/3")}, "h2(A) = g2(A) + 1"),
        ({"first": game("a:1/1")}, "h1(A) >= h2(A)"),
        ({"first": row(2), "kept": v(THREE)}, "the vertex to exist"),
        ({"second": row(2), "strong": v(THREE)}, "the vertex to exist"),
        ({"second": game("z:1/2 b:1/3")}, "both games have vertices named 'b'"),
        ({"outcome": wins}, "needs a losing game"),
        ({"first": HINTED}, "takes no game with a hint"),
    ],
)
def test_gluing_is_refused(changes, reason):
    with refusal(reason):
        glue(**changes)
