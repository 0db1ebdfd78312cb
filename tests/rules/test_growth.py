"""Long proofs take no quadratic work. Sizes and fuel are counted here; benchmarks/speed.py takes times."""

from random import Random

import pytest
from support import proved, refused

from hatproof.checker.tactics.helpers import operands
from hatproof.games import subgraphs
from hatproof.kernel import deriving
from hatproof.kernel.limits import budget
from hatproof.kernel.results import ancestry
from hatproof.kernel.terms import evaluate

EDGE = """import paths  graph Edge vertices a, b edges a -- b
    graph Star(n) for n >= 1 vertices c, u[1..n] edges c -- u[1..n]
    graph K vertices v[1..10] edges v[i] -- v[j] for 1 <= i < j <= 10
    lemma wins: winning Edge with hats 2 by clique
    lemma loses: losing Edge with hats 3, hats 2 at a by clique
"""


def games(report):
    return [step.claim.game for step in ancestry([report["it"]._theorem]) if hasattr(step.claim, "game")]


def test_a_chain_of_copies_keeps_its_names_short_and_its_merged_vertices():
    steps = " ".join(f"let x{k + 1} = x{k}" for k in range(200))
    report = proved(f"""{EDGE} lemma it: winning Edge with hats 2
        proof let x0 = clique(p[1]: 1/2, p[2]: 1/2) {steps}
        by x200 mapping x200.p[1] to b, x200.p[2] to a qed""")
    assert max(name.count(".") for game in games(report) for name in game.families) == 32


def test_the_names_of_a_block_do_not_outlive_it():
    inner = "have h: 1 < 2 proof let t = 1  let e = wins by arith qed"
    proved(f"{EDGE} lemma it: 1 < 2 proof {inner} let t = 2  let e = wins by h qed")
    refused(f"{EDGE} lemma it: 1 < 2 proof {inner} by e qed", "there is no lemma or rule `e`")


def combined(count, claim, rule, premise, equations):
    steps = " ".join(f"let x{k} = {premise}" for k in range(count))
    return f"{EDGE} lemma it: {claim} proof {steps} by {rule}({', '.join(equations)}) qed"


@pytest.mark.parametrize(
    ("claim", "rule", "premise", "equation"),
    [
        ("winning P(129) with hats 4, hats 2 at v[1], v[129]", "product", "wins", "x{0}.b = x{1}.a"),
        ("winning Star(128) with hats 2, hats 2^128 at c", "product", "wins", "x0.a = x{1}.a"),
        ("losing P(129) with hats 3, hats 2 at v[1]", "glue", "loses", "x{0}.b = x{1}.a"),
        ("losing Star(128) with hats 3, hats 2 at c", "glue", "loses", "x{1}.a = x{0}.a"),
    ],
)
def test_many_games_are_merged_in_a_balanced_order(claim, rule, premise, equation):
    report = proved(combined(128, claim, rule, premise, (equation.format(k, k + 1) for k in range(127))))
    assert sum(len(game.families) for game in games(report)) < 128 * 15  # one by one, over 128 * 64


@pytest.mark.slow
def test_the_order_of_the_merges_does_not_change_the_game(monkeypatch):
    def result(text, few):
        monkeypatch.setattr(operands, "_FEW", few)
        game = next(game for game in games(proved(text)) if len(game.families) == 10)
        return {name: evaluate(family.hats, {}) for name, family in game.families.items()}, set(game.arcs)

    generator = Random(3)
    for _ in range(20):
        ends = [[f"x{x}.{generator.choice('ab')}" for x in (k, generator.randrange(k))] for k in range(1, 9)]
        equations = [" = ".join(generator.sample(pair, 2)) for pair in generator.sample(ends, 8)]
        text = combined(9, "winning K with hats 1", "product", "wins", equations)
        assert result(text, 0) == result(text, 100)


def test_the_fuel_for_removing_leaves_is_linear(monkeypatch):
    monkeypatch.setattr(
        deriving, "budget", lambda: budget(600 * 1000)
    )  # a copy of the game for each takes more
    proved("import paths lemma it: losing P(1001) with hats 3 by remove_leaf(clique, v[1..1000])")


def test_the_search_for_a_star_takes_linear_effort(monkeypatch):
    monkeypatch.setattr(subgraphs, "EFFORT", 5 * 300)
    small, large = (
        ([f"{x}{k}" for k in range(301)], [(f"{x}0", f"{x}{k}") for k in range(1, 301)]) for x in "uv"
    )
    found = subgraphs.find_embedding(small, large, lambda u, v: True, {}, {})
    assert found == {f"u{k}": f"v{k}" for k in range(301)}
