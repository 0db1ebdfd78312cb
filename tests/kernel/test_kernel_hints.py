"""The three rules for games with a hint."""

import pytest
from kernel_support import EDGE, HINTED, derive, game, lift, loses, refusal, wins

from hatproof.kernel.claims import Outcome

LONE = game("b:1/2", hint=("b", 1))


def labels(guesses, hats, width, name="a"):
    return {"name": name, "guesses": lift(guesses), "hats": lift(hats), "width": lift(width)}


def test_a_hint_passes_along_an_edge_and_becomes_hats():
    passed = derive("hint_transfer", premise=derive("hint_base", **labels(1, 2, 1, "b")), **labels(1, 4, 2))
    assert passed.claim == Outcome(True, HINTED)
    assert derive("hint_to_hats", premise=passed).claim == Outcome(True, EDGE)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (labels(1, 4, 2), "w <= g"),
        (labels(1, 4, 0), "a hint of width at least 1"),
        (labels(5, 4, 5), "a hint no wider than the number of hats"),
        (labels(1, 4, 1, "v[?]"), "cannot name a family of vertices with 0 indices"),
    ],
)
def test_the_base_is_refused(arguments, reason):
    with refusal(reason):
        derive("hint_base", **arguments)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (labels(1, 3, 2), "h(B) | w_B h(A)"),
        (labels(1, 4, 3), "w_A w_B >= (w_A - g(A)) h(B)"),
        (labels(1, 4, 2, "b"), "has a vertex named 'b' already"),
        (labels(3, 2, 3), "a hint no wider than the number of hats"),
    ],
)
def test_a_transfer_is_refused(arguments, reason):
    with refusal(reason):
        derive("hint_transfer", premise=wins(LONE), **arguments)


@pytest.mark.parametrize(
    ("rule", "arguments"), [("hint_transfer", labels(1, 4, 1, "z")), ("hint_to_hats", {})]
)
@pytest.mark.parametrize("premise", [lambda: loses(HINTED), lambda: wins(EDGE)])
def test_the_premise_must_win_with_a_hint(rule, arguments, premise):
    with refusal("needs a winning game with a hint"):
        derive(rule, premise=premise(), **arguments)
