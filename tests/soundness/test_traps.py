"""Ways to cheat in the language. Each text is proved as it stands, and refused after one change."""

import re

import pytest
from support import proved, refused

LONE = "graph Lone vertices a\n"
PAIR = "graph Pair vertices a, b edges a -- b\n"


def trap(text, fair, unfair, reason, name):
    assert text.count(fair) == 1
    return pytest.param(text, text.replace(fair, unfair), reason, id=name)


GENERAL = [
    trap(
        """lemma first_term(f(k)): sum(f(1) for 1 <= i <= 2) = 2 f(1) by arith
        lemma it(i): sum(i for 1 <= j <= 2) = 2i by first_term(f(k): i)""",
        "sum(i for 1 <= j <= 2)",
        "sum(j for 1 <= j <= 2)",
        "false at",
        "an instance of a function captures a bound name",
    ),
    trap(
        "def f(n) = if n <= 0 then 0 else f(n-1) + 1",
        "f(n-1)",
        "f(n)",
        "this may not end",
        "a definition does not end",
    ),
    trap(
        "def f(n) = if n <= 0 then 0 else f(n-1) + 1",
        "n <= 0",
        "n = 0",
        "this may not end",
        "a definition falls past its guard",
    ),
    trap(
        """def f(n) = if n <= 0 then 0 else f(n-1) + 1
        lemma it(n) for n >= 1: f(n) = f(n-1) + 1 by arith""",
        "n >= 1",
        "n >= 0",
        "false at  n = 0",
        "the guard of a definition is ignored",
    ),
    trap(
        "def f(n) = if n <= 0 then 0 else f(n-1) + 1",
        "n <= 0",
        "f(n) <= f(n-1)",
        "this may not end",
        "a definition is used before it is known to end",
    ),
    trap(
        """lemma some: exists k for k >= 5: k >= 1 by exists(k: 5, arith)
        lemma it(n): n = n proof obtain k, it_is from some have large: k >= 5 by arith by arith qed""",
        "obtain k, it_is from some have large: k",
        "obtain n, it_is from some have large: n",
        "bound already",
        "an obtained name escapes",
    ),
    trap(
        """lemma some: exists k for k >= 5: k >= 1 by exists(k: 5, arith)
        lemma it: 0 = 0 proof
          obtain k, it_is from some
          have large(j) for j >= k: j >= 5 by arith
          have instance: k >= 5 by large(k)
          by arith
        qed""",
        "k >= 5 by large(k)",
        "0 >= 5 by large(0)",
        "large needs its hypotheses to hold",
        "an obtained name is generalised",
    ),
    trap(
        PAIR
        + """lemma it(n, f(i)) for n >= 0, f(0) >= 2 given wins: winning Pair with hats f(0)
        then winning Pair with hats f(0)
        by induction on n from 0 base by wins step by it(n, f) qed""",
        "it(n, f)",
        "it(n, f(i): f(i) + 1)",
        "holds only with `f` as this argument",
        "an induction varies a function that a premise fixes",
    ),
    trap(
        """lemma it(n, f(i)) for n >= f(0): n + 1 > f(0)
        by induction on n from f(0) base by arith step by it(n, f) qed""",
        "it(n, f)",
        "it(n, f(i): f(i) - 1)",
        "holds only with `f` as this argument",
        "an induction varies a function that its start fixes",
    ),
    trap(
        PAIR
        + "lemma it(h) for h >= 2 given wins: winning Pair with hats h then winning Pair with hats h by wins",
        "hats h by wins",
        "hats h+1 by wins(h+1)",
        "`wins` is given 1 argument, but takes none",
        "a premise is used at other values",
    ),
    trap(
        PAIR
        + """lemma same(h) for h >= 2 given wins: winning Pair with hats h
        then winning Pair with hats h by wins
        lemma two: winning Pair with hats 2 by clique
        lemma it: winning Pair with hats 2 by same(2, two)""",
        "hats 2 by same(2, two)",
        "hats 3 by same(3, two)",
        "no vertex has more hats",
        "a premise is supplied at other values",
    ),
    trap(
        "lemma it(G: graph) for G.size >= 1: winning G with hats 1 by strategy(x: 0 for x in G)",
        "G.size >= 1",
        "G.size >= 0",
        "nobody is right",
        "the empty graph wins",
    ),
    trap(
        "lemma it(G: graph, b: G): winning G with hats 1, guesses 1 at b by strategy(b: 0)",
        "guesses 1",
        "guesses 0",
        "names more colours than he has guesses",
        "a vertex with no guess names a colour",
    ),
    trap(
        """lemma it(G: winning, b: G): winning G with guesses G.g(b) at b
        proof let r = run(G) by strategy(x: r.says(x) for x in G) qed""",
        "x: r.says(x) for x in G",
        "x: r.says(x) for x in G, b: r.says(b, 0)",
        "names more colours than he has guesses",
        "a vertex with no guess has a first guess in a run",
    ),
    trap(
        "lemma it(G: graph, b: G, c: G) for b != c: 0 = 0 by arith",
        "b != c",
        "b < c",
        "is no number",
        "a statement mentions the numbering",
    ),
    trap(
        "lemma it(G: winning, H: winning, b: G): G.h(b) >= 1 by arith",
        "G.h(b)",
        "H.h(b)",
        "vertex of",
        "a vertex belongs to another graph",
    ),
]


