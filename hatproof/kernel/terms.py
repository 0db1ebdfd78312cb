"""Integer terms and formulas, in the form that the author wrote.

Expressions are interned, so `is` and `==` both mean "written the same way". Every operation is
total (see `evaluate`); `defined` says where a term also has its everyday meaning.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from .limits import MAX_BITS, MAX_DEPTH, MAX_SIZE, Exhausted, Refused, quotient, raised, spend, times

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
    "|": lambda a, b: b == a * quotient(b, a),
}


class Expr:
    """`op` applied to `args`. A number has its `value`, and a variable its `name`."""

    __slots__ = ("op", "args", "value", "name", "free", "depth", "size", "partial", "__weakref__")
    op: str
    args: tuple[Any, ...]
    value: int
    name: str
    free: frozenset[str]
    depth: int
    size: int
    partial: bool  # holds a division or a power that may be undefined

    def __repr__(self) -> str:
        if self.op in ("num", "var"):
            return self.name or str(self.value)
        return f"({' '.join([self.op, *map(repr, self.args)])})"


class Formula(Expr):
    __slots__ = ()


class Term(Expr):
    __slots__ = ()

    def __add__(self, other: Term | int) -> Term:
        return total([self, _lift(other)])

    def __sub__(self, other: Term | int) -> Term:
        return total([self, -_lift(other)])

    def __mul__(self, other: Term | int) -> Term:
        return product([self, _lift(other)])

    def __neg__(self) -> Term:
        return num(-self.value) if self.op == "num" else term("neg", self)

    def __floordiv__(self, other: Term) -> Term:
        return self if other is ONE else term("floor", self, other)

    def __mod__(self, other: Term) -> Term:
        return term("mod", self, other)

    def __pow__(self, other: Term | int) -> Term:
        return term("^", self, _lift(other))

    def __le__(self, other: Term | int) -> Formula:
        return formula("<=", self, _lift(other))

    def __lt__(self, other: Term | int) -> Formula:
        return formula("<", self, _lift(other))

    def __ge__(self, other: Term | int) -> Formula:
        return formula(">=", self, _lift(other))

    def __gt__(self, other: Term | int) -> Formula:
        return formula(">", self, _lift(other))

    def equals(self, other: Term | int) -> Formula:
        return formula("=", self, _lift(other))

    def divides(self, other: Term) -> Formula:
        return formula("|", self, other)


# For each operator: its sort, and its operands' sorts, or the one sort of any number of operands.
_SIGNATURES: dict[str, tuple[type[Expr], tuple[type[Expr], ...] | type[Expr]]] = {
    **dict.fromkeys(("+", "*"), (Term, Term)),
    **dict.fromkeys(("^", "floor", "ceil", "mod", "min", "max"), (Term, (Term, Term))),
    "neg": (Term, (Term,)),
    "if": (Term, (Formula, Term, Term)),
    **dict.fromkeys(COMPARISONS, (Formula, (Term, Term))),
    **dict.fromkeys(("and", "or"), (Formula, Formula)),
    "not": (Formula, (Formula,)),
}
_LEAST_SECOND_OPERAND = {"floor": 1, "ceil": 1, "mod": 1, "^": 0}
_interned: WeakValueDictionary[object, Any] = WeakValueDictionary()
_interning = Lock()
_NO_NAMES: frozenset[str] = frozenset()
E = TypeVar("E", bound=Expr)


def _intern(key: object, new: E) -> E:
    with _interning:  # two threads may make the same expression at once
        return cast(E, _interned.setdefault(key, new))


def _leaf(key: int | str, op: str, value: int, name: str) -> Term:
    new = Term()
    new.op, new.args, new.value, new.name = op, (), value, name
    new.free = frozenset([name]) if name else _NO_NAMES
    new.depth, new.size, new.partial = 1, 1 + (value.bit_length() + 8 * len(name) >> 8), False
    return _intern(key, new)


def num(value: int) -> Term:
    if value.bit_length() > MAX_BITS:
        raise Exhausted("a number has too many digits")
    return _interned.get(value) or _leaf(value, "num", value, "")


def var(name: str) -> Term:
    if not name:
        raise Refused("a variable needs a name")
    return _interned.get(name) or _leaf(name, "var", 0, name)


def make(op: str, args: tuple[Expr, ...]) -> Any:
    """The expression `op(args)`, exactly as given."""
    found = _interned.get((op, args))
    if found is not None:
        return found
    if op not in _SIGNATURES:
        raise Refused(f"there is no operator {op!r}")
    sort, operands = _SIGNATURES[op]
    sorts = operands if isinstance(operands, tuple) else (operands,) * len(args)
    if tuple(map(type, args)) != sorts:
        raise Refused(f"the operands of {op!r} are of the wrong kind or number")
    free, depth, size = _NO_NAMES, 0, 1
    partial = op in _LEAST_SECOND_OPERAND and not (
        args[1].op == "num" and args[1].value >= _LEAST_SECOND_OPERAND[op]
    )
    for arg in args:
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.depth > depth:
            depth = arg.depth
        size += arg.size
        partial = partial or arg.partial
    if depth >= MAX_DEPTH:
        raise Exhausted(f"a term is nested more than {MAX_DEPTH} deep")
    if size > MAX_SIZE:
        raise Exhausted(f"a term has more than {MAX_SIZE:,} parts when written out")
    new = sort()
    new.op, new.args, new.value, new.name = op, args, 0, ""
    new.free, new.depth, new.size, new.partial = free, depth + 1, size, partial
    return _intern((op, args), new)


def term(op: str, *args: Expr) -> Term:
    return cast(Term, make(op, args))


def formula(op: str, *args: Expr) -> Formula:
    return cast(Formula, make(op, args))


ZERO, ONE = num(0), num(1)
TRUE, FALSE = formula("and"), formula("or")


def _lift(value: Term | int) -> Term:
    return num(value) if isinstance(value, int) else value


def _join(op: str, parts: Iterable[E], unit: E) -> E:
    flat = [x for part in parts for x in (part.args if part.op == op else (part,)) if x is not unit]
    return cast(E, make(op, tuple(flat))) if len(flat) > 1 else flat[0] if flat else unit


def total(parts: Iterable[Term]) -> Term:
    return _join("+", parts, ZERO)


def product(parts: Iterable[Term]) -> Term:
    return _join("*", parts, ONE)


def all_of(parts: Iterable[Formula]) -> Formula:
    joined = _join("and", parts, TRUE)
    return FALSE if joined.op == "and" and FALSE in joined.args else joined


def any_of(parts: Iterable[Formula]) -> Formula:
    joined = _join("or", parts, FALSE)
    return TRUE if joined.op == "or" and TRUE in joined.args else joined


def negation(claim: Formula) -> Formula:
    if claim.op == "not":
        return cast(Formula, claim.args[0])
    return FALSE if claim is TRUE else TRUE if claim is FALSE else formula("not", claim)


def choice(condition: Formula, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or then is otherwise:
        return then
    return otherwise if condition is FALSE else term("if", condition, then, otherwise)


def conjuncts(claim: Formula) -> tuple[Formula, ...]:
    return claim.args if claim.op == "and" else (claim,)


def disjuncts(claim: Formula) -> tuple[Formula, ...]:
    return claim.args if claim.op == "or" else (claim,)


def substitute(expr: E, values: Mapping[str, Term]) -> E:
    """Replace variables all at once. Expressions bind nothing, so nothing can be captured."""
    if expr.free.isdisjoint(values):
        return expr
    done: dict[Expr, Expr] = {}

    def visit(node: Expr) -> Expr:
        if node.op == "var":
            return values.get(node.name, node)
        if node.free.isdisjoint(values):
            return node
        if node not in done:
            spend(4 * len(node.args))
            done[node] = make(node.op, tuple([visit(arg) for arg in node.args]))
        return done[node]

    return cast(E, visit(expr))


def evaluate(expr: Expr, point: Mapping[str, int]) -> int:
    """The meaning of an expression. A formula gives True or False.

    floor(a/0) = 0, a mod b = a - b floor(a/b), ceil(a/b) = -floor(-a/b), and a^b = 0 for b < 0.
    """
    op, args = expr.op, expr.args
    if op in ("num", "var"):
        value = point[expr.name] if expr.name else expr.value
        if value.bit_length() > 1024:
            spend(value.bit_length() >> 10)
        return value
    spend(len(args))
    if op == "+":
        return sum([evaluate(arg, point) for arg in args])
    if op == "*":
        result = 1
        for arg in args:
            result = times(result, evaluate(arg, point))
        return result
    if op in ("and", "or"):
        decisive = op == "or"
        for arg in args:
            if evaluate(arg, point) == decisive:
                return decisive
        return not decisive
    a = evaluate(args[0], point)
    if op == "if":
        return evaluate(args[1 if a else 2], point)
    if op in ("neg", "not"):
        return -a if op == "neg" else not a
    return _BINARY[op](a, evaluate(args[1], point))


_BINARY: dict[str, Callable[[int, int], int]] = {
    **COMPARISONS,
    "^": raised,
    "floor": quotient,
    "ceil": lambda a, b: -quotient(-a, b),
    "mod": lambda a, b: a - b * quotient(a, b),
    "min": min,
    "max": max,
}


def fold(expr: E) -> E:
    """An equal expression, with constants worked out and the branches that they decide taken."""
    op, args = expr.op, expr.args
    if not args:
        return expr
    spend(len(args))
    result: Expr
    if not expr.free:
        value = evaluate(expr, {})
        result = num(value) if isinstance(expr, Term) else TRUE if value else FALSE
    elif op == "if":
        condition = fold(args[0])
        if condition is TRUE or condition is FALSE:
            result = fold(args[1 if condition is TRUE else 2])
        else:
            result = choice(condition, fold(args[1]), fold(args[2]))
    else:
        parts = [fold(arg) for arg in args]
        if op in _FOLDERS:
            result = _FOLDERS[op](parts)
        elif op in COMPARISONS and parts[0] is parts[1]:
            result = TRUE if COMPARISONS[op](1, 1) else FALSE
        else:
            result = make(op, tuple(parts))
        if not result.free:
            result = fold(result)
    return cast(E, result)


_FOLDERS: dict[str, Callable[[list[Any]], Expr]] = {
    "+": total,
    "*": product,
    "and": all_of,
    "or": any_of,
    "not": lambda parts: negation(parts[0]),
}


def defined(expr: Expr, guards: tuple[Formula, ...] = ()) -> list[tuple[tuple[Formula, ...], Formula]]:
    """What makes each divisor positive and each exponent non-negative, as (guards, goal) pairs.

    `if`, `and` and `or` guard what follows them, from left to right.
    """
    if not expr.partial:
        return []
    op, args = expr.op, expr.args
    needs = []
    for position, arg in enumerate(args):
        if arg.partial:
            spend(1 + position + len(guards))
            before: tuple[Formula, ...] = ()
            if op == "and" or (op == "if" and position == 1):
                before = args[:position]
            elif op == "or" or (op == "if" and position == 2):
                before = tuple(map(negation, args[: position if op == "or" else 1]))
            needs += defined(arg, guards + before)
    if op in _LEAST_SECOND_OPERAND:
        needs.append((guards, args[1] >= _LEAST_SECOND_OPERAND[op]))
    return needs
