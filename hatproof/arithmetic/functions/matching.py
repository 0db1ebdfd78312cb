"""Which values are worth putting into a statement about all values: those that make its terms occur."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product, repeat
from math import prod
from typing import NamedTuple, cast

from ...kernel.arithmetic import unfold
from ...kernel.limits import spend
from ...kernel.polynomials import Polynomial, add, frozen
from ...kernel.terms import (
    BINDERS,
    COMPARISONS,
    MAX_HOLES,
    ZERO,
    Expr,
    Formula,
    Function,
    Term,
    conjuncts,
    formula,
    function,
    make,
    negation,
    num,
    opened,
    parts_of,
    remembered,
    var,
)
from ..rows.claims import ClaimReader
from .literals import Literals

Slot = tuple[object, int]  # a function or a kind of binder, and the position of an operand
Value = Term | Function
_MOST_CLAUSES = 12
HOLE = "#m"  # the bound number, in the condition of a `first`


class Pattern(NamedTuple):
    """A call in a statement about all values."""

    function: Expr
    names: frozenset[str]  # the variables that can be read off such a call
    places: list[tuple[int, str, int, Polynomial]]  # each with its position, its sign and what is added to it
    fixed: list[tuple[int, Term]]  # the arguments that have no variable
    is_closed: bool  # no binder of the statement bears on it


@remembered
def is_closed(expr: Expr) -> bool:
    return not any(name[0] == "%" for name in expr.free)


def _operands(expr: Expr) -> Iterator[tuple[Slot, Expr]]:
    for part in parts_of([expr]):
        if part.op in ("call", "value"):
            yield from (((part.args[0], k), arg) for k, arg in enumerate(part.args[1:]))
        elif part.op in ("sum", "product"):
            yield from (((part.op, k), arg) for k, arg in enumerate(part.args[:2]))
            yield (part.op, 2), make("function", (num(1), part.args[2]))
            tests = (test for test in parts_of(part.args[2:]) if test.op in COMPARISONS)
            yield from (((part.op, 3), x) for test in tests for side in test.args for x in _unknowns(side))


_ROLES = {
    "|": ("divisor", "dividend"),
    **dict.fromkeys(("mod", "floor", "ceil"), ("dividend", "divisor")),
    "^": ("factor", "exponent"),
}


def _arithmetic_operands(expr: Expr) -> Iterator[tuple[str, Term]]:
    """The operands of products, powers and divisions, each with its role."""
    for part in parts_of([expr]):
        yield from zip(repeat("factor") if part.op == "*" else _ROLES.get(part.op, ()), part.args)


def _unknowns(side: Expr) -> Iterator[Expr]:
    """The i of `i`, `i+1` or `n-i`: a variable, or the counterexample to a `forall`."""
    if side.op in ("var", "first"):
        yield side
    elif side.op in ("+", "-", "neg"):
        for arg in side.args:
            yield from _unknowns(arg)


def first_of(claim: Formula) -> Term:
    """The number that decides a `forall` or an `exists`."""
    found: Term = unfold(claim)[1][0].args[0]
    return found


class Clause(NamedTuple):
    """A part of a statement, which holds for all values of these further variables."""

    claim: Formula
    names: tuple[str, ...]


def _clauses(claim: Formula, holds: bool, fresh: Iterator[str]) -> list[Clause]:
    """The claim or its negation, with each `forall` that it amounts to moved to the front."""
    if claim.op == "not":
        return _clauses(claim.args[0], not holds, fresh)
    if claim.op == ("forall" if holds else "exists"):
        index = var(next(fresh))
        outside = index < claim.args[0], index > claim.args[1]
        inner = _clauses(opened(claim, index), holds, fresh)
        return [Clause(formula("or", *outside, x), (index.name, *names)) for x, names in inner]
    if claim.op in ("and", "or"):
        parts = [_clauses(part, holds, fresh) for part in claim.args]
        if any(clause.names for part in parts for clause in part):
            if (claim.op == "and") == holds:
                return [clause for part in parts for clause in part]
            if prod(map(len, parts)) <= _MOST_CLAUSES:
                return [
                    Clause(formula("or", *(x.claim for x in some)), tuple(n for x in some for n in x.names))
                    for some in product(*parts)
                ]
    return [Clause(claim if holds else negation(claim), ())]


class Matcher:
    """Takes terms apart, and remembers what it finds."""

    def __init__(self, reader: ClaimReader) -> None:
        self.reader = reader
        self._keys: dict[Value, object] = {}
        self._offers: dict[Expr, list[tuple[Slot, Value]]] = {}
        self._wants: dict[tuple[Expr, str], list[tuple[Slot, int, Polynomial]]] = {}
        self._skeletons: dict[Term, tuple[Function, list[Term]] | None] = {}
        self._calls: dict[Expr, list[tuple[Expr, tuple[Term | None, ...]]]] = {}
        self._patterns: dict[tuple[Expr, tuple[str, ...]], list[Pattern]] = {}
        self._bodies: dict[Term, Formula] = {}
        self._solutions: dict[Formula, list[Term]] = {}
        self._singled_out: dict[Term, list[Term]] = {}
        self.named: set[Term] = set()  # each `first` that the question uses as a number
        self._clauses: dict[tuple[Formula, bool], list[Clause]] = {}
        self._spellings, self._summands = Literals(reader), dict[Term, object]()
        self._terms: dict[Expr, list[object]] = {}

    def clauses(self, claim: Formula, holds: bool) -> list[Clause]:
        if (claim, holds) not in self._clauses:
            self._clauses[claim, holds] = _clauses(claim, holds, (f"#w{k}" for k in count()))
        return self._clauses[claim, holds]

    def key(self, value: Value) -> object:
        if value not in self._keys:
            self._keys[value] = frozen(self.reader.normal(value)) if isinstance(value, Term) else value
        return self._keys[value]

    def offers(self, expr: Expr) -> list[tuple[Slot, Value]]:
        """The operands that stand in the expression."""
        if expr not in self._offers:
            found = _operands(expr) if not expr.plain else ()
            self._offers[expr] = [(slot, x) for slot, x in found if isinstance(x, Value) and is_closed(x)]
        return self._offers[expr]

    def terms(self, expr: Expr) -> list[object]:
        """The keys of all that the expression could lead the search to instantiate or unfold."""
        if expr not in self._terms:
            parts = [part for part in parts_of([expr]) if part.op in ("value", *BINDERS) and is_closed(part)]
            found = [first_of(part) if isinstance(part, Formula) else part for part in parts]
            values = [*found, *(x for _, x in self.offers(expr))]
            self._terms[expr] = [self.key(x) for x in values if isinstance(x, Value)]
        return self._terms[expr]

    def wants(
        self, expr: Expr, name: str, others: tuple[str, ...] = ()
    ) -> list[tuple[Slot, int, Polynomial]]:
        """Each operand that is the variable or its negative, with that sign and what is added to it."""
        if (expr, name) not in self._wants:
            found = self._wants[expr, name] = []
            for slot, x in _operands(expr):
                if name not in x.free or not is_closed(x) or not x.free.isdisjoint(set(others) - {name}):
                    continue
                if isinstance(x, Function):
                    found += (
                        [(slot, 0, {})]
                        if x.args[1].op == "call" and x.args[1].args == (var(name), var("%0"))
                        else []
                    )
                elif isinstance(x, Term):
                    found += [(slot, sign, rest) for sign, rest in self._isolated(x, name)]
        return self._wants[expr, name]

    def is_called(self, expr: Expr, name: str) -> bool:
        return any(function.name == name for function, _ in self.calls(expr))

    def _isolated(self, t: Term, name: str) -> Iterator[tuple[int, Polynomial]]:
        for sign in (1, -1):
            rest = add(self.reader.normal(t), self.reader.normal(var(name)), -sign)
            if name not in self.reader.write(rest).free:
                yield sign, rest

    def solutions(self, claim: Formula) -> list[Term]:
        """The value of the bound number that solves an equation, such as `x = b` or `c = 2a + x`."""
        if claim not in self._solutions:
            op, parts = unfold(claim)
            sides = [parts[0].args] if op == "=" and HOLE in claim.free and is_closed(claim) else []
            isolated = (found for a, b in sides for found in self._isolated(a - b, HOLE))
            self._solutions[claim] = [cast(Term, self.solved(num(0), sign, rest)) for sign, rest in isolated]
        return self._solutions[claim]

    def singled_out(self, first: Term) -> list[Term]:
        if first not in self._singled_out:
            tests = (part.args for part in parts_of([self.body(first)]) if part.op in ("=", "!="))
            self._singled_out[first] = [t for a, b in tests for t in self.solutions(a.equals(b))]
        return self._singled_out[first]

    def calls(self, atom: Expr) -> list[tuple[Expr, tuple[Term | None, ...]]]:
        """Each call in the atom, with None for an argument that holds a bound number."""
        if atom not in self._calls:
            found = (part.args for part in parts_of([atom]) if part.op in ("call", "value"))
            self._calls[atom] = [(f, tuple(x if is_closed(x) else None for x in rest)) for f, *rest in found]
        return self._calls[atom]

    def patterns(self, expr: Expr, names: tuple[str, ...]) -> list[Pattern]:
        if (expr, names) not in self._patterns:
            found = self._patterns[expr, names] = []
            for part in parts_of([expr]):
                if part.op in ("call", "value") and not part.free.isdisjoint(names):
                    closed = [(k, x) for k, x in enumerate(part.args[1:]) if is_closed(x)]
                    places = [
                        (k, name, sign, rest)
                        for k, x in closed
                        for name in names
                        if x.free.intersection(names) == {name}
                        for sign, rest in self._isolated(x, name)
                    ]
                    fixed = [(k, x) for k, x in closed if x.free.isdisjoint(names)]
                    if places and part.args[0].name not in names:
                        found.append(
                            Pattern(
                                part.args[0],
                                frozenset(place[1] for place in places),
                                places,
                                fixed,
                                is_closed(part),
                            )
                        )
        return self._patterns[expr, names]

    def note_names(self, claim: Formula, atom: Callable[[Term], Term]) -> None:
        firsts = (part for part in parts_of([claim]) if part.op == "first" and is_closed(part))
        self.named.update(atom(cast(Term, first)) for first in firsts)

    def in_like_roles(self, first: Term, claims: Iterable[Formula]) -> list[Value]:
        """The values of the bound number that make it a divisor, a factor or the like of these claims."""
        wanted = [
            (role, sign, rest)
            for role, x in _arithmetic_operands(self.body(first))
            if HOLE in x.free and is_closed(x)
            for sign, rest in self._isolated(x, HOLE)
        ]
        offered = [pair for claim in claims for pair in _arithmetic_operands(claim)] if wanted else []
        spend(len(offered))
        return [
            self.solved(x, sign, rest)
            for role, x in dict.fromkeys(offered)
            for own, sign, rest in wanted
            if role == own and is_closed(x)
        ]

    def solved(self, value: Value, sign: int, rest: Polynomial) -> Value:
        if isinstance(value, Function) or (sign == 1 and not rest):
            return value
        return self.reader.write(add({}, add(self.reader.normal(value), rest, -1), sign))

    def skeleton(self, atom: Term) -> tuple[Function, list[Term]] | None:
        """A function and arguments that give the atom, if few enough do. Equal arguments make equal atoms."""
        if atom not in self._skeletons:
            arguments: list[Term] = []

            def hollowed(expr: Expr) -> Expr:
                if isinstance(expr, Term) and is_closed(expr) and expr is not atom:
                    arguments.append(expr)
                    return var(f"#h{len(arguments)}")
                start = 1 if expr.op in ("call", "value") else 0
                parts = (*expr.args[:start], *map(hollowed, expr.args[start:]))
                return cast(Expr, make(expr.op, parts)) if expr.args else expr

            body, holes = cast(Term, hollowed(atom)), [f"#h{k + 1}" for k in range(len(arguments))]
            self._skeletons[atom] = (function(holes, body), arguments) if len(holes) <= MAX_HOLES else None
        return self._skeletons[atom]

    def summand(self, whole: Term) -> object:
        """The same for sums that differ only in how their conditions are grouped and spelt."""
        if whole not in self._summands:
            conditions, value = set[int](), opened(whole, var(HOLE))
            while value.op == "if" and value.args[2] is ZERO:
                conditions.update(map(self._spellings.of, conjuncts(value.args[0])))
                value = value.args[1]
            self._summands[whole] = frozenset(conditions), *map(self.key, (*whole.args[:2], value))
        return self._summands[whole]

    def body(self, first: Term) -> Formula:
        if first not in self._bodies:
            self._bodies[first] = opened(first, var(HOLE))
        return self._bodies[first]
