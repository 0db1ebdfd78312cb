"""Theorems about all graphs: applying them, and the errors in stating them."""

import pytest
from support import DATA, check, library_report, proved, refused, run

START = """import leaves import paths import petals
lemma pair: winning P(2) with hats 2 by clique
"""
USES = {
    "to a symbolic game of several families": """
        lemma it(s, n) where t = s(s+1) for s >= 1, n >= 2t (4t-2)^(s+1):
          winning Leaf(Pe(n), stem) with guesses s, hats 4t-2, hats 8t-4 at stem, hats 2 at a, guesses 1 at a
        by RULE(large_petal(s, n), stem)""",
    "to a concrete game": "lemma it: winning P(3) with hats 2, hats 4 at v[2] by RULE(pair, v[2])",
    "to its own result": """
        lemma it(G: winning, b: G):
          winning Leaf(Leaf(G, b), a) with hats 2 at new.a, hats 4 at a, hats 2 G.h(b) at b
        by RULE(RULE(G, b), a)""",
    "inside an induction": """
        lemma it(n) for n >= 2: winning P(n) with hats 4, hats 2 at v[1], v[n]
        by induction on n from 2 base by pair step by RULE(it(n), v[n]) mapping a to v[n+1] qed""",
}
CITED = "axiom cited(G: winning, b: G): winning Leaf(G, b) with hats 2 at a, hats 2 G.h(b) at b\n"


@pytest.mark.parametrize("use", USES)
def test_a_constructor_applies(use):
    proved(START + USES[use].replace("RULE", "leaf_wins"))


@pytest.mark.parametrize("use", USES)
def test_an_axiom_applies_and_makes_its_users_conditional(use):
    report = check(START + CITED + USES[use].replace("RULE", "cited"))
    assert (report["pair"].status, report["it"].status) == ("proved", "conditional")
    assert report["it"].axioms == ("cited",)


def test_a_constructor_gives_no_more_than_it_states():
    text = START + USES["to a symbolic game of several families"].replace("RULE", "leaf_wins")
    refused(text.replace("8t-4", "8t-3"), "no vertex has more hats")


def test_a_hypothesis_that_is_plainly_false_is_named():
    three = "lemma three(G: winning, b: G) for G.g(b) = 1, G.h(b) = 3, G.size > 1: winning G by G\n"
    refused(START + three + "lemma it: winning P(2) with hats 2 by three(pair, v[1])", "G.h(b) = 3")


def test_a_counterexample_has_a_table_for_each_function():
    claim = "sum(f(i) for 1 <= i <= n) >= g(1, n) + f(1)"
    error = refused(f"lemma it(n, f(i), g(i, j)) for n >= 2: {claim} by arith", "false at")
    values = error.counterexample
    n = values["n"]
    assert n >= 2 and sum(values[f"f({i})"] for i in range(2, n + 1)) < values[f"g(1, {n})"]
    assert [note.split()[1][0] for note in error.notes if note.startswith("with")] == ["f", "g"]


def test_a_counterexample_says_when_a_graph_has_no_arcs():
    refused("lemma it(G: graph, b: G, c: G) for b != c: G.sees(b, c) by arith", "no arcs in G")


ROUTINE = {
    "a guess is a quotient and any remainder": """
        theorem scale(G: winning, r) for r >= 1:
          winning G with hats r G.h(x) at x for x in G, guesses r G.g(x) at x for x in G
        proof
          let old = run(G, x: floor(colour(x)/r) for x in G)
          by strategy(x: (r old.says(x) + j for 0 <= j < r) for x in G)
        qed""",
    "a bound number solves an equation": """
        lemma it(a, c, n) for 2a + 1 < c < 2a + n - 1: exists(c = 2a + j for 1 <= j <= n) by arith""",
    "each sage of a clique bets on one sum": """import sums
        graph K(n) for n >= 1 vertices v[1..n] edges v[i] -- v[j] for 1 <= i < j <= n
        theorem it(n) for n >= 1: winning K(n) with hats n
        by strategy(v[i]: (i - sum(colour(v[j]) for 1 <= j <= n and j != i)) mod n for 1 <= i <= n)
        using proof
          let S = sum(colour(v[j]) for 1 <= j <= n)
          let w = (S - 1) mod n + 1
          have apart: sum(colour(v[j]) for 1 <= j <= n and j != w) = S - colour(v[w])
            by sum_without(f(j): colour(v[j]), w, 1, n)
          have right: (w - (S - colour(v[w]))) mod n = colour(v[w]) by arith
          by arith
        qed""",
}


@pytest.mark.parametrize("name", ROUTINE)
def test_a_routine_step_needs_no_help(name):
    proved(ROUTINE[name])


def test_the_appendix_ends_a_strategy_in_a_contradiction(tmp_path):
    (tmp_path / "it.hat").write_text("""graph Pair vertices a, b edges a -- b
        lemma it: winning Pair with hats 2 by strategy(a: colour(b), b: 1 - colour(a))
        using proof have differ: colour(a) != colour(b) by arith by arith qed""")
    appendix = run("latex", tmp_path / "it.hat").out
    assert "contradiction" in appendix and "0 =" not in appendix


TWO = "lemma two(f(i, j)): f(1, 2) = f(1, 2) by arith\n"


