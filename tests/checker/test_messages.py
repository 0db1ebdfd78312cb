"""Mistakes that authors make, and what they are told."""

import pytest
from support import check, proved, refused

from hatproof import check_file

EDGE = "graph Edge vertices a, b edges a -- b\n"
WINS = EDGE + "lemma x: winning Edge with hats 2 "
LOSES = EDGE + "lemma x: losing Edge with hats 3 "


@pytest.mark.parametrize(
    "text, advice",
    [
        (WINS + "by cliqe", "did you mean `clique`?"),
        ("import paths lemma a: HG(Path) = 2 by hg_pth(1)", "did you mean `hg_path`?"),
        ("import paths lemma a: HG(Paths) = 2 by hg_path(1)", "did you mean `Path`?"),
        ("import path", "did you mean `paths`?"),
        (EDGE + "lemma x: wining Edge with hats 2 by clique", "did you mean `winning`?"),
        (EDGE + "lemma x: winning Edge with hat 2 by clique", "did you mean `hats`?"),
        (EDGE + "lemma x: winning Edge with hats 2, gueses 1 by clique", "did you mean `guesses`?"),
        (WINS + "by clique\nlema y: 1 = 1 by arith", "did you mean `lemma`?"),
        ("graph G vertices stem edges stme -- stem", "did you mean `stem`?"),
        (WINS + "by star(leafs: 1, hats: 2)", "did you mean `leaves`?"),
        ("lemma a(t, n): 2tn >= 0 by arith", "did you mean `2t n`?"),
        ("lemma a(n) n >= 1 by arith", "expected `:`, `for`, `given` or `where`, but found `n`"),
        ("lemma a(sum): 1 = 1 by arith", "reserved word"),
        ("lemma a(n, n): 1 = 1 by arith", "bound already"),
        ("lemma a: 1 = 1 by arith lemma a: 2 = 2 by arith", "declared twice"),
        ("graph Planar vertices a", "built in"),
        (EDGE + "class Outerplanar = { Edge }", "built in"),
        ("graph G(n) vertices v[1..n] edges v[i] -- v[i+1]", "`i` is not bound"),
        ("graph G(n) vertices v[1..n] edges v[2i] -- v[i+1] for 1 <= i < 2", "stand alone"),
        ("graph G(n) for n > 3 vertices a, v[1..n] edges a -- v[n] for 1 <= n <= 3", "bound already"),
        ("graph G(k, n) vertices v[1..n] edges v[j] -- v[k] for 1 <= j < k <= n", "bound already"),
        ("graph G(n) vertices x[1..n], y[1..n] edges x[i] -- y[j] for 1 <= i, j <= n", "together or apart"),
        ("lemma a(m, n) for m, n >= 1: m n >= 1 by arith", "a condition of its own"),
        ("lemma a(n): abs(n) >= 0 by arith", "declare a function with `def`"),
        ("lemma a(n): 2^{n+1} >= 0 by arith", "round brackets"),
        (
            "import trees lemma a(n) for n >= 0: losing Star(n) with hats 9 "
            "by remove_leaf(clique, leaf[1..n])",
            "by induction",
        ),
        ("graph G vertices a edges a -- a", "two different ends"),
        ("graph G vertices a, b edges a - b", "two hyphens"),
        ("graph G vertices a, a", "declared twice"),
        ("graph G vertices v[3]", "with a range"),
        ("graph G vertices v[i] for i >= 1", "a lower and an upper bound"),
        ("graph G(n) for n > 1, n < 1 vertices a", "contradict each other"),
        (EDGE + "class C = glued { Edge }", "name the root"),
        (EDGE + "lemma x: winning Edge by clique", "how many hats"),
        (EDGE + "lemma x: winning Edge with hats 2 at a by clique", "at least one hat"),
        (EDGE + "lemma x: winning Edge with hats 2, guesses -1 by clique", "not negative"),
        (EDGE + "lemma x: winning Edge with hats 2, hint 3 at a by hint_base", "no wider"),
        (
            EDGE + "lemma x: winning Edge with hats 2, hint 1 at a, hint 1 at b by hint_base",
            "at most one hint",
        ),
        (EDGE + "lemma x: winning Edge(2) with hats 2 by clique", "takes none"),
        ("import paths lemma x: winning P(0) with hats 2 by clique", "the hypotheses of P"),
        ("import paths lemma x: winning P(2) with hats 2, hats 1 at v[1..3] by clique", "vertex to exist"),
        ("import paths lemma x: winning Path with hats 2 by clique", "is a class, not a graph"),
        ("import paths lemma x(s): HG_s(Path) >= 0 by sorry", "guesses that is not negative"),
        ("import paths lemma x: winning P(3) with hats 3 by clique", "v[1] does not see v[3]"),
        (WINS + "by arith", "proves a fact of arithmetic"),
        (WINS + "by remove_leaf(clique, a)", "proves that a game is losing"),
        (WINS + "by hint_base", "this claim has none"),
        (WINS + "by clique(p: 1/2, q: 1/2) mapping r to a", "has no vertex `r`"),
        (WINS + "by clique(p: 1/2, q: 1/2) mapping p to a, q to a", "injective"),
        (WINS + "proof let e = clique by e qed", "state that claim with `have`"),
        (WINS + "proof let e = clique(p: 1/2, q: 1/2) by product(e.p = e.q) qed", "different games"),
        (LOSES + "by cut(clique, clique, part: a)", "no arc runs"),
        (LOSES + "by cut mapping a to 0 level r by clique qed", "a rank for each vertex"),
        (LOSES + "by strong_vertex(clique, a)", "h(A) = g(A) + 1"),
        (LOSES + "by contradiction", "contradict each other"),
        (
            "import paths lemma x: losing P(3) with hats 9, hats 2 at v[1] by strong_vertex(sorry, v[1])",
            "adjacent to all",
        ),
        (EDGE + "lemma x: Edge embeds in Outerplanar by circle(without: a)", "not that it is outerplanar"),
        ("import half_edges lemma x: K(3, 3) embeds in Planar by rotation", "not planar"),
        ("import half_edges lemma x: K(2, 3) embeds in Outerplanar by circle", "not outerplanar"),
        (
            "import half_edges lemma x: K(2, 2) embeds in Outerplanar "
            "by circle mapping x[i] to i, y[j] to j+2",
            "crosses",
        ),
    ],
)
def test_advice(text, advice):
    diagnostic = refused(text, advice)
    assert diagnostic.line and diagnostic.column