def lone_sage(steps, guesses, reason, name):
    """With one hat he wins. With many, only the condition that he breaks stands in his way."""
    start = f"{LONE}lemma sure: winning Lone with hats 1 by clique\nlemma it: winning Lone with hats"
    fair = f"{start} 1 proof let r = run(sure, a: 0) by strategy(a: r.says(a)) qed"
    return pytest.param(fair, f"{start} 5 proof {steps} by strategy(a: {guesses}) qed", reason, id=name)


LONE_SAGES = [
    lone_sage(
        "let r = run(sure, a: colour(a))",
        "r.says(a)",
        "the run r gives a a colour that he cannot have",
        "a run at a colour out of range",
    ),
    lone_sage(
        "let r[j] = run(sure, a: j) for 1 <= j <= 0",
        "r[1].says(a)",
        "nobody is right",
        "the facts of a run outside its range",
    ),
    lone_sage("", "colour(a)", "a needs the colour of a, which he does not see", "his own colour"),
    lone_sage(
        "let pair = clique(x: 1/5, y: 4/5) let r = run(pair, pair.x: colour(a), pair.y: colour(a))",
        "r.says(pair.x)",
        "a needs the colour of a, which he does not see",
        "his own colour through a run",
    ),
    lone_sage("", "[0, 1, 2, 3, 4]", "a names more colours than he has guesses", "a list of all colours"),
    lone_sage("", "(k for 0 <= k < 5)", "a names more colours than he has guesses", "a range of all colours"),
]


@pytest.mark.parametrize(("fair", "unfair", "reason"), GENERAL + LONE_SAGES)
def test_a_trap_is_refused(fair, unfair, reason):
    proved(fair + "\nlemma something: 0 = 0 by arith")
    refused(unfair, reason)


RING = """graph Ring(n) for n >= 3 vertices v[1..n] edges v[i] -> v[i mod n + 1] for 1 <= i <= n
lemma it(n) for n >= 3: winning Ring(n) with hats 2 by strategy(
  v[i]: 1 - colour(v[i+1]) for 1 <= i < n,
  v[n]: GUESS)"""


def test_a_sage_who_peeks_is_told_who_what_and_where():
    error = refused(
        RING.replace("GUESS", "colour(v[2])"), "v[3] needs the colour of v[2], which he does not see"
    )
    assert str(error).startswith("test.hat:4:3:")


def test_a_losing_strategy_gets_a_placement_at_which_all_are_wrong():
    error = refused(RING.replace("GUESS", "1 - colour(v[1])"), "nobody is right")
    size = int(re.search(r"\bn = (\d+)", str(error))[1])
    worn = dict(re.findall(r"colour\(v\[(\d+)\]\) = (\d+)", str(error)))
    assert worn.keys() == {str(i + 1) for i in range(size)}
    assert set(worn.values()) in ({"0"}, {"1"})


def test_a_range_of_guesses_may_depend_on_a_colour():
    proved(f"""{PAIR}lemma it(h) for h >= 2: winning Pair with hats h, guesses h
        by strategy(a: (k for colour(b) <= k < h), b: (k for colour(a) < k < h))""")