@pytest.mark.parametrize(
    ("text", "culprit", "reason"),
    [
        ("def f(k) = f(k+1)", "f(k+1)", "this may not end"),
        ("lemma it(f(i)): f(1, 2) = 0 by arith", "f(1, 2)", "`f` takes 1 argument, but is given 2"),
        (TWO + "lemma it: 0 = 0 by two(f(i): i)", "f(i): i", "is given 1 argument, but takes 2"),
        (TWO + "lemma it(g(i)): 0 = 0 by two(g)", "g)", "`f` is a function of 2"),
        ("lemma it(G: graph, H: graph, b: G): H.sees(b, b) by arith", "b, b", "`b` is a vertex of G"),
        (START + "lemma it: winning P(3) with hats 2 by leaf_wins(pair, stem)", "stem", "no vertex `stem`"),
        (START + "lemma it: winning P(3) with hats 2 by leaf_wins(pair, v[3])", "leaf_wins", "to exist"),
        ("lemma it(G: winning, H: winning, b: G): winning H with hats 2 at b by H", "b by", "a vertex of G"),
        ("lemma it(G: graph, b: G): G.h(b) >= 1 by arith", "G.h", "`G.h` does not exist"),
        ("lemma it(G: winning): winning G by strategy(v[1]: 0)", "v[1]: 0", "this game has no vertex `v[i]`"),
        (START + "lemma it: winning P(2) with hats 2 by strategy(v[1]: color(v[2]))", "color", "`colour`?"),
    ],
)
def test_a_mistake_is_named_at_its_place(text, culprit, reason):
    error = refused(text, reason)
    assert text.splitlines()[error.line - 1][error.column - 1 :].startswith(culprit)


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("f(k-1) + 1", "calls itself too deeply"),
        pytest.param("sum(i^2 mod 7 for 1 <= i <= k)", "out of fuel", marks=pytest.mark.slow),
    ],
)
def test_unfolding_is_bounded(definition, reason):
    report = check(f"def f(k) = if k <= 0 then 0 else {definition} lemma it: f(10^12) = 5 by arith")
    assert report["it"].status == "undecided" and reason in report.diagnostics[0].message


EXAMPLES = {
    "general": ["all_graphs", "leaves", "sums", "sylvester"],
    "constructors": ["cones", "cycle_games", "ears", "local_lemma"],
    "losing": ["adversaries", "degenerate"],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_library_certifies_the_example_statements(name, tmp_path):
    source, certificate = DATA / "examples" / f"{name}.hat", tmp_path / "library.json"
    certificate.write_text(library_report(*EXAMPLES[name]).certificate())
    verified = run("verify", certificate, "--against", source)
    assert verified.status == 0, verified.err
    (tmp_path / "other.hat").write_text(source.read_text().replace(" at a,", " + 1 at a,"))
    assert "has another statement" in run("verify", certificate, "--against", tmp_path / "other.hat").err


BOUNDS = """import paths import twins
theorem order(G: graph): HG(G) <= G.size by clique
theorem doubled(G: graph, q) for q >= 1 given wins: winning G with hats q then HG_2(G) >= q by wins
theorem weaker(G: graph, q) for q >= 1 given low: HG(G) >= q then HG_2(G) >= q by low
theorem looser(G: graph, q) for q >= 1 given high: HG(G) <= q then HG(G) <= q+1 by high
theorem harder(G: graph, q) for q >= 1 given loses: losing G with hats q then losing G with hats q+1 by loses
"""


@pytest.mark.parametrize(
    "text",
    [
        "(n) for n >= 2: HG_2(P(n)) >= 2 by doubled(P(n), 2, long_path(1, n))",
        "(n) for n >= 2: HG_2(P(n)) >= 2 by weaker(P(n), 2, long_path(1, n))",
        "(n) for n >= 1: HG(P(n)) <= 3 by looser(P(n), 2, hg_path(1))",
        "(n) for n >= 1: losing P(n) with hats 4 by harder(P(n), 3, hg_path(1))",
        "(n) for n >= 1: HG(P(n)) <= n+1 by order(P(n+1))",
        "(G: graph, b: G): HG(Untwinned(G, b)) <= G.size by order(G)",
        ": exists n for n >= 1: HG(P(n)) >= 2 by exists(n: 2, long_path(1, 2))",
    ],
)
def test_bounds_and_games_serve_each_other_as_arguments(text):
    proved(BOUNDS + "lemma it" + text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(n) for n >= 2: HG_2(P(n)) >= 3 by weaker(P(n), 3, long_path(1, n))", "embed needs"),
        ("(n) for n >= 1: HG(P(n+1)) <= n by order(P(n))", "embed needs"),
        ("(G: graph) given p: HG(G) >= 2 then winning G with hats 2 by p", "out of a lower bound"),
        ("(G: graph) for forall(G.sees(x, y) for x, y in G): 1 = 1 by arith", "`x in G, y in G`"),
    ],
)
def test_what_a_bound_does_not_give(text, reason):
    refused(BOUNDS + "lemma it" + text, reason)


ACYCLIC = """
theorem acyclic(G: graph, rank(x: G)) for forall(rank(y) SIGN rank(x) for x in G, y in G, G.sees(x, y)):
  losing G with hats 2
by cut mapping x to (rank(x), x)  level r by clique  qed
"""


def test_a_new_name_in_a_mapping_is_each_vertex_of_an_unknown_graph():
    proved(ACYCLIC.replace("SIGN", "<"))
    refused(ACYCLIC.replace("SIGN", "<="), "cut needs")
