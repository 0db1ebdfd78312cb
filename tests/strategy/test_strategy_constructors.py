"""Each constructor's strategy, on every placement of small games."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from random import Random

import pytest
from strategy_support import clique, derive, from_text, played, wins

from hatproof.kernel.games import Piece, Vertex, generic
from hatproof.kernel.limits import Exhausted
from hatproof.kernel.rules.winning import Block
from hatproof.kernel.terms import ONE, TRUE, num, var
from hatproof.strategy import colours
from hatproof.strategy.evaluator import Evaluator
from hatproof.strategy.sages import Guesser
from hatproof.strategy.testing import sample


@pytest.fixture(autouse=True, params=["listed", "recipes"])
def both_kinds_of_set(request, monkeypatch):
    if request.param == "recipes":
        monkeypatch.setattr(colours, "FEW", 0)


def at(name):
    return Piece(TRUE, Vertex(name))


def test_cliques():
    labels = [(g, h) for h in range(1, 5) for g in range(h + 2)]
    for size in (1, 2, 3):
        for chosen in combinations_with_replacement(labels, size):
            if sum(Fraction(g, h) for g, h in chosen) >= 1 and (size < 3 or sum(g for g, _ in chosen) < 5):
                assert wins(played(clique(**dict(zip("abc", chosen))))), chosen


def test_a_clique_whose_labels_depend_on_indices():
    text = """graph K vertices v[1..3] edges v[i] -- v[j] for 1 <= i < j <= 3
        lemma it: winning K with hats 6, guesses i at v[i] for 1 <= i <= 3 by clique"""
    assert wins(from_text(text))


@pytest.mark.parametrize(("hats", "guesses"), [(1, 1), (1, 5), (2, 1), (3, 1), (2, 2)])
def test_stars(hats, guesses):
    assert wins(played(derive("star", leaves=hats ** (guesses + 1), hats=hats, guesses=guesses)))


@pytest.mark.parametrize(("hats", "guesses", "busy"), [(4, 1, 6), (4, 2, 4), (5, 3, 5)])
def test_the_centre_of_a_large_star_names_what_the_leaves_miss(hats, guesses, busy):
    leaves = hats ** (guesses + 1)
    strategy = played(derive("star", leaves=leaves, hats=hats, guesses=guesses))
    centre, sages = Guesser(strategy, 0), [Guesser(strategy, k) for k in range(1, busy + 1)]
    for view in product(range(guesses + 1), repeat=busy):
        named = centre.guess(view + (0,) * (leaves - busy))
        for colour in range(hats):
            assert colour in named or any(own in leaf.guess([colour]) for own, leaf in zip(view, sages))


@pytest.mark.parametrize(
    ("table", "guesses"),
    [(((0, 0, 1, 1), (0, 1, 0, 1)), 1), (((0, 1, 2, 2), (2, 2, 0, 1)), 2), (((0, 1),), 3), (((0,),), 1)],
)
def test_stars_from_tables(table, guesses):
    assert wins(played(derive("star_from_table", table=table, guesses=guesses)))


def test_hints():
    count = 0
    for old_hats, hats in product(range(1, 7), repeat=2):
        for old_width, width in product(range(1, old_hats + 1), range(1, hats + 1)):
            if old_width * hats % old_hats == 0:
                guesses = width - width * old_width // old_hats
                base = derive("hint_base", name="b", hats=old_hats, guesses=old_width, width=old_width)
                step = derive(
                    "hint_transfer", premise=base, name="a", hats=hats, guesses=guesses, width=width
                )
                assert wins(played(step)) and wins(played(derive("hint_to_hats", premise=step)))
                count += 1
    assert count > 200


def test_a_hint_survives_copies_and_embeddings():
    text = """import paths
        lemma it: winning P(3) with guesses 2, hats 6, hats 5 at v[2], hint 2 at v[3]
        proof let x = hinted(2, 2) by x mapping x.v[i] to v[i+1] qed"""
    assert wins(from_text(text))


@pytest.mark.parametrize("pointwise", [False, True])
def test_embedding_with_fewer_hats_and_an_idle_sage(pointwise):
    small = derive("clique", blocks=(Block("u[?]", ((ONE, num(3)),), ONE, num(3)),), winning=True)
    large = derive("clique", blocks=(Block("v[?]", ((ONE, num(4)),), ONE, num(2)),), winning=True)
    mapping = {
        "u[?]": (Piece(var("#0").equals(1), Vertex("v[?]", (num(4),))), Piece(TRUE, generic("v[?]"))),
    }
    if pointwise:
        mapping = {f"u[{k}]": (at(f"v[{5 - k}]"),) for k in (1, 2, 3)}
    strategy = played(
        derive("embed", premise=small, game=large.claim.game, mapping=mapping, pointwise=pointwise)
    )
    assert wins(strategy)
    assert not any(Guesser(strategy, 0).guess(view).size for view in product(range(2), repeat=3))


@pytest.mark.parametrize(
    "labels", [((1, 2), (1, 4), (1, 4)), ((0, 1), (1, 2), (3, 6)), ((1, 3), (2, 3), (0, 2))]
)
@pytest.mark.parametrize("part", ["", "a", "b", "ab", "bc", "abc"])
def test_clique_join(labels, part):
    inner, outer = clique(**dict(zip("abc", labels))), clique(z=(2, 3), t=(1, 3))
    joined = derive(
        "clique_join", inner=inner, part=dict.fromkeys(part, TRUE), outer=outer, site=at("z"), prefix=""
    )
    assert wins(played(joined))


@pytest.mark.parametrize("divisors", [(1, 1), (2, 1), (1, 4), (2, 2), (2, 4)])
@pytest.mark.parametrize("z", [(1, 4), (3, 4), (0, 4), (5, 4)])
def test_substitution(divisors, z):
    joined = derive(
        "predictable_join",
        inner=clique(a=(2, 6), b=(4, 6)),
        part={"a": TRUE, "b": TRUE},
        divisors=dict(zip("ab", map(num, divisors))),
        outer=clique(z=z, t=(max(0, 4 - z[0]), 4)),
        site=at("z"),
        prefix="",
    )
    assert wins(played(joined))


@pytest.mark.parametrize("s", [1, 2, 3])
def test_a_predictable_set_that_one_sage_looks_out_of(s):
    assert wins(from_text("import joins lemma it(s) for s >= 1: " + PAW, s=s))


PAW = "winning Paw with hats 2 at a, hats 4s at b, hats 2s at c, hats s at t, guesses s-1 at t by paw_wins(s)"


@pytest.mark.parametrize("rule", ["clique_join", "predictable_join"])
@pytest.mark.parametrize("condition", [TRUE, var("#0") >= 2, var("#0") >= 9])
def test_a_copy_for_each_vertex_of_a_family(rule, condition):
    outer = derive("clique", blocks=(Block("z[?]", ((ONE, num(2)),), ONE, num(2)),), winning=True)
    more = {"divisors": {"a": num(2)}} if rule == "predictable_join" else {}
    site, inner = Piece(condition, generic("z[?]")), clique(a=(2, 3), b=(1, 3))
    part = {"a": TRUE, "b": TRUE}
    assert wins(played(derive(rule, inner=inner, part=part, outer=outer, site=site, prefix="z[?].", **more)))


def blinded(theorem, viewer, seen):
    return derive("remove_half_edges", premise=theorem, game=theorem.claim.game, viewers=viewer, seen=seen)


@pytest.mark.parametrize("arcs", ["ab", "ab ac", "ab ba", "ab cb ad", "ab ac ad", "ca da", "bd"])
def test_half_edges(arcs):
    theorem = clique(a=(1, 6), b=(1, 2), c=(1, 3), d=(0, 1))
    for viewer, seen in arcs.split():
        theorem = blinded(theorem, viewer, at(seen))
    assert wins(played(theorem))


def test_half_edges_with_huge_labels():
    n = 10**30
    strategy = played(blinded(clique(a=(n, 6 * n), b=(1, 3), c=(1, 2)), "a", at("b")))
    assert Guesser(strategy, 0).guess([1]).size == 3 * n
    assert sample(Evaluator(strategy), Random(0), 200).losing is None
    with pytest.raises(Exhausted, match="too many colours"):
        played(blinded(clique(a=(1, 2 * n), b=(n, n)), "a", at("b")))


def test_half_edges_of_a_whole_family():
    blocks = (Block("u[?]", ((ONE, num(2)),), ONE, num(6)), Block("v[?]", ((ONE, num(2)),), ONE, num(3)))
    theorem = blinded(derive("clique", blocks=blocks, winning=True), "u[?]", Piece(TRUE, generic("v[?]")))
    assert wins(played(theorem))


def test_given_tables_may_repeat_colours_and_name_wrong_ones():
    game = clique(a=(3, 2), b=(1, 2)).claim.game
    assert wins(played(derive("strategy", game=game, tables=(((0, 0, 7), (1, -1)), ((1,), (0,))))))
