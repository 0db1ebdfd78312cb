"""What the laws say of powers with symbolic exponents. The later methods bring in new powers."""

from itertools import permutations
from math import gcd
from typing import NamedTuple

from ...kernel.polynomials import Polynomial, add, constant, constant_value
from ...kernel.terms import ONE, ZERO, Term, num
from ..rows.algebra import atoms_of, exact_quotient, primitive, shifted, value_at
from ..view import View
from .floors import floors_of

_MOST_POWERS = 14  # with more than these at hand, no new ones are brought in
_LONGEST_PERIOD = 12
_LARGEST_BITS = 20_000  # of a constant power that is written out
_LARGEST_DEGREE = 24  # of a polynomial one


class Power(NamedTuple):
    a: Term
    e: Term
    base: Polynomial
    exponent: Polynomial

    def can_write_out(self, exponent: int) -> bool:
        value = constant_value(self.base)
        if value is not None:
            return 0 <= exponent * max(1, value.bit_length()) <= _LARGEST_BITS
        return 0 <= exponent * max(map(len, self.base)) * len(atoms_of(self.base)) <= _LARGEST_DEGREE


def powers_of(view: View) -> list[Power]:
    normal = view.reader.normal
    return [
        Power(atom.args[0], atom.args[1], normal(atom.args[0]), normal(atom.args[1]))
        for atom in view.branch.atoms.values()
        if atom.op == "^"
    ]


def _few_powers(view: View) -> list[Power]:
    powers = powers_of(view)
    return powers if len(powers) <= _MOST_POWERS and ("outgrow",) not in view.branch.tried else []


def bound_signs(view: View) -> bool:
    """A power is at least 1, or at least 0; and a constant gap between exponents is a factor."""
    branch, cite, powers = view.branch, view.branch.cite_once, powers_of(view)
    progress = False
    unsigned: set[Term] = set()  # a base that may be negative fails for each of its powers alike
    for a, e, base, _ in powers:
        if base == {(): 1}:
            progress |= cite("power_of_one", a, e)
        elif branch.first_time_since_split("sign", a, e) and a not in unsigned:
            if branch.has_cited("larger_exponent", a, ZERO, e):
                continue
            if cite("larger_exponent", a, ZERO, e) or cite("power_sign", a, e):
                progress = True
            elif not branch.has_cited("power_sign", a, e):
                unsigned.add(a)
    for high, low in permutations(powers, 2):
        if high.base == low.base:
            gap = constant_value(add(high.exponent, low.exponent, -1))
            if gap and low.can_write_out(gap):
                progress |= cite("power_sum", low.a, low.e, num(gap))
    return progress


def bound_by_exponent(view: View) -> bool:
    """Constant bounds on an exponent bound the power, and equations may show what a power is."""
    cite, write, value_of = view.branch.cite_once, view.reader.write, view.reduced.value_of
    progress = False
    seen: dict[object, Power] = {}
    for power in powers_of(view):
        base, exponent = value_of(power.base), value_of(power.exponent)
        twin = seen.setdefault((frozenset(base.items()), frozenset(exponent.items())), power)
        low, high = view.extent(power.exponent)
        if twin is not power:
            progress |= cite("equal_powers", power.a, power.e, twin.a, twin.e)
        elif low is not None and low == high and low != constant_value(power.exponent):
            if low < 0 or power.can_write_out(low):
                progress |= cite("equal_powers", power.a, power.e, write(base), num(low))
        elif base != power.base and constant_value(base) is not None:
            progress |= cite("equal_powers", power.a, power.e, write(base), power.e)
        elif constant_value(power.base) is not None and view.branch.first_time_since_split(power.a, power.e):
            if low and power.can_write_out(low):
                progress |= cite("larger_exponent", power.a, num(low), power.e)
            if high and power.can_write_out(high):
                progress |= cite("larger_exponent", power.a, power.e, num(high))
    return progress


def compare(view: View) -> bool:
    cite = view.branch.cite_once
    progress = False
    for high, low in permutations(_few_powers(view), 2):
        if high.exponent == low.exponent:
            progress |= cite("larger_base", low.a, high.a, low.e)
        elif high.base == low.base and constant_value(add(high.exponent, low.exponent, -1)) is None:
            progress |= cite("larger_exponent", low.a, low.e, high.e)
    return progress


def compare_at_gap(view: View) -> bool:
    """Exponents that are a little apart at the values at hand may always be."""
    progress = False
    for high, low in permutations(_few_powers(view), 2):
        gap = add(high.exponent, low.exponent, -1)
        is_open = high.base == low.base and constant_value(low.base) and constant_value(gap) is None
        if is_open and 0 <= (c := value_at(gap, view.values)) <= 2:
            progress |= view.branch.cite_once("larger_exponent", low.a, high.e, low.e + c)
    return progress


def compare_through_a_third(view: View) -> bool:
    """Where a <= b and e <= f, the power b^e lies between a^e and b^f."""
    branch = view.branch
    for low, high in permutations(_few_powers(view), 2) if branch.first_time("third power") else ():
        differ = low.base != high.base and low.exponent != high.exponent
        if (
            differ
            and branch.prove(low.a <= high.a)
            and branch.cite_once("larger_exponent", high.a, low.e, high.e)
        ):
            branch.cite_once("larger_base", low.a, high.a, low.e)
            return True
    return False


