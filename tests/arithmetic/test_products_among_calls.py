"""Products, floors and powers of calls go to the methods for plain terms."""

import pytest

from hatproof.arithmetic.branch import Stuck
from hatproof.arithmetic.functions.search import FunctionSearch
from hatproof.kernel.arithmetic import Checker
from hatproof.kernel.limits import budget
from hatproof.kernel.terms import call, num, var

m = var("m")
f, power = call("f", m), num(1250) ** m


def search(hypotheses, goal, fuel):
    with budget(fuel):
        return FunctionSearch(hypotheses, goal, {}, frozenset()).witness(7)


@pytest.mark.parametrize("goal", [f <= power, f // m >= 2, f * m >= 2, f**m >= 2], ids=repr)
def test_a_false_goal_is_given_up_before_the_fuel_runs_out(goal):
    with pytest.raises(Stuck):
        search((m >= 1, f >= 1), goal, 5_000)


def test_values_that_meet_only_the_linear_part_do_not_stop_the_search():
    hypotheses, goal = (m >= 1, f <= 1250), f <= power
    Checker().check(hypotheses, goal, search(hypotheses, goal, 50_000))
