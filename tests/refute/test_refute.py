"""`hatproof refute`."""

import json
from pathlib import Path

import pytest
from support import DATA, run

EXAMPLES = DATA / "examples"
GRAPHS = """
graph P(n) for n >= 1 vertices v[1..n] edges v[i] -- v[i+1] for 1 <= i < n
graph K(n) for n >= 1 vertices v[1..n] edges v[i] -- v[j] for 1 <= i < j <= n
class Path = { P(n) }
def twice(k) = if k <= 0 then 1 else 2 twice(k-1)
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refute(text, *flags):
    Path("mine.hat").write_text(GRAPHS + text)
    return run("refute", "mine.hat", *flags)


def test_each_wrong_statement_is_refuted_by_a_derivation_that_checks():
    result = run("refute", EXAMPLES / "wrong.hat", "--json", "-o", "opposite.hat", "--timeout", 100)
    rows = {row["name"]: row for row in json.loads(result.out)["results"]}
    assert result.status == 1
    verdicts = {name: row["verdict"] for name, row in rows.items()}
    assert verdicts == {"short_path": "losing", "greedy_leaf": "winning", "greedy_ear": "losing"}
    assert rows["short_path"]["counterexample"] == {"s": 2}
    assert rows["greedy_leaf"]["counterexample"]["G.size"] == 1
    checked = run("check", "opposite.hat")
    assert checked.status == 0 and "loses_short_path" in checked.out and "wins_greedy_ear_G" in checked.out


@pytest.mark.slow
@pytest.mark.parametrize("file", ["general.hat", "constructors.hat"])
def test_no_true_statement_is_refuted(file):
    result = run("refute", EXAMPLES / file, "--json", "--timeout", 0.3)
    rows = json.loads(result.out)["results"]
    assert result.status == 0 and not any(row["counterexample"] for row in rows)
    assert sum(row["tried"] > row["open"] for row in rows) >= 5


@pytest.mark.parametrize(
    ("statement", "values", "derived"),
    [
        ("axiom x(n) for n >= 0: n n > n", {"n": 0}, True),
        ("lemma x(n) for n >= 0: n < 1000 by arith", {"n": 1000}, True),
        ("axiom x(n) for n >= 500: n mod 7 != 6", {"n": 503}, True),
        ("axiom x(n) for n >= 0: twice(n) <= n + 1", {"n": 2}, True),
        ("axiom x(f(i)) for f(1) >= 1: f(2) < f(1)", {"f(1)": 1, "f(2)": 1}, True),
        ("lemma x: winning P(2) with hats 3 by clique", {}, True),
        ("lemma x(n) for n >= 2: losing P(n) with hats 3, hint 1 at v[n] by sorry", {"n": 2}, True),
        ("axiom x(n) for n >= 1: HG(K(n)) <= 3", {"n": 4}, True),
        ("axiom x(n) for n >= 2: HG(P(n)) = n", {"n": 3}, True),
        ("axiom x: HG(Path) = 1", {"n of Path": 2}, True),
        (
            "axiom x(h) for h >= 1 given w: winning K(3) with hats h then winning P(3) with hats h",
            {"h": 3},
            True,
        ),
        ("axiom x(G: graph, b: G): losing G with hats 2", {"G.size": 2, "G.sees(1, 2)": 1}, True),
        (
            "axiom x(h(i)) for forall(h(i) >= 2 for 1 <= i <= 2): "
            "winning P(2) with hats h(i) at v[i] for 1 <= i <= 2",
            {"h(1)": 2, "h(2)": 3},
            True,
        ),
        ("axiom x(n) for n >= 1: K(n) embeds in Planar", {"n": 5}, False),
        ("axiom x(n) for n >= 1: K(n) embeds in Outerplanar", {"n": 4}, False),
        ("axiom x(n) for n >= 1: K(n) embeds in P(9)", {"n": 3}, False),
        ("axiom x(n) for n >= 1: positive P(n) with hats 3", {"n": 4}, False),
    ],
)
def test_the_smallest_counterexample(statement, values, derived):
    result = refute(statement, "--json", "-o", "out.hat", "--timeout", 100)
    (row,) = json.loads(result.out)["results"]
    assert result.status == 1 and values.items() <= row["counterexample"].items()
    assert run("check", "out.hat").status == 0 if derived else not Path("out.hat").exists()
    assert refute(statement, "--timeout", 100).out.startswith("refuted      x")


def test_what_is_said_without_a_counterexample():
    text = """
    lemma done: 1 = 1 by arith
    axiom few(n) for 1 <= n <= 3: winning K(n) with hats n
    axiom some: exists n for n >= 1: winning P(n) with hats 9
    """
    assert refute(text) == (
        0,
        "not refuted  few: no counterexample in 3 instances\n"
        "not tried    some: no small instance can refute a claim of this kind\n",
        "",
    )
    assert refute(text, "done").out == "not tried    done: it is proved\n"


@pytest.mark.parametrize(
    ("text", "flags", "reason"),
    [
        ("lemma", [], "mine.hat:"),
        ("axiom x: winning Q with hats 2", [], "there is no graph"),
        ("axiom x: 1 = 2", ["y"], "`y` is not declared"),
        ("axiom x: 1 = 2", ["P"], "is a graph"),
        ("axiom x: 1 = 2", ["-o", "mine.hat"], "is an input"),
        ("axiom x: 1 = 2", ["--timeout", 0], "expected a number above 0"),
    ],
)
def test_unusable_calls(text, flags, reason):
    result = refute(text, *flags)
    assert result.status == 2 and reason in result.err


def test_a_table_is_shown_in_order_and_its_claim_worked_out():
    claim = "axiom a(G: graph, f(x: G)): forall(f(x) = f(y) for x in G, y in G)\n"
    out = refute(claim + "axiom b(G: winning, v: G): G.g(v) < G.h(v)").out
    assert out.index("f(G[1]) = ") < out.index("f(G[2]) = ")
    assert " if " not in out.partition("refuted      b")[2].replace("(", " ") and "false: " in out
