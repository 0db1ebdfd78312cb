"""The checker of arithmetic witnesses.

To prove a goal, assume the hypotheses and the goal's negation, then make moves until a negative
number has been shown to be at least 0. A move names the facts that it uses by writing them out:

    sum       (t,)             t is built from known facts so that t >= 0; learn that, rounded
    have      (f,), [w]        w refutes "not f"; learn f
    cases     (f,), [w, ...]   f is a known disjunction, and each w refutes one alternative
    points    (x, lo, hi, ...) these bounds are known, and some assumption is false at each point
    <a law>   (...), [w]       w refutes the negation of the law's guard; learn the law's fact
    cite      (x, t, ...)      learn what the move's theorem says, with each t for its x
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import laws
from .limits import MAX_DEPTH, Exhausted, Refused, spend, times
from .polynomials import Algebra, Frozen, Polynomial, add, constant_value, frozen, rounded
from .terms import ZERO, Expr, Formula, Term, evaluate, formula, negation, remembered, term


class Move(NamedTuple):
    kind: str
    parts: tuple[Expr, ...] = ()
    branches: tuple[tuple[Move, ...], ...] = ()
    theorem: object = None


Witness = tuple[Move, ...]
Cite = Callable[[Move], Formula]  # accepts the move's theorem as a premise, and gives its fact

_OPPOSITE = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "=": "!=", "!=": "="}


@remembered
def unfold(claim: Formula) -> tuple[str, tuple[Formula, ...]]:
    """One layer of a formula: ("and", parts), ("or", alternatives), or a comparison of two terms.

    A comparison comes as (op, (claim,)), where op is one of <=, <, >=, > and =, with `not` removed.
    """
    negated = False
    while claim.op == "not":
        claim, negated = claim.args[0], not negated
    op, args = claim.op, claim.args
    if op in ("and", "or"):
        return (("or" if op == "and" else "and"), tuple(map(negation, args))) if negated else (op, args)
    if op in ("forall", "exists"):
        low, high, body = args
        first = term("first", low, high, body if op == "exists" else negation(body))
        op, args = "<=" if op == "exists" else ">", (first, high)
    a, b = args
    if op == "|":
        op, a, b = "=", b % a, ZERO
    op = _OPPOSITE[op] if negated else op
    if op == "!=":
        return "or", (a < b, a > b)
    return op, (formula(op, a, b),)


class Content(NamedTuple):
    """What assuming a formula gives: polynomials that are at least 0, and disjunctions."""

    rows: tuple[Frozen, ...]
    disjunctions: tuple[Formula, ...]
    absurd: bool


class Checker:
    """Checks witnesses. It keeps normal forms from one obligation to the next, and nothing else."""

    def __init__(self) -> None:
        self.algebra = Algebra()
        self._contents: dict[Formula, Content] = {}

    def check(
        self, hypotheses: Iterable[Formula], goal: Formula, witness: Witness, cite: Cite | None = None
    ) -> None:
        _Branch(self, None, cite).refute([*hypotheses, negation(goal)], witness)

    def content(self, claim: Formula) -> Content:
        if claim not in self._contents:
            self._contents[claim] = self._read(claim)
        return self._contents[claim]

    def _read(self, claim: Formula) -> Content:
        op, parts = unfold(claim)
        spend(len(parts))
        if op == "or":
            return Content((), (claim,), not parts)
        if op == "and":
            inner = [self.content(part) for part in parts]
            spend(sum(len(c.rows) + len(c.disjunctions) for c in inner))
            return Content(
                tuple(row for c in inner for row in c.rows),
                tuple(f for c in inner for f in c.disjunctions),
                any(c.absurd for c in inner),
            )
        left, right = map(self.algebra.normal, parts[0].args)
        rows = [add(left, right, -1)] if op in (">=", ">", "=") else []
        rows += [add(right, left, -1)] if op in ("<=", "<", "=") else []
        if op in ("<", ">"):
            rows = [add(rows[0], {(): -1})]
        kept = [rounded(row) for row in rows]
        return Content(tuple(map(frozen, kept)), (), any(map(_is_negative, kept)))


def _is_negative(p: Polynomial) -> bool:
    return (constant_value(p) or 0) < 0


class _Branch:
    def __init__(self, checker: Checker, parent: _Branch | None, cite: Cite | None) -> None:
        self.checker, self.cite = checker, cite
        self.depth: int = parent.depth + 1 if parent else 0
        self.rows: set[Frozen] = set(parent.rows) if parent else set()
        self.disjunctions: set[Formula] = set(parent.disjunctions) if parent else set()
        self.assumed: list[Formula] = list(parent.assumed) if parent else []
        self.closed = False
        spend(1 + (len(self.rows) + len(self.disjunctions) + len(self.assumed)) // 8)
        if self.depth > MAX_DEPTH:
            raise Exhausted(f"a witness is nested more than {MAX_DEPTH} deep")

    def refute(self, assumptions: Iterable[Formula], witness: Witness) -> None:
        for claim in assumptions:
            self._assume(claim)
        for move in witness:
            self._make(move)
        if not self.closed:
            raise Refused("the witness ends without a contradiction")

    def _assume(self, claim: Formula) -> None:
        content = self.checker.content(claim)
        spend(2 + len(content.rows) + len(content.disjunctions))
        self.rows.update(content.rows)
        self.disjunctions.update(content.disjunctions)
        self.assumed.append(claim)
        self.closed = self.closed or content.absurd

    def _refute_each(self, claims: tuple[Formula, ...], witnesses: tuple[Witness, ...]) -> None:
        if len(claims) != len(witnesses):
            raise Refused("the witness has the wrong number of branches")
        for claim, witness in zip(claims, witnesses):
            _Branch(self.checker, self, self.cite).refute([claim], witness)

    def _make(self, move: Move) -> None:
        match move.kind, move.parts:
            case "sum", (Term() as t,):
                if not self._is_nonnegative(t):
                    raise Refused("the witness uses a sum that is not known to be non-negative")
                self._assume(t >= 0)
            case "have", (Formula() as claim,):
                self._refute_each((negation(claim),), move.branches)
                self._assume(claim)
            case "cases", (Formula() as claim,):
                if claim not in self.disjunctions:
                    raise Refused("the witness splits on a disjunction that is not known")
                self._refute_each(unfold(claim)[1], move.branches)
                self.closed = True
            case "cite", _ if self.cite:
                self._assume(self.cite(move))
            case "points", parts:
                self._try_every_point(parts)
                self.closed = True
            case name, parts:
                guard, fact = laws.instance(name, parts)
                self._refute_each((negation(guard),), move.branches)
                self._assume(fact)

    def _is_known(self, p: Polynomial) -> bool:
        spend(1 + len(p))
        value = constant_value(p)
        return value >= 0 if value is not None else frozen(rounded(p)) in self.rows

    def _is_nonnegative(self, t: Term) -> bool:
        """Known facts, even powers, sums and products of such, and multiples of a known zero."""
        normal = self.checker.algebra.normal
        if self._is_known(normal(t)):
            return True
        if t.op == "^":
            exponent = t.args[1]
            return bool(exponent.op == "num" and exponent.value % 2 == 0) or self._is_nonnegative(t.args[0])
        if t.op in ("+", "*") and all(self._is_nonnegative(arg) for arg in t.args):
            return True
        return t.op == "*" and any(
            self._is_known(normal(arg)) and self._is_known(add({}, normal(arg), -1)) for arg in t.args
        )

    def _try_every_point(self, parts: tuple[Expr, ...]) -> None:
        ranges: dict[str, range] = {}
        count = 1
        for start in range(0, len(parts), 3):
            match parts[start : start + 3]:
                case Term(op="var") as x, Term(op="num") as low, Term(op="num") as high:
                    if not all(self._is_known(self.checker.algebra.normal(t)) for t in (x - low, high - x)):
                        raise Refused("the witness lists points within bounds that are not known")
                    ranges[x.name] = range(low.value, high.value + 1)
                    count = times(count, max(1, high.value + 1 - low.value))
                case _:
                    raise Refused("the witness lists points without a variable and two numbers for each")
        spend(count * (1 + len(ranges)))
        decided = [claim for claim in self.assumed if claim.plain and claim.free <= ranges.keys()]
        for values in itertools.product(*ranges.values()):
            point = dict(zip(ranges, values))
            if all(evaluate(claim, point) for claim in decided):
                raise Refused("the witness lists a point at which every assumption holds")
