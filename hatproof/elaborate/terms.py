"""Reading terms and formulas. Where a reader could take a term in two ways, it is refused."""

from collections.abc import Iterator
from itertools import pairwise

from ..base.diagnostics import Problem, did_you_mean
from ..kernel.limits import Exhausted
from ..kernel.terms import (
    Expr,
    Formula,
    Term,
    all_of,
    any_of,
    evaluate,
    formula,
    negation,
    num,
    term,
    var,
)
from ..syntax.tree import Node
from .scope import Scope

_DIRECTIONS = ({"<", "<=", "="}, {">", ">=", "="}, {"|"})


def read_term(scope: Scope, node: Node) -> Term:
    value = _read(scope, node)
    if not isinstance(value, Term):
        raise _refusal("expected a number here, but this is a condition", node)
    return value


def read_formula(scope: Scope, node: Node) -> Formula:
    value = _read(scope, node)
    if not isinstance(value, Formula):
        raise _refusal("expected a condition such as `n >= 1` here, but this is a number", node)
    return value


def read_integer(scope: Scope, node: Node) -> int:
    value = read_term(scope, node)
    if value.free:
        raise scope.problem("this must be a concrete number", node)
    scope.at(node.place).step().admit(value)
    return evaluate(value, {})


def read_conditions(scope: Scope, nodes: tuple[Node, ...]) -> tuple[Formula, ...]:
    """Conditions, with each conjunction taken apart."""

    def parts(claim: Formula) -> list[Formula]:
        return [x for arg in claim.args for x in parts(arg)] if claim.op == "and" else [claim]

    for first, second in pairwise(nodes):
        _refuse_shared_bounds(first, second)
    return tuple(part for node in nodes for part in parts(read_formula(scope, node)))


def _refuse_shared_bounds(first: Node, second: Node) -> None:
    """On paper `1 <= i, j <= n` bounds both names on both sides; here it would not."""
    if first.name and second.kind == "comparison":
        raise _refusal("give each name a condition of its own, as in `m >= 1, n >= 1`", first)
    if first.kind == second.kind == "comparison" and len(first.parts) == 3:
        (low, up, i), (j, on) = first.parts, second.parts[:2]
        if (
            low.kind == "number"
            and up.text[0] == on.text[0] == "<"
            and i.name
            and j.name
            and i.name != j.name
        ):
            advice = (
                f"give each name both its bounds, or write `{i.name} {up.text.replace('<', '>')} {low.text}`"
            )
            raise _refusal(f"this could bound `{i.name}` and `{j.name}` together or apart; {advice}", first)


def read_fraction(scope: Scope, node: Node, what: str) -> tuple[Term, Term]:
    """`a/b`, as the pair of its terms."""
    inner = node.parts[0] if node.kind == "negative" else node
    bars = [k for k, part in enumerate(inner.parts) if part.kind == "word" and part.text == "/"]
    if inner.kind != "product" or len(bars) != 1:
        hint = "; put a sum in parentheses, as in `s/(s+1)`" if node.kind == "sum" else ""
        raise _refusal(f"expected {what}{hint}", node)
    above, below = inner.parts[: bars[0]], inner.parts[bars[0] + 1 :]
    if any(part.text == "mod" for part in above + below):
        raise _refusal("put the `mod` in parentheses", node)
    numerator = _multiplied(_factors(scope, above))
    return -numerator if inner is not node else numerator, _one_factor(scope, below, "a/(2s)")


def unbound_names(scope: Scope, nodes: tuple[Node, ...]) -> dict[str, Node]:
    """The plain names in the nodes that mean nothing yet, with the first place of each."""
    found: dict[str, Node] = {}
    for node in _walk(nodes):
        if node.name and node.name not in scope.terms:
            found.setdefault(node.name, node)
    return found


def binding(scope: Scope, names: dict[str, Node]) -> Scope:
    for name, node in names.items():
        scope = scope.naming(name, node.place, var(name))
    return scope


