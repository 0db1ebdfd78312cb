"""The self-test finds faults, and a sage cannot peek."""

from random import Random

import pytest
from support import PROOFS
from support.damaged_strategies import damaged, off_by_one, one_bad_row, silent
from support.strategies import losing_placements

from hatproof.checker.project import Project
from hatproof.strategies.building import strategy_of
from hatproof.strategies.circuit import Faulty
from hatproof.strategies.colours import Listed
from hatproof.strategies.evaluator import Evaluator
from hatproof.strategies.sages import Guesser, Placement
from hatproof.strategies.testing import WORK, hunt, random_placement, sample, self_test


@pytest.fixture(scope="module")
def build():
    module = Project().load(PROOFS / "planar.hat")
    return lambda name, **values: strategy_of(module.candidates((name,))[0].theorem, values)


def right_at(strategy, placement):
    return {k for k, guesses in enumerate(strategy.answer(placement)) if placement.colours[k] in guesses}


@pytest.mark.parametrize("damage", [silent, off_by_one, one_bad_row])
@pytest.mark.parametrize(("name", "values"), [("long_path", {"s": 2, "n": 4}), ("hinted", {"s": 3, "k": 3})])
def test_the_exhaustive_test_agrees_with_brute_force(build, name, values, damage):
    strategy, losses = build(name, **values), 0
    for vertex in range(len(strategy.sees)):
        broken = damage(strategy, vertex)
        findings, losing = self_test(broken), set(losing_placements(broken))
        assert findings.exhaustive
        assert findings.losing.colours in losing if losing else findings.losing is None
        losses += bool(losing)
    assert losses


@pytest.mark.slow
@pytest.mark.parametrize("sage", ["stem[2]", "v[3,12]"])
def test_local_search_finds_what_random_placements_miss(build, sage):
    strategy = build("planar_456")
    broken = silent(strategy, strategy.game.names.index(sage))
    assert sample(Evaluator(broken), Random(0), 50).fewest_right > 3
    losing = hunt(Evaluator(broken), Random(0), 3 * WORK).losing
    assert losing and not right_at(broken, losing)
    assert right_at(strategy, losing) == {strategy.game.names.index(sage)}


def test_local_search_moves_the_window_with_the_hat(build):
    strategy = build("hinted", s=9, k=9)
    losing = hunt(Evaluator(silent(strategy, 0)), Random(0), WORK).losing
    assert (losing.colours[8] - losing.window) % 34 < 17 and right_at(strategy, losing) == {0}


def test_a_seed_repeats_a_search(build):
    broken = silent(build("petal_22", n=90), 33)
    assert self_test(broken, 1) == self_test(broken, 1) != self_test(broken, 2)


def test_the_board_agrees_with_sages_asked_one_by_one(build):
    strategy, random = build("cone", n=90), Random(0)
    evaluator = Evaluator(strategy)
    evaluator.place(random_placement(strategy.game, random))
    for move in range(150):
        vertex = random.choice([0, 1, random.randrange(92)])
        evaluator.recolour(vertex, random.randrange(strategy.game.hats[vertex]))
        if move % 3 == 0:
            evaluator.undo()
        if move % 5 == 0:
            assert evaluator.right == right_at(strategy, evaluator.placement)


@pytest.mark.parametrize("peeked", [0, 2, "window"])
def test_a_sage_cannot_depend_on_what_he_does_not_see(build, peeked):
    strategy = build("hinted", s=3, k=3)
    wire = strategy.window if peeked == "window" else strategy.colours[peeked]
    with pytest.raises(Faulty, match=r"v\[1\]: .* does not see"):
        damaged(strategy, 0, lambda guesses, colour: Listed([colour]), wire)


@pytest.mark.parametrize(
    ("named", "reason"), [([0, 1, 2], "makes 3 guesses"), ([6], "cannot have"), ([-1], "cannot")]
)
def test_guesses_are_counted_and_in_range(build, named, reason):
    greedy = damaged(build("long_path", s=2, n=4), 0, lambda guesses: Listed(named))
    for attempt in (self_test, lambda s: Guesser(s, 0).guess([0]), lambda s: s.answer(Placement((0,) * 4))):
        with pytest.raises(Faulty, match=reason):
            attempt(greedy)
