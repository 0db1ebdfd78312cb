"""Statements and definitions as text. What is printed as proved comes from here."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count

from .chance.claims import ChanceClaim, Strategy
from .claims import Bound, Holds, Label, Selection, Statement, Written, WrittenEmbeds
from .definitions import Class, Definition, Graph, Instance, Link, Member, Vertices
from .games import Vertex, is_index
from .names import fill
from .structure import instantiated
from .terms import COMPARISONS, Expr, Formula, Term, conjuncts, var

IF, OR, AND, NOT, COMPARISON, SUM, MOD, PRODUCT, POWER, ATOM = range(10)
_LEVELS = {
    "if": IF,
    "or": OR,
    "and": AND,
    "not": NOT,
    "+": SUM,
    "neg": SUM,
    "mod": MOD,
    "*": PRODUCT,
    "^": POWER,
}


def text(expr: Expr, least: int = IF, tight: bool = False) -> str:
    """The expression, in parentheses unless it binds at least as strongly as `least`."""
    if expr.op in ("+", "*", "and", "or") and len(expr.args) == 1:
        return text(expr.args[0], least, tight)
    level = COMPARISON if expr.op in COMPARISONS else SUM if expr.value < 0 else _LEVELS.get(expr.op, ATOM)
    return _bare(expr, tight) if level >= least else f"({_bare(expr, True)})"


def _bare(expr: Expr, tight: bool) -> str:
    op, args = expr.op, expr.args
    if not args:
        return {"and": "0 = 0", "or": "0 = 1", "+": "0", "*": "1"}.get(op) or expr.name or str(expr.value)
    if op == "+":
        return text(args[0], PRODUCT if args[0].op == "mod" else SUM, tight) + "".join(
            _signed(arg, "" if tight else " ") for arg in args[1:]
        )
    if op == "neg":
        return "-" + text(args[0], PRODUCT)
    if op == "*":
        return _product(args)
    if op == "^":
        plain = args[1].op == "var" or (args[1].op == "num" and args[1].value >= 0)
        return f"{text(args[0], ATOM)}^" + (text(args[1]) if plain else f"({text(args[1], tight=True)})")
    if op in ("floor", "ceil"):
        return f"{op}({text(args[0], PRODUCT)}/{text(args[1], POWER)})"
    if op in ("min", "max"):
        return f"{op}({_list(args)})"
    if op == "mod":
        return f"{text(args[0], PRODUCT)} mod {text(args[1], POWER)}"
    if op == "if":
        return f"if {text(args[0], OR)} then {text(args[1], SUM, tight)} else {text(args[2], IF, tight)}"
    if op == "not":
        return f"not {text(args[0], SUM)}"
    if op in COMPARISONS:
        return f"{text(args[0], SUM, tight)} {op} {text(args[1], SUM, tight)}"
    return " and ".join(chains(args, NOT)) if op == "and" else " or ".join(text(arg, NOT) for arg in args)


def _signed(t: Term, space: str) -> str:
    negative = t.op == "neg" or t.value < 0
    size = (t.args[0] if t.args else -t) if negative else t
    return f"{space}{'-' if negative else '+'}{space}{text(size, PRODUCT)}"


def _product(factors: tuple[Term, ...]) -> str:
    result, after_power = "", False
    for factor in _flattened(factors):
        piece = text(factor, POWER)
        if not result:
            gap = ""
        elif piece[0].isdigit():
            gap = "*"
        elif after_power or factor.op in ("floor", "ceil", "min", "max"):
            gap = " "
        else:
            gap = "" if piece[0] == "(" or result.isdigit() else " "
        result, after_power = result + gap + piece, factor.op == "^"
    return result or "1"


def _flattened(factors: tuple[Term, ...]) -> list[Term]:
    return [x for factor in factors for x in (_flattened(factor.args) if factor.op == "*" else [factor])]


def chains(claims: Iterable[Formula], least: int = IF) -> list[str]:
    """Formulas, with `a <= b` and `b < c` run together."""
    result: list[str] = []
    previous: Formula | None = None
    for claim in claims:
        if previous and _continues(previous, claim):
            result[-1] += f" {claim.op} {text(claim.args[1], SUM)}"
        else:
            result.append(text(claim, least))
        previous = claim
    return result


def _continues(first: Formula, second: Formula) -> bool:
    ops = {first.op, second.op}
    return (ops <= {"<", "<="} or ops <= {">", ">="}) and first.args[1] is second.args[0]


def conditions_text(conditions: Iterable[Formula]) -> str:
    return ", ".join(chains(part for condition in conditions for part in conjuncts(condition)))


def _list(terms: Iterable[Term]) -> str:
    return ", ".join(text(t, tight=True) for t in terms)


def _call(name: str, arguments: str) -> str:
    return f"{name}({arguments})" if arguments else name


def _for(conditions: Iterable[Formula]) -> str:
    written = conditions_text(conditions)
    return f" for {written}" if written else ""


def vertex_text(vertex: Vertex) -> str:
    return fill(vertex.family.replace(",", ", "), (text(index, tight=True) for index in vertex.indices))


def readable_indices(indices: Iterable[str], taken: Collection[str]) -> dict[str, Term]:
    """Letters to stand for the indices #0, @0, ..., none of which is a name in `taken`."""
    letters = (name for suffix in count() for x in "ijklpqr" if (name := f"{x}{suffix or ''}") not in taken)
    return {index: var(next(letters)) for index in sorted(indices, key=lambda x: (len(x), x))}


