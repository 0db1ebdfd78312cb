"""Integer terms and formulas, in the form that the author wrote.

Expressions are interned, so `is` and `==` both mean "written the same way". Every operation is
total (see `evaluate`); `defined` says where a term also has its everyday meaning.

A binder has a lower bound, an upper bound and a body, which calls the bound number %0, that of the next
binder outwards %1, and so on. So a bound number has no name that could capture, or be captured.
A call has the function's name, as a variable, for its first operand.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from .limits import MAX_BITS, MAX_DEPTH, MAX_SIZE, Exhausted, Refused, quotient, raised, spend, times
from .names import check_names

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

    __slots__ = ("op", "args", "value", "name", "free", "depth", "size", "partial", "plain", "__weakref__")
    op: str
    args: tuple[Any, ...]
    value: int
    name: str
    free: frozenset[str]
    depth: int
    size: int
    partial: bool  # holds a division or a power that may be undefined
    plain: bool  # holds no call and no binder

    def __repr__(self) -> str:
        if self.op in ("num", "var"):
            return self.name or str(self.value)
        return f"({' '.join([self.op, *map(repr, self.args)])})"


class Formula(Expr):
    __slots__ = ()


class Function(Expr):
    """A number of holes and a body, which calls them %0, %1, ..."""

    __slots__ = ()


class Recursion(Expr):
    """`def name(parameters) = body`. It has a value where working it out ends, and is 0 elsewhere."""

    __slots__ = ("module", "parameters", "body", "unfolded")
    module: str
    parameters: tuple[str, ...]
    body: Term  # it calls itself as it would any unknown function
    unfolded: Term  # the same, with those calls tied to this definition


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
    **dict.fromkeys(("sum", "product"), (Term, (Term, Term, Term))),
    **dict.fromkeys(("forall", "exists"), (Formula, (Term, Term, Formula))),
    "first": (Term, (Term, Term, Formula)),  # the least that meets the body, or else the upper bound + 1
    "function": (Function, (Term, Term)),
    "call": (Term, Term),
    "value": (Term, Term),  # of a `Recursion`, which is the first operand
}
BINDERS = ("sum", "product", "forall", "exists", "first")
MAX_HOLES = 64
EXISTING = "#e"  # a claim that numbers or functions exist calls them #e0, #e1, ...
_HEADS = {"call": "var", "value": "def", "function": "num"}
_LEAST_SECOND_OPERAND = {"floor": 1, "ceil": 1, "mod": 1, "^": 0}
_interned: WeakValueDictionary[object, Any] = WeakValueDictionary()
_interning = Lock()
_BOUND = re.compile("%(0|[1-9][0-9]{0,5})")
_NO_NAMES: frozenset[str] = frozenset()
E = TypeVar("E", bound=Expr)
# Most expressions are soon made again. Only for what spends no fuel, or a limit would depend on the past.
remembered = lru_cache(maxsize=30_000)


def _intern(key: object, new: E) -> E:
    with _interning:  # two threads may make the same expression at once
        return cast(E, _interned.setdefault(key, new))


def _leaf(key: int | str, op: str, value: int, name: str) -> Term:
    new = Term()
    new.op, new.args, new.value, new.name = op, (), value, name
    new.free = frozenset([name]) if name else _NO_NAMES
    new.depth, new.size, new.partial = 1, 1 + (value.bit_length() + 8 * len(name) >> 8), False
    new.plain = True
    return _intern(key, new)


@remembered
def num(value: int) -> Term:
    if value.bit_length() > MAX_BITS:
        raise Exhausted("a number has too many digits")
    return _interned.get(value) or _leaf(value, "num", value, "")


@remembered
def var(name: str) -> Term:
    if not name or (name[0] == "%" and not _BOUND.fullmatch(name)):
        raise Refused("a variable needs a name")
    return _interned.get(name) or _leaf(name, "var", 0, name)


@remembered
def make(op: str, args: tuple[Expr, ...]) -> Any:
    """The expression `op(args)`, exactly as given."""
    found = _interned.get((op, args))
    if found is not None:
        return found
    if op not in _SIGNATURES:
        raise Refused(f"there is no operator {op!r}")
    sort, operands = _SIGNATURES[op]
    sorts = operands if isinstance(operands, tuple) else (operands,) * len(args)
    if op == "value" and args and isinstance(args[0], Recursion):
        sorts = (Recursion, *[Term] * len(args[0].parameters))
    if tuple(map(type, args)) != sorts or (op in _HEADS and (not args or args[0].op != _HEADS[op])):
        raise Refused(f"the operands of {op!r} are of the wrong kind or number")
    if op == "call" and args[0].name[0] in "%#@" and not args[0].name.startswith(EXISTING):
        raise Refused("an index or a bound number is no function")
    free, depth, size, plain = _NO_NAMES, 0, 1, op not in _HEADS and op not in BINDERS
    if op == "function" and not 0 <= args[0].value <= MAX_HOLES:
        raise Refused(f"a function takes at most {MAX_HOLES} arguments")
    partial = op in _LEAST_SECOND_OPERAND and not (
        args[1].op == "num" and args[1].value >= _LEAST_SECOND_OPERAND[op]
    )
    for arg in args:
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.depth > depth:
            depth = arg.depth
        size += arg.size
        partial, plain = partial or arg.partial, plain and arg.plain
    if not plain and (count := _binds(op, args)):
        outer = [_moved(name, -count) for name in args[-1].free if not 0 <= _level(name) < count]
        free = frozenset(outer).union(*[arg.free for arg in args[:-1]])
    if depth >= MAX_DEPTH:
        raise Exhausted(f"a term is nested more than {MAX_DEPTH} deep")
    if size > MAX_SIZE:
        raise Exhausted(f"a term has more than {MAX_SIZE:,} parts when written out")
    new = sort()
    new.op, new.args, new.value, new.name = op, args, 0, ""
    new.free, new.depth, new.size, new.partial, new.plain = free, depth + 1, size, partial, plain
    return _intern((op, args), new)


def recursion(module: str, name: str, parameters: tuple[str, ...], body: Term) -> Recursion:
    check_names([name, *parameters])
    if not body.free <= {name, *parameters}:
        raise Refused(f"the definition of {name!a} may mention only its own parameters")
    new = Recursion()
    new.op, new.args, new.value, new.name, new.free = "def", (), 0, name, _NO_NAMES
    new.depth, new.size, new.partial, new.plain = 1, 1, False, False
    new.module, new.parameters, new.body = module, parameters, body
    holes = [var(f"%{k}") for k in range(len(parameters))]
    own: Function = make("function", (num(len(holes)), term("value", new, *holes)))
    new.unfolded = substitute(body, {name: own})
    return _intern(("def", module, name, parameters, body), new)


@remembered
def term(op: str, *args: Expr) -> Term:
    return cast(Term, make(op, args))


@remembered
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


@remembered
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


def _binds(op: str, args: tuple[Expr, ...]) -> int:
    """How many numbers are bound in the last operand."""
    return args[0].value if op == "function" else int(op in BINDERS)


def _level(name: str) -> int:
    return int(name[1:]) if name[0] == "%" else -1


def _moved(name: str, count: int) -> str:
    return f"%{_level(name) + count}" if name[0] == "%" else name


def _lifted(expr: Expr, count: int) -> dict[str, Term]:
    """What the outer bound numbers of the expression are called under `count` more binders."""
    return {name: var(_moved(name, count)) for name in expr.free if name[0] == "%"}


def closed(names: Sequence[str], body: E) -> E:
    """The body for a binder or a function of these variables."""
    return substitute(body, _lifted(body, len(names)) | {x: var(f"%{k}") for k, x in enumerate(names)})


def opened(expr: Expr, *values: Term) -> Any:
    """The body of a binder or a function, at these values."""
    if _binds(expr.op, expr.args) != len(values):
        raise Refused("a function is given the wrong number of arguments")
    body = expr.args[-1]
    outer = {x: var(_moved(x, -len(values))) for x in body.free if _level(x) >= len(values)}
    return substitute(body, outer | {f"%{k}": value for k, value in enumerate(values)})


def substitute(expr: E, values: Mapping[str, Term | Function]) -> E:
    """Replace variables and functions all at once."""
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
            args: list[Any]
            if not node.plain and (count := _binds(node.op, node.args)):
                changes = {x: values[x] for x in node.free if x in values}
                inner = {_moved(x, count): substitute(t, _lifted(t, count)) for x, t in changes.items()}
                args = [*map(visit, node.args[:-1]), substitute(node.args[-1], inner)]
            else:
                args = [visit(arg) for arg in node.args]
            applied = node.op == "call" and isinstance(args[0], Function)
            done[node] = opened(*args) if applied else make(node.op, tuple(args))
        return done[node]

    result = visit(expr)
    if type(result) is not type(expr):
        raise Refused("a function stands where a number belongs")
    return result


def entry(function: str, arguments: Iterable[object]) -> str:
    """`f(1, 2)`: how a point names a value of a function. A name may have a ? for each argument."""
    if "(" in function or "?" in function:
        rest = iter(arguments)
        return re.sub("[?]", lambda _: str(next(rest, "?")), function)
    return f"{function}({', '.join(map(str, arguments))})"


class _Frame(dict[str, int]):
    """The arguments of a defined function, with the values that have been worked out so far."""

    known: dict[tuple[object, ...], int]


def evaluate(expr: Expr, point: Mapping[str, int], bound: tuple[int, ...] = ()) -> int:
    """The meaning of an expression. A formula gives True or False.

    floor(a/0) = 0, a mod b = a - b floor(a/b), ceil(a/b) = -floor(-a/b), and a^b = 0 for b < 0.
    """
    op, args = expr.op, expr.args
    if op in ("num", "var"):
        name = expr.name
        value = expr.value if not name else bound[int(name[1:])] if bound and name[0] == "%" else point[name]
        if value.bit_length() > 1024:
            spend(value.bit_length() >> 10)
        return value
    spend(len(args))
    if op in _JOINED:
        return _joined(op, (evaluate(arg, point, bound) for arg in args))
    if op in ("call", "value"):
        return _called(args[0], [evaluate(arg, point, bound) for arg in args[1:]], point)
    a = evaluate(args[0], point, bound)
    if op == "if":
        return evaluate(args[1 if a else 2], point, bound)
    if op in ("neg", "not"):
        return -a if op == "neg" else not a
    b = evaluate(args[1], point, bound)
    if op in _BINARY:
        return _BINARY[op](a, b)

    def body(index: int) -> int:
        spend(4)
        return evaluate(args[2], point, (index, *bound))

    if a <= b and "%0" not in args[2].free:  # the range may be vast
        each, count = body(a), b + 1 - a
        if op in ("sum", "product"):
            return times(each, count) if op == "sum" else raised(each, count)
        return each if op != "first" else a if each else b + 1
    if op == "first":
        return next(filter(body, range(a, b + 1)), b + 1)
    return _joined(_JOINED[BINDERS.index(op)], map(body, range(a, b + 1)))


_JOINED = ("+", "*", "and", "or")  # in the order of their binders


def _joined(op: str, values: Iterable[int]) -> int:
    if op == "*":
        return reduce(times, values, 1)
    return sum(values) if op == "+" else all(values) if op == "and" else any(values)


def _called(function: Expr, arguments: list[int], point: Mapping[str, int]) -> int:
    if not isinstance(function, Recursion):
        try:
            return point[entry(function.name, arguments)]
        except KeyError:
            raise Refused(f"a value of {function.name!a} is not given") from None
    frame = _Frame(zip(function.parameters, arguments))
    frame.known, key = point.known if isinstance(point, _Frame) else {}, (function, *arguments)
    if key not in frame.known:
        spend(20)
        try:
            frame.known[key] = evaluate(function.unfolded, frame)
        except RecursionError:
            raise Exhausted(f"{function.name} calls itself too deeply") from None
    return frame.known[key]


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
    if not expr.free and op != "function":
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
        if not result.free and op != "function":
            result = fold(result)
    return cast(E, result)


_FOLDERS: dict[str, Callable[[list[Any]], Expr]] = {
    "+": total,
    "*": product,
    "and": all_of,
    "or": any_of,
    "not": lambda parts: negation(parts[0]),
}


Guards = tuple[Formula, ...]


def guards_of(expr: Expr, position: int) -> Guards:
    """`if`, `and` and `or` guard what follows them, from left to right."""
    if expr.op == "and" or (expr.op == "if" and position == 1):
        return expr.args[:position]
    if expr.op == "or" or (expr.op == "if" and position == 2):
        return tuple(map(negation, expr.args[: position if expr.op == "or" else 1]))
    return ()


def occurrences(expr: Expr, wanted: Callable[[Expr], bool], guards: Guards = ()) -> list[tuple[Guards, Expr]]:
    """The wanted parts, inner ones first, each with what is known wherever it has to be worked out.

    What holds a wanted part is wanted.
    """
    if not wanted(expr):
        return []
    op, args = expr.op, expr.args
    found = []
    for position, arg in enumerate(args):
        if wanted(arg):
            spend(1 + position + len(guards))
            before = guards_of(expr, position)
            if op == "function":
                arg = opened(expr, *(var(f"#f{k}") for k in range(args[0].value)))
            elif op in BINDERS and position == 2:
                index = var(f"#b{len(guards)}")  # fresh, as each binder around it has added guards
                arg, before = opened(expr, index), (args[0] <= index, index <= args[1])
            found += occurrences(arg, wanted, guards + before)
    return [*found, (guards, expr)]


def defined(expr: Expr, known: Guards = ()) -> list[tuple[Guards, Formula]]:
    """What makes each divisor positive and each exponent non-negative, as (guards, goal) pairs."""
    return [
        (guards, part.args[1] >= _LEAST_SECOND_OPERAND[part.op])
        for guards, part in occurrences(expr, lambda part: part.partial, known)
        if part.op in _LEAST_SECOND_OPERAND
    ]


def binder(op: str, name: str, low: Term, high: Term, body: Expr) -> Any:
    return make(op, (low, high, closed([name], body)))


def function(names: Sequence[str], body: Term) -> Function:
    return cast(Function, make("function", (num(len(names)), closed(names, body))))


def call(name: str, *arguments: Term) -> Term:
    return term("call", var(name), *arguments)


def unknown_function(name: str, arity: int) -> Function:
    """The function that a name stands for, as an argument."""
    if not 0 <= arity <= MAX_HOLES:
        raise Refused(f"a function takes at most {MAX_HOLES} arguments")
    holes = [f"%{k}" for k in range(arity)]
    return cast(Function, make("function", (num(arity), call(name, *map(var, holes)))))


def unknown_value(name: str, arity: int) -> Term | Function:
    """The function that a name stands for, or the number if it takes no arguments."""
    return unknown_function(name, arity) if arity else var(name)


def guarded(op: str, condition: Formula, body: Any) -> Any:
    """The body of a binder that passes over the indices that fail the condition."""
    if op in ("sum", "product"):
        return choice(condition, body, ZERO if op == "sum" else ONE)
    if op == "forall" and condition is not TRUE:
        return formula("or", formula("not", condition), body)
    return all_of([condition, body])


def combined(op: str, parts: Iterable[Any]) -> Any:
    """The binder over a union, from those over its parts."""
    return _FOLDERS[_JOINED[BINDERS.index(op)]](list(parts))


def parts_of(exprs: Iterable[Expr]) -> list[Expr]:
    """Each part of the expressions, once."""
    parts = list(dict.fromkeys(exprs))
    found = set(parts)
    for expr in parts:
        if expr.args:
            spend(len(expr.args))
            for arg in expr.args:
                if arg not in found:
                    found.add(arg)
                    parts.append(arg)
    return parts