def factorise(view: View) -> bool:
    """Take powers apart along the other powers at hand."""
    branch, write = view.branch, view.reader.write
    powers = _few_powers(view)
    may_add_exponents = branch.first_time("new exponents")
    progress = False
    for high, low in permutations(powers, 2):
        gap = add(high.exponent, low.exponent, -1)
        if high.base == low.base:
            is_at_hand = any((other.base, other.exponent) == (low.base, gap) for other in powers)
            if constant_value(gap) is None and (is_at_hand or may_add_exponents):
                progress |= branch.cite_once("power_sum", low.a, low.e, write(gap))
            continue
        first, second = constant_value(high.base), constant_value(low.base)
        factor = constant(gcd(first, second)) if first and second else low.base
        rest = exact_quotient(high.base, factor)
        if rest and {(): 1} not in (factor, rest) and factor != {(): -1}:
            progress |= branch.cite_once("power_of_product", write(factor), write(rest), high.e)
    for power in powers:
        if (exponent := view.reduced.value_of(power.exponent)) != power.exponent:
            progress |= branch.cite_once("equal_powers", power.a, power.e, power.a, write(exponent))
        inner = write(power.base)
        if inner.op == "^":
            progress |= branch.cite_once("power_of_power", *inner.args, power.e)
        times = gcd(*power.exponent.values())
        if times > 1 and any(power.exponent) and power.can_write_out(times):
            share = primitive(power.exponent)
            part = write(share)
            progress |= branch.cite_once("power_of_power", power.a, part, num(times))
            if constant_value(power.base) is not None or any(
                other.exponent == share and other.base != power.base for other in powers
            ):
                progress |= branch.cite_once("power_of_power", power.a, num(times), part)
    return progress


def peel(view: View) -> bool:
    """Where e >= c, write a^e as a^c a^(e-c)."""
    progress = False
    for power in _few_powers(view):
        low = view.extent(power.exponent)[0]
        if low and low > 0 and view.branch.first_time("peel", power.a, power.e):
            low = low if power.can_write_out(low) else 1
            rest = view.reader.write(shifted(power.exponent, -low))
            view.branch.first_time("peel", power.a, rest)
            progress |= view.branch.cite_once("power_sum", power.a, rest, num(low))
    return progress


def bernoulli(view: View) -> bool:
    return sum(view.branch.cite_once("bernoulli", power.a, power.e) for power in powers_of(view)) > 0


def _divisors_of_powers(view: View) -> list[Polynomial]:
    normal, atoms = view.reader.normal, view.reader.algebra.atoms
    return [
        normal(b)
        for _, a, b in floors_of(view.branch)
        if any(atoms[atom].op == "^" for atom in atoms_of(normal(a) | view.reduced.value_of(normal(a))))
    ]


def congruences(view: View) -> bool:
    """a - b divides a^e - b^e, which is of use where something is divided."""
    branch, powers = view.branch, _few_powers(view)
    divisors = _divisors_of_powers(view)
    progress = False
    for power in powers:
        others = [(other.a, other.base) for other in powers if other.exponent == power.exponent]
        for b, base in [(ONE, constant(1)), (num(-1), constant(-1)), *others]:
            gap = add(power.base, base, -1)
            is_new = not branch.has_cited("power_difference", b, power.a, power.e)
            if is_new and any(
                divisor != constant(1) and exact_quotient(gap, divisor) for divisor in divisors
            ):
                progress |= branch.cite_once("power_difference", power.a, b, power.e)
    return progress


def split_exponent_by_period(view: View) -> bool:
    """Where a^d is 1, or is 1 modulo a divisor, write a^e as (a^d)^floor(e/d) a^(e mod d)."""
    branch = view.branch
    moduli = [0, *filter(None, map(constant_value, _divisors_of_powers(view)))]
    for power in _few_powers(view):
        base = constant_value(power.base)
        if base is None or base.bit_length() > 64 or len(atoms_of(power.exponent)) != 1:
            continue
        for modulus in moduli:
            is_one = [
                (base**d - 1) % modulus == 0 if modulus else base**d == 1 for d in range(_LONGEST_PERIOD + 1)
            ]
            if not is_one[1] and any(is_one[2:]) and branch.first_time("period", base):
                period = num(is_one.index(True, 2))
                share = power.e // period
                branch.cite_once("floor", power.e, period)
                branch.cite_once("power_sum", power.a, period * share, power.e - period * share)
                branch.cite_once("power_of_power", power.a, period, share)
                return True
    return False


def halve_bounded_exponent(view: View) -> bool:
    for power in powers_of(view):
        low, high = view.extent(power.exponent)
        if low is not None and high is not None and 0 < high - low < _LONGEST_PERIOD:
            return view.branch.split_once(power.e >= (low + high + 1) // 2)
    return False


def outgrow_polynomials(view: View) -> bool:
    """a^e is at least the d-th power of a^floor(e/d), to which Bernoulli's law gives degree d."""
    branch = view.branch
    for power in _few_powers(view):
        atoms = atoms_of(power.exponent)
        degrees = [sum(map(m.count, atoms)) for fact in view.nonlinear for m in fact.row.varying]
        parts = max(degrees, default=0) + 1
        low = (view.extent(power.exponent)[0] or 0) // parts
        if 2 < parts <= 8 and power.can_write_out(low) and branch.first_time("outgrow"):
            share = power.e // num(parts)
            branch.cite_once("floor", power.e, num(parts))
            branch.cite_once("larger_exponent", power.a, share * parts, power.e)
            branch.cite_once("power_of_power", power.a, share, num(parts))
            branch.cite_once("power_sum", power.a, share - low, num(low))
            branch.cite_once("bernoulli", power.a, share - low)
            return True
    return False
