"""The order in which the methods are tried: the cheap ones, and those with short witnesses, first.

A method looks at a `View` of a branch. It closes the branch (by raising `Closed`), or teaches it
something and gives True, or gives False. No method is undone: a split only adds to what is known.
"""

from collections.abc import Callable
from functools import partial

from ..base.pauses import pause
from .branch import Branch, Reach, Stuck
from .examples.values import find_values
from .methods import cases, floors, points, powers, products, residues, splits
from .methods.signs import Signs
from .view import Satisfied, View


def _check_values(view: View) -> bool:
    view.stop_if_satisfied(view.values)
    return False


def _substitute_equations(view: View) -> bool:
    if any(fact.row.degree > 1 for fact in view.branch.facts.values()) and view.reduced.solved:
        values = view.reduced_values
        if view.branch.reach > Reach.GUARD:
            view.stop_if_satisfied(values)
    return False


def _read_signs(view: View) -> bool:
    branch = view.branch
    if not any(fact.row.degree > 1 for fact in branch.facts.values()) or not view.nonlinear:
        return False
    targets = view.nonlinear
    if branch.reach == Reach.GUARD:
        targets = [fact for fact in targets if fact.level == branch.level] or targets
    signs = Signs(view.reduced.facts)
    for target in targets[:6]:
        if contradiction := signs.contradict(target):
            raise branch.closed_by(contradiction)
    return False


def _bound_atoms(view: View) -> bool:
    return bool(view.branch.atoms) and floors.bound_floors(view) | powers.bound_signs(view)


def _look_for_values(view: View, fuel: int) -> bool:
    """A false goal should not cost all the fuel."""
    search = view.branch.search
    if search.fuel_for_values < fuel and search.among_calls is None:
        search.fuel_for_values = fuel
        point = find_values(view.reader, search.assumptions, fuel)
        if point is not None:
            raise Satisfied(point)
    return False


def _glance_at_values(view: View) -> bool:
    """A quick question is often false, and small values show that sooner than the methods give up."""
    branch = view.branch
    is_hard = branch.reach == Reach.QUICK and any(fact.row.degree > 1 for fact in branch.facts.values())
    return is_hard and _look_for_values(view, fuel=1_000)


def _stop_if_linear(view: View) -> bool:
    """The solution meets all that is known, so splitting on the rest would not help."""
    if not view.is_hard and not view.solution.gaps:
        raise Stuck
    return False


Method = tuple[Reach, Callable[[View], bool]]
_SIGNS: tuple[Method, ...] = (
    (Reach.GUARD, _substitute_equations),
    (Reach.QUICK, splits.cancel_cofactor),
    (Reach.GUARD, _read_signs),
    (Reach.QUICK, floors.divide_with_equations),
    (Reach.QUICK, powers.bound_by_exponent),
)
_SPARING: tuple[Method, ...] = (
    (Reach.FULL, partial(splits.on_gap, only_linear=True)),
    (Reach.FULL, floors.relate_floors),
    (Reach.FULL, floors.multiply_divisors),
    (Reach.FULL, floors.divide_by_constant_instead),
    (Reach.FULL, residues.divide_by_each_prime_power),
    (Reach.FULL, residues.split_on_residues),
    (Reach.FULL, partial(splits.on_sign, candidates=splits.cofactors)),
    (Reach.FULL, products.multiply_sparingly),
    (Reach.FULL, partial(_look_for_values, fuel=20_000)),
    (Reach.FULL, residues.split_equation_on_residues),
    (Reach.FULL, splits.state_implied_bounds),
    (Reach.FULL, floors.split_on_divisor_sign),
    (Reach.FULL, powers.compare),
    (Reach.FULL, powers.factorise),
    (Reach.FULL, powers.compare_through_a_third),
)
_LAVISH: tuple[Method, ...] = (
    (Reach.FULL, powers.peel),
    (Reach.FULL, powers.congruences),
    (Reach.FULL, powers.halve_bounded_exponent),
    (Reach.FULL, powers.split_exponent_by_period),
    (Reach.FULL, powers.bernoulli),
    (Reach.FULL, partial(points.try_every_point, most=2_000)),
    (Reach.FULL, residues.halve_band),
    (Reach.FULL, splits.on_root),
    (Reach.FULL, partial(splits.on_sign, candidates=floors.distances_from_guesses)),
    (Reach.FULL, products.multiply_freely),
    (Reach.FULL, partial(_look_for_values, fuel=300_000)),
    (Reach.FULL, powers.outgrow_polynomials),
    (Reach.FULL, partial(points.try_every_point, most=50_000)),
    (Reach.FULL, partial(splits.on_sign, candidates=splits.factors_and_their_order)),
    (Reach.FULL, splits.on_size),
    (Reach.FULL, splits.on_gap),
)
_METHODS: tuple[Method, ...] = (
    (Reach.GUARD, cases.split_broken_disjunction),
    (Reach.QUICK, _check_values),
    (Reach.QUICK, _glance_at_values),
    (Reach.QUICK, cases.split_choice),
    (Reach.QUICK, _bound_atoms),
    (Reach.QUICK, cases.split_open_disjunction),
    *_SIGNS,
    (Reach.QUICK, partial(cases.split_open_disjunction, linear_too=True)),
    *_SPARING,
    *_LAVISH,
)
_AMONG_CALLS: tuple[Method, ...] = (
    (Reach.GUARD, cases.split_broken_disjunction),
    (Reach.QUICK, _check_values),
    (Reach.QUICK, cases.split_choice),
    (Reach.QUICK, _bound_atoms),
    (Reach.QUICK, powers.compare_at_gap),
    (Reach.QUICK, _stop_if_linear),
    *_SIGNS,
    *_SPARING,
    (Reach.FULL, partial(cases.split_open_disjunction, linear_too=True)),
    *_LAVISH,
)


def advance(branch: Branch) -> None:
    pause()
    view = View(branch)
    for reach, method in _METHODS if branch.search.among_calls is None else _AMONG_CALLS:
        if reach <= branch.reach and method(view):
            return
    raise Stuck
