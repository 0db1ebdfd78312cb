"""The facts about floors, powers and choices that a witness may cite.

A law takes expressions and gives (guard, fact). For all integers, the guard implies the fact.
"""

from collections.abc import Callable

from .limits import Refused
from .terms import TRUE, Expr, Formula, Term, all_of, negation, term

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
LAWS = {**_OF_TERMS, **_OF_A_CHOICE}


def instance(name: str, parts: tuple[Expr, ...]) -> Law:
    if name not in LAWS:
        raise Refused(f"a witness cites the unknown law {name!r}")
    sorts: list[type[Expr]] = [Term] * LAWS[name].__code__.co_argcount
    if name in _OF_A_CHOICE:
        sorts[0] = Formula
    if list(map(type, parts)) != sorts:
        raise Refused(f"a witness gives the law {name!r} the wrong arguments")
    return LAWS[name](*parts)