def _range(low: Term, high: Term) -> str:
    return f"{text(low, SUM, True)}..{text(high, SUM, True)}"


class Printer:
    """Writes a graph's or a class's file before its name where that name is `ambiguous`."""

    def __init__(self, definitions: Iterable[Definition] = ()) -> None:
        names = [definition.name for definition in dict.fromkeys(definitions)]
        self.ambiguous = {name for name, times in Counter(names).items() if times > 1}

    def name(self, definition: Definition) -> str:
        return (
            f"{definition.module}.{definition.name}" if definition.name in self.ambiguous else definition.name
        )

    def instance(self, instance: Instance) -> str:
        return _call(self.name(instance.definition), _list(instance.arguments))

    def statement(self, statement: Statement) -> str:
        return self.claim(statement.claim, statement.parameters)

    def claim(self, claim: Written, parameters: tuple[str, ...] = ()) -> str:
        if isinstance(claim, Holds):
            return text(claim.fact)
        if isinstance(claim, ChanceClaim):
            from .chance.printer import claim_text

            return claim_text(self, claim)
        if isinstance(claim, WrittenEmbeds):
            return f"{self.instance(claim.graph)} embeds in {self.instance(claim.subject)}"
        if isinstance(claim, Bound):
            s = text(claim.guesses, tight=True)
            subscript = "" if s == "1" else f"_{s}" if s.isdigit() or claim.guesses.name else f"_{{{s}}}"
            return f"HG{subscript}({self.instance(claim.subject)}) {claim.relation} {text(claim.value, SUM)}"
        clauses = [_label(label, parameters) for label in claim.labels]
        if claim.hint:
            clauses.append(f"hint {text(claim.hint.width)} at {vertex_text(claim.hint.at)}")
        outcome = f"{'winning' if claim.winning else 'losing'} {self.instance(claim.graph)}"
        return f"{outcome} with {', '.join(clauses)}" if clauses else outcome

    def definition(self, definition: Definition) -> str:
        if isinstance(definition, Strategy):
            from .chance.printer import strategy_text

            return strategy_text(self, definition)
        head = _call(self.name(definition), ", ".join(definition.parameters))
        if isinstance(definition, Class):
            members = ", ".join(map(self._member, definition.members))
            return f"class {head} = {'glued ' if definition.glued else ''}{{ {members} }}"
        lines = [f"graph {head}{_for(definition.hypotheses)}"]
        lines += [f"  vertices {_vertices(declared, definition)}" for declared in definition.vertices]
        return "\n".join(lines + [f"  edges {_link(link)}" for link in definition.links])

    def _member(self, member: Member) -> str:
        root = f" at {vertex_text(member.root)}" if member.root else ""
        return f"{self.instance(member.graph)}{root}{_for(member.conditions)}"


def _label(label: Label, parameters: tuple[str, ...]) -> str:
    if label.at is None:
        return f"{label.kind} {text(label.value)}"
    where = label.at
    ranges = _as_ranges(where) if not any(map(is_index, label.value.free)) else None
    if ranges is not None:
        return f"{label.kind} {text(label.value)} at {ranges}"
    names = readable_indices(filter(is_index, where.binders), parameters + where.binders)
    value, where = instantiated((label.value, where), names)
    return f"{label.kind} {text(value)} at {vertex_text(where.vertex)}{_for(where.conditions)}"


def _as_ranges(where: Selection) -> str | None:
    """`v[2..n]`, if the selection is exactly that."""
    indices, conditions = [], list(where.conditions)
    for position, index in enumerate(where.vertex.indices):
        shown = [index]
        if index.name == f"#{position}" and len(conditions) >= 2:
            low, high = conditions.pop(0), conditions.pop(0)
            if (low.op, high.op) != ("<=", "<=") or not low.args[1] is high.args[0] is index:
                return None
            shown = [low.args[0], high.args[1]]
        if any(is_index(name) for t in shown for name in t.free):
            return None
        indices.append("..".join(text(t, SUM, True) for t in shown))
    return None if conditions else fill(where.vertex.family.replace(",", ", "), indices)


def _vertices(declared: Vertices, graph: Graph) -> str:
    family, bounds, guard = declared
    if not conjuncts(guard) and not any(is_index(x) for pair in bounds for t in pair for x in t.free):
        return fill(family.replace(",", ", "), (_range(*pair) for pair in bounds))
    names = readable_indices([f"#{k}" for k in range(len(bounds))], graph.parameters)
    indices = tuple(names[f"#{k}"] for k in range(len(bounds)))
    bounds, guard = instantiated((bounds, guard), names)
    within = [side for index, (low, high) in zip(indices, bounds) for side in (low <= index, index <= high)]
    return vertex_text(Vertex(family, indices)) + _for([*within, guard])


def _link(link: Link) -> str:
    arrow = "--" if link.mutual else "->"
    return f"{vertex_text(link.viewer)} {arrow} {vertex_text(link.seen)}{_for(link.conditions)}"
