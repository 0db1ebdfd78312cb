"""Seeded random derivations, each step of which the oracle judges. A seed and a number name one."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from hatproof.arithmetic import Prover
from hatproof.base.stack import on_roomy_stack
from hatproof.kernel.limits import Exhausted, Refused
from hatproof.kernel.theorems import Step
from support.fuzzing import (
    random_asking,
    random_chance,
    random_classes,
    random_constructors,
    random_finite,
    random_general,
    random_logic,
    random_losing,
    random_planar,
    random_winning,
)
from support.fuzzing.workshop import Disagreement, GiveUp, Tally, Workshop

RECIPES = {
    recipe.__name__: recipe
    for recipe in (
        *(random_winning.clique, random_winning.star, random_winning.star_from_table),
        *(random_winning.clique_join, random_winning.predictable_join),
        *(random_winning.hint_base, random_winning.hint_transfer, random_winning.hint_to_hats),
        *(random_winning.embed, random_winning.copy),
        *(random_losing.remove_half_edges, random_losing.remove_leaf, random_losing.glue),
        *(random_losing.cut, random_losing.cut_all_levels),
        *(random_logic.arith, random_logic.use, random_logic.instantiate, random_logic.cases),
        *(random_logic.absurd, random_logic.contradict),
        *(random_logic.induct_on_a_fact, random_logic.induct_on_a_game),
        *(random_classes.member, random_classes.attach, random_classes.embed_in_a_class),
        *(random_classes.same_class, random_classes.lower, random_classes.upper),
        *(random_classes.compare, random_classes.exceed, random_classes.state),
        *(random_planar.circle, random_planar.circle_order, random_planar.apex, random_planar.rotation),
        *(random_finite.strategy, random_finite.refutation, random_finite.shearer, random_finite.contract),
        random_finite.contract_interior,
        *(random_general.shares, random_general.remove_arcs, random_general.sieve, random_general.split),
        *(random_general.degree, random_general.eliminate, random_general.positive_chain),
        *(random_general.along, random_general.play, random_general.obtain, random_general.recursion),
        *(random_general.apply, random_constructors.constructor, random_constructors.strategy_constructor),
        *(random_asking.run, random_asking.agree, random_asking.placements, random_asking.place),
        *(random_asking.foil, random_asking.positions, random_asking.upper_any, random_asking.deduce),
        random_constructors.adversary_constructor,
        *(random_chance.compare_toque, random_chance.tower_chance, random_chance.tower_function),
    )
}


@on_roomy_stack
def run(count, seed=0, recipes=tuple(RECIPES), stop_at_first=False, first=0):
    """The recipes take turns. One that finds no true premise starts again, and is not counted."""
    tally, prover = Tally(), Prover()
    for number in range(first, first + count):
        if number % 2000 == 1999:
            prover = Prover()  # it remembers every question
        name, rng = recipes[number % len(recipes)], Random(f"{seed}/{number}")
        while (fate := _attempt(Workshop(name, rng, prover, tally), number)) is None:
            pass
        tally.derivations[fate] += 1
        if stop_at_first and tally.disagreements:
            break
    return tally


def _attempt(shop, number):
    try:
        RECIPES[shop.recipe](shop)
    except GiveUp:
        return None
    except (Refused, Exhausted):
        return "refused"
    except Disagreement as found:
        shop.tally.disagreements.append(f"derivation {number} ({shop.recipe}): {found}")
    return shop.last_fate


@contextmanager
def dropped(rule, condition):
    """A kernel in which one rule forgets one side condition."""
    require = Step.require

    def forgetful(step, goal, needed, *others, **named):
        if (step.name, needed.wording) != (rule, condition):
            require(step, goal, needed, *others, **named)

    with patch.object(Step, "require", forgetful):
        yield


def first_catch(rule, condition, recipes, most, seed=0):
    """How many derivations it takes to prove something false without the condition, or None."""
    with dropped(rule, condition):
        tally = run(most, seed, recipes, stop_at_first=True)
    return tally.derivations.total() if tally.disagreements else None
