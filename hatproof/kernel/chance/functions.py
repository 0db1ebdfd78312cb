"""Polynomials with integer coefficients in one real variable. A number is one of degree 0."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest
from math import gcd

from ..limits import MAX_BITS, MAX_DEGREE, Exhausted, Refused, spend, times
from ..terms import Term, defined, evaluate

Poly = tuple[int, ...]  # from the constant term up, and the last is not 0
RationalFunction = tuple[Poly, Poly]


def _trimmed(coefficients: list[int]) -> Poly:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def constant(value: int) -> Poly:
    return (value,) if value else ()


def plus(a: Poly, b: Poly, sign: int = 1) -> Poly:
    spend(4 + len(a) + len(b))
    return _trimmed([x + sign * y for x, y in zip_longest(a, b, fillvalue=0)])


def _charge(a: Poly, b: Poly) -> None:
    """For multiplying each coefficient of one by each of the other."""
    left, right = (max(map(int.bit_length, p), default=0) for p in (a, b))
    if left + right > MAX_BITS:
        raise Exhausted("a probability has too many digits")
    spend(20 + len(a) * len(b) * (1 + (left >> 7)) * (1 + (right >> 7)))


def multiplied(a: Poly, b: Poly) -> Poly:
    if len(a) + len(b) - 2 > 2 * MAX_DEGREE:
        raise Exhausted(f"a function of the chance of white has degree above {2 * MAX_DEGREE}")
    _charge(a, b)
    result = [0] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            result[i + j] += x * y
    return _trimmed(result)


def _remainder(a: Poly, b: Poly) -> Poly:
    """A positive multiple of the remainder of a by b, with coprime coefficients."""
    while len(a) >= len(b):
        lead = (0,) * (len(a) - len(b)) + (a[-1] if b[-1] > 0 else -a[-1],)
        a = plus(multiplied(a, (abs(b[-1]),)), multiplied(b, lead), -1)
    _charge(a, a[:1])
    content = gcd(*a)
    return tuple(x // content for x in a)


def _divided(a: Poly, b: Poly) -> Poly:
    _charge(a, b)
    rest, result = list(a), [0] * max(0, len(a) - len(b) + 1)
    for k in reversed(range(len(result))):
        result[k] = rest[k + len(b) - 1] // b[-1]
        for j, y in enumerate(b):
            rest[k + j] -= result[k] * y
    if any(rest):
        raise Refused("a division of polynomials is not exact")
    return tuple(result)


def cancelled(polynomials: Iterable[Poly]) -> list[Poly]:
    """The polynomials, of which one at least is not 0, without their common factor."""
    parts = list(polynomials)
    common: Poly = ()
    for other in sorted(parts, key=len):
        _charge(other, other[:1])
        while other and len(common) != 1:
            common, other = other, _remainder(common, other)
    primitive = _divided(common, (gcd(*common),))
    factor = multiplied(primitive, (gcd(*(x for part in parts for x in part)),))
    return parts if factor in ((1,), (-1,)) else [_divided(part, factor) for part in parts]


def value_at(a: Poly, point: tuple[int, int], degree: int) -> int:
    """a(x/y) y^degree, for point = (x, y) and a degree that is at least a's."""
    result, scale = 0, 1
    for coefficient in reversed(a + (0,) * (degree + 1 - len(a))):
        result, scale = times(result, point[0]) + times(coefficient, scale), times(scale, point[1])
    return result


def vanishes_inside(a: Poly) -> bool:
    """Whether a(p) = 0 for some real 0 < p < 1, by Sturm's theorem."""
    if not a:
        return True
    while a[0] == 0:
        a = a[1:]
    while sum(a) == 0:
        a = _divided(a, (-1, 1))
    chain = [a, tuple(k * x for k, x in enumerate(a))[1:]]
    while chain[-1]:
        chain.append(plus((), _remainder(chain[-2], chain[-1]), -1))
    return _sign_changes(p[0] for p in chain[:-1]) != _sign_changes(map(sum, chain))


def _sign_changes(values: Iterable[int]) -> int:
    return sum(a != b for a, b in pairwise(value > 0 for value in values if value))


def polynomial(t: Term, variable: str) -> Poly:
    """The term, with its variable read as a real number."""
    if not t.free:
        for given, goal in defined(t):
            if all(evaluate(claim, {}) for claim in given) and not evaluate(goal, {}):
                raise Refused("a divisor must be positive, and an exponent not negative")
        return constant(evaluate(t, {}))
    if t.name == variable:
        return (0, 1)
    if t.op in ("+", "neg", "*"):
        result: Poly = (1,) if t.op == "*" else ()
        for part in (polynomial(arg, variable) for arg in t.args):
            result = multiplied(result, part) if t.op == "*" else plus(result, part, 1 if t.op == "+" else -1)
        return result
    if t.op == "^" and not t.args[1].free:
        base, exponent, result = polynomial(t.args[0], variable), sum(polynomial(t.args[1], variable)), (1,)
        if exponent < 0:
            raise Refused("an exponent cannot be negative")
        if exponent > MAX_DEGREE:
            raise Exhausted(f"an exponent of {variable} is above {MAX_DEGREE}")
        for _ in range(exponent):
            result = multiplied(result, base)
        return result
    raise Refused(f"{variable} is a real number, so the value must be a quotient of polynomials in it alone")
