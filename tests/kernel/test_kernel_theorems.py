"""What `Kernel.derive` checks for every rule, whatever its caller and its oracle do."""

from dataclasses import FrozenInstanceError

import pytest
from support.kernel import OWN, UNDEFINED, derive, granted, m, n, path, refusal, witness

from hatproof.kernel.claims import Holds
from hatproof.kernel.deriving import Kernel
from hatproof.kernel.rules.logic import ArithRule, AssumeRule
from hatproof.kernel.terms import FALSE, ONE, TRUE, all_of, any_of, choice, make, var


def test_an_index_is_neither_a_hypothesis_nor_an_argument():
    with refusal("the index '#0' is used outside its family"):
        derive("arith", OWN >= 1, fact=TRUE)
    with refusal("the index '#0' is used outside its family"):
        derive("arith", fact=OWN >= OWN)
    with refusal("the index '#0' is used outside its family"):
        derive("member", subject=path(OWN * OWN + 1), family=0, values=())


@pytest.mark.parametrize(("answer", "reason"), [(None, "no witness"), ((), "ends without a contradiction")])
def test_an_oracle_that_finds_nothing_proves_nothing(answer, reason):
    with refusal(reason):
        Kernel().derive(ArithRule(n < n + m), (), lambda _: answer)


def test_a_witness_that_was_checked_serves_only_its_own_obligation():
    kernel = Kernel()
    ((_, found),) = kernel.derive(ArithRule(n >= 1), (n >= m, m >= 1), witness).obligations
    for hypotheses, goal in [((n >= m,), n >= 1), ((n >= m, m >= 1), n >= 2)]:
        with refusal("the claim to hold"):
            kernel.derive(ArithRule(goal), hypotheses, lambda _: found)


def test_a_premise_cannot_hide_in_a_list():
    gap = granted(Holds(FALSE))
    assert derive("cases", branches=((TRUE, gap),)).trusts == {gap}
    with refusal("must be a tuple"):
        derive("cases", branches=[(TRUE, gap)])


def test_a_condition_guards_only_what_follows_it():
    share = ONE // n
    for guarded in (
        any_of([n <= 0, share >= 0]),
        all_of([n >= 1, share >= 0]),
        choice(n >= 1, share, n) >= 0,
    ):
        assert granted(Holds(guarded)).claim.fact is guarded
    for bare in (any_of([share >= 0, n <= 0]), any_of([n >= 1, share >= 0]), choice(n >= 1, n, share) >= 0):
        with refusal("a positive divisor"):
            granted(Holds(bare))
    with refusal("a positive divisor"):
        derive("arith", fact=UNDEFINED.equals(0))


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: var(""), "a variable needs a name"),
        (lambda: make("sqrt", (n,)), "there is no operator 'sqrt'"),
        (lambda: make("+", (n, TRUE)), "of the wrong kind or number"),
        (lambda: make("floor", (n,)), "of the wrong kind or number"),
    ],
)
def test_an_expression_is_well_sorted(build, reason):
    with refusal(reason):
        build()


@pytest.mark.parametrize(
    ("values", "named"),
    [((), {}), ((TRUE, TRUE), {}), ((TRUE,), {"fact": TRUE}), ((), {"fact": TRUE, "conclude": print})],
)
def test_a_rule_takes_each_of_its_fields_once_and_nothing_else(values, named):
    with pytest.raises(TypeError, match="ArithRule takes fact"):
        ArithRule(*values, **named)


def test_a_rule_keeps_its_fields_in_order_and_unchanged():
    rule = AssumeRule(fixed=(), claim=Holds(TRUE))
    assert list(vars(rule).items()) == [("claim", Holds(TRUE)), ("fixed", ())]
    with pytest.raises(FrozenInstanceError):
        rule.fixed = ("n",)
    with pytest.raises(FrozenInstanceError):
        del rule.fixed


def test_a_rule_from_outside_the_kernel_is_refused():
    class Forged(ArithRule, id="arith"):
        def conclude(self, step):
            return Holds(self.fact)

    with refusal("not a rule of the kernel"):
        Kernel().derive(Forged(n < n), (), witness)
