"""Terms, formulas, vertices and statements as mathematics that both LaTeX and MathJax read.

Nothing here uses \\left or \\right around a sum, so that TeX can break a long formula across lines.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ...kernel.claims import Bound, Label, WrittenOutcome
from ...kernel.definitions import Class, Definition, Instance
from ...kernel.games import Vertex, is_index
from ...kernel.notation import readable_indices
from ...kernel.structure import free_names, instantiated
from ...kernel.terms import COMPARISONS, ONE, Expr, Formula, Term, conjuncts, formula

OR, AND, COMPARISON, MOD, SUM, PRODUCT, POWER, ATOM = range(8)
_LEVELS = {
    "or": OR,
    "and": AND,
    "not": COMPARISON,
    "mod": MOD,
    "+": SUM,
    "neg": SUM,
    "*": PRODUCT,
    "^": POWER,
}
RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "|": r"\mid", "<": "<", ">": ">", "=": "="}
_OPPOSITE = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "=": "!=", "!=": "="}
GREEK = (
    *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu"),
    *("nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega"),
    *("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega"),
)
_SEGMENT = re.compile(r"([^.\[]+)(?:\[([^\]]*)\])?")
_LONG = 24  # digits that stay on one line


def word(name: str, font: str = "mathrm") -> str:
    return "\\" + font + "{" + name.replace("_", r"\_") + "}"


def symbol(name: str) -> str:
    """`n`, `n2` and `alpha` are set as a mathematician would; any other name as it is typed."""
    if len(name) == 1:
        return name
    if name in GREEK:
        return "{\\" + name + "}"
    if re.fullmatch("[A-Za-z][0-9]+", name):
        return f"{name[0]}_{{{name[1:]}}}"
    return word(name, "mathit")


def number(value: int) -> str:
    digits = str(value)
    if len(digits) <= _LONG:
        return digits
    return r"\allowbreak ".join(digits[k : k + 3] for k in range(0, len(digits), 3))


def triple(entries: list[str]) -> str:
    comma = r",\allowbreak " if sum(map(len, entries)) > 60 else ", "
    return rf"\langle {comma.join(entries)}\rangle "


def positive_form(claim: Formula) -> Formula:
    """The formula with a leading `not` moved inside, where there is a sign for the result."""
    if claim.op != "not":
        return claim
    inner: Formula = claim.args[0]
    if inner.op == "not":
        return positive_form(inner.args[0])
    if inner.op in ("and", "or"):
        parts = [positive_form(formula("not", part)) for part in inner.args]
        return parts[0] if len(parts) == 1 else formula("or" if inner.op == "and" else "and", *parts)
    return formula(_OPPOSITE[inner.op], *inner.args) if inner.op in _OPPOSITE else claim


@dataclass(frozen=True)
class Notation:
    """How one lemma writes things."""

    abbreviations: dict[Term, str] = field(default_factory=dict)
    variables: frozenset[str] = frozenset()  # letters that are not free for an index or a function
    ambiguous: Collection[str] = ()  # graphs and classes that need their file's name
    copies: dict[str, bool] = field(default_factory=dict)  # named copies, and whether vertices show the name
    aliases: dict[str, Vertex] = field(default_factory=dict)  # the author's names for a rule's own vertices
    indexed: Collection[str] = ()  # with a family v, the vertex `v1` must not look like `v[1]`

    def without(self, name: str) -> Notation:
        return replace(self, abbreviations={t: x for t, x in self.abbreviations.items() if x != name})

    # Terms and formulas

    def math(self, expr: Expr, least: int = OR) -> str:
        """The expression, in parentheses unless it binds at least as strongly as `least`."""
        if isinstance(expr, Term) and expr in self.abbreviations:
            return symbol(self.abbreviations[expr])
        if isinstance(expr, Formula):
            expr = positive_form(expr)
        if expr.op in ("+", "*", "and", "or") and len(expr.args) == 1:
            return self.math(expr.args[0], least)
        level = (
            COMPARISON if expr.op in COMPARISONS else SUM if expr.value < 0 else _LEVELS.get(expr.op, ATOM)
        )
        return self._bare(expr) if level >= least else f"({self._bare(expr)})"

    def _bare(self, expr: Expr) -> str:
        op, args, math = expr.op, expr.args, self.math
        if not args:
            empty = {"and": "0 = 0", "or": "0 = 1", "+": "0", "*": "1"}.get(op)
            return empty or (symbol(expr.name) if expr.name else number(expr.value))
        if op == "+":
            return math(args[0], SUM) + "".join(map(self._signed, args[1:]))
        if op == "neg":
            return "-" + math(args[0], PRODUCT)
        if op == "*":
            return self._product(args)
        if op == "^":
            return f"{math(args[0], ATOM)}^{{{math(args[1])}}}"
        if op in ("floor", "ceil"):
            return rf"\l{op} {math(args[0], PRODUCT)}/{math(args[1], POWER)}\r{op} "
        if op in ("min", "max"):
            return rf"\{op}({self.listing(args)})"
        if op == "mod":
            return rf"{math(args[0], PRODUCT)} \bmod {math(args[1], POWER)}"
        if op == "if":
            return f"({self._choice(expr)})"
        if op == "not":
            return rf"{math(args[0].args[0], SUM)} \nmid {math(args[0].args[1], SUM)}"
        if op in COMPARISONS:
            least = SUM if op == "|" else MOD
            return f"{math(args[0], least)} {RELATIONS[op]} {math(args[1], least)}"
        parts = self.chains(args, AND) if op == "and" else [math(arg, COMPARISON) for arg in args]
        return rf"\text{{ {op} }}\allowbreak ".join(parts)

    def _choice(self, expr: Expr) -> str:
        parts = []
        while expr.op == "if":
            parts.append(rf"{self.math(expr.args[1])}\text{{ if }}\allowbreak {self.math(expr.args[0])}")
            expr = expr.args[2]
        return r",\allowbreak\text{ else }".join([*parts, self.math(expr)])

    def _signed(self, t: Term) -> str:
        if t in self.abbreviations or not (t.op == "neg" or t.value < 0):
            return "+" + self.math(t, PRODUCT)
        return "-" + self.math(t.args[0] if t.args else -t, PRODUCT)

    def _factors(self, factors: Sequence[Term]) -> list[Term]:
        nested = (
            self._factors(f.args) if f.op == "*" and f not in self.abbreviations else [f] for f in factors
        )
        return [factor for group in nested for factor in group]

    def _product(self, factors: Sequence[Term]) -> str:
        result = before = ""
        for factor in self._factors(factors):
            piece = self.math(factor, POWER)
            if before and piece[0].isdigit():
                result += r" \cdot "
            elif before and (r"\mathit" in before or piece.startswith(r"\mathit")):
                result += r"\,"
            elif before.endswith(")") and len(before) > 12:
                result += r"\allowbreak "
            result, before = result + piece, piece
        return result or "1"

    def chains(self, claims: Iterable[Formula], least: int = OR) -> list[str]:
        """Formulas, with `a <= b` and `b < c` run together."""
        result: list[str] = []
        previous: Formula | None = None
        for claim in map(positive_form, claims):
            ops = {claim.op, previous.op if previous else "="}
            if previous and (ops <= {"<", "<="} or ops <= {">", ">="}) and previous.args[1] is claim.args[0]:
                result[-1] += f" {RELATIONS[claim.op]} {self.math(claim.args[1], MOD)}"
            else:
                result.append(self.math(claim, least))
            previous = claim
        return result

    def conditions(self, claims: Iterable[Formula]) -> list[str]:
        parts = [part for claim in claims for part in conjuncts(claim)]
        return self.chains(parts, AND if len(parts) > 1 else OR)

    def listing(self, terms: Iterable[Term]) -> str:
        return ",".join(self.math(t) for t in terms)

    def letters(self, indices: Iterable[str], taken: Iterable[str] = ()) -> dict[str, Term]:
        """Letters for the kernel's own index names."""
        return readable_indices(indices, self.variables.union(taken))

    # Vertices, graphs and games

    def vertex(self, vertex: Vertex) -> str:
        """A copy's name is a superscript, and a vertex that stands in another's place is a pair."""
        head, dot, last = vertex.family.rpartition(".")
        if vertex.family in self.aliases:
            vertex = self.aliases[vertex.family]
        elif alias := self.aliases.get(last):
            vertex = Vertex(head + dot + alias.family, vertex.indices + alias.indices)
        segments, indices = _SEGMENT.findall(vertex.family), iter(vertex.indices)
        parts: list[str] = []
        tags: list[str] = []
        for position, (name, slots) in enumerate(segments, 1):
            below = [self.math(next(indices)) if slot == "?" else slot for slot in slots.split(",") if slot]
            if name in self.copies and position < len(segments):
                tags += [word(name)] * self.copies[name] + [f"({index})" for index in below]
                continue
            stem = word(name, "mathit") if name[1:].isdigit() and name[0] in self.indexed else symbol(name)
            stem = f"{{{stem}}}" if below and "_{" in stem else stem
            scripts = (f"_{{{','.join(below)}}}" if below else "") + (
                f"^{{{','.join(tags)}}}" if tags else ""
            )
            parts.append(stem + scripts)
            tags = []
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"

    def instance(self, instance: Instance) -> str:
        """A short name takes its arguments as a subscript, as in P_n."""
        definition, arguments = instance.definition, self.listing(instance.arguments)
        name = self.name(definition)
        if not arguments:
            return name
        short = len(definition.name) <= 2 and not isinstance(definition, Class) and len(arguments) < 40
        return f"{name}_{{{arguments}}}" if short else f"{name}({arguments})"

    def name(self, definition: Definition) -> str:
        name = (
            f"{definition.module}.{definition.name}" if definition.name in self.ambiguous else definition.name
        )
        if isinstance(definition, Class):
            return word(name, "mathsf")
        return name if len(name) == 1 else word(name)

    def function(self, letter: str) -> str:
        """`h` or `g`, marked where a variable has that name."""
        return rf"\tilde {letter}" if letter in self.variables else letter

    def constant(self, value: Term) -> str:
        return r"{\star}" + self.math(value, POWER)

    def bound(self, claim: Bound) -> str:
        below = "" if claim.guesses is ONE else f"_{{{self.math(claim.guesses)}}}"
        number = rf"\mathrm{{HG}}{below}({self.instance(claim.subject)})"
        return f"{number} {RELATIONS[claim.relation]} {self.math(claim.value)}"

    def game(self, claim: WrittenOutcome) -> tuple[str, list[Values]]:
        """The triple, and the values of each of its functions that is not constant."""
        entries, functions = [self.instance(claim.graph)], []
        for kind, letter in (("hats", "h"), ("guesses", "g")):
            default: Term | None = ONE if kind == "guesses" else None
            special: list[Label] = []
            for label in claim.labels:
                if label.kind == kind:
                    default, special = (default, [*special, label]) if label.at else (label.value, [])
            if default is not None and not special:
                entries.append(self.constant(default))
                continue
            entries.append(self.function(letter))
            functions.append(
                Values(
                    entries[-1], *self._values(entries[-1], special), self.math(default) if default else None
                )
            )
        return triple(entries), functions

    def _values(self, function: str, labels: list[Label]) -> tuple[list[tuple[str, list[str]]], bool]:
        """Where clauses can disagree, the one that overrides comes first."""
        families = [label.at.vertex.family for label in labels if label.at]
        plain = all(label.at and not free_names(label.at) and not label.at.binders for label in labels)
        apart = len(set(families)) == len(labels) or (plain and len({x.at for x in labels}) == len(labels))
        agree = len({label.value for label in labels}) == 1 and not any(x.at and x.at.binders for x in labels)
        rows: list[tuple[list[str], str, list[str]]] = []
        for _, value, where in labels if apart or agree else reversed(labels):
            if where is not None:
                names = self.letters(filter(is_index, where.binders), where.binders)
                value, where = instantiated((value, where), names)
                row = (
                    [f"{function}({self.vertex(where.vertex)})"],
                    self.math(value),
                    self.conditions(where.conditions),
                )
                if rows and rows[-1][1:] == row[1:]:
                    rows[-1][0].extend(row[0])
                else:
                    rows.append(row)
        return [(" = ".join([*sides, value]), conditions) for sides, value, conditions in rows], not (
            apart or agree
        )


@dataclass(frozen=True)
class Values:
    """Equations, each with its conditions, and the function's value at all other vertices."""

    function: str
    equations: list[tuple[str, list[str]]]
    overlapping: bool  # then each equation holds only where those before it do not apply
    elsewhere: str | None
