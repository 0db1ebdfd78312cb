"""The facts about floors, powers, choices, binders and functions that a witness may cite.

A law takes expressions and gives (guard, fact). For all integers, the guard implies the fact.
"""

from collections.abc import Callable

from .limits import Refused
from .terms import (
    ONE,
    TRUE,
    ZERO,
    Expr,
    Formula,
    Function,
    Term,
    all_of,
    any_of,
    formula,
    make,
    negation,
    opened,
    term,
)

Law = tuple[Formula, Formula]


def _both(*parts: Formula) -> Formula:
    return all_of(parts)


def _floor(a: Term, b: Term) -> Term:
    return term("floor", a, b)


def _floor_bounds(a: Term, b: Term, q: Term) -> Formula:
    return _both(b * q <= a, a < b * q + b)


_OF_TERMS: dict[str, Callable[..., Law]] = {
    "floor": lambda a, b: (b >= 1, _floor_bounds(a, b, _floor(a, b))),
    "floor_by_zero": lambda a, b: (b.equals(0), _floor(a, b).equals(0)),
    "floor_by_negative": lambda a, b: (b <= -1, _floor_bounds(-a, -b, _floor(a, b))),
    "floor_value": lambda a, b, q: (_floor_bounds(a, b, q), _floor(a, b).equals(q)),
    "multiple": lambda a, b, q: (a.equals(b * q), (a % b).equals(0)),
    "equal_floors": lambda a, b, c, d: (_both(a.equals(c), b.equals(d)), _floor(a, b).equals(_floor(c, d))),
    "minimum": lambda a, b: (TRUE, _both(term("min", a, b) <= a, term("min", a, b) <= b)),
    "maximum": lambda a, b: (TRUE, _both(term("max", a, b) >= a, term("max", a, b) >= b)),
    "equal_powers": lambda a, e, b, f: (_both(a.equals(b), e.equals(f)), (a**e).equals(b**f)),
    "power_sum": lambda a, e, f: (_both(e >= 0, f >= 0), (a ** (e + f)).equals(a**e * a**f)),
    "power_of_product": lambda a, b, e: (TRUE, ((a * b) ** e).equals(a**e * b**e)),
    "power_of_power": lambda a, e, f: (_both(e >= 0, f >= 0), ((a**e) ** f).equals(a ** (e * f))),
    "power_sign": lambda a, e: (a >= 0, a**e >= 0),
    "power_of_one": lambda a, e: (_both(a.equals(1), e >= 0), (a**e).equals(1)),
    "bernoulli": lambda a, e: (_both(a >= 0, e >= 0), a**e >= e * (a - 1) + 1),
    "larger_exponent": lambda a, e, f: (_both(a >= 1, e <= f), a**e <= a**f),
    "larger_base": lambda a, b, e: (_both(a >= 0, a <= b), a**e <= b**e),
    "power_difference": lambda a, b, e: (TRUE, (a - b).divides(a**e - b**e)),
}
_OF_A_CHOICE: dict[str, Callable[..., Law]] = {
    "then": lambda c, a, b: (c, term("if", c, a, b).equals(a)),
    "else": lambda c, a, b: (negation(c), term("if", c, a, b).equals(b)),
}


def _range(whole: Term, *ops: str) -> tuple[Term, Term]:
    if whole.op not in ops:
        raise Refused("a witness cites a law for the wrong kind of term")
    return whole.args[0], whole.args[1]


def _chosen(first: Term) -> Formula:
    low, high = _range(first, "first")
    return any_of([first.equals(high + 1), _both(low <= first, first <= high, opened(first, first))])


def _earliest(first: Term, t: Term) -> Formula:
    low, high = _range(first, "first")
    return formula("or", t < low, t > high, first <= t, negation(opened(first, t)))


def _last_apart(whole: Term) -> Formula:
    low, high = _range(whole, "sum", "product")
    rest, last = term(whole.op, low, high - 1, whole.args[2]), opened(whole, high)
    unit, joined = (ZERO, rest + last) if whole.op == "sum" else (ONE, rest * last)
    return any_of([_both(high < low, whole.equals(unit)), _both(high >= low, whole.equals(joined))])


def _constant(whole: Term) -> Formula:
    low, high = _range(whole, "sum", "product")
    if "%0" in whole.args[2].free:
        raise Refused("a witness takes a term for constant that is not")
    count, each = high - low + 1, opened(whole, ZERO)
    unit, joined = (ZERO, count * each) if whole.op == "sum" else (ONE, each**count)
    return any_of([_both(count < 0, whole.equals(unit)), _both(count >= 0, whole.equals(joined))])


def termwise_premise(small: Term, large: Term) -> Formula:
    (low, high), (other_low, other_high) = _range(small, "sum", "product"), _range(large, small.op)
    a, b = small.args[2], large.args[2]
    everywhere = make("forall", (low, high, a <= b if small.op == "sum" else _both(a >= 0, a <= b)))
    return _both(low.equals(other_low), high.equals(other_high), everywhere)


def _termwise(small: Term, large: Term) -> Formula:
    compared = small <= large if small.op == "sum" else _both(small >= 0, small <= large)
    return any_of([negation(termwise_premise(small, large)), compared])


def _congruence(function: Function, *terms: Term) -> Formula:
    one, other = terms[::2], terms[1::2]
    differ = [negation(a.equals(b)) for a, b in zip(one, other) if a is not b]
    return any_of([*differ, opened(function, *one).equals(opened(function, *other))])


# These have no guard: their facts are disjunctions.
_OF_BINDERS: dict[str, Callable[..., Formula]] = {
    "chosen": _chosen,
    "earliest": _earliest,
    "last_apart": _last_apart,
    "constant": _constant,
    "termwise": _termwise,
    "congruence": _congruence,
}
LAWS = {**_OF_TERMS, **_OF_A_CHOICE, **_OF_BINDERS}


def instance(name: str, parts: tuple[Expr, ...]) -> Law:
    if name not in LAWS:
        raise Refused(f"a witness cites the unknown law {name!r}")
    sorts: list[type[Expr]] = [Term] * LAWS[name].__code__.co_argcount
    if name in _OF_A_CHOICE:
        sorts[0] = Formula
    elif name == "congruence":
        sorts = [Function, *[Term] * (len(parts) - 1)]
    if list(map(type, parts)) != sorts:
        raise Refused(f"a witness gives the law {name!r} the wrong arguments")
    if name in _OF_BINDERS:
        return TRUE, _OF_BINDERS[name](*parts)
    return (_OF_TERMS.get(name) or _OF_A_CHOICE[name])(*parts)