def test_a_failure_names_the_rule_the_condition_the_place_and_values():
    text = """import paths
lemma wider(s, k) for 1 <= k <= s:
  winning P(k) with guesses s, hats 4s-1, hint s+k-1 at v[k]
by induction on k from 1
  base by hint_base
  step by hint_transfer(wider(s, k), v[k+1])
qed"""
    lines = str(refused(text, "hint_transfer")).splitlines()
    assert lines[0] == "test.hat:6:11: wider: hint_transfer needs w_A w_B >= (w_A - g(A)) h(B)"
    assert lines[2].endswith("|           ^^^^^^^^^^^^^")
    assert lines[3].startswith("  that is   (s+k)(s+k-1) >= k(4s-1)   for ")
    assert lines[4] == "  false at  s = 2, k = 1:   6 >= 7"


@pytest.mark.slow
def test_what_is_neither_proved_nor_refuted_is_undecided():
    report = check("lemma a(x, y) for y >= 1: x^2 != 2y^2 by arith")
    assert report["a"].status == "undecided" and report.diagnostics[0].counterexample is None


def test_a_proved_fact_helps_later_steps():
    axiom = "axiom root(x, y) for y >= 1: x^2 != 2y^2\n"
    report = check(axiom + "lemma b(x) for x >= 1: 4x^2 != 2(x+7)^2 proof let r = root(2x, x+7) by arith qed")
    assert (report["b"].status, report["b"].axioms) == ("conditional", ("root",))


def test_imported_names(tmp_path):
    for name, size in (("one", 1), ("two", 2)):
        (tmp_path / f"{name}.hat").write_text(
            f"graph G vertices v[1..{size}] lemma fact: {size} = {size} by arith"
        )
    main = tmp_path / "main.hat"
    main.write_text("import one import two lemma a: 1 = 1 by fact")
    assert "write `one.fact` or `two.fact`" in str(check_file(main))
    main.write_text("import one import two lemma a: losing one.G with hats 2 by clique")
    assert check_file(main)["a"].statement == "losing one.G with hats 2"


def test_a_file_beside_the_importer_comes_before_the_library(tmp_path):
    (tmp_path / "paths.hat").write_text("lemma mine: 1 = 1 by arith")
    (tmp_path / "main.hat").write_text("import paths lemma a: 1 = 1 by mine")
    assert check_file(tmp_path / "main.hat").ok


def test_labels_later_ones_override_earlier_ones():
    text = """graph G vertices a, v[1..40]
    lemma x: winning G with hats 9, hats i+1 at v[i] for 1 <= i <= 3, hats 7 at v[3..4], a, hats 1 at v[40]
    by clique(z: 1/1)"""
    assert proved(text)["x"].game().hats[:6] == (7, 2, 3, 7, 7, 9)


def test_large_explicit_graphs():
    size = 600
    edges = ", ".join(f"v[{k}] -- v[{k + 1}]" for k in range(1, size))
    labels = ", ".join(f"hats {2 if k in (300, 301) else 3 + k} at v[{k}]" for k in range(1, size + 1))
    graph = f"graph G vertices v[1..{size}] edges {edges}\n"
    proved(
        graph
        + f"lemma a: winning G with {labels} by clique(x: 1/2, y: 1/2) "
        + "lemma b: G embeds in Outerplanar by circle"
    )
    proved(graph + "import paths lemma a: losing G with hats 3 by weak_end(1, 600)")


def test_a_parameter_cannot_be_taken_for_a_bound_index():
    graph = "graph Two vertices v[1..2]\n"
    text = """lemma t(i) for 1 <= i <= 2: winning Two with hats 1, hats 100 at v[i]
    by clique(x: 1/1) mapping x to v[3-i]"""
    assert str(proved(graph + text)["t"]).endswith(
        "(i) for 1 <= i <= 2: winning Two with hats 1, hats 100 at v[i]"
    )
    refused(
        graph + "lemma t(n): winning Two with hats 1, hats 9 at v[1] for n >= 1 by sorry", "that it binds"
    )


@pytest.mark.slow
def test_a_counterexample_can_be_a_graph_of_four_vertices():
    text = """theorem seen_by_few(G: graph, D)
  for D >= 2, forall(sum(1 for y in G and G.sees(y, x)) <= D for x in G):
  HG(G) < 3(D+1)
by degree(D)"""
    assert refused(text, "G.sees(1, 2), G.sees(1, 3), G.sees(1, 4)").counterexample["G.size"] == 4
