"""Fourier-Motzkin elimination over the integers, with every monomial taken as an unknown of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple

from ...kernel.limits import spend
from ...kernel.polynomials import Frozen, Monomial, Polynomial, add
from . import simplex
from .algebra import scaled
from .facts import Fact, Facts, Row, combine

_MOST_NEW_ROWS = 100  # from one elimination; past it the simplex method is cheaper
_MEASURED: Monomial = (-1,)


@dataclass(slots=True, eq=False)
class _Line:
    """A row in the current unknowns. Its fact is worked out only if it is needed."""

    varying: Polynomial
    constant: int
    key: Frozen
    opposite: Frozen
    origin: Fact | tuple[int, _Line, int, _Line]


class Solution(NamedTuple):
    """Values for the monomials. Unless there are `gaps`, they meet every row.

    A gap is a polynomial p such that splitting on p >= 0 makes progress towards integer values.
    """

    values: dict[Monomial, int]
    gaps: list[Polynomial]


class _Contradiction(Exception):
    def __init__(self, origin: tuple[int, _Line, int, _Line]) -> None:
        self.origin = origin


class _TooManyRows(Exception):
    pass


def solve(facts: Facts, wish: Callable[[Monomial], int] = lambda _: 0) -> Fact | Solution:
    """A contradiction, or values that are as wished where they can be."""
    system = _System(facts.values())
    try:
        system.eliminate()
    except _Contradiction as found:
        return _replay(found.origin, {})
    except _TooManyRows:
        return _solve_by_simplex(list(facts.values()))
    return system.solution(wish)


def extent(facts: Facts, p: Polynomial) -> tuple[int | None, int | None]:
    """Constant bounds on p, as far as elimination shows them."""
    if not any(p):
        return p.get((), 0), p.get((), 0)
    definition = add(p, {_MEASURED: -1})
    system = _System([*facts.values(), Fact(Row(definition), None), Fact(Row(scaled(definition, -1)), None)])
    try:
        system.eliminate()
    except (_Contradiction, _TooManyRows):
        return None, None
    lower, upper = (system.lines.get(frozenset([(_MEASURED, sign)])) for sign in (1, -1))
    return -lower.constant if lower else None, upper.constant if upper else None


def _replay(origin: Fact | tuple[int, _Line, int, _Line], done: dict[int, Fact]) -> Fact:
    if isinstance(origin, Fact):
        return origin
    if id(origin) not in done:
        a, first, b, second = origin
        done[id(origin)] = combine(
            [(a, (_replay(first.origin, done),)), (b, (_replay(second.origin, done),))]
        )
    return done[id(origin)]


def _solve_by_simplex(facts: list[Fact]) -> Fact | Solution:
    outcome = simplex.solve([fact.row.poly for fact in facts])
    if outcome is None:
        return Solution({}, [])
    if isinstance(outcome, dict):
        return combine([(weight, (facts[place],)) for place, weight in outcome.items()])
    values = {m: value // outcome.denominator for m, value in outcome.numerators.items()}
    fractional = [m for m, value in outcome.numerators.items() if value % outcome.denominator]
    return Solution(values, [add({m: 1}, {(): -values[m] - 1}) for m in fractional[:1]])


def _within(wish: int, low: int | None, high: int | None) -> int:
    """The wish if the bounds allow it. Else 0 gives way to the nearest value, and other wishes stay apart."""
    if (low is None or low <= wish) and (high is None or wish <= high):
        return wish
    room = 1000 if low is None or high is None else max(1, high - low + 1)
    offset = abs(wish) % room
    return low + offset if low is not None and low > wish else (high or 0) - offset


class _System:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.lines: dict[Frozen, _Line] = {}
        self.equations: list[Frozen] = []
        # Each unknown that went, with its bounds; or each that was changed, with what was added to it.
        self.history: list[tuple[Monomial, list[_Line] | Polynomial]] = []
        for fact in facts:
            row = fact.row
            against = self.lines.get(row.opposite)
            if against is not None and against.constant + row.constant == 0:
                self.equations.append(row.key)
            self.lines[row.key] = _Line(row.varying, row.constant, row.key, row.opposite, fact)
        spend(20 + 4 * len(self.lines))

    def eliminate(self) -> None:
        while True:
            while self.equations:
                self._solve_equation(self.equations.pop())
            lower: dict[Monomial, list[Frozen]] = {}
            upper: dict[Monomial, list[Frozen]] = {}
            inexact = set()
            for key, line in self.lines.items():
                for unknown, value in line.varying.items():
                    (lower if value > 0 else upper).setdefault(unknown, []).append(key)
                    if value > 1 or value < -1:
                        inexact.add((unknown, value > 0))
            spend(10 + 5 * len(self.lines))
            lower.pop(_MEASURED, None)
            upper.pop(_MEASURED, None)
            one_sided = [item for item in lower.items() if item[0] not in upper]
            one_sided += [item for item in upper.items() if item[0] not in lower]
            for unknown, keys in one_sided:
                self.history.append((unknown, [self.lines.pop(key) for key in keys if key in self.lines]))
            if one_sided:
                continue
            if not lower:
                return
            # Where one side has only unit coefficients, elimination loses nothing over the integers.
            costs = {
                m: len(lower[m]) * len(upper[m]) + 20 * ((m, True) in inexact and (m, False) in inexact)
                for m in lower
            }
            unknown = min(costs, key=costs.__getitem__)
            self._project(unknown, lower[unknown], upper[unknown])

    def _project(self, unknown: Monomial, lower: list[Frozen], upper: list[Frozen]) -> None:
        if len(lower) * len(upper) > _MOST_NEW_ROWS + len(lower) + len(upper):
            raise _TooManyRows
        below, above = [self.lines.pop(key) for key in lower], [self.lines.pop(key) for key in upper]
        self.history.append((unknown, below + above))
        for first in below:
            for second in above:
                self._cancel(unknown, first, second)

    def _solve_equation(self, key: Frozen) -> None:
        line = self.lines.get(key)
        if line is None or line.opposite not in self.lines:
            return
        sizes = {m: abs(value) for m, value in line.varying.items() if m != _MEASURED}
        if not sizes:
            return
        unknown = min(sizes, key=sizes.__getitem__)
        if sizes[unknown] > 1 and len(sizes) > 1:
            self._change_unknown(unknown, line)
            return
        pair = [self.lines.pop(key), self.lines.pop(line.opposite)]
        self.history.append((unknown, pair))
        spend(5 + len(self.lines))
        others = [other for other in self.lines.values() if unknown in other.varying]
        for other in others:
            del self.lines[other.key]
        for other in others:
            same_sign = (other.varying[unknown] > 0) == (line.varying[unknown] > 0)
            self._cancel(unknown, other, pair[1] if same_sign else pair[0])

    def _change_unknown(self, unknown: Monomial, equation: _Line) -> None:
        """One round of Euclid's algorithm on an equation's coefficients.

        The change is unimodular, so rows round as they would in the original unknowns.
        """
        pivot = equation.varying[unknown]
        shift = {m: v // pivot for m, v in equation.varying.items() if m not in (unknown, _MEASURED)}
        self.history.append((unknown, shift))
        lines, self.lines, self.equations = self.lines.values(), {}, []
        for line in lines:
            self._insert(add(line.varying, shift, -line.varying.get(unknown, 0)), line.constant, line.origin)
        self.equations.append(frozenset(add(equation.varying, shift, -pivot).items()))

    def _cancel(self, unknown: Monomial, first: _Line, second: _Line) -> None:
        a, b = abs(second.varying[unknown]), abs(first.varying[unknown])
        common = gcd(a, b)
        a, b = a // common, b // common
        varying = add(first.varying if a == 1 else scaled(first.varying, a), second.varying, b)
        constant = a * first.constant + b * second.constant
        spend(10 + (a.bit_length() + b.bit_length() >> 5) ** 2)
        if not varying:
            if constant < 0:
                raise _Contradiction((a, first, b, second))
            return
        if (common := gcd(*varying.values())) > 1:
            varying, constant = {m: value // common for m, value in varying.items()}, constant // common
        self._insert(varying, constant, (a, first, b, second))

    def _insert(
        self, varying: Polynomial, constant: int, origin: Fact | tuple[int, _Line, int, _Line]
    ) -> None:
        spend(12 + 3 * len(varying))
        key = frozenset(varying.items())
        known = self.lines.get(key)
        if known is not None and known.constant <= constant:
            return
        opposite = frozenset([(m, -value) for m, value in varying.items()])
        line = self.lines[key] = _Line(varying, constant, key, opposite, origin)
        against = self.lines.get(opposite)
        if against is not None:
            if against.constant + constant < 0:
                raise _Contradiction((1, against, 1, line))
            if against.constant + constant == 0:
                self.equations.append(key)

    def solution(self, wish: Callable[[Monomial], int]) -> Solution:
        values: dict[Monomial, int] = {}
        gaps: list[Polynomial] = []

        def worth(p: Polynomial) -> int:
            return sum(
                [v * (values[m] if m in values else values.setdefault(m, wish(m))) for m, v in p.items()]
            )

        for position in range(len(self.history) - 1, -1, -1):
            unknown, record = self.history[position]
            spend(5 + 5 * len(record))
            if isinstance(record, dict):
                values[unknown] = worth({unknown: 1}) - worth(record)
                continue
            values[unknown] = 0
            low = high = tightest = None
            for line in record:
                rest = line.constant + worth(line.varying)
                coefficient = line.varying[unknown]
                if coefficient < 0:
                    if high is None or rest // -coefficient < high:
                        high = rest // -coefficient
                elif low is None or -(rest // coefficient) > low:
                    low, tightest = -(rest // coefficient), line
            if low is not None and high is not None and tightest and low > high and not gaps:
                branch = add(self._in_original_unknowns({unknown: 1}, position), {(): -low})
                gaps = [branch, add(_replay(tightest.origin, {}).row.poly, {(): -1})]
            values[unknown] = _within(wish(unknown), low, high)
        return Solution(values, gaps)

    def _in_original_unknowns(self, p: Polynomial, position: int) -> Polynomial:
        for unknown, record in reversed(self.history[:position]):
            if isinstance(record, dict):
                p = add(p, record, p.get(unknown, 0))
        return p
