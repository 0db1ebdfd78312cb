"""Looking for values that meet some formulas: small ones first, then those near roots and bounds."""

from collections.abc import Iterable, Iterator
from itertools import count

from ...kernel.arithmetic import unfold
from ...kernel.limits import Exhausted, budget, spend, times
from ...kernel.polynomials import Monomial, Polynomial, add
from ...kernel.terms import COMPARISONS, Expr, Formula, Term, evaluate
from ..rows.claims import ClaimReader
from ..valuations import Valuation
from .roots import breakpoints, gallop

_SMALL = (1, 0, 2, 3)
_LARGE = (10, 1_000, 1_000_000, 1_000_000_000_000)
_WIDE = 16  # from this width on, the costlier candidates are tried too


def find_values(reader: ClaimReader, formulas: tuple[Formula, ...], fuel: int) -> Valuation | None:
    try:
        with budget():
            finder = _Finder(reader, formulas)
        with budget(fuel + 200 * len(finder.names)):
            return finder.run()
    except (Exhausted, RecursionError):
        return None


def holds(formulas: Iterable[Formula], point: Valuation) -> bool:
    """False too where a number is too large to work out."""
    try:
        return all(evaluate(f, point) for f in formulas)
    except Exhausted:
        spend(1_000)
        return False


def _oddness(value: int) -> int:
    if value in (0, 1):
        return 1 - value
    return value if value > 0 else 2 - 2 * value


def conjuncts_of(f: Formula) -> list[Formula]:
    op, parts = unfold(f)
    return [inner for part in parts for inner in conjuncts_of(part)] if op == "and" else [f]


class _Finder:
    """Gives the variables values one by one, and tests each formula as soon as it can."""

    def __init__(self, reader: ClaimReader, formulas: tuple[Formula, ...]) -> None:
        self.reader = reader
        self.point: Valuation = {}
        self.is_wide = False
        self.differences: dict[str, list[tuple[Term, Term]]] = {}  # the comparisons that hold a variable
        self.exponents: set[str] = set()
        self.weights: dict[str, int] = {}
        seen: set[Expr] = set()
        for f in formulas:
            self._survey(f, seen)
        # A variable that occurs only linearly can be solved for, so it comes last.
        self.names = sorted(self.weights, key=lambda name: -self.weights[name])
        places = {name: place for place, name in enumerate(self.names, 1)}
        self.tests: list[list[Formula]] = [[] for _ in range(len(places) + 1)]
        for f in formulas:
            for part in conjuncts_of(f):
                self.tests[max([places[name] for name in part.free], default=0)].append(part)

    def _survey(self, expr: Expr, seen: set[Expr]) -> None:
        if expr in seen or not expr.free:
            return
        seen.add(expr)
        for arg in expr.args:
            self._survey(arg, seen)
        if expr.op == "var":
            self.weights[expr.name] = 0
        elif expr.op in COMPARISONS:
            for name in expr.free:
                self.differences.setdefault(name, []).append(expr.args)
        elif expr.op == "^":
            self.exponents |= expr.args[1].free
            for name in expr.free:
                self.weights[name] += 4
        elif expr.op in ("*", "floor", "ceil", "mod") and sum([bool(arg.free) for arg in expr.args]) > 1:
            for name in expr.free:
                self.weights[name] += 1

    def run(self) -> Valuation | None:
        if not holds(self.tests[0], {}):
            return None
        for doublings in count():
            spend(20)
            self.is_wide = 4**doublings >= _WIDE
            if self._extend(0, 4**doublings):
                break
        return dict(sorted(self.point.items()))

    def _extend(self, place: int, width: int) -> bool:
        """The product of the ranks of the values chosen stays within `width`."""
        if place == len(self.names):
            return True
        name, rank = self.names[place], 0
        for value in self._candidates(name, width):
            spend(8)
            self.point[name] = value
            if holds(self.tests[place + 1], self.point):
                rank += 1
                if self._extend(place + 1, width // rank):
                    return True
                if rank == width:
                    break
        self.point.pop(name, None)
        return False

    def _candidates(self, name: str, width: int) -> Iterator[int]:
        yield from _SMALL
        del self.point[name]
        centres = {0, *[r for a, b in self.differences[name] for r in self._turning_points(name, a, b)]}
        near = sorted({r + step for r in centres for step in (-1, 0, 1)}, key=_oddness)
        if self.is_wide and name not in self.exponents:
            near += _LARGE
        seen = set(_SMALL)
        ordered = sorted(centres, key=_oddness)
        for distance in range(1, 2 + width // len(centres)):
            spend(4 * len(near))
            for value in near:
                if value not in seen:
                    seen.add(value)
                    yield value
            near = [r + sign * (distance + 1) for sign in (1, -1) for r in ordered]

    def _turning_points(self, name: str, a: Term, b: Term) -> list[int]:
        try:
            parts = self._as_polynomials_in(name, add(self.reader.normal(a), self.reader.normal(b), -1))
            if parts is not None:
                return [r for part in parts if self.is_wide or len(parts) == 1 for r in breakpoints(part)]
            if not self.is_wide or (a.free | b.free) - self.point.keys() != {name}:
                return []
            return gallop(
                lambda value: evaluate(a - b, {**self.point, name: value}),
                10 if name in self.exponents else 48,
            )
        except Exhausted:
            spend(1_000)
            return []

    def _as_polynomials_in(self, name: str, p: Polynomial) -> list[list[int]] | None:
        """One polynomial in the variable for each product of the atoms that have no value yet."""
        spend(10 + 10 * len(p))
        known: dict[int, int] = {}
        parts: dict[Monomial, list[int]] = {}
        for monomial, value in p.items():
            power, unknown = 0, []
            for number in monomial:
                atom = self.reader.algebra.atoms[number]
                if atom.name == name:
                    power += 1
                elif name in atom.free:
                    return None
                elif number in known or atom.free <= self.point.keys():
                    if number not in known:
                        known[number] = evaluate(atom, self.point)
                    value = times(value, known[number])
                else:
                    unknown.append(number)
            part = parts.setdefault(tuple(unknown), [])
            part += [0] * (power + 1 - len(part))
            part[power] += value
        return list(parts.values())
