"""The order in which the methods are tried: the cheap ones, and those with short witnesses, first.

A method looks at a `View` of a branch. It closes the branch (by raising `Closed`), or teaches it
something and gives True, or gives False. No method is undone: a split only adds to what is known.
"""

from collections.abc import Callable

from . import cases, floors
from .branch import Branch, Reach, Stuck
from .signs import Signs
from .view import View


def _check_values(view: View) -> bool:
    if view.branch.reach > Reach.GUARD:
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


def _gap(view: View) -> bool:
    gaps = view.solution.gaps
    if gaps and not view.nonlinear:
        view.branch.split(view.reader.write(gaps[-1]) >= 0)
        return True
    return False


_METHODS: list[tuple[Reach, Callable[[View], bool]]] = [
    (Reach.GUARD, cases.split_broken_disjunction),
    (Reach.QUICK, _check_values),
    (Reach.QUICK, cases.split_choice),
    (Reach.QUICK, floors.bound_floors),
    (Reach.QUICK, cases.split_nonlinear_disjunction),
    (Reach.GUARD, _substitute_equations),
    (Reach.GUARD, _read_signs),
    (Reach.QUICK, floors.divide_with_equations),
    (Reach.QUICK, cases.split_any_disjunction),
    (Reach.FULL, floors.divide_by_constant_instead),
    (Reach.FULL, floors.split_on_divisor_sign),
    (Reach.FULL, _gap),
]


def advance(branch: Branch) -> None:
    view = View(branch)
    for reach, method in _METHODS:
        if reach <= branch.reach and method(view):
            return
    raise Stuck