def _walk(nodes: tuple[Node, ...]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _walk(node.parts)


def _refusal(message: str, node: Node) -> Problem:
    return Problem("syntax", message, node.place)


def _read(scope: Scope, node: Node) -> Expr:
    try:
        return _read_kind(scope, node)
    except Exhausted as error:
        raise Problem("size", str(error), node.place) from None


def _read_kind(scope: Scope, node: Node) -> Expr:
    parts = node.parts
    match node.kind:
        case "number":
            return num(int(node.text))
        case "path":
            return _variable(scope, node)
        case "group" if len(parts) == 1:
            return _read(scope, parts[0])
        case "sum":
            summands = [read_term(scope, part) for part in parts[::2]]
            signs = ["+", *(sign.text for sign in parts[1::2])]
            return term("+", *(t if sign == "+" else -t for sign, t in zip(signs, summands)))
        case "negative":
            if any(part.text == "mod" for part in parts[0].parts):
                raise _refusal("write `(-a) mod b` or `-(a mod b)`", node)
            return -read_term(scope, parts[0])
        case "product":
            return _product(scope, node)
        case "function":
            return _function(scope, node)
        case "comparison":
            return _comparison(scope, node)
        case "conjunction":
            return all_of(read_formula(scope, part) for part in parts)
        case "disjunction":
            return any_of(read_formula(scope, part) for part in parts)
        case "negated":
            return formula("not", read_formula(scope, parts[0]))
        case "conditional":
            condition, then = read_formula(scope, parts[0]), _read(scope, parts[1])
            if isinstance(then, Formula):
                otherwise = all_of([negation(condition), read_formula(scope, parts[2])])
                return any_of([all_of([condition, then]), otherwise])
            return term("if", condition, then, read_term(scope, parts[2]))
        case "link" if parts[1].text == "--":
            raise _refusal("`--` is an edge; to subtract a negative number, write `s-(-1)`", parts[1])
    raise _refusal("expected a term here", node)


def _comparison(scope: Scope, node: Node) -> Formula:
    sides = [read_term(scope, part) for part in node.parts[::2]]
    signs = [sign.text for sign in node.parts[1::2]]
    if len(signs) > 1 and not any(set(signs) <= direction for direction in _DIRECTIONS):
        raise _refusal(
            "a chain of comparisons must run in one direction; is a comma or an `and` missing?", node
        )
    return all_of(formula(sign, a, b) for sign, a, b in zip(signs, sides, sides[1:]))


def _variable(scope: Scope, node: Node) -> Term:
    if node.name in scope.terms:
        return scope.terms[node.name]
    if node.name is None:
        raise _refusal("expected a number here, but this is written like a vertex", node)
    if entry := scope.find(node):
        raise Problem("name", f"`{node.name}` is a {entry.kind}, not a number", node.place)
    factors = _split(node.name, sorted(scope.terms, key=lambda name: (-len(name), name)))
    if factors:
        start = node.place.start
        before = node.place.source.text[max(0, start - 20) : start]
        advice = f"; did you mean `{before[len(before.rstrip('0123456789')) :]}{' '.join(factors)}`?"
    else:
        advice = did_you_mean(node.name, [*scope.terms, "floor", "ceil", "mod", "min", "max", "and", "not"])
    if not advice and len(node.name) > 2 and node.place.source.text.startswith("(", node.place.end):
        advice = "; the only functions are floor, ceil, min and max"
    raise Problem(
        "name",
        f"`{node.name}` is not bound{advice or '; make it a parameter, or bind an index with `for`'}",
        node.place,
    )


def _split(word: str, names: list[str]) -> list[str]:
    """The word as a run of known names, such as `tn` for t and n."""
    ways: dict[int, list[str]] = {0: []}
    for start in range(len(word)):
        for name in names if start in ways else ():
            if word.startswith(name, start):
                ways.setdefault(start + len(name), [*ways[start], name])
    return ways.get(len(word), [])


def _function(scope: Scope, node: Node) -> Term:
    arguments = node.parts[0].parts
    if node.text in ("floor", "ceil"):
        if len(arguments) != 1:
            raise _refusal(f"write `{node.text}(a/b)`", node)
        return term(node.text, *read_fraction(scope, arguments[0], f"one fraction, as in `{node.text}(a/b)`"))
    if len(arguments) < 2:
        raise _refusal(f"`{node.text}` takes two or more terms", node)
    result = read_term(scope, arguments[0])
    for argument in arguments[1:]:
        result = term(node.text, result, read_term(scope, argument))
    return result


def _product(scope: Scope, node: Node) -> Term:
    operators = [(k, part) for k, part in enumerate(node.parts) if part.text in ("/", "mod")]
    if not operators:
        return _multiplied(_factors(scope, node.parts))
    for _, sign in operators:
        if sign.text == "/":
            raise _refusal("all terms are integers: write `floor(a/b)` or `ceil(a/b)`", sign)
    if len(operators) > 1:
        raise _refusal("write `(a mod b) mod c`", operators[1][1])
    k = operators[0][0]
    return _multiplied(_factors(scope, node.parts[:k])) % _one_factor(
        scope, node.parts[k + 1 :], "a mod (2s)"
    )


def _multiplied(factors: list[Term]) -> Term:
    return factors[0] if len(factors) == 1 else term("*", *factors)


def _one_factor(scope: Scope, parts: tuple[Node, ...], example: str) -> Term:
    factors = _factors(scope, parts)
    if len(factors) > 1:
        raise _refusal(f"use parentheses to say how far the divisor reaches, as in `{example}`", parts[0])
    return factors[0]


def _factors(scope: Scope, parts: tuple[Node, ...]) -> list[Term]:
    """A run of factors, joined by `*`, `^` or nothing."""
    factors: list[Term] = []
    signs: list[str] = []
    exponent: Node | None = None  # of the factor before
    for part in parts:
        if part.kind == "word":
            signs.append(part.text)
            continue
        if factors and not signs and part.kind == "number":
            raise _refusal("a number cannot follow a factor; is a `*`, a sign or a comma missing?", part)
        if exponent and "^" in signs:
            raise _refusal("write `a^(b^c)` or `(a^b)^c`", part)
        if exponent and not signs and part.kind != "group" and exponent.kind == "number":
            glued = exponent.place.end == part.place.start and exponent.place.text.isascii()
            if glued:
                raise _refusal(
                    "use parentheses to say how far the exponent reaches: `2^(2k)` or `(2^2)k`", part
                )
        value = -read_term(scope, part) if "-" in signs else read_term(scope, part)
        if "^" in signs:
            if "-" in signs:
                raise _refusal("an exponent cannot be negative", part)
            factors[-1] = factors[-1] ** value
        elif "-" in signs and len(parts) > parts.index(part) + 1 and parts[parts.index(part) + 1].text == "^":
            raise _refusal("write `(-a)^b` or `(-(a^b))`", part)
        else:
            factors.append(value)
        exponent, signs = part if "^" in signs else None, []
    return factors
