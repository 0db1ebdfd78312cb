"""The search, on claims of every kind that it is meant to settle."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.claim_syntax import obligation, read
from support.fuzzing.random_claims import breaks

from hatproof import check_text
from hatproof.arithmetic import Prover
from hatproof.kernel.arithmetic import Checker
from hatproof.kernel.limits import budget
from hatproof.kernel.terms import FALSE, TRUE, any_of, evaluate, total, var

HERE = Path(__file__).parent


def claims(name):
    return [line for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


def proved(hypotheses, goal, prover=None, **options):
    witness = (prover or Prover()).prove(hypotheses, goal, **options)
    assert witness is not None
    with budget():
        Checker().check(hypotheses, goal, witness)
    return witness


def moves(witness):
    return [x for move in witness for x in (move, *[m for branch in move.branches for m in moves(branch)])]


@pytest.mark.parametrize("text", claims("true_claims.txt"))
def test_a_true_claim_gets_a_witness_that_the_kernel_accepts(text):
    proved(*obligation(text))


@pytest.mark.parametrize("text", claims("false_claims.txt"))
def test_a_false_claim_gets_values_that_break_it(text):
    hypotheses, goal = obligation(text)
    point = Prover().counterexample(hypotheses, goal)
    assert point is not None
    assert set(point) == goal.free.union(*[h.free for h in hypotheses])
    assert breaks(hypotheses, goal, point)


def test_what_one_obligation_leaves_behind_does_not_spoil_the_next():
    prover = Prover()
    for text in claims("true_claims.txt")[::-3]:
        proved(*obligation(text), prover)


def test_a_lemma_that_rests_on_one_goal_is_not_used_for_another():
    prover = Prover()
    proved(*obligation("a >= 0 => b <= 0 or a//b >= 0"), prover)
    assert prover.prove(*obligation("a >= 0 => a//b >= 0")) is None
    proved(*obligation("a >= 0 => b <= 0 or a//b <= a"), prover)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("1 <= k < s => (s+k-1)*(s+k) >= k*(4*s-1)", {"s": 2, "k": 1}),
        ("s >= 1 => 6 | (2*s-2)*(2*s-1)", {"s": 3}),
        ("s >= 1 => (s-777)^2 >= 1", {"s": 777}),
        ("s >= 1 => s^2 <= 1000000*s", {"s": 1000001}),
        ("1 >= 2", {}),
    ],
)
def test_counterexamples_are_small(text, point):
    assert Prover().counterexample(*obligation(text)) == point


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "[s >= 1, n >= 2*T*M]",
        "[s >= 3, n >= L*(4*U-2)^(s+1), 1 <= j <= n]",
        "[n % 1009 == 1000, n % 7 == 3, n >= 10^9]",
        "[a < b or a > b + 5, 3*a + 5*b == 1000, a*b > 100]",
        "[x - x + y == 4]",
    ],
)
def test_an_example_meets_the_hypotheses(text):
    point = Prover().example(read(text))
    assert point is not None
    assert all(evaluate(hypothesis, point) for hypothesis in read(text))


def test_contradictory_hypotheses_have_no_example():
    assert Prover().example(read("[2*a == 2*b + 1]")) is None
    assert Prover().example((FALSE,)) is None
    proved(read("[a < b, b < a]"), FALSE, quick=True)
    assert proved((), TRUE) == ()


@pytest.mark.parametrize(
    "text",
    [
        "s >= 1, 1 <= i < s => i != s",
        "s >= 1, n >= 2*T*M, 1 <= j <= M, 1 <= i <= 2*T => 2*T*(j-1) + i != 0",
        "s >= 1 => (s+1)//(s+1) == 1",
        "s >= 1, 1 <= i <= s, 1 <= j <= s => i != 2*s+1-j",
    ],
)
def test_quick_questions(text):
    proved(*obligation(text), quick=True)


def test_giving_up_quickly_does_not_stop_a_full_search():
    prover, claim = Prover(), obligation("30 | n^5 - n")
    assert prover.prove(*claim, quick=True) is None
    proved(*claim, prover)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "a >= 1, b >= 1, c >= 1 => a^3 + b^3 != c^3",
        "a >= 1 => 9^(9^(9^9)) >= a",
        "a >= 1 => (a+1)^200 * (a+2)^200 >= 7",
    ],
)
def test_a_hopeless_obligation_is_given_up(text):
    prover = Prover()
    assert prover.prove(*obligation(text)) is None
    assert prover.counterexample(*obligation(text)) is None


def test_the_limit_on_cases_is_named_only_where_it_was_reached():
    x, prover = var("x"), Prover()
    within, beyond = (((x >= 1, x <= n), any_of(x.equals(k) for k in range(1, n + 1))) for n in (150, 250))
    proved(*within, prover)
    assert prover.prove(*beyond) is None
    assert (prover.limit(*within), prover.limit(*beyond)) == (None, "200 cases, one inside another")


def test_a_claim_beyond_the_limit_on_cases_is_undecided():
    cases = " or ".join(f"x = {k}" for k in range(1, 251))
    report = check_text(f"lemma many(x) for 1 <= x <= 250: {cases} by arith")
    assert report["many"].status == "undecided"
    assert "limit of 200 cases" in str(report.diagnostics[0])


def test_many_variables():
    xs = [var(f"x{i}") for i in range(200)]
    proved(tuple(x >= 1 for x in xs), total(xs) >= 200)
    proved(tuple(x < y for x, y in zip(xs, xs[1:])), xs[0] + 199 <= xs[-1])


def test_a_system_too_dense_for_elimination():
    xs = [var(f"x{i}") for i in range(8)]
    rows = [
        total(x * ((i * i * 7 + j * j * i + 3 * j) % 11 - 5) for j, x in enumerate(xs)) + i for i in range(11)
    ]
    rows += [total(x * ((i * j * j + 5 * i + j) % 13 - 6) for j, x in enumerate(xs)) + i for i in range(13)]
    hypotheses = tuple(row >= 0 for row in rows)
    proved(hypotheses, total(rows[::2]) >= 0)


@pytest.mark.parametrize(
    "text",
    [
        "1 <= k < s => (s+k-1)*(s+k) >= k*(4*s-2)",
        "s >= 1, 1 <= j <= n, 1 <= i <= 2*T => 2*T*(j-1) + i <= 2*T*n",
        "a^2 + b^2 >= 2*a*b",
        "s >= 1, n >= 2*T*M, a < b or b < a, c <= min(a, b), i <= s => i < 2*s",
    ],
)
def test_one_sum_is_preferred(text):
    assert [move.kind for move in moves(proved(*obligation(text)))] == ["sum"]


def test_a_shared_factor_is_taken_out():
    (move,) = proved(*obligation("1 <= k < s => (s+k-1)*(s+k) >= k*(4*s-2)"))
    normal = Checker().algebra.normal
    factors = move.parts[0].args[-1].args
    assert [normal(factor) for factor in factors] == [normal(read("s-k-1")), normal(read("s-k"))]


def test_both_sides_of_a_disequality_share_a_law():
    witness = proved(*obligation("s >= 1 => s+1 | s*(s+1)"))
    assert [move.kind for move in moves(witness)].count("multiple") == 1


@pytest.mark.slow
def test_answers_do_not_depend_on_the_hash_seed():
    script = (
        "import sys; from support.claim_syntax import obligation; from hatproof.arithmetic import Prover\n"
        "prover = Prover()\n"
        "for c in map(obligation, sys.stdin): print(prover.prove(*c), prover.counterexample(*c))\n"
        "assert 'sympy' not in sys.modules and 'networkx' not in sys.modules"
    )
    texts = "\n".join(claims("true_claims.txt")[::8] + claims("false_claims.txt")[:25])
    paths = os.pathsep.join([str(HERE.parent), str(HERE.parent.parent)])
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            input=texts,
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": paths},
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
